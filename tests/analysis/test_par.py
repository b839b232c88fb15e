import csv
import itertools
import pickle

import pytest

import pybridgecore as pb
from pybridgecore.analysis import TrickTable, par


def table(north_south, east_west):
    return TrickTable([north_south, east_west] * 2)


GAME_AND_SAVE = table([6, 6, 10, 4, 6], [6, 6, 3, 8, 5])


@pytest.mark.parametrize(
    ("tricks", "dealer", "vulnerable", "expected"),
    [
        (table([6] * 5, [6] * 5), "N", "All", "NS 0: passed out"),
        (GAME_AND_SAVE, "N", "None", "NS +300: 4SX by E, 4SX by W"),
        (GAME_AND_SAVE, "N", "EW", "NS +420: 4H by N, 4H by S"),
        (table([6, 6, 6, 6, 7], [6, 6, 6, 6, 7]), "S", "All", "NS +90: 1NT by N, 1NT by S"),
        (table([6, 6, 6, 6, 7], [6, 6, 6, 6, 7]), "W", "All", "NS -90: 1NT by E, 1NT by W"),
        # The lowest level that shuts the opponents out, not the lowest that scores as much.
        (table([5, 5, 9, 6, 6], [8, 5, 4, 6, 6]), "N", "All", "NS +140: 2H by N, 2H by S"),
        (
            TrickTable([[5, 5, 10, 10, 6], [3] * 5, [5, 5, 9, 10, 6], [3] * 5]),
            "E",
            "None",
            "NS +420: 4H by N, 4S by N, 4S by S",
        ),
    ],
)
def test_par(tricks, dealer, vulnerable, expected):
    assert str(par(tricks, dealer=dealer, vulnerable=vulnerable)) == expected


def test_published_par_scores(shared_data):
    with (shared_data / "solved-deals.csv").open() as file:
        for row in itertools.islice(csv.DictReader(file), 1000):
            digits = [int(digit, 16) for digit in row["tricks"]]
            tricks = TrickTable(digits[start : start + 5] for start in range(0, 20, 5))
            found = par(tricks, dealer=row["dealer"], vulnerable=row["vulnerable"])
            assert found.score_ns == int(row["par_ns"]), row


def test_a_table_is_a_value():
    tricks = TrickTable([range(start, start + 5) for start in (0, 3, 6, 9)])
    assert (tricks["E", "♦"], tricks[pb.Seat.WEST, pb.Strain.NOTRUMP]) == (4, 13)
    copies = {TrickTable.parse(str(tricks)), TrickTable.parse(tricks.diagram()), eval(repr(tricks))}
    assert copies == {pickle.loads(pickle.dumps(tricks))}
    assert tricks.to_dict()["S"] == {"C": 6, "D": 7, "H": 8, "S": 9, "NT": 10}
    assert "<table" in tricks._repr_html_()


@pytest.mark.parametrize(
    "call",
    [
        lambda: TrickTable([[1] * 5] * 3),
        lambda: TrickTable([[14] * 5] * 4),
        lambda: TrickTable.parse(""),
        lambda: TrickTable.parse(str(GAME_AND_SAVE).replace("W", "E")),
        lambda: TrickTable.parse(str(GAME_AND_SAVE).replace("10", "14")),
        lambda: GAME_AND_SAVE["N"],
        lambda: par(GAME_AND_SAVE, dealer="N", vulnerable=True),
    ],
)
def test_bad_tables_are_refused(call):
    with pytest.raises(pb.InputError):
        call()
