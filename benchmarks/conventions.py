"""Duplicate matches of `sayc`, and of each convention alone, against `standard`.

python benchmarks/conventions.py SOLVED_DEALS.csv [--each] [--quick]

They are scored double dummy from the file's trick tables, which matches/solved.py describes.
"""

import argparse
import statistics

from matches.solved import read_solved

import pybridgecore as pb
from pybridgecore.bidding.files.loader import shipped
from pybridgecore.scoring import imps

STANDARD = pb.System.load("standard")


def match(boards, system):
    """The system's IMPs a board with their 95% interval, and how many boards swung."""
    swings = []
    for board in boards:
        tables = {side: board.bid({side: system, side.opponents: STANDARD}) for side in pb.Side}
        swings.append(imps(sum(board.score(tables[side].contract, side) for side in pb.Side)))
    mean, margin = statistics.fmean(swings), 1.96 * statistics.stdev(swings) / len(swings) ** 0.5
    swung = sum(map(bool, swings))
    return f"{mean:+.3f} ({mean - margin:+.3f} to {mean + margin:+.3f}), {swung:,} boards swung"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", help="the path of the solved deals")
    parser.add_argument("--each", action="store_true", help="also match each convention alone")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    boards = read_solved(options.deals, last=300 if options.quick else None)
    print(f"IMPs a board against standard on {len(boards):,} boards, with the 95% interval")
    print(f"sayc: {match(boards, 'sayc')}; target an interval above zero", flush=True)
    for name in shipped("convention") if options.each else ():
        print(f"  {name} alone: {match(boards, STANDARD.with_conventions(name))}", flush=True)


if __name__ == "__main__":
    main()
