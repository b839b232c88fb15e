import csv
import json
import pickle
from pathlib import Path

import pytest

import pybridgecore as pb
from benchmarks.suit_combinations import brute_force, errors
from pybridgecore.analysis import suit_combination

# As computed by SuitC, by G. A. van der Velde.
with (Path(__file__).parents[1] / "data" / "suit-combinations.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['north']}-{case['south']}")
def test_published_chances(case):
    for hands in ((case["north"], case["south"]), (case["south"], case["north"])):
        chance = suit_combination(*hands).chances[int(case["tricks"])]
        assert f"{100 * chance:.2f}" == case["percent"]


@pytest.mark.parametrize(
    ("north", "south", "vacant"),
    [
        ("AQT32", "7654", (5, 12)),
        ("Q96432", "K875", (13, 13)),
        ("AQJ9876543", "", (2, 9)),
        ("KJ86432", "975", (0, 13)),
    ],
)
def test_chances_and_words_agree_with_a_brute_force(north, south, vacant):
    assert errors(north, south, vacant) == []


@pytest.mark.parametrize(
    ("north", "south", "tricks"),
    [("KT932", "A654", 5), ("AQ9", "432", 2), ("AK32", "J98", 4), ("AJ32", "K954", 3)],
)
def test_a_declarer_who_follows_the_words_has_the_chance(north, south, tricks):
    suit = suit_combination(north, south)
    followed = brute_force(north, south, tricks, line=suit.line(tricks))
    assert followed == pytest.approx(suit.chances[tricks])


def test_false_words_would_be_caught():
    assert brute_force("AJ32", "K954", 3, line="Cash the ace and the king.") < 0.95


def test_a_holding_full_of_guesses_is_answered():
    assert [round(100 * p, 2) for p in suit_combination("KJ95", "73").chances.values()] == [
        86.82,
        32.56,
        0.89,
        0,
    ]


def test_vacant_places_turn_a_two_way_finesse():
    west, east = (suit_combination("AJT", "K32", vacant={seat: 6}) for seat in "EW")
    assert "from South" in west.line(3)
    assert "from North" in east.line(3)
    assert west.vacant == {pb.Seat.WEST: 13, pb.Seat.EAST: 6}
    assert west.chances[3] > 0.68


@pytest.mark.parametrize("north", ["AJT32", "a j 10 x x", "♠AJ10xx", "23TJA", "A-J-10-3-2"])
def test_a_holding_is_read_as_players_type_it(north):
    assert suit_combination(north, "void") == suit_combination("AJT32", "-")


def test_it_is_a_value():
    suit = suit_combination("AQ", "32")
    assert suit.chances == {1: 1, 2: 0.5}
    assert pickle.loads(pickle.dumps(suit)) in {suit}
    assert json.loads(json.dumps(suit.to_dict()))["lines"]["2"] == suit.line(2)
    assert suit_combination("AKQJT98", "765432").chances[7] == 1
    assert suit_combination("2", "").line(1).startswith("No line")


@pytest.mark.parametrize(
    ("north", "south", "vacant", "message"),
    [
        ("AK1", "32", None, "not one suit's cards"),
        ("AK.32", "54", None, "not one suit's cards"),
        (None, "32", None, "not one suit's cards"),
        ("AK", "K2", None, "K is given twice"),
        ("♠AQ", "H32", None, "different suits"),
        ("AA", "32", None, "A is given twice"),
        ("", "-", None, "1 to 13 cards"),
        ("AKxxxxxx", "xxxxxx", None, "not 14"),
        ("AQ", "32", (7, 12), "give vacant places as in"),
        ("AQ", "32", {"N": 7}, "only West and East"),
        ("AQ", "32", {"W": 14}, "West's vacant places"),
        ("AQ", "32", {"W": 4, "E": 4}, "9 cards of the suit are out"),
    ],
)
def test_bad_input(north, south, vacant, message):
    with pytest.raises(pb.InputError, match=message):
        suit_combination(north, south, vacant=vacant)


@pytest.mark.parametrize("tricks", [0, 3, "two"])
def test_tricks_that_the_suit_cannot_take(tricks):
    with pytest.raises(pb.InputError, match="from 1 to 2"):
        suit_combination("AQ", "32").line(tricks)


def test_the_command(run):
    assert "50.00%  Lead the 2 from South to the queen." in run("suit", "AQ", "xx").stdout
    data = json.loads(run("suit", "-", "AKJ", "--west", 7, "--json").stdout)
    assert data == suit_combination("", "AKJ", vacant={"W": 7}).to_dict()
    assert "given twice" in run("suit", "AQ", "Q", status=1).stderr
