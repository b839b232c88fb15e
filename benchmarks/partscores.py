"""Pairs of rubbers between a Master that heeds the partscores and one that does not see them.

python benchmarks/partscores.py SOLVED_DEALS.csv [--pairs 500 | FIRST-LAST] [--save FILE] [--quick]
python benchmarks/partscores.py --load FILE ...

Both rubbers of a pair have the same deals in the same order, with the players' sides exchanged.
Both players know the vulnerability and bid for the rubber. Results are double dummy.
"""

import argparse
import gc
import itertools
import json
from pathlib import Path

from bidding_match import board_range
from matches import figures
from matches.ours import load_system
from matches.solved import read_solved

import pybridgecore as pb
from pybridgecore.scoring import Rubber

# How far apart in the file the pairs start. Few rubbers last longer.
DEALS_A_PAIR = 16


def rubber(boards, heeding, system, calls):
    """The heeding side's lead at the end. ``calls`` keeps those that the other rubber can reuse."""
    sheet = Rubber()
    for board in boards:
        auction, partscores = pb.Auction(dealer=sheet.dealer), tuple(map(sheet.partscore, pb.Side))
        while (seat := auction.turn) is not None:
            heeds = seat.side is heeding and any(partscores)
            question = board, auction, sheet.vulnerable, heeds and partscores
            if question not in calls:
                calls[question] = pb.suggest_call(
                    board.deal[seat],
                    auction,
                    vulnerable=sheet.vulnerable,
                    system=system,
                    level="master",
                    scoring="rubber",
                    score=sheet if heeds else None,
                ).call
            auction = auction.after(calls[question])
        sheet = sheet.after(auction.contract, auction.contract and board.tricks(auction.contract))
        if sheet.is_over:
            break
    return sheet.total(heeding) - sheet.total(heeding.opponents)


def pair(boards, number, system):
    start, calls = (number - 1) * DEALS_A_PAIR % len(boards), {}
    return sum(
        rubber(itertools.islice(itertools.cycle(boards), start, None), side, system, calls)
        for side in pb.Side
    )


def main(options):
    leads = {}
    for path in options.load or ():
        leads |= json.loads(path.read_text(encoding="utf-8"))
    if options.deals:
        boards, system = read_solved(options.deals, *options.boards), load_system(options.system)
        first, last = options.pairs
        leads = {number: pair(boards, number, system) for number in range(first, last + 1)}
    if options.save:
        options.save.write_text(json.dumps(leads), encoding="utf-8")
    points = list(leads.values())
    won, lost = sum(lead > 0 for lead in points), sum(lead < 0 for lead in points)
    print(f"Heeding the partscore, {len(points)} pairs of rubbers: won {won}, lost {lost}")
    print(f"Points a pair: {figures.mean(points)} (target above 0)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("deals", nargs="?", help="the solved deals, as matches/solved.py describes them")
    source("--load", nargs="+", type=Path, metavar="FILE", help="report on saved ranges of pairs")
    add = parser.add_argument
    add("--pairs", type=board_range, default=(1, 500), help="a count, or FIRST-LAST")
    add("--quick", action="store_const", dest="pairs", const=(1, 4))
    add("--boards", type=board_range, default=(1, None), help="the part of the file to deal from")
    add("--system", default="sayc", help="a name or file; add conventions with +")
    add("--save", type=Path, metavar="FILE", help="write each pair's result")
    gc.set_threshold(200_000, 50, 100)
    main(parser.parse_args())
