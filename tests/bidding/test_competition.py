"""Contested auctions: model-labelled textbook calls, and what the calls mean."""

import csv
from pathlib import Path

import pytest

import pybridgecore as pb

with (Path(__file__).parents[1] / "data" / "competition-cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


def wrong_calls(cases, system):
    made = [(case, pb.suggest_call(case["hand"], case["auction"], system=system)) for case in cases]
    return [
        (case["hand"], case["auction"], str(suggestion.call), suggestion.rule)
        for case, suggestion in made
        if str(suggestion.call) not in case["accept"].split()
    ]


def test_textbook_calls():
    """The cases take weak jump raises, and takeout doubles at higher levels than the card has."""
    params = {"negative.level": 3, "preempt.takeout_of_game": 1}
    assert not wrong_calls(CASES, pb.System.load("sayc,-limit-jump-raises").with_params(**params))


@pytest.mark.parametrize("name", sorted({case["convention"] for case in CASES} - {""}))
def test_a_convention_works_alone(name):
    system = pb.System.load("standard").with_conventions(name)
    assert not wrong_calls([case for case in CASES if case["convention"] == name], system)


@pytest.mark.parametrize(
    ("hand", "auction", "accept"),
    [
        ("AKQ.82.AQ43.AQJ6", "1H X P", "5C 5D"),
        ("AQ73.6.KJ82.K954", "1H X XX P P", "1S"),
        ("K742.Q3.AQ83.J43", "1D P 1S 2H", "2S"),
        ("AKQ4.5.AKJ3.AQ72", "3H", "3NT"),
    ],
)
def test_common_sense_in_standard(hand, auction, accept):
    assert str(pb.suggest_call(hand, auction).call) in accept.split()


@pytest.mark.parametrize(
    ("auction", "kind"),
    [
        ("1H 1S X", "negative"),
        ("1D 2S X", "negative"),
        ("1D 3H X", "penalty"),
        ("1H P 3H X", "takeout"),
        ("1H 3C P P X", "takeout"),
        ("1D P 1NT X", "takeout"),
        ("1H X 2H X", "responsive"),
        ("1NT P 2C X", "lead-directing"),
        ("4S X", "penalty"),
        ("1S 2H 2S 3H X", "penalty"),
        ("2S 3H X", "penalty"),
        ("1H P 2H P 4H X", "penalty"),
    ],
)
def test_what_a_double_means(auction, kind):
    assert kind in pb.explain(auction, system="sayc")[-1].text.lower()


def test_negative_doubles_can_run_to_the_three_level():
    system = pb.System.load("sayc").with_params(**{"negative.level": 3})
    assert "negative" in pb.explain("1D 3H X", system=system)[-1].text
