import itertools
from collections import Counter

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.bidding import SHAPES
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.simulation.compiled import continue_play
from pybridgecore.kernels.simulation.sampler import UNIT
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands
from pybridgecore.players.sampling.from_calls import expectations_of
from tests.players.tables import bid_boards, choosers_view, played_on, position, with_play


def deal_of(layout):
    return pb.Deal(*(pb.Hand.from_bits(int(bits)) for bits in layout))


def every_layout(board, view):
    """Each deal in which the laws allow the cards played, with the weight of its auction."""
    seats = [seat for seat in pb.Seat if seat not in (view.seat, view.contract.dummy)]
    held = {seat: set(board.deal[seat]) - set(board.played) for seat in seats}
    for parts in divisions(set().union(*held.values()), [len(held[seat]) for seat in seats]):
        swaps = {seat: held[seat] ^ part for seat, part in zip(seats, parts, strict=True)}
        deal = pb.Deal(*(pb.Hand(set(board.deal[s]) ^ swaps.get(s, set())) for s in pb.Seat))
        try:
            with_play(board, board.played, deal)
        except pb.IllegalCardError:
            continue
        yield deal, weights(np.array([[hand.bits for hand in deal.hands]]), view).item()


def divisions(cards, sizes):
    if not sizes:
        yield ()
        return
    for part in itertools.combinations(cards, sizes[0]):
        for rest in divisions(cards - set(part), sizes[1:]):
            yield set(part), *rest


SHAPE_NUMBERS = np.zeros((14, 14, 14), int)
SHAPE_NUMBERS[*np.array(SHAPES).T[:3]] = range(len(SHAPES))
LENGTH = np.array([cards.bit_count() for cards in range(1 << 13)])
HCP = np.array([pb.Hand.from_bits(cards).hcp for cards in range(1 << 13)])


def holdings_of(layouts):
    return layouts[..., None] >> np.arange(0, 64, 16) & 0x1FFF


def weights(layouts, view):
    """What the sampler should be in proportion to, worked out afresh for each layout."""
    expected, holdings = expectations_of(view), holdings_of(layouts)
    lengths, hcp, fit = LENGTH[holdings], HCP[holdings].sum(axis=2), 0
    for seat in range(4):
        shape = SHAPE_NUMBERS[*lengths[:, seat, :0:-1].T]
        fit = fit + expected.by_cell[seat, shape, hcp[:, seat]]
        counts = expected.honours[seat, range(4), lengths[:, seat], holdings[:, seat] >> 8].sum(1)
        for place, test in enumerate(expected.tests[seat]):
            fit = fit + test[counts >> 4 * place & 15]
    for side, strain in enumerate(expected.strains):
        both = lengths[:, side::2].sum(axis=1)
        length = both[:, 2:].max(axis=1) if strain == 4 else both[:, strain]
        fit = fit + expected.by_side[side, length, hcp[:, side::2].sum(axis=1)]
    return np.exp(fit / UNIT)


def distance_from_enumeration(board, view):
    exact = {tuple(h.bits for h in deal.hands): w for deal, w in every_layout(board, view)}
    drawn = Counter(map(tuple, hidden_hands.sample(Seen(view), 40_000, seed=1).tolist()))
    assert drawn.keys() <= exact.keys()
    total = sum(exact.values())
    return sum(abs(drawn[key] / 40_000 - w / total) for key, w in exact.items()) / 2, len(exact)


@pytest.mark.parametrize("cards", [32, 35, 38])
def test_frequencies_match_exact_enumeration(cards):
    sizes = []
    for board in bid_boards(6):
        board = played_on(board, cards, pb.computer("easy", seed=1))
        distance, size = distance_from_enumeration(board, choosers_view(board))
        assert distance < 0.04
        sizes.append(size)
    assert max(sizes) >= 10


@pytest.mark.parametrize("cards", [44, 48])
def test_dummy_deals_three_hands_round_their_voids(cards):
    three_voids = 0
    for board in bid_boards(10):
        board = played_on(board, cards, pb.computer("easy", seed=1))
        view = pb.View.of(board, board.contract.dummy)
        assert distance_from_enumeration(board, view)[0] < 0.04
        three_voids += sum(map(bool, Seen(view).barred)) == 3
    assert three_voids


def during(hand, auction, system="sayc"):
    auction = pb.Auction.parse(auction)
    seat = auction.seat_of(len(auction.calls))
    deal = pb.deals(1, seed=1, known={seat: hand})[0]
    return pb.View.of(pb.Board(deal=deal, auction=auction), seat, system=system)


