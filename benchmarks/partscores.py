"""Pairs of rubbers between a Master that heeds the partscores and one that does not see them.

python -m benchmarks.partscores SOLVED_DEALS.csv [--pairs 500 | FIRST-LAST] [--save FILE] [--quick]
python -m benchmarks.partscores --load FILE ...

Both rubbers of a pair have the same deals in the same order, with the players' sides exchanged.
Both players know the vulnerability and bid for the rubber. Results are double dummy.
"""

import gc
import itertools
import json
from pathlib import Path

import attrs

import pybridgecore as pb
from benchmarks.matches import figures
from benchmarks.matches.solved import read_solved
from benchmarks.options import board_range, load_system, parser_for
from pybridgecore.game.deal_state import DealState
from pybridgecore.players import play_on, seated
from pybridgecore.scoring import Rubber

# How far apart in the file the pairs start. Few rubbers last longer.
DEALS_A_PAIR = 16


def rubber(boards, heeding, master, calls):
    """The heeding side's lead at the end. ``calls`` keeps those that the other rubber can reuse."""

    def choose_call(view):
        partscores = tuple(map(view.score.partscore, pb.Side))
        heeds = view.seat.side is heeding and any(partscores)
        question = view.hand, view.auction, view.vulnerable, heeds and partscores
        if question not in calls:
            calls[question] = master.choose_call(view if heeds else attrs.evolve(view, score=None))
        return calls[question]

    sheet, systems = Rubber(), (master.system,) * 2
    players = dict.fromkeys(pb.Seat, seated(choose_call))
    for board in boards:
        start = DealState.dealt(board.deal, sheet.dealer, sheet.vulnerable)
        end, _ = play_on(start, players, systems, cards=False, score=sheet)
        sheet = sheet.after(end.contract, end.contract and board.tricks(end.contract))
        if sheet.is_over:
            break
    return sheet.total(heeding) - sheet.total(heeding.opponents)


def pair(boards, number, master):
    start, calls = (number - 1) * DEALS_A_PAIR % len(boards), {}
    return sum(
        rubber(itertools.islice(itertools.cycle(boards), start, None), side, master, calls)
        for side in pb.Side
    )


def main(options):
    leads = {}
    for path in options.load or ():
        leads |= json.loads(path.read_text(encoding="utf-8"))
    if options.deals:
        boards = read_solved(options.deals, *options.boards)
        master = pb.computer("master", system=load_system(options.system), seed=0)
        first, last = options.pairs
        leads = {number: pair(boards, number, master) for number in range(first, last + 1)}
    if options.save:
        options.save.write_text(json.dumps(leads), encoding="utf-8")
    points = list(leads.values())
    won, lost = sum(lead > 0 for lead in points), sum(lead < 0 for lead in points)
    print(f"Heeding the partscore, {len(points)} pairs of rubbers: won {won}, lost {lost}")
    print(f"Points a pair: {figures.mean(points)} (target above 0)")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("deals", nargs="?", help="the solved deals, as matches/solved.py describes them")
    source("--load", nargs="+", type=Path, metavar="FILE", help="report on saved ranges of pairs")
    add = parser.add_argument
    add("--pairs", type=board_range, default=(1, 500), help="a count, or FIRST-LAST")
    add("--quick", action="store_const", dest="pairs", const=(1, 4))
    add("--boards", type=board_range, default=(1, None), help="the part of the file to deal from")
    add("--system", default="sayc", help="a name or file, or a stored system as .json")
    add("--save", type=Path, metavar="FILE", help="write each pair's result")
    gc.set_threshold(200_000, 50, 100)
    main(parser.parse_args())
