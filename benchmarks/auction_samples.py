"""Views of auctions whose hands are known, for fitting and for testing the reading of calls.

Each source is halved by its deals: training/fit_call_weights.py takes one half, and
hidden_hands.py the half held back. No deal is in both, even if many tables played it.
"""

import random
import zlib
from collections import Counter
from itertools import count, cycle, islice
from pathlib import Path

import pybridgecore as pb
from benchmarks import real_play
from benchmarks.matches.epbot import EPBot
from benchmarks.options import add_epbot
from pybridgecore.bidding.explanation import Context
from pybridgecore.bidding.hands import key_of, stretched
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players import play_on, seated

# The systems by which the calls are read, and EPBot's cards, each taken in turn.
SYSTEMS = ("sayc", "sayc", "standard", "sayc")
CARDS = ("BBA-Sayc", "BBA-Sayc", "GIB-BBO")
# Of every ten deals, how many are bid with our table in these seats and EPBot in the others.
SEATINGS = {"ours against EPBot": ("NS", 6), "four EPBots": ("", 2), "four of ours": ("NESW", 2)}
STRETCHED_SHARE = 0.25
MOST_TABLES = 8
# Of the auctions bid here, every slam and strong opening is kept, and this share of the rest.
STRONG_OPENINGS, COMMON_SHARE = ("2C", "2NT"), 0.15


def add_arguments(parser, boards):
    parser.add_argument("records", type=Path, nargs="+", help="PBN or LIN files of real auctions")
    parser.add_argument("--championship", metavar="FOLDER", help="Bridge-AI's bridge_data_1")
    parser.add_argument("--boards", type=int, default=boards, help="how many deals to bid")
    add_epbot(parser)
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
    return _auctions_of(board for path in paths for board in pb.read_boards(path, on_error=print))


def _auctions_of(boards):
    """Each board with all four hands and a whole auction, without its play."""
    for board in boards:
        if board.deal and board.deal.is_complete and board.auction and board.auction.contract:
            yield pb.Board(deal=board.deal, vulnerable=board.vulnerable, auction=board.auction)


def _is_held_back(deal):
    return zlib.crc32(str(deal).encode()) % 2 == 1


def _real(args, held_back):
    sources = {"real auctions": real_boards(args.records)}
    if args.championship:
        sources["championship"] = _auctions_of(real_play.championship(args.championship))
    tables, systems = Counter(), cycle(SYSTEMS)
    for source, boards in sources.items():
        for board in boards:
            tables[board.deal] += 1
            if _is_held_back(board.deal) == held_back and tables[board.deal] <= MOST_TABLES:
                yield source, board, "NESW", next(systems)


def _bid(args, held_back, chance):
    deals = (pb.Deal.random(seed=derive_seed(args.seed, "auctions", n)) for n in count())
    half = islice((deal for deal in deals if _is_held_back(deal) == held_back), args.boards)
    bots = {card: seated(EPBot(args.epbot, card, None)) for card in CARDS}
    table = seated(lambda view: _our_call(view, chance))
    sources = [source for source, (_, share) in SEATINGS.items() for _ in range(share)]
    for deal, card, system in zip(half, cycle(CARDS), cycle(SYSTEMS)):
        source, vulnerable = chance.choice(sources), chance.choice(list(pb.Vulnerability))
        dealt = DealState.dealt(deal, chance.choice(list(pb.Seat)), vulnerable)
        ours = SEATINGS[source][0]
        players = {seat: table if str(seat) in ours else bots[card] for seat in pb.Seat}
        auction = play_on(dealt, players, (pb.System.load(system),) * 2, cards=False)[0].auction
        if _is_rare(auction) or chance.random() < COMMON_SHARE:
            whole = pb.Board(deal=deal, vulnerable=vulnerable, auction=auction)
            yield source, whole, ours or "NESW", system


def _is_rare(auction):
    """Whether there is a strong opening or a slam. To choose by the hands would bias the fit."""
    bids = [call for call in auction.calls if call.is_bid]
    return bool(bids) and (str(bids[0]) in STRONG_OPENINGS or bids[-1].level >= 6)


def _our_call(view, chance):
    """The table's call or, now and then, a natural one stretched by a point or two, as Master's."""
    at = Context(view.auction, view.vulnerable, view.systems[view.seat.side]).point
    exact, *others = map(at.choose, stretched(key_of(view.hand), 2))
    other = chance.choice(others)
    natural = not (exact.rule.artificial or other.rule.artificial or at.partner.artificial)
    stretches = natural and at.length and chance.random() < STRETCHED_SHARE
    return CALLS[(other if stretches else exact).call]