@pytest.mark.parametrize(
    ("hand", "auction"),
    [
        ("K84.Q72.J953.T62", "2C P"),
        ("K84.Q72.J953.T62", "1S 2S P"),
        ("A4.KQ72.J953.T62", "3S X 4S"),
        ("KQJ84.KQ2.KQJ3.2", "1S P 3S P 4NT P 5H P"),
    ],
)
def test_three_hidden_hands_match_dealing_and_weighing(hand, auction):
    view = during(hand, auction)
    owners = pb.deal_array(200_000, seed=1, known={view.seat: hand})
    cards = 1 << np.add.outer(np.arange(0, 64, 16), np.arange(13))
    dealt = np.stack([((owners == seat) * cards).sum(axis=(1, 2)) for seat in range(4)], axis=1)

    def counts(layouts):
        holdings = holdings_of(layouts)
        return np.dstack([LENGTH[holdings], HCP[holdings].sum(axis=2) / 3])

    weight, measured = weights(dealt, view)[:, None, None], counts(dealt)
    exact = (weight * measured).sum(axis=0) / weight.sum()
    variance = ((weight * (measured - exact)) ** 2).sum(axis=0) / weight.sum() ** 2
    # Short runs, as a bidder takes them, so that a slow start would show.
    runs = np.array(
        [counts(hidden_hands.layouts_for(view, 50, seed)).mean(0) for seed in range(60)]
    )
    error = np.sqrt(variance + runs.var(axis=0) / len(runs))
    assert (abs(runs.mean(axis=0) - exact) < 4 * error + 1e-6).all()
    assert runs.std(axis=0).max() < 0.5


@pytest.mark.parametrize(("answer", "aces"), [("5D", 1), ("5H", 2), ("5C", 0)])
def test_shown_aces_are_dealt(answer, aces):
    view = during("KJ9842.K2.QJ43.2", f"1S P 3S P 4NT P {answer} P", "standard")
    held = (holdings_of(hidden_hands.layouts_for(view, 500, 1))[:, 2] >> 12).sum(axis=1)
    assert np.mean(held % 4 == aces) > 0.9


@pytest.mark.parametrize("cards", [0, 1, 14, 30, 47, 52])
def test_samples_keep_counts_seen_cards_and_voids(cards):
    for board in bid_boards(3):
        board = played_on(board, cards)
        for seat in pb.Seat:
            view = pb.View.of(board, seat)
            for layout in hidden_hands.layouts_for(view, 8, seed=2):
                assert pb.View.of(with_play(board, board.played, deal_of(layout)), seat) == view


DEAL = "N:AQ4.KJ3.K985.Q54 J962.T98.Q4.KT97 K53.AQ2.A732.632 T87.7654.JT6.AJ8"


def test_the_auction_is_a_strong_preference_but_not_a_rule():
    layouts = hidden_hands.sample(Situation(position(DEAL, "1NT P 3NT AP")), 3000, seed=1)
    fitting = np.mean([15 <= deal_of(layout)["N"].hcp <= 17 for layout in layouts])
    assert 0.8 < fitting < 1


def test_the_opening_lead_places_cards():
    situation = Situation(position(DEAL, "1NT P 3NT AP", "C7"))

    def leader_has_long_clubs(layouts):
        return np.mean([deal_of(layout)["E"].length("C") >= 4 for layout in layouts])

    plain = hidden_hands.sample(situation, 2000, 1)
    read = hidden_hands.drawn(situation, plain, hidden_hands.likelihoods(situation, plain), 2000, 1)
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


class Habits:
    """Standard, without its search for a sure result."""

    def choose_call(self, view):
        return pb.Call.parse("P")

    def choose_card(self, view):
        return pb.Card.from_index(card_of(Situation(view).habit))


def test_a_compiled_continuation_is_standards_habits_playing_from_views():
    """So no seat in a continuation makes use of a card that it could not see."""
    for board in bid_boards(100):
        played = lab.play_out(board, declarer=Habits(), defenders=Habits())
        layout = np.array([[hand.bits for hand in board.deal.hands]])
        public = np.array(Situation(choosers_view(board)).public)
        no_whim, tricks = np.zeros(1, np.int64), np.empty((1, 1), np.int64)
        continue_play(public, layout, no_whim, np.array([played.played[0].index]), tricks)
        assert tricks.item() == played.declarer_tricks


def test_the_sampler_and_the_continuations_are_the_same_uncompiled():
    situation = Situation(position(DEAL, "1NT P 3NT AP"))
    layouts = [hidden_hands.sample(situation, 3, 1, compiled=way) for way in (True, False)]
    cards = situation.candidates()[:3]
    tricks = [
        hidden_hands.continuations(situation, layouts[0], cards, 1, compiled=w) for w in (1, 0)
    ]
    assert layouts[0].tolist() == layouts[1].tolist()
    assert tricks[0].tolist() == tricks[1].tolist()
