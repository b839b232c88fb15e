"""Views of auctions whose hands are known, for fitting and for testing the reading of calls.

Each source is halved by its deals: training/fit_trust.py takes one half, and hidden_hands.py the
half held back. No deal is in both, even if many tables played it.
"""

import os
import random
import zlib
from collections import Counter
from itertools import cycle
from pathlib import Path

from matches.epbot import EPBot
from matches.solved import read_solved

import pybridgecore as pb
from pybridgecore.bidding.explanation import Context
from pybridgecore.bidding.hands import key_of, stretched
from pybridgecore.game.calls import CALLS

# The systems by which the calls are read, and EPBot's cards, each taken in turn.
SYSTEMS = ("sayc", "sayc", "standard", "sayc")
CARDS = ("BBA-Sayc", "BBA-Sayc", "GIB-BBO")
# Of every ten deals, how many are bid with our table in these seats and EPBot in the others.
SEATINGS = {"ours against EPBot": ("NS", 6), "four EPBots": ("", 2), "four of ours": ("NESW", 2)}
STRETCHED_SHARE = 0.25
MOST_TABLES = 8


def add_arguments(parser, boards):
    parser.add_argument("deals", type=Path, help="a CSV file from training/solve_deals.py")
    parser.add_argument("records", type=Path, nargs="+", help="PBN or LIN files of real auctions")
    parser.add_argument("--boards", type=int, default=boards, help="how many deals to bid")
    parser.add_argument(
        "--epbot",
        default=os.environ.get("PYBRIDGECORE_EPBOT"),
        required="PYBRIDGECORE_EPBOT" not in os.environ,
        help="the folder of EPBot's library and cards",
    )
    parser.add_argument("--seed", type=int, default=1)


def views(args, *, held_back):
    """The source, the deal and a view: for each board, before a call and before the lead."""
    chance = random.Random(args.seed)
    for source, board, seats, system in (*_bid(args, held_back, chance), *_real(args, held_back)):
        auction = board.auction
        turns = [n for n in range(2, len(auction.calls)) if str(auction.seat_of(n)) in seats]
        turn = chance.choice(turns)
        so_far = pb.Auction(auction.calls[:turn], dealer=auction.dealer)
        partway = pb.Board(deal=board.deal, vulnerable=board.vulnerable, auction=so_far)
        yield source, board.deal, pb.View.of(partway, so_far.turn, system=system)
        yield source, board.deal, pb.View.of(board, chance.choice(seats), system=system)


def real_boards(paths):
    """Each board with all four hands and a whole auction, without its play."""
    for path in paths:
        for board in pb.read_boards(path, on_error=print):
            if board.deal and board.deal.is_complete and board.auction and board.auction.contract:
                yield pb.Board(deal=board.deal, vulnerable=board.vulnerable, auction=board.auction)


def _is_held_back(deal):
    return zlib.crc32(str(deal).encode()) % 2 == 1


def _real(args, held_back):
    tables, systems = Counter(), cycle(SYSTEMS)
    for board in real_boards(args.records):
        tables[board.deal] += 1
        if _is_held_back(board.deal) == held_back and tables[board.deal] <= MOST_TABLES:
            yield "real auctions", board, "NESW", next(systems)


def _bid(args, held_back, chance):
    solved = read_solved(args.deals, last=3 * args.boards)
    half = [board for board in solved if _is_held_back(board.deal) == held_back][: args.boards]
    bots = {card: EPBot(args.epbot, card) for card in CARDS}
    sources = [source for source, (_, share) in SEATINGS.items() for _ in range(share)]
    for board, card, system in zip(half, cycle(CARDS), cycle(SYSTEMS)):
        source = chance.choice(sources)
        ours, auction = SEATINGS[source][0], pb.Auction(dealer=board.dealer)
        while auction.turn is not None:
            if str(auction.turn) in ours:
                call = _our_call(board, auction, system, chance)
            else:
                call = bots[card].call(board, auction)[0]
            auction = auction.after(call)
        whole = pb.Board(deal=board.deal, vulnerable=board.vulnerable, auction=auction)
        yield source, whole, ours or "NESW", system


def _our_call(board, auction, system, chance):
    """The table's call or, now and then, a natural one stretched by a point or two, as Master's."""
    at = Context(auction, board.vulnerable, system).point
    exact, *others = map(at.choose, stretched(key_of(board.deal[auction.turn]), 2))
    other = chance.choice(others)
    natural = not (exact.rule.artificial or other.rule.artificial or at.partner.artificial)
    stretches = natural and at.calls and chance.random() < STRETCHED_SHARE
    return CALLS[(other if stretches else exact).call]
