"""A duplicate bidding match against EPBot or another of our bidders, scored double dummy.

python -m benchmarks.bidding_match SOLVED_DEALS.csv --system sayc --card BBA-Sayc
python -m benchmarks.bidding_match SOLVED_DEALS.csv --system sayc --card GIB-BBO --partner
python -m benchmarks.bidding_match SOLVED_DEALS.csv --system sayc --against standard
python -m benchmarks.bidding_match SOLVED_DEALS.csv --system sayc --checkout OLDER_CHECKOUT
python -m benchmarks.bidding_match SOLVED_DEALS.csv --checkpoint RUN --by rule --worst 5
python -m benchmarks.bidding_match SOLVED_DEALS.csv --compare EARLIER_RUN --changed 5

EPBot's folder holds libEPBot.so (from github.com/EdwardPiwowar/BBA) and its .bbsa cards (from
github.com/lorserker/ben, BBA/CC). Neither side is told the other's agreements, unless both are
systems of this checkout. An absurd contract has five trumps or fewer between the two hands.
"""

import gc
import re
import sys

from benchmarks.matches import figures, teams
from benchmarks.matches.checkout import Checkout
from benchmarks.matches.display import print_board, print_change
from benchmarks.matches.earlier import Earlier, keep_systems
from benchmarks.matches.epbot import EPBot
from benchmarks.matches.kinds import departures, kind_of
from benchmarks.matches.rooms import results_of
from benchmarks.matches.solved import read_solved
from benchmarks.options import EPBOT_VARIABLE, add_epbot, board_range, parser_for
from pybridgecore import lab

QUICK_BOARDS = 200


def command_line():
    parser = parser_for(__doc__)
    parser.add_argument("deals", help="the solved deals, as matches/solved.py describes them")
    group = parser.add_argument_group("the match")
    add = group.add_argument
    add("--boards", type=board_range, default=(1, None), help="a count, or FIRST-LAST")
    add("--quick", action="store_const", dest="boards", const=(1, QUICK_BOARDS))
    add("--system", default="sayc", help="a name or file, or a stored system as .json")
    add("--level", default="standard")
    add("--partner", action="store_true", help="hold one seat in each room, opposite their bidder")
    add("--card", default="BBA-Sayc", help="EPBot's card, without .bbsa")
    add("--against", metavar="SYSTEM", help="play this system of ours, and not EPBot")
    add("--against-level", metavar="LEVEL", help="play this level of ours, and not EPBot")
    add("--checkout", metavar="FOLDER", help="play the bidder of this checkout, and not EPBot")
    add("--if-installed", action="store_true", help="do nothing if EPBot's folder is not named")
    add_epbot(group)
    teams.add_arguments(group)
    add = parser.add_argument_group("the report").add_argument
    add("--by", nargs="+", default=[], choices=["kind", *figures.GROUPINGS], help="group the IMPs")
    add("--top", type=int, default=15, help="how many groups to list")
    add("--worst", type=int, default=0, metavar="N", help="print the worst boards")
    add("--absurd", type=int, default=0, metavar="N", help="print our absurd contracts")
    add("--show", type=int, nargs="+", default=[], metavar="BOARD", help="print these boards")
    add("--compare", metavar="RUN", help="the paired difference from an earlier --checkpoint")
    add("--changed", type=int, default=0, metavar="N", help="print the most changed, each way")
    add = parser.add_argument_group("limit --by and --worst, by regular expression").add_argument
    for name in ("kind", "rule", "position", "auction"):
        add(f"--{name}", type=re.compile, default="", help="matched from the start")
    return parser


def opponents(options, ours):
    system, level = options.against or options.system, options.against_level or "standard"
    if options.checkout:
        return Checkout(options.checkout, system, level, options.seed, ours.system)
    if options.against or options.against_level:
        return teams.our_bidder(system, level, options.seed)
    return EPBot(options.epbot, options.card, ours.system)


def report_losses(options, results):
    chosen = [result for result in results if options.kind.match(kind_of(result))]
    found = [each for result in chosen for each in departures(result)]
    limits = [name for name in ("rule", "position", "auction") if getattr(options, name).pattern]
    for name in limits:
        found = [each for each in found if getattr(options, name).match(getattr(each, name))]
    if limits:
        chosen = list(dict.fromkeys(each.result for each in found))
    for grouping in options.by:
        if grouping == "kind":
            figures.print_kinds(chosen, len(results))
        else:
            figures.print_departures(found, grouping, len(results), options.top)
    if limits:
        for each in sorted(found, key=lambda each: each.imps)[: options.worst]:
            print_board(each.result, [each.room])
    else:
        for result in sorted(chosen, key=lambda result: result.imps)[: options.worst]:
            print_board(result)


def report_boards(options, results):
    absurd = [
        (result, rooms)
        for result in results
        if (rooms := [room for room in result.rooms if room.we_declare and room.is_absurd])
    ]
    for result, rooms in absurd[: options.absurd]:
        print_board(result, rooms)
    for result in results:
        if result.board.number in options.show:
            print_board(result)


def report_changes(options, results, earlier):
    pairs = earlier.paired(results)
    figures.print_comparison(pairs, earlier.title, options.top)
    for sign in (1, -1):
        changes = [(sign * (now.imps - before.imps), now, before) for now, before in pairs]
        for change, now, before in sorted(changes, key=lambda each: each[0])[: options.changed]:
            if change < 0:
                print_change(now, before)


def main(options):
    if options.if_installed and not options.epbot:
        print(f"Skipping the match: set {EPBOT_VARIABLE} to EPBot's folder")
        return
    earlier = options.compare and Earlier(options.compare)
    ours = teams.our_bidder(options.system, options.level, options.seed)
    theirs, boards = opponents(options, ours), read_solved(options.deals, *options.boards)
    first = teams.Opposite(ours, theirs) if options.partner else ours
    try:
        match = teams.match(
            first, theirs, boards, workers=options.workers, checkpoint=options.checkpoint
        )
    except KeyboardInterrupt:
        if not options.checkpoint:
            raise
        print("Stopped: these are the boards so far", file=sys.stderr)
        match = lab.MatchResult.load(options.checkpoint)
    if options.checkpoint:
        keep_systems(options.checkpoint, ours, theirs)
    results = results_of(match, boards, first, theirs)
    figures.print_score(match, results)
    if earlier:
        report_changes(options, results, earlier)
    if options.by or options.worst:
        report_losses(options, results)
    report_boards(options, results)


if __name__ == "__main__":
    # Nearly all that a match allocates is kept, so frequent collections only cost time.
    gc.set_threshold(200_000, 50, 100)
    try:
        main(command_line().parse_args())
    except (ValueError, OSError) as error:
        sys.exit(str(error))
