"""The standard system bids as described, and its explanations are true."""

import csv
import random
from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore.bidding import must_bid, suggest_call

with open(Path(__file__).parents[1] / "data" / "bidding-cases.csv", newline="") as file:
    CASES = list(csv.DictReader(file))


def boards(count):
    for seed in range(count):
        yield (
            pb.Deal.random(seed=seed),
            list(pb.Seat)[seed % 4],
            list(pb.Vulnerability)[seed // 4 % 4],
        )


@pytest.mark.parametrize("vulnerable", pb.Vulnerability)
def test_model_labelled_cases(vulnerable):
    wrong = [
        (case["hand"], case["auction"], str(made.call), made.rule)
        for case in CASES
        for made in [pb.suggest_call(case["hand"], case["auction"], vulnerable=vulnerable)]
        if made.call not in map(pb.Call.parse, case["accept"].split())
        or not made.explanation.admits(case["hand"])
    ]
    assert wrong == []


def test_self_play_is_explained_truthfully():
    for deal, dealer, vulnerable in boards(500):
        auction = pb.bid_deal(deal, dealer=dealer, vulnerable=vulnerable)
        assert auction.is_over
        for told in pb.explain(auction, vulnerable=vulnerable):
            hand, context = deal[told.seat], (str(deal), str(auction), told)
            assert told.admits(hand), context
            assert told.in_system, context
            assert not told.passes_force, context
            assert not told.contradicts, context
            assert told.call != pb.Call.REDOUBLE, context
            assert told.call != pb.Call.DOUBLE or told.forcing, context
            assert hand.hcp in told.hcp, context
            assert all(hand.length(suit) in told.lengths[suit] for suit in pb.Suit), context
            assert hand.length_points in told.shown.length_points, context
            assert sum(card.rank is pb.Rank.ACE for card in hand) in told.shown.aces, context
            assert any(hand.hcp in meaning.hcp for meaning in told.alternatives), context


def test_the_computer_copes_with_a_partner_and_opponents_who_call_at_random():
    rng = random.Random(1)
    for deal, dealer, vulnerable in boards(300):
        auction = pb.Auction(dealer=dealer)
        while (seat := auction.turn) is not None:
            if rng.random() < 0.25:
                auction = auction.after(rng.choice(auction.legal_calls[:12]))
                continue
            made = pb.suggest_call(deal[seat], auction, vulnerable=vulnerable)
            told, context = made.explanation, (str(deal[seat]), str(auction), made.rule)
            assert not told.passes_force, context
            assert made.rule != "default.pass", context
            assert told.admits(deal[seat]), context
            auction = auction.after(made.call)


@pytest.mark.parametrize(
    ("auction", "artificial", "forcing", "words"),
    [
        ("1NT P 2C", True, True, "Stayman"),
        ("2C P 2D P 2NT P 3H", True, True, "transfer"),
        ("1NT X 2C", False, False, "clubs"),
        ("1NT 2C 2D", False, False, "diamonds"),
        ("1H 1NT P 2C", False, False, "clubs"),
        ("1S P 2NT", False, False, "11 or 12"),
        ("1C P 2NT", False, True, "to game"),
        ("1C P 2NT P 3H", False, True, "to game"),
        ("1C P 1H", False, True, "hearts"),
        ("P P 1C P 1H", False, False, "hearts"),
        ("1C P 1H P 1S P 2D", False, True, "diamonds"),
        ("1C P 1S P 1NT P 2D", False, False, "diamonds"),
        ("1S P 2S P 3C", False, True, "invite"),
        ("1S P 4C", False, False, "preempt"),
        ("1NT P 4C", False, False, "clubs"),
        ("2H P 2NT", False, False, "Invitational"),
        ("1H X", True, True, "takeout"),
        ("2S P P X", True, True, "takeout"),
        ("P 1H P P X", True, True, "takeout"),
        ("1D 2S X", True, True, "negative"),
        ("1D 3C X", False, False, "penalty"),
        ("1H 1S X", False, False, "penalty"),
        ("3H X", False, False, "penalty"),
        ("1NT X", False, False, "penalty"),
        ("1S P 3S P 4NT", True, True, "Blackwood"),
        ("1S 2H 2S 4H 4NT", True, True, "Blackwood"),
        ("1NT P 2D P 3H P 4NT", True, True, "Blackwood"),
        ("1NT P 2C P 2H P 4H P 4NT", True, True, "Blackwood"),
        ("1NT P 2D P 2H P 4NT", False, False, "Quantitative"),
        ("1NT P 2C P 2H P 4NT", False, False, "Quantitative"),
        ("1S P 4NT", False, False, "Quantitative"),
        ("1C P 1H P 4NT", False, False, "Quantitative"),
        ("1S P 3S P 4NT P 5H", True, False, "Two aces"),
        ("1S P 3S P 4NT X 5H", False, False, "hearts"),
    ],
)
def test_what_a_call_means(auction, artificial, forcing, words):
    told = pb.explain(auction)[-1]
    assert (told.artificial, told.forcing) == (artificial, forcing)
    assert words in told.text


@pytest.mark.parametrize(("low", "high"), [(12, 14), (14, 16), (16, 18)])
def test_ranges_follow_the_notrump_range(low, high):
    system = pb.System.load("standard").with_params(nt_min=low, nt_max=high)

    def hcp(auction):
        return pb.explain(auction, system=system)[-1].hcp

    assert hcp("1NT") == pb.Range(low, high)
    assert hcp("1NT P 2C").min == 25 - high
    assert hcp("1NT P 2NT") == pb.Range(25 - high, 24 - low)
    assert hcp("1NT P 2D P 3H") == pb.Range(high, high)
    rebids = [hcp("1C P 1H P 1NT"), hcp("1C P 1H P 2NT"), hcp("1NT")]
    assert [sum(points in rebid for rebid in rebids) for points in range(12, 20)] == [1] * 8


@pytest.mark.parametrize(
    ("hand", "auction", "rule"),
    [
        ("K742.A72.K965.32", "1S P 3S P 4NT X", "blackwood-doubled.return"),
        ("K742.A72.K965.32", "1S P 3S P 4NT P 5D P 5NT X", "kings-doubled.return"),
        ("A2.A3.AQJ76.AQ32", "1D P 3D P 4NT P 5C P 5NT P 6H P", "after-kings.notrump"),
        ("AK5.KQ5.AK52.KJ6", "1NT P", "notrump-response.grand-slam"),
        ("AK5.KQ5.A752.Q76", "1NT 2C", "natural-notrump.slam"),
        ("2.AKQJ76.K52.J76", "1S 2NT", "response-over-notrump.game-major"),
        ("2.AQJ76.K752.876", "1C 2C", "response-over-notrump.forcing-suit"),
        ("KQ7652.K32.82.76", "2C 2H", "strong-contested.suit"),
        ("AKQ2.43.AKQ2.K32", "3H", "overcall.strong-3nt"),
        ("AKQJ52.2.AKQ.K32", "1H X P 2C P", "doubler-rebid.own-game"),
        ("K2.AQ942.K63.J85", "1H 4S X P", "after-penalty-double.pass"),
        ("K2.AQ942.K63.J85", "1H X XX P", "after-redouble.pass"),
        ("AQ4.KJ3.K985.Q54", "1NT P 5NT P", "game-reached.slam"),
    ],
)
def test_rules_that_self_play_seldom_reaches(hand, auction, rule):
    assert pb.suggest_call(hand, auction).rule == rule


def test_easy_counts_hcp_alone():
    hand = "Q743.4.AJ74.9842"
    assert str(pb.suggest_call(hand, "1S P").call) == "3S"
    assert str(suggest_call(hand, "1S P", easy=True).call) == "2S"


def test_easy_starts_no_slam_but_answers_partner():
    assert str(suggest_call("AK5.KQ5.A752.Q76", "1NT P", easy=True).call) == "3NT"
    assert str(suggest_call("AKQ963.KQJ2.A.A8", "1S P 3S P", easy=True).call) == "4S"
    assert str(suggest_call("K742.A72.K965.32", "1S P 3S P 4NT P", easy=True).call) == "5D"
    assert (
        str(suggest_call("K742.A72.K965.32", "1S P 3S P 4NT P 5D P 5NT P", easy=True).call) == "6H"
    )
    for deal, dealer, _ in boards(400):
        auction = pb.Auction(dealer=dealer)
        while (seat := auction.turn) is not None:
            made = suggest_call(deal[seat], auction, easy=True)
            assert (made.call.level or 0) < 6
            assert str(made.call) != "4NT"
            assert not made.explanation.passes_force
            auction = auction.after(made.call)


def test_an_opponents_call_lifts_a_force():
    assert must_bid("1NT P 2D P")
    assert not must_bid("1NT P 2D X")
    assert not must_bid("1H X 2H")
    assert not must_bid("1C P 2NT P 3NT P")
