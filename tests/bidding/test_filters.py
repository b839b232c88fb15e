"""Conditions give the same answers as plain Python, one hand at a time and as sets."""

from math import comb

import pytest

import pybridgecore as pb
from pybridgecore.bidding import SHAPES, auction_filters, cells_array, condition_filter, hand_counts

DEALS = [pb.Deal.random(seed=seed) for seed in range(400)]
HANDS = [hand for deal in DEALS for hand in deal.hands]


def held(hand, ranks, suits="SHDC"):
    return sum(suit + rank in hand for suit in suits for rank in ranks)


def stopper(hand, suit):
    return any(suit + r in hand and hand.length(suit) >= n for n, r in enumerate("AKQJ", start=1))


def losers(hand):
    return sum(suit + r not in hand for suit in "SHDC" for r in "AKQ"[: hand.length(suit)])


def has(cells, hand):
    return bool(cells >> hand.hcp * len(SHAPES) + SHAPES.index(hand.shape) & 1)


CONDITIONS = {
    "15 <= HCP <= 17 AND Balanced": lambda h: (
        15 <= h.hcp <= 17 and sorted(h.shape) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
    ),
    "not (points > 12 or spades == 4)": lambda h: h.length_points <= 12 and h.shape[0] != 4,
    "support(hearts) - hcp >= 3": lambda h: h.support_points("H") - h.hcp >= 3,
    "S >= H > D != C": lambda h: h.shape[0] >= h.shape[1] > h.shape[2] != h.shape[3],
    "longest(clubs) and not semibalanced": lambda h: (
        h.shape[3] == max(h.shape) and (min(h.shape) < 2 or max(h.shape) > 6)
    ),
    "shape('5-4-x-x')": lambda h: {4, 5} <= set(h.shape),
    "shape('4=x=x=2')": lambda h: h.shape[::3] == (4, 2),
    "nt_min - 2 * longest_length < hcp / 3": lambda h: 45 - 6 * max(h.shape) < h.hcp,
    "hcp / 3 >= 4": lambda h: h.hcp >= 12,
    "hcp / 7 > 2 or hcp / 13 == 1": lambda h: h.hcp > 14 or h.hcp == 13,
    "hcp / 3 + spades / 6 + aces / 9 == 4": lambda h: (
        6 * h.hcp + 3 * h.shape[0] + 2 * held(h, "A") == 72
    ),
    "aces in (0, 4) or kings not in (1, 2)": lambda h: (
        held(h, "A") in (0, 4) or held(h, "K") not in (1, 2)
    ),
    "not stopper(spades) and hcp(hearts) >= 5": lambda h: (
        not stopper(h, "S") and pb.Hand(h.holding("H")).hcp >= 5
    ),
    "fair(diamonds) and top_honours(C) == 1": lambda h: (
        held(h, "AKQJT", "D") >= 2 and held(h, "AKQ", "C") == 1
    ),
    "hcp + 0.1 * tens + 0.2 * controls - queens - jacks > 8.6": lambda h: (
        10 * (h.hcp - held(h, "QJ")) + held(h, "T") + 2 * held(h, "AAK") > 86
    ),
    "losers <= (7 if nt_max > 16 else 5)": lambda h: losers(h) <= 7,
    "-shortest_length >= -min(1, game)": lambda h: min(h.shape) <= 1,
}


@pytest.mark.parametrize("text", CONDITIONS)
def test_a_condition_agrees_with_python(text):
    found = condition_filter(text)
    expected = [bool(CONDITIONS[text](hand)) for hand in HANDS]
    assert [found.holds(hand.bits) for hand in HANDS] == expected
    assert len(set(expected)) == 2
    for hand, meets in zip(HANDS, expected, strict=True):
        assert has(found.certain, hand) <= meets <= has(found.cells, hand)


def test_shape_and_points_need_no_test_of_the_hand():
    found = condition_filter("support(spades) >= 10 and not balanced or points == 7")
    assert found.certain == found.cells != 0
    assert condition_filter("hcp > 37").cells == condition_filter("S > 7 and H > 6").cells == 0


def test_the_cells_hold_every_hand_once():
    assert hand_counts().sum() == comb(52, 13)
    yarboroughs = cells_array(condition_filter("hcp == 0").cells)
    assert hand_counts().T[yarboroughs].sum() == comb(36, 13)


def test_the_hands_that_fit_an_auction_are_those_that_bid_it():
    for deal in DEALS[:25]:
        auction = pb.Auction(pb.bid_deal(deal).calls[:6])
        for seat, fits in auction_filters(auction).items():
            turns = range(seat.index, len(auction.calls), 4)
            for hand in (deal[seat], *HANDS[:30]):
                bids_so = all(
                    pb.suggest_call(hand, pb.Auction(auction.calls[:turn])).call
                    == auction.calls[turn]
                    for turn in turns
                )
                assert fits.holds(hand.bits) == bids_so
                assert has(fits.certain, hand) <= bids_so <= has(fits.cells, hand)


def test_no_hand_fits_a_call_that_has_no_agreement():
    assert not auction_filters("7C")[pb.Seat.NORTH].cells


def test_a_call_that_is_only_understood_is_dealt_as_it_is_explained():
    told = pb.explain("1NT X")[-1]
    deals = pb.deals(50, seed=1, fitting="1NT X")
    assert all(told.admits(deal["E"]) and deal["E"].hcp in told.hcp for deal in deals)
    assert all(pb.suggest_call(deal["E"], "1NT").call != told.call for deal in deals)
    assert pb.deals(1, fitting="1NT X", known=deals[0]) == deals[:1]


def test_fitting_deals_hold_the_aces_and_stoppers_shown():
    deals = pb.deals(20, seed=1, fitting="1S P 3S P 4NT P 5H")
    assert {held(deal["S"], "A") for deal in deals} == {2}
    assert all(stopper(deal["E"], "H") for deal in pb.deals(50, seed=1, fitting="1H 1NT"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hpc >= 12", "did you mean 'hcp'"),
        ("hcp", "a number, not a condition"),
        ("hcp = 12", "cannot read"),
        ("12hcp", "cannot read"),
        ("hcp >= 12 & balanced", "cannot read '&'"),
        ("hcp ** 9 > 1", "not in the language of conditions"),
        ("hcp is 3", "not in the language of conditions"),
        ("open('file')", "unknown name 'open'"),
        ("hcp.real.imag > 1", "not a name"),
        ("hcp * spades > 1", "multiply only"),
        ("hcp / 0 > 1", "divide only"),
        ("hcp > 99999 * 99999", "limit"),
        ("M >= 5", "name one"),
        ("level >= 5", "cannot be used"),
        ("hcp + partner.hcp >= 25", "describes one hand"),
        ("fit(spades) >= 8", "cannot use partner"),
        ("support(NT) > 5", "takes a suit"),
        ("balanced(spades)", "no brackets"),
        ("shape('5-5-5-5')", "no hand"),
        ("shape('5332')", "not a shape"),
        (" + ".join(f"{2**n} * (hcp > {n})" for n in range(8)) + " > 1", "at most 64 ways"),
        ("not " * 100 + "balanced", "nested"),
        ("hcp > 1 and " * 200 + "balanced", "1,000 characters"),
        (12, "not a condition"),
    ],
)
def test_a_bad_condition_is_refused(text, words):
    with pytest.raises(pb.ParseError, match=words):
        condition_filter(text)
