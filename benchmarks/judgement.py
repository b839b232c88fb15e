"""What Master's calls gain over its own table's, and what its penalty doubles gain by themselves.

python -m benchmarks.judgement SOLVED_DEALS.csv --system acol --boards 1000 [--expert]
python -m benchmarks.judgement SOLVED_DEALS.csv --system sayc --card BBA-Sayc [--checkpoint RUN]

Master plays a duplicate match against the table or, with --card, against EPBot. The table then
meets the same opponents on the same boards, and the gain is the difference. Results are double
dummy and, with --expert, also as Expert plays the cards. The checkpoint is of Master's match, so
bidding_match.py can share it.
"""

import functools
import gc

import pybridgecore as pb
from benchmarks.matches import figures, teams
from benchmarks.matches.epbot import EPBot
from benchmarks.matches.rooms import results_of
from benchmarks.matches.solved import read_solved
from benchmarks.options import add_epbot, board_range, parser_for
from pybridgecore import lab
from pybridgecore.bidding import meaning_of
from pybridgecore.bidding.auction.departures import is_penalty
from pybridgecore.scoring import imps


def doubles(room, table):
    """For each penalty double of Master's own, the IMPs against the table's call in its place."""
    board, bidders = room.board, {room.side: table, room.side.opponents: room.theirs}
    for index, call in enumerate(room.auction.calls):
        if call == pb.Call.DOUBLE and room.rule(index).startswith("master/"):
            told = pb.explain(room.auction, vulnerable=board.vulnerable, system=table.system)
            if is_penalty(meaning_of(told[index])):
                instead = board.bid(bidders, room.before(index))
                yield imps(room.score - board.score(instead.contract, room.side))


def gain_as_played(judged, routine, expert):
    """The gain on one board when Expert plays every card. A contract is played only once."""
    board = judged.board
    auctions = {room.contract: room.auction for room in (*judged.rooms, *routine.rooms)}

    @functools.cache
    def north_south(contract):
        if contract is None:
            return 0
        bid = board.after(auctions[contract])
        tricks = lab.play_out(bid, declarer=expert, defenders=expert).declarer_tricks
        score = contract.score(tricks, vulnerable=board.vulnerable)
        return score if contract.declarer.side is pb.Side.NS else -score

    def swing(contracts):
        one, other = contracts
        return 0 if one == other else imps(north_south(one) - north_south(other))

    ours, theirs = ([room.contract for room in result.rooms] for result in (judged, routine))
    return 0 if ours == theirs else swing(ours) - swing(theirs)


def main(options):
    master, table = (
        teams.our_bidder(options.system, level, options.seed) for level in ("master", "standard")
    )
    theirs = EPBot(options.epbot, options.card, table.system) if options.card else table
    boards = read_solved(options.deals, *options.boards)

    def results(ours, checkpoint=None):
        match = teams.match(ours, theirs, boards, workers=options.workers, checkpoint=checkpoint)
        return results_of(match, boards, ours, theirs)

    pairs = list(zip(results(master, options.checkpoint), results(table), strict=True))
    title = " against ".join(map(teams.name_of, (master, theirs)))
    print(f"{title}, {len(pairs):,} boards; every target is above 0")
    gains = [judged.imps - routine.imps for judged, routine in pairs]
    print(f"Gain over the table, IMPs a board: {figures.mean(gains)}", flush=True)
    rooms = [room for judged, _ in pairs for room in judged.rooms]
    gains = [gain for room in rooms for gain in doubles(room, table)]
    print(f"Penalty doubles: {len(gains)}, IMPs each: {figures.mean(gains) if gains else 'none'}")
    if options.expert:
        expert = pb.computer(
            "expert", system=table.system, seed=options.seed, samples=options.samples
        )
        gains = [gain_as_played(*pair, expert) for pair in pairs]
        print(f"Gain with Expert playing the cards: {figures.mean(gains)}")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    add = parser.add_argument
    add("deals", help="the solved deals, as matches/solved.py describes them")
    add("--boards", type=board_range, default=(1, 1000), help="a count, or FIRST-LAST")
    add("--quick", action="store_const", dest="boards", const=(1, 20))
    add("--system", default="sayc", help="a name or file, or a stored system as .json")
    add("--card", help="play EPBot with this card, and not the table")
    add("--expert", action="store_true", help="also let Expert play the cards")
    add("--samples", type=int, help="Expert's effort")
    add_epbot(parser)
    teams.add_arguments(parser)
    gc.set_threshold(200_000, 50, 100)
    main(parser.parse_args())
