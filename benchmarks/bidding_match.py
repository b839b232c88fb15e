"""A duplicate bidding match against EPBot or another of our bidders, scored double dummy.

python benchmarks/bidding_match.py SOLVED_DEALS.csv --system sayc --card BBA-Sayc
python benchmarks/bidding_match.py SOLVED_DEALS.csv --system sayc --card GIB-BBO --partner
python benchmarks/bidding_match.py SOLVED_DEALS.csv --system sayc --against standard
python benchmarks/bidding_match.py SOLVED_DEALS.csv --system sayc --checkout OLDER_CHECKOUT
python benchmarks/bidding_match.py --load RUN.jsonl --by rule --worst 5

EPBot's folder holds libEPBot.so (from github.com/EdwardPiwowar/BBA) and its .bbsa cards (from
github.com/lorserker/ben, BBA/CC). Neither side is told the other's agreements, unless both are
systems of this checkout. An absurd contract has five trumps or fewer between the two hands.
"""

import argparse
import gc
import os
import re
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from matches import figures, runs
from matches.answers import Remembered
from matches.display import Display
from matches.epbot import EPBot
from matches.kinds import departures, kind_of
from matches.ours import Checkout, Ours
from matches.rooms import ALONE, PAIRS, play
from matches.solved import read_solved

FOLDER_VARIABLE = "PYBRIDGECORE_EPBOT"
QUICK_BOARDS = 200


def board_range(text):
    if found := re.fullmatch(r"(?:([1-9]\d*)-)?([1-9]\d*)", text):
        first, last = int(found[1] or 1), int(found[2])
        if first <= last:
            return first, last
    raise argparse.ArgumentTypeError("write a count such as 2000, or a range such as 2001-4000")


def command_line():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("deals", nargs="?", help="the solved deals, as matches/solved.py describes them")
    source("--load", nargs="+", metavar="RUN", help="report on a saved run, or on its parts")
    add = parser.add_argument_group("the match").add_argument
    add("--boards", type=board_range, default=(1, None), help="a count, or FIRST-LAST")
    add("--quick", action="store_const", dest="boards", const=(1, QUICK_BOARDS))
    add("--system", default="sayc", help="a name or file; add conventions with +")
    add("--level", default="standard")
    add("--seed", type=int, default=0)
    add("--partner", action="store_true", help="hold one seat in each room, opposite their bidder")
    add("--card", default="BBA-Sayc", help="EPBot's card, without .bbsa")
    add("--against", metavar="SYSTEM", help="play this system of ours, and not EPBot")
    add("--against-level", metavar="LEVEL", help="play this level of ours, and not EPBot")
    add("--checkout", metavar="FOLDER", help="play the bidder of this checkout, and not EPBot")
    add("--epbot", default=os.environ.get(FOLDER_VARIABLE), help=f"default: ${FOLDER_VARIABLE}")
    add("--if-installed", action="store_true", help="do nothing if EPBot's folder is not named")
    add("--cache", help="the file of their answers; default: answers.sqlite in EPBot's folder")
    add("--save", type=Path, metavar="RUN", help="write every board's auctions and results")
    add = parser.add_argument_group("the report").add_argument
    add("--by", nargs="+", default=[], choices=["kind", *figures.GROUPINGS], help="group the IMPs")
    add("--top", type=int, default=15, help="how many groups to list")
    add("--worst", type=int, default=0, metavar="N", help="print the worst boards")
    add("--absurd", type=int, default=0, metavar="N", help="print our absurd contracts")
    add("--show", type=int, nargs="+", default=[], metavar="BOARD", help="print these boards")
    add("--compare", nargs="+", metavar="RUN", help="the paired difference from a saved run")
    add("--changed", type=int, default=0, metavar="N", help="print the most changed, each way")
    add = parser.add_argument_group("limit --by and --worst, by regular expression").add_argument
    for name in ("kind", "rule", "position", "auction"):
        add(f"--{name}", type=re.compile, default="", help="matched from the start")
    return parser


def meets_epbot(options):
    return not (options.against or options.against_level or options.checkout)


