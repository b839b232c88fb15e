"""Explanations as values, for any legal auction."""

import csv
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import pybridgecore as pb


def random_auction(rng):
    auction = pb.Auction(dealer=rng.choice(list(pb.Seat)))
    while not auction.is_over:
        calls = auction.legal_calls
        auction = auction.after(calls[0] if rng.random() < 0.45 else rng.choice(calls[:8]))
    return auction


def test_wild_auctions_are_explained():
    rng = random.Random(2)
    for _ in range(150):
        auction = random_auction(rng)
        explanations = pb.explain(auction, vulnerable=rng.choice(list(pb.Vulnerability)))
        assert tuple(told.call for told in explanations) == auction.calls
        for index, told in enumerate(explanations):
            assert told.seat is auction.seat_of(index)
            assert json.loads(json.dumps(told.to_dict()))["text"].endswith(".")
            assert told.in_system == bool(told.alternatives)
            assert all(meaning.hcp.min in told.hcp for meaning in told.alternatives)


def test_the_longest_auction():
    calls = ["P"] * 3
    for level in range(1, 8):
        for strain in pb.Strain:
            calls += [f"{level}{strain}", "P", "P", "X", "P", "P", "XX", "P", "P"]
    explanations = pb.explain(pb.Auction([*calls, "P"]))
    assert len(explanations) == 319
    assert "at least 10 HCP" in explanations[-4].text
    assert pickle.loads(pickle.dumps(explanations[-1])) == explanations[-1]


def test_real_auctions_are_explained(shared_data):
    with open(shared_data / "records" / "expected.csv", newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["calls"] not in ("", "?")]
    assert len(rows) == 1841
    for row in rows:
        auction = pb.Auction.parse(row["calls"], dealer=row["dealer"])
        assert all(told.text for told in pb.explain(auction))


def test_an_explanation_is_a_value_that_later_calls_leave_alone():
    early, late = pb.explain("1NT P 2C")[2], pb.explain("1NT P 2C X XX 3S")[2]
    assert early == late
    assert len({early, late, pickle.loads(pickle.dumps(late))}) == 1
    assert early.to_dict() == late.to_dict()
    assert early != pb.explain("1NT P 2C", vulnerable="All")[2]
    assert hash(early.shown) == hash(late.shown)
    assert early.alternatives == late.alternatives


def test_a_call_denies_the_rules_above_it():
    told = pb.explain("1S")[0]
    assert told.admits("AKJ93.K75.Q97.53")
    assert not told.admits("AKJ93.K75.Q97.K3")  # opens 1NT
    assert told.hcp.max == 21


def test_a_seats_calls_add_up():
    assert pb.explain("1C P 1H P 1NT")[-1].hcp == pb.Range(12, 14)
    shown = pb.explain("1H 1NT P 3S P 4S P 4NT P 5C")[-1].shown
    assert (shown.aces, shown.stoppers, shown.agreed) == ((0, 4), (pb.Suit.HEARTS,), pb.Suit.SPADES)
    assert shown.text == "15-18 HCP, balanced, 3-5 spades, 0 or 4 aces, hearts stopped"


def test_admits_tests_honours_as_well_as_shape():
    told = pb.explain("1H 1NT")[1]
    assert told.admits("KJ3.AQ4.K962.Q72")
    assert not told.admits("AKJ.642.AQ94.Q72")


def test_a_call_that_the_computer_never_makes_still_has_a_meaning():
    told = pb.explain("1C P 2S")[2]
    assert (told.in_system, told.status) == (True, pb.Status.GAME_FORCING)
    assert told.admits("AKQJ93.AK5.Q7.53")
    assert not told.admits("KQJ932.75.97.532")
    assert str(pb.suggest_call("AKQJ93.AK5.Q7.53", "1C P").call) == "1S"


def test_a_contradiction_is_noted_and_keeps_the_strength_shown():
    told = pb.explain("1NT P 2C P 2D P 2NT P 4S")[-1]
    assert told.contradicts
    assert told.shown.hcp == pb.Range(15, 17)
    assert told.shown.lengths["S"].min >= 4


def test_choices_are_the_explanations_that_the_calls_would_get():
    auction = pb.Auction.parse("E: 1H X")
    choices = pb.explain_choices(auction)
    assert choices == tuple(pb.explain(auction.after(call))[-1] for call in auction.legal_calls)
    assert pb.explain_choices("P P P P") == ()


def test_a_redouble_after_an_earlier_one_is_understood():
    assert pb.explain("1H X XX 1S X XX")[-1].text.startswith("A redouble")


def test_each_side_reads_the_other_by_the_others_system():
    weak = pb.System.load().with_params(nt_min=12, nt_max=14)
    systems = {"NS": "standard", "EW": weak}
    assert pb.explain("E: 1NT", system=systems)[0].hcp == pb.Range(12, 14)
    assert pb.explain("S: 1NT", system=systems)[0].hcp == pb.Range(15, 17)


def test_threads_agree():
    system = pb.System.load().with_params(game=24)
    deals = [pb.Deal.random(seed=seed) for seed in range(100)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda deal: pb.bid_deal(deal, system=system), deals))
    assert together == [pb.bid_deal(deal, system=system) for deal in deals]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: pb.suggest_call("AKQ.J3.K985.Q54", ""), "13 cards"),
        (lambda: pb.suggest_call("AQ4.KJ3.K985.Q54", "P P P P"), "auction is over"),
        (lambda: pb.explain("1S")[0].admits("AK.2.3.4"), "13 cards"),
        (lambda: pb.explain("1S 1H"), "higher"),
        (lambda: pb.explain("1S", vulnerable=True), "vulnerability"),
        (lambda: pb.explain("1S", system={"NS": "standard"}), "each side"),
        (lambda: pb.explain("1S", system=3), "not a system"),
        (lambda: pb.explain("1S", system="precision"), "standard"),
        (lambda: pb.bid_deal("N:AQ4.KJ3.K985.Q54 - - -"), "East"),
    ],
)
def test_bad_input(attempt, words):
    with pytest.raises(pb.InputError, match=words):
        attempt()
