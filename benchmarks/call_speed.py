"""How long Master takes over a call, in all four seats of random deals, on one core.

python -m benchmarks.call_speed [--system sayc] [--deals 200 | FIRST-LAST] [--quick]

The first deal, which loads the kernels, is not timed. Times are CPU time.
"""

import argparse
import statistics
import time

import pybridgecore as pb
from benchmarks.options import board_range
from pybridgecore.game.deal_state import DealState
from pybridgecore.players import play_on, seated


def seconds_a_call(master, seed):
    seconds = []

    def timed(view):
        start = time.process_time()
        call = master.bidder.suggest(view).call
        seconds.append(time.process_time() - start)
        return call

    dealer, vulnerable = tuple(pb.Seat)[seed % 4], tuple(pb.Vulnerability)[seed // 4 % 4]
    dealt = DealState.dealt(pb.Deal.random(seed=seed), dealer, vulnerable)
    play_on(dealt, dict.fromkeys(pb.Seat, seated(timed)), (master.system,) * 2, cards=False)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", default="sayc")
    parser.add_argument("--deals", type=board_range, default=(1, 200), help="seeds to deal from")
    parser.add_argument("--quick", action="store_const", dest="deals", const=(1, 10))
    options = parser.parse_args()
    master = pb.computer("master", system=options.system, seed=0, threads=1)
    seconds_a_call(master, 0)
    first, last = options.deals
    seconds = [each for seed in range(first, last + 1) for each in seconds_a_call(master, seed)]
    slow = statistics.quantiles(seconds, n=100, method="inclusive")[98]
    print(f"Master with {options.system}, {len(seconds):,} calls")
    print(f"Mean: {statistics.fmean(seconds):.3f} s (target 0.15)")
    print(f"99% within {slow:.2f} s (target 1); the slowest took {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
