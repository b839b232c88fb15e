"""Contested auctions a second on one core, from a cold cache.

python benchmarks/bidding_speed.py [--system NAME] [--quick]
"""

import argparse
import resource
import sys
import time
from itertools import cycle, product

import pybridgecore as pb

# A figure reported for EPBot, which this script does not run.
PEER_RATE = 255


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", default="standard")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    deals = [pb.Deal.random(seed=seed) for seed in range(2000 if options.quick else 10_000)]

    start = time.process_time()
    system = pb.System.load(options.system)
    for deal, (vulnerable, dealer) in zip(deals, cycle(product(pb.Vulnerability, pb.Seat))):
        pb.bid_deal(deal, dealer=dealer, vulnerable=vulnerable, system=system)
    rate = len(deals) / (time.process_time() - start)

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{rate:,.0f} auctions a second over {len(deals):,} deals, loading the system included")
    print(f"  EPBot about {PEER_RATE}; target at least 600")
    print(f"Peak memory: {megabytes:.0f} MB; target under 300")


if __name__ == "__main__":
    main()
