"""Model-labelled problems and meanings from the published systems that the shipped ones follow."""

import csv
from pathlib import Path

import pytest

import pybridgecore as pb

with (Path(__file__).parents[1] / "data" / "published-cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


@pytest.mark.parametrize("system", ["sayc", "acol", "two-over-one"])
def test_textbook_calls(system):
    wrong = [
        (case["hand"], case["auction"], str(made.call), made.rule)
        for case in CASES
        if case["system"] == system
        for made in [pb.suggest_call(case["hand"], case["auction"], system=system)]
        if str(made.call) not in case["accept"].split()
    ]
    assert not wrong


@pytest.mark.parametrize(
    ("system", "auction", "status", "words"),
    [
        ("sayc", "1S 2C 3C", "game-forcing", "cue-bid raise"),
        ("sayc", "1S 2C 3S", "invitational", "limit raise"),
        ("sayc", "4H X", "sign-off", "penalty"),
        ("sayc", "4D X", "non-forcing", "takeout"),
        ("sayc", "1H P 1S P 2D P 3H", "invitational", "support for hearts"),
        ("sayc", "1D P 1S P 2C P 2H", "forcing", "Fourth suit"),
        ("sayc", "1H P 1S P 2D P 3C", "game-forcing", "Fourth suit"),
        ("sayc", "2H 2S 2NT", "forcing", "ace or king"),
        ("sayc", "1S P 2S 2NT", "forcing", "unusual"),
        ("sayc", "1D X 3D", "non-forcing", "preemptive"),
        ("acol", "1D P 1H P 1NT", "non-forcing", "15 to 16 HCP"),
        ("acol", "1D P 1H P 2NT", "invitational", "17 to 18 HCP"),
        ("acol", "1S X 2C", "forcing", "clubs"),
        ("acol", "1D 2S", "non-forcing", "12 to 16 HCP"),
        ("acol", "1D 1NT P 2H", "forcing", "transfer"),
        ("acol", "4H X", "non-forcing", "takeout"),
        ("two-over-one", "1S 2C 3S", "non-forcing", "preemptive"),
        ("two-over-one", "1D P 1S P 2C P 2H", "game-forcing", "Fourth suit"),
        ("two-over-one", "1D 3C X", "non-forcing", "negative"),
        ("two-over-one", "1NT P 2C P 2H P 4D", "game-forcing", "splinter"),
        ("two-over-one", "2S 4S", "forcing", "each minor"),
        ("two-over-one", "2S X P 2NT P 3C", "non-forcing", "as asked"),
    ],
)
def test_meanings(system, auction, status, words):
    meaning = pb.explain(auction, system=system)[-1]
    assert meaning.status.value == status
    assert words in meaning.text


def test_four_spades_over_notrump_has_one_meaning():
    (only,) = pb.explain("1NT P 4S", system="two-over-one")[-1].alternatives
    assert "each minor" in only.text
