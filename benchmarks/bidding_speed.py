"""Contested auctions a CPU-second, and the peak memory, for each shipped system from a cold start.

python -m benchmarks.bidding_speed [--checkout FOLDER] [--quick]

Each figure is the median of some rounds, and each round is a new process. With --checkout, that
checkout's library takes turns with this one.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from itertools import cycle, product
from pathlib import Path

import pybridgecore as pb

SHIPPED = ("standard", "sayc", "two-over-one", "acol")


def speed(name, count):
    deals, system = [pb.Deal.random(seed=seed) for seed in range(count)], pb.System.load(name)
    start = time.process_time()
    for deal, (vulnerable, dealer) in zip(deals, cycle(product(pb.Vulnerability, pb.Seat))):
        pb.bid_deal(deal, dealer=dealer, vulnerable=vulnerable, system=system)
    rate = count / (time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return rate, peak / (1e6 if sys.platform == "darwin" else 1e3)


def speed_of(source, name, count):
    """`speed`, in a new process that imports the library from the folder ``source``."""
    command = [sys.executable, "-P", __file__, "--round", name, "--deals", str(count)]
    paths = os.environ | {"PYTHONPATH": str(source)}
    return json.loads(subprocess.check_output(command, env=paths))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkout", type=Path, metavar="FOLDER", help="measure this one too")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--round", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.round:
        print(json.dumps(speed(options.round, options.deals)))
        return
    sources = {"": Path(pb.__file__).parents[1]}
    if options.checkout:
        if not (options.checkout / "src/pybridgecore").is_dir():
            parser.error(f"{options.checkout} is not a checkout: it has no src/pybridgecore")
        sources[f" of {options.checkout}"] = options.checkout / "src"
    count, rounds = (500, 1) if options.quick else (options.deals, options.rounds)
    print(f"{count:,} deals")
    for name in SHIPPED:
        runs = [{of: speed_of(sources[of], name, count) for of in sources} for _ in range(rounds)]
        for of in sources:
            rate, peak = map(statistics.median, zip(*(run[of] for run in runs), strict=True))
            print(f"{name}{of}: {rate:,.0f} a second, in {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
