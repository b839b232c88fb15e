"""How long Master takes over a call, in all four seats of random deals, on one core.

python benchmarks/call_speed.py [--system sayc] [--deals 200 | FIRST-LAST] [--quick]

The first deal, which loads the kernels, is not timed. Times are CPU time.
"""

import argparse
import statistics
import time

from bidding_match import board_range

import pybridgecore as pb


def seconds_a_call(master, seed):
    deal, auction = pb.Deal.random(seed=seed), pb.Auction(dealer=tuple(pb.Seat)[seed % 4])
    vulnerable = tuple(pb.Vulnerability)[seed // 4 % 4]
    while (seat := auction.turn) is not None:
        board = pb.Board(deal=deal, auction=auction, vulnerable=vulnerable)
        view = pb.View.of(board, seat, system=master.system)
        start = time.process_time()
        auction = auction.after(master.bidder.suggest(view).call)
        yield time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", default="sayc")
    parser.add_argument("--deals", type=board_range, default=(1, 200), help="seeds to deal from")
    parser.add_argument("--quick", action="store_const", dest="deals", const=(1, 10))
    options = parser.parse_args()
    master = pb.computer("master", system=options.system, seed=0, threads=1)
    list(seconds_a_call(master, 0))
    first, last = options.deals
    seconds = [each for seed in range(first, last + 1) for each in seconds_a_call(master, seed)]
    slow = statistics.quantiles(seconds, n=100, method="inclusive")[98]
    print(f"Master with {options.system}, {len(seconds):,} calls")
    print(f"Mean: {statistics.fmean(seconds):.3f} s (target 0.15)")
    print(f"99% within {slow:.2f} s (target 1); the slowest took {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
