import itertools
from collections import Counter

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.bidding import SHAPES
from pybridgecore.kernels.simulation.continuations import continue_play
from pybridgecore.players import hidden
from pybridgecore.players.expectations import contract_fit, hand_fit
from pybridgecore.players.situation import Situation
from tests.players.tables import bid_boards, choosers_view, played_on, position, with_play


def deal_of(layout):
    return pb.Deal(*(pb.Hand.from_bits(int(bits)) for bits in layout))


def every_layout(board, view):
    """Each deal in which the laws allow the cards played, with the weight of its auction."""
    one, other = (seat for seat in pb.Seat if seat not in (view.seat, view.contract.dummy))
    held = {seat: set(board.deal[seat]) - set(board.played) for seat in (one, other)}
    for cards in itertools.combinations(held[one] | held[other], len(held[one])):
        swap = held[one] ^ set(cards)
        hands = [set(board.deal[seat]) ^ (swap if seat in held else set()) for seat in pb.Seat]
        deal = pb.Deal(*map(pb.Hand, hands))
        try:
            with_play(board, board.played, deal)
        except pb.IllegalCardError:
            continue
        yield deal, auction_weight(deal, view)


def auction_weight(deal, view):
    contract, fit = view.contract, hand_fit(view.explanations)
    pair = deal[contract.declarer], deal[contract.dummy]
    suits = [contract.strain.suit] if contract.strain.suit else "HS"
    length = max(sum(hand.length(suit) for hand in pair) for suit in suits)
    weight = contract_fit(contract)[length, sum(hand.hcp for hand in pair)]
    for seat, hand in enumerate(deal.hands):
        weight *= fit[seat, SHAPES.index(hand.shape), hand.hcp]
    return weight


@pytest.mark.parametrize("cards", [32, 35, 38])
def test_frequencies_match_exact_enumeration(cards):
    sizes = []
    for board in bid_boards(6):
        board = played_on(board, cards, pb.computer("easy", seed=1))
        view = choosers_view(board)
        exact = {tuple(h.bits for h in deal.hands): w for deal, w in every_layout(board, view)}
        drawn = Counter(map(tuple, hidden.sample(Situation(view), 40_000, seed=1).tolist()))
        assert drawn.keys() <= exact.keys()
        total = sum(exact.values())
        distance = sum(abs(drawn[key] / 40_000 - w / total) for key, w in exact.items()) / 2
        assert distance < 0.04
        sizes.append(len(exact))
    assert max(sizes) >= 10


@pytest.mark.parametrize("cards", [0, 1, 14, 30, 47])
def test_samples_keep_counts_seen_cards_and_voids(cards):
    for board in bid_boards(3):
        board = played_on(board, cards)
        view = choosers_view(board)
        for layout in hidden.sample(Situation(view), 20, seed=2):
            assert pb.View.of(with_play(board, board.played, deal_of(layout)), view.seat) == view


DEAL = "N:AQ4.KJ3.K985.Q54 J962.T98.Q4.KT97 K53.AQ2.A732.632 T87.7654.JT6.AJ8"


def test_the_auction_is_a_strong_preference_but_not_a_rule():
    layouts = hidden.sample(Situation(position(DEAL, "1NT P 3NT AP")), 3000, seed=1)
    fitting = np.mean([15 <= deal_of(layout)["N"].hcp <= 17 for layout in layouts])
    assert 0.8 < fitting < 1


def test_the_opening_lead_places_cards():
    situation = Situation(position(DEAL, "1NT P 3NT AP", "C7"))

    def leader_has_long_clubs(layouts):
        return np.mean([deal_of(layout)["E"].length("C") >= 4 for layout in layouts])

    plain, read = hidden.sample(situation, 2000, 1), hidden.likely(situation, 2000, 2000, 1)
    assert leader_has_long_clubs(read) > leader_has_long_clubs(plain) + 0.04


def test_an_impossible_record_is_named():
    # Both defenders show out of spades, though seven are missing.
    board = pb.Board(
        deal="N:AQ4.KJ3.K985.Q54 - K53.AQ2.A732.632 -",
        auction="1NT P 3NT AP",
        played="HT HA H4 H3 SK C8 S4 C7",
    )
    with pytest.raises(pb.InputError, match="no deal agrees"):
        pb.computer("expert").choose_card(pb.View.of(board, "N"))


def test_a_compiled_continuation_is_standard_playing_from_views():
    """So no seat in a continuation makes use of a card that it could not see."""
    for board in bid_boards(100):
        played = lab.play_out(board, declarer="standard", defenders="standard")
        layout = np.array([[hand.bits for hand in board.deal.hands]])
        public = np.array(Situation(choosers_view(board)).public)
        no_whim, tricks = np.zeros(1, np.int64), np.empty((1, 1), np.int64)
        continue_play(public, layout, no_whim, np.array([played.played[0].index]), tricks)
        assert tricks.item() == played.declarer_tricks
