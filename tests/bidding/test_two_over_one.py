"""The conventions of `two-over-one`: textbook calls, each overlay alone, and clashes."""

import csv
from functools import cache
from pathlib import Path

import pytest

import pybridgecore as pb

with (Path(__file__).parents[1] / "data" / "two-over-one-cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))
CONVENTIONS = sorted({case["convention"] for case in CASES} - {""})
# Loading sayc afresh is slow, so only those that overlap most with its own conventions are tried.
OVER_SAYC = ["two-over-one-force", "invitational-jumps", "smolen", "lebensohl", "cappelletti"]


@cache
def laid_over(base, name):
    return pb.System.load(base).with_conventions(name)


def wrong_calls(cases, system):
    calls = [
        (case, pb.suggest_call(case["hand"], case["auction"], system=system)) for case in cases
    ]
    return [
        (case["hand"], case["auction"], str(made.call), made.rule)
        for case, made in calls
        if str(made.call) not in case["accept"].split()
    ]


def test_textbook_calls():
    assert not wrong_calls(CASES, "two-over-one")


@pytest.mark.parametrize(
    ("name", "base"),
    [(name, "standard") for name in CONVENTIONS] + [(name, "sayc") for name in OVER_SAYC],
)
def test_a_convention_works_alone(name, base):
    cases = [case for case in CASES if case["convention"] == name]
    assert not wrong_calls(cases, laid_over(base, name))


@pytest.mark.parametrize(
    ("name", "rival", "call"),
    [
        ("minor-suit-stayman", "minor-relay", "1NT-2S"),
        ("soloway-jump-shifts", "strong-jump-shifts", "1x-jump"),
    ],
)
def test_a_clash_is_named_at_load(name, rival, call):
    with pytest.raises(pb.FormatError, match=f"{name} clashes with {rival}: .* {call}"):
        laid_over("sayc", name)
    with pytest.raises(pb.FormatError, match=f"{rival} clashes with {name}"):
        pb.System.load("standard").with_conventions(name, rival)


def test_a_convention_of_ones_own_clashes_with_the_system():
    landy = {"name": "landy", "claims": ["(1NT)-2C"]}
    with pytest.raises(pb.FormatError, match="landy clashes with cappelletti"):
        pb.System.load("two-over-one").with_conventions(landy)


def test_a_system_file_may_override_a_convention_of_its_base(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text(
        'format = 2\nextends = "sayc"\noverrides = ["minor-relay"]\n'
        'conventions = ["minor-suit-stayman"]\nremove = ["notrump-response.relay:minor"]\n',
        encoding="utf-8",
    )
    meaning = pb.explain("1NT P 2S", system=pb.System.load(file))[-1]
    assert (meaning.lengths["C"].min, meaning.lengths["D"].min) == (4, 4)


@pytest.mark.parametrize(
    ("auction", "status", "artificial"),
    [
        ("1S P 2D", "game-forcing", False),
        ("P P 1S P 2D", "non-forcing", False),
        ("1S 2C 2D", "forcing", False),
        ("1S P 1NT", "forcing", False),
        ("P P 1S P 1NT", "non-forcing", False),
        ("1S X 1NT", "non-forcing", False),
        ("1S P 3S", "invitational", False),
        ("1D P 2D", "forcing", False),
        ("1D 1S 2D", "non-forcing", False),
        ("1D P 2NT", "invitational", False),
        ("P P 1H P 2C", "forcing", True),
        ("1NT P 2NT", "forcing", True),
        ("1C P 2C P 3D", "game-forcing", True),
        ("1S 2H P 4D", "game-forcing", True),
        ("1D P 1S P 3S P 3NT", "forcing", True),
        ("1D P 1S P 2NT P 4D", "forcing", False),
    ],
)
def test_what_a_call_asks_of_partner(auction, status, artificial):
    meaning = pb.explain(auction, system="two-over-one")[-1]
    assert (str(meaning.status), meaning.artificial) == (status, artificial)
