"""What Master's calls gain over its own table's, and what its penalty doubles gain by themselves.

python benchmarks/judgement.py SOLVED_DEALS.csv --system acol --boards 1000 [--expert] [--save RUN]
python benchmarks/judgement.py --load RUN.jsonl --system sayc [--expert]

Master plays a duplicate match against the table. With --load, the match is one that this script or
bidding_match.py has saved, and the table then meets the same opponents on the same boards; the gain
is the difference. Results are double dummy and, with --expert, also as Expert plays the cards.
"""

import argparse
import functools
import gc
import os
from pathlib import Path

from bidding_match import FOLDER_VARIABLE, QUICK_BOARDS, board_range
from matches import figures, runs
from matches.epbot import EPBot
from matches.ours import Ours, load_system
from matches.rooms import PAIRS, play
from matches.solved import read_solved

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.bidding import meaning_of
from pybridgecore.players.calls.master.candidates import is_penalty
from pybridgecore.scoring import imps


def doubles(room, system, table, opponents):
    """For each penalty double of Master's own, the IMPs against the table's call in its place."""
    board, calls = room.board, room.auction.calls
    for index, (call, rule) in enumerate(zip(calls, room.rules, strict=True)):
        if call == pb.Call.DOUBLE and rule.startswith("master/"):
            told = pb.explain(room.auction, vulnerable=board.vulnerable, system=system)[index]
            if not is_penalty(meaning_of(told)):
                continue
            auction = pb.Auction(calls[:index], dealer=board.dealer)
            while (seat := auction.turn) is not None:
                bidder = table if seat.side is room.side else opponents
                auction = auction.after(bidder.call(board, auction)[0])
            yield imps(room.score - board.score(auction.contract, room.side))


def gain_as_played(judged, routine, expert):
    """The gain on one board when Expert plays every card. A contract is played only once."""
    board = judged.board
    auctions = {room.contract: room.auction for room in (*judged.rooms, *routine.rooms)}

    @functools.cache
    def north_south(contract):
        if contract is None:
            return 0
        bid = pb.Board(deal=board.deal, vulnerable=board.vulnerable, auction=auctions[contract])
        tricks = lab.play_out(bid, declarer=expert, defenders=expert).declarer_tricks
        score = contract.score(tricks, vulnerable=board.vulnerable)
        return score if contract.declarer.side is pb.Side.NS else -score

    def swing(contracts):
        one, other = contracts
        return 0 if one == other else imps(north_south(one) - north_south(other))

    ours, theirs = ([room.contract for room in result.rooms] for result in (judged, routine))
    return 0 if ours == theirs else swing(ours) - swing(theirs)


def main(options):
    system = load_system(options.system)
    table = opponents = Ours(options.system, "standard", options.seed)
    if options.load:
        run = runs.load(options.load)
        if not run.title.startswith(f"{options.system} (master) against"):
            raise SystemExit(f"that is not a match of Master's with {options.system}: {run.title}")
        opponents = EPBot(options.epbot, run.card) if run.card else table
    else:
        master = Ours(options.system, "master", options.seed)
        boards = read_solved(options.deals, *options.boards)
        results = [play(board, master, table, PAIRS) for board in boards]
        run = runs.Run(f"{master.name} against {table.name}", None, results)
        if options.save:
            runs.save(options.save, run)
    pairs = [(result, play(result.board, table, opponents, PAIRS)) for result in run.results]
    print(f"{run.title}, {len(pairs):,} boards; every target is above 0")
    gains = [judged.imps - routine.imps for judged, routine in pairs]
    print(f"Gain over the table, IMPs a board: {figures.mean(gains)}", flush=True)
    rooms = [room for result in run.results for room in result.rooms]
    gains = [gain for room in rooms for gain in doubles(room, system, table, opponents)]
    print(f"Penalty doubles: {len(gains)}, IMPs each: {figures.mean(gains) if gains else 'none'}")
    if options.expert:
        expert = pb.computer("expert", system=system, seed=options.seed, samples=options.samples)
        gains = [gain_as_played(*pair, expert) for pair in pairs]
        print(f"Gain with Expert playing the cards: {figures.mean(gains)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("deals", nargs="?", help="the solved deals, as matches/solved.py describes them")
    source("--load", nargs="+", metavar="RUN", help="a saved match of Master's, or its parts")
    add = parser.add_argument
    add("--boards", type=board_range, default=(1, 1000), help="a count, or FIRST-LAST")
    add("--quick", action="store_const", dest="boards", const=(1, QUICK_BOARDS // 10))
    add("--system", default="sayc", help="a name or file; add conventions with +")
    add("--seed", type=int, default=0)
    add("--expert", action="store_true", help="also let Expert play the cards")
    add("--samples", type=int, help="Expert's effort")
    add("--save", type=Path, metavar="RUN", help="write every board's auctions and results")
    add("--epbot", default=os.environ.get(FOLDER_VARIABLE), help=f"default: ${FOLDER_VARIABLE}")
    gc.set_threshold(200_000, 50, 100)
    main(parser.parse_args())
