"""Model-labelled problems in uncontested and slam bidding. `accept` lists every right answer."""

import csv
from pathlib import Path

import pytest

import pybridgecore as pb

with (Path(__file__).parents[1] / "data" / "uncontested-cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("name", "convention"), sorted({(case["system"], case["convention"]) for case in CASES})
)
def test_textbook_calls(name, convention):
    system = pb.System.load(name).with_conventions(*convention.split())
    wrong = [
        (case["hand"], case["auction"], str(made.call), made.rule)
        for case in CASES
        if (case["system"], case["convention"]) == (name, convention)
        for made in [pb.suggest_call(case["hand"], case["auction"], system=system)]
        if made.call not in map(pb.Call.parse, case["accept"].split())
    ]
    assert not wrong


@pytest.mark.parametrize(
    ("convention", "hand", "auction", "call"),
    [
        ("light-openings", "AK85.A974.4.9872", "P P P", "1C"),
        ("natural-rebids", "KJ853.73.Q52.973", "1D P 1S P 2H P", "2S"),
        ("game-tries", "K74.983.KQ52.973", "1S P 2S P 3D P", "4S"),
        ("strong-jump-shifts", "AKQJ85.A4.K52.73", "1D P", "2S"),
        ("strong-two-clubs", "AKQJ974.AK3.A4.7", "", "2C"),
        ("minor-relay", "73.84.QJ9852.973", "1NT P 2S P 3C P", "3D"),
        ("notrump-continuations", "KJ74.A3.KQ52.A73", "1NT P 2C P 2S P", "3H"),
        ("control-bids", "AKJ853.74.K2.AKQ", "1S P 3S P", "4C"),
        ("extended-blackwood", "KQJ864.73.Q96.73", "2S P 4NT P", "5C"),
        ("grand-slam-force", "KQ74.A83.J852.73", "1S P 3S P 5NT P", "7S"),
        ("key-card-blackwood", "KQ74.A83.J852.73", "1S P 3S P 4NT P", "5S"),
    ],
)
def test_a_convention_works_alone(convention, hand, auction, call):
    system = pb.System.load("standard").with_conventions(convention)
    assert str(pb.suggest_call(hand, auction, system=system).call) == call


@pytest.mark.parametrize(("system", "lengths"), [("sayc", (3, 3, 5, 5)), ("acol", (4, 4, 4, 4))])
def test_an_opening_promises_its_length(system, lengths):
    shown = [pb.explain(f"1{suit}", system=system)[0].lengths[suit].min for suit in "CDHS"]
    assert tuple(shown) == lengths


@pytest.mark.parametrize("system", ["standard", "sayc", "two-over-one"])
def test_nobody_asks_for_aces_with_a_void(system):
    assert str(pb.suggest_call("AKJ853.AKQ2.KQ2.", "1S P 3S P", system=system).call) != "4NT"


def test_a_preempter_never_accepts_a_quantitative_4nt():
    assert pb.suggest_call("AKJ8642.7.Q6.973", "3S P 4NT P").call == pb.Call.PASS


def test_an_answer_shows_its_key_cards():
    answer = pb.explain("1S P 3S P 4NT P 5D", system="two-over-one")[-1]
    assert answer.shown.key_cards == (1, 4)
