"""Random tables and random auctions: does the kernel do just what the plain engine does?

python -m benchmarks.bidding_fuzz [--seeds 2000 | FIRST-LAST] [--quick]

The kernel is always compiled with numba's bounds checking on, and checks its own lists, pointers
and allocations as well. So a slip shows as an error here, and never as a wild read.
"""

import argparse
import random
from unittest import mock

import numpy as np

import pybridgecore as pb
from benchmarks.options import SHIPPED, board_range
from benchmarks.random_tables import random_auction, random_system
from pybridgecore.bidding.checker import survey
from pybridgecore.bidding.jobs import running
from pybridgecore.bidding.jobs.bids import bid_on
from pybridgecore.bidding.system import start_of

# A deal with a void in every hand, and one with a whole suit in each.
FREAKS = (
    "N:AKQJT98765.2.2.2 .AKQJT98765.43.3 432..AKQJT98765. .43..AKQJT987654",
    "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432",
)


def plain(work):
    """What some work gives with the engine uncompiled."""
    with mock.patch.object(running, "_runner", return_value=running.run_plain):
        return work()


def compiled(work):
    """What some work gives in the kernel. It fails rather than fall back."""
    assert running._runner() is not running.run_plain
    with mock.patch.object(running, "run_plain", side_effect=AssertionError):
        return work()


def differences(seed, auctions=4, deals=6):
    """The auctions after which the two forms of the engine disagree, for one pair of systems."""
    rng = random.Random(seed)
    other = random_system(-seed) if seed % 3 else pb.System.load(rng.choice(SHIPPED))
    systems = random_system(seed), other
    dealt = [pb.Deal.random(seed=rng.getrandbits(40)) for _ in range(deals)]
    hands = np.array([[h.bits for h in d.hands] for d in (*dealt, *map(pb.Deal.parse, FREAKS))])
    found = []
    for longest in rng.choices((1, 4, 12, 40, 319), (4, 4, 4, 2, 1), k=auctions):
        auction, vulnerable = random_auction(rng, longest), rng.choice(list(pb.Vulnerability))
        start, calls = (
            start_of(auction.dealer, vulnerable, systems),
            [c.index for c in auction.calls],
        )

        def bid(start=start, calls=calls):
            return [array.tolist() for array in bid_on(start, calls, hands)]

        if compiled(bid) != plain(bid):
            found.append(str(auction))
    return found


def checks_agree(seed):
    """Whether the two forms find the same mistakes in a table, on a short survey."""
    system = random_system(seed)
    with mock.patch.multiple(survey, DEALS=8, _MOST_POINTS=100, _SECOND_LOOK=4):
        return compiled(system.check) == plain(system.check)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=board_range, default=(1, 2000))
    parser.add_argument("--quick", action="store_const", dest="seeds", const=(1, 20))
    first, last = parser.parse_args().seeds
    faults = 0
    for seed in range(first, last + 1):
        found = differences(seed) + ["check()"] * (seed % 10 == 0 and not checks_agree(seed))
        faults += len(found)
        for each in found:
            print(f"seed {seed}: they differ after {each!r}", flush=True)
    print(f"{last - first + 1:,} pairs of tables: {faults} differences")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