def opponents(options, stack):
    system, level = options.against or options.system, options.against_level or "standard"
    if meets_epbot(options):
        if not options.epbot:
            raise ValueError(f"name EPBot's folder with --epbot or {FOLDER_VARIABLE}")
        bidder = EPBot(options.epbot, options.card)
    elif options.checkout:
        bidder = Checkout(options.checkout, system, level, options.seed)
        stack.enter_context(closing(bidder))
    else:
        return Ours(system, level, options.seed, options.system)
    cache = options.cache or (options.epbot and Path(options.epbot, "answers.sqlite"))
    return stack.enter_context(closing(Remembered(bidder, cache))) if cache else bidder


def play_match(options, boards, ours):
    results = []
    with ExitStack() as stack:
        theirs = opponents(options, stack)
        try:
            for board in boards:
                results.append(play(board, ours, theirs, ALONE if options.partner else PAIRS))
        except KeyboardInterrupt:
            if not results:
                raise
            print(f"Stopped after board {results[-1].board.number}", file=sys.stderr)
    relation = f"opposite {theirs.name}, against two more" if options.partner else None
    title = f"{ours.name} {relation or f'against {theirs.name}'}"
    return runs.Run(title, options.card if meets_epbot(options) else None, results)


def report_losses(options, run, display):
    chosen = [result for result in run.results if options.kind.match(kind_of(result))]
    found = [each for result in chosen for each in departures(result)]
    limits = [name for name in ("rule", "position", "auction") if getattr(options, name).pattern]
    for name in limits:
        found = [each for each in found if getattr(options, name).match(getattr(each, name))]
    if limits:
        chosen = list(dict.fromkeys(each.result for each in found))
    for grouping in options.by:
        if grouping == "kind":
            figures.print_kinds(chosen, len(run.results))
        else:
            figures.print_departures(found, grouping, len(run.results), options.top)
    if limits:
        for each in sorted(found, key=lambda each: each.imps)[: options.worst]:
            display.board(each.result, [each.room])
    else:
        for result in sorted(chosen, key=lambda result: result.imps)[: options.worst]:
            display.board(result)


def report_boards(options, run, display):
    absurd = [
        (result, rooms)
        for result in run.results
        if (rooms := [room for room in result.rooms if room.we_declare and room.is_absurd])
    ]
    for result, rooms in absurd[: options.absurd]:
        display.board(result, rooms)
    for result in run.results:
        if result.board.number in options.show:
            display.board(result)


def report_changes(options, run, earlier, display):
    pairs = figures.paired(run, earlier)
    figures.print_comparison(pairs, earlier.title, options.top)
    for sign in (1, -1):
        changes = [(sign * (now.imps - before.imps), now, before) for now, before in pairs]
        for change, now, before in sorted(changes, key=lambda each: each[0])[: options.changed]:
            if change < 0:
                display.change(now, before)


def main(options):
    if options.if_installed and not options.epbot:
        print(f"Skipping the match: set {FOLDER_VARIABLE} to EPBot's folder")
        return
    if options.save and not options.save.parent.is_dir():
        raise ValueError(f"there is no folder {options.save.parent} to save in")
    earlier = options.compare and runs.load(options.compare)
    if options.load:
        # The table may have changed since, so today's readings would mislead.
        ours, run = None, runs.load(options.load)
    else:
        told = None if options.checkout else options.against
        ours = Ours(options.system, options.level, options.seed, told)
        run = play_match(options, read_solved(options.deals, *options.boards), ours)
    if options.save:
        runs.save(options.save, run)
    display = Display(EPBot(options.epbot, run.card) if options.epbot and run.card else None, ours)
    figures.print_score(run)
    if earlier:
        report_changes(options, run, earlier, display)
    if options.by or options.worst:
        report_losses(options, run, display)
    report_boards(options, run, display)


if __name__ == "__main__":
    # Nearly all that a match allocates is kept, so frequent collections only cost time.
    gc.set_threshold(200_000, 50, 100)
    try:
        main(command_line().parse_args())
    except (ValueError, OSError) as error:
        if hasattr(error, "__notes__"):
            raise  # a bidder's failure, whose traceback is wanted
        sys.exit(str(error))
