"""Contested auctions a second on one core, from a cold cache, beside an earlier release.

python benchmarks/bidding_speed.py [--release SRC] [--quick]

SRC, or else PYBRIDGECORE_RELEASE, is the src folder of a checkout of that release. Its own tables
are bid by both engines, which must make the same calls and show the same ranges.
"""

import argparse
import hashlib
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, product
from pathlib import Path

import pybridgecore as pb

RELEASED = ("standard", "sayc")
SHIPPED = (*RELEASED, "two-over-one", "acol")


def load(system):
    if system.endswith(".json"):
        return pb.System.from_dict(json.loads(Path(system).read_text(encoding="utf-8")))
    return pb.System.load(system)


def boards(count):
    deals = [pb.Deal.random(seed=seed) for seed in range(count)]
    return list(zip(deals, cycle(product(pb.Vulnerability, pb.Seat))))


def speed(system, count):
    dealt, system = boards(count), load(system)
    start = time.process_time()
    for deal, (vulnerable, dealer) in dealt:
        pb.bid_deal(deal, dealer=dealer, vulnerable=vulnerable, system=system)
    rate = count / (time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return rate, peak / (1e6 if sys.platform == "darwin" else 1e3)


def digests(system, count):
    """For each deal, a digest of its calls with their ranges and statuses."""
    found, system = [], load(system)
    for deal, (vulnerable, dealer) in boards(count):
        auction = pb.bid_deal(deal, dealer=dealer, vulnerable=vulnerable, system=system)
        told = pb.explain(auction, vulnerable=vulnerable, system=system)
        facts = [(t.call, t.hcp, t.lengths, t.status, t.artificial) for t in told]
        found.append(hashlib.sha256(repr(facts).encode()).hexdigest()[:12])
    return found


def stored(system, _):
    return load(system).to_dict()


def run(job, system, count, source=None):
    """A job's result, from a new process that imports the library from `source`."""
    command = [sys.executable, __file__, "--job", job.__name__, str(system), str(count)]
    env = {**os.environ, **({"PYTHONPATH": source} if source else {})}
    return json.loads(subprocess.run(command, env=env, capture_output=True, check=True).stdout)


def compare(name, release, count, rounds, same_on):
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.json"
        table.write_text(json.dumps(run(stored, name, 0, release)), encoding="utf-8")
        rivals = {"release": (table, release), "its table": (table, None), "shipped": (name, None)}
        runs = [{k: run(speed, s, count, src) for k, (s, src) in rivals.items()} for _ in rounds]
        print(f"{name}: the release bids {max(r['release'][0] for r in runs):,.0f} a second")
        for key, label in (("its table", "the release's table"), ("shipped", "today's table")):
            ratio = statistics.median(r[key][0] / r["release"][0] for r in runs)
            print(f"  {ratio:.2f} times that on {label}, in {runs[0][key][1]:.0f} MB")
        if same_on:
            both = [run(digests, table, same_on, source) for source in (release, None)]
            differ = sum(old != new for old, new in zip(*both, strict=True))
            print(f"  of {same_on:,} deals, {differ} differ in a call, a range or a status")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", default=os.environ.get("PYBRIDGECORE_RELEASE"))
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--same-on", type=int, default=50_000, metavar="DEALS")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--job", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        job, system, count = options.job
        jobs = {job.__name__: job for job in (speed, digests, stored)}
        print(json.dumps(jobs[job](system, int(count))))
        return
    count, rounds = (2000, range(1)) if options.quick else (options.deals, range(options.rounds))
    print(f"{count:,} deals. Targets: 3 times the release, in under 300 MB")
    for name in SHIPPED:
        if options.release and name in RELEASED:
            same_on = min(options.same_on, count) if options.quick else options.same_on
            compare(name, options.release, count, rounds, same_on)
        else:
            print("{}: {:,.0f} a second, in {:.0f} MB".format(name, *run(speed, name, count)))


if __name__ == "__main__":
    main()
