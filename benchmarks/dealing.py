"""Dealing: speed beside the `dealer` program, and deals that fit an auction.

python -m benchmarks.dealing [--dealer PATH] [--quick]
"""

import argparse
import resource
import shutil
import subprocess
import time

import pybridgecore as pb

# Each is our options, and the same condition in the peer's language.
CONDITIONS = [
    (
        {"north": "15 <= hcp <= 17 and balanced"},
        "hcp(north) >= 15 && hcp(north) <= 17 && shape(north, any 4333 + any 4432 + any 5332)",
    ),
    (
        {"where": "north.hcp + south.hcp >= 25 and north.spades + south.spades >= 8"},
        "hcp(north) + hcp(south) >= 25 && spades(north) + spades(south) >= 8",
    ),
]
# With "average" as its action, the peer prints no deals, and so is timed on dealing alone.
SCRIPT = """generate 1000000000
produce {count}
condition {condition}
action average hcp(north)
"""
AUCTION = pb.Auction.parse("1NT P 2D P 2H P 3NT")


def seconds(job):
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def peer_rate(program, condition, count):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    script = SCRIPT.format(count=count, condition=condition)
    done = subprocess.run(
        [program, "-s", "1"], input=script, capture_output=True, text=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if f"Produced {count} hands" not in done.stdout:
        raise SystemExit(f"dealer did not finish: {done.stdout}{done.stderr}")
    return count / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def our_rate(function, options, count):
    return count / seconds(lambda: function(count, seed=1, **options))[0]


def compare(program, ours, theirs, count, repeats):
    ((option, text),) = ours.items()
    print(f'{option}="{text}", deals a CPU-second, best of {repeats}:')
    peer = None
    if program is None:
        print("  dealer is not installed")
    else:
        peer = max(peer_rate(program, theirs, count // 10) for _ in range(repeats))
        print(f"  {'dealer':16}{peer:12,.0f}")
    for function in (pb.deal_array, pb.deals):
        rate = max(our_rate(function, ours, count) for _ in range(repeats))
        ratio = "" if peer is None else f"{rate / peer:7.1f} times dealer (target at least 10)"
        print(f"  {'pb.' + function.__name__:16}{rate:12,.0f}{ratio}")


def bids_so(deal):
    return pb.bid_deal(deal).calls[: len(AUCTION.calls)] == AUCTION.calls


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    installed = shutil.which("dealer") or shutil.which("/usr/games/dealer")
    parser.add_argument("--dealer", default=installed, help="the path of the peer")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    count, repeats = (100_000, 1) if options.quick else (1_000_000, 3)

    loading, _ = seconds(lambda: (pb.deals(1), pb.deals(1, where="north.hcp > 0")))
    print(f"First calls, which load or compile the dealer: {loading:.2f} s")

    taken, fitting = seconds(lambda: pb.deals(1000, seed=1, fitting=AUCTION))
    print(f"1,000 deals fitting {AUCTION}: {taken:.3f} s (target at most 2 s)")
    print(f"  bid exactly so: {sum(map(bids_so, fitting)):,} (target 1,000)")

    for ours, theirs in CONDITIONS:
        compare(options.dealer, ours, theirs, count, repeats)


if __name__ == "__main__":
    main()
