"""What each piece of Master's card play gains, by switching it off in the same positions.

python -m benchmarks.card_pieces [RECORD_FILE] [--boards N] [--seed S] [--played-by LEVEL]
    [--pieces NAME ...] [--quick]

The positions are those of a record, or of random boards that a level plays in all four seats. Where
the piece changes the card, both cards are solved on the true deal.
"""

import argparse
import statistics
from collections import defaultdict
from functools import cache
from unittest.mock import patch

import attrs
import numpy as np

import pybridgecore as pb
from pybridgecore import analysis, lab
from pybridgecore.players import LEVELS
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import from_play, hidden_hands

WITHOUT = {
    "reading": patch.object(hidden_hands, "likelihoods", lambda seen, pool: np.ones(len(pool))),
    "signals": patch.object(from_play, "_signalling", lambda seen, seat: 0.0),
    "unproved": patch.object(Situation, "unproved_cards", lambda situation: []),
}
MASTER = pb.computer("master", seed=1, threads=1)


def self_played(count, seed, level):
    player = pb.computer(level, seed=MASTER.seed, threads=1)
    for number in range(1, count + 1):
        board = pb.Board.numbered(number, pb.Deal.random(seed=seed + number))
        auction = pb.bid_deal(board.deal, dealer=board.dealer, vulnerable=board.vulnerable)
        if auction.contract:
            board = attrs.evolve(board, auction=auction)
            yield lab.play_out(board, declarer=player, defenders=player)


def position_of(board):
    """The chooser's situation, and the position on the true deal."""
    contract = board.contract
    position = pb.Position(board.deal, strain=contract.strain, leader=contract.leader)
    for card in board.played:
        position = position.after(card)
    chooser = contract.declarer if position.turn is contract.dummy else position.turn
    return Situation(pb.View.of(board, chooser)), position


@cache
def masters_card(board, cards):
    return MASTER.choose_card(position_of(board.up_to(cards=cards))[0].view)


def played_card(board, cards):
    return board.played[cards]


def may_matter(piece, now, position):
    """Whether the piece has a say, and a change of card could be seen to gain or lose."""
    if piece == "unproved" and not now.unproved_cards():
        return False
    return len(set(analysis.card_values(position).values())) > 1


def gains(board, piece, usual_card):
    """For each card that the piece changes, the tricks and the contracts that it gains."""
    for cards in range(1, len(board.played)):
        before = board.up_to(cards=cards)
        now, position = position_of(before)
        if not may_matter(piece, now, position):
            continue
        ours = usual_card(board, cards)
        with WITHOUT[piece]:
            other = MASTER.choose_card(now.view)
        if other.index in now.equals(ours.index):
            continue
        values = analysis.card_values(position)
        on, off = values[ours], values[other]
        yield on - off, (on >= now.tricks_wanted) - (off >= now.tricks_wanted)


def report(piece, boards, usual_card):
    """Boards with the same cards are not independent, so the interval is taken over deals."""
    changes = [np.reshape(list(gains(board, piece, usual_card)), (-1, 2)) for board in boards]
    figures = ""
    for by_board in np.array([each.sum(axis=0) for each in changes]).T:
        surplus = defaultdict(float)
        for board, gain in zip(boards, by_board, strict=True):
            surplus[board.deal] += gain - by_board.mean()
        margin = 1.96 * statistics.stdev(surplus.values()) * len(surplus) ** 0.5 / len(boards)
        figures += f"{by_board.mean():+10.3f} ± {margin:.3f}"
    print(f"{piece:10}{sum(map(len, changes)):8}{figures}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("records", nargs="?")
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--seed", type=int, default=50_000)
    parser.add_argument("--played-by", choices=LEVELS, default="master")
    parser.add_argument("--pieces", nargs="+", choices=WITHOUT, default=list(WITHOUT))
    parser.add_argument("--quick", action="store_true")
    args = parser.parse_args()
    count = 3 if args.quick else args.boards
    own = self_played(count, args.seed, args.played_by)
    found = pb.read_boards(args.records) if args.records else own
    is_masters = args.played_by == "master" and not args.records
    boards = [board for board in found if board.played][:count]
    print(f"{len(boards)} boards; gains a deal, with 95% intervals")
    print(f"{'':10}{'changed':>8}{'tricks':>18}{'contracts':>18}")
    for piece in args.pieces:
        report(piece, boards, played_card if is_masters else masters_card)


if __name__ == "__main__":
    main()
