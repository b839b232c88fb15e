import json
import pickle
from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore import scoring

# Model-labelled matches, worked deal by deal.
MATCHES = json.loads((Path(__file__).parents[2] / "data" / "rubbers.json").read_text())


@pytest.mark.parametrize("match", MATCHES, ids=lambda match: match["about"][:40])
def test_worked_matches(match):
    kind = scoring.Rubber if match["scoring"] == "rubber" else scoring.Chicago
    sheet = kind(first_dealer=match["first_dealer"])
    for deal in match["deals"]:
        assert (str(sheet.dealer), str(sheet.vulnerable)) == (deal["dealer"], deal["vulnerable"])
        contract = deal["declarer"] and f"{deal['contract']} by {deal['declarer']}"
        honours = deal["honours"] and scoring.Honours(**deal["honours"])
        sheet = sheet.after(contract, tricks=deal["tricks"], honours=honours)
        assert (sheet.total("NS"), sheet.total("EW")) == (deal["total_ns"], deal["total_ew"])
    assert sheet.is_over == match["finished"]
    assert sheet.to_dict()["winner"] == (None if match["winner"] == "draw" else match["winner"])
    assert eval(repr(sheet), vars(pb) | vars(scoring)) == sheet
    assert {pickle.loads(pickle.dumps(sheet))} == {sheet}


def test_every_figure_is_itemised():
    sheet = scoring.Rubber().after("6SX by S", 13, honours=scoring.Honours("EW", 100))
    assert [(str(e.side), e.kind, e.points, e.below_line) for e in sheet.entries] == [
        ("NS", "contract", 360, True),
        ("NS", "overtricks", 100, False),
        ("NS", "insult", 50, False),
        ("NS", "slam", 500, False),
        ("EW", "honours", 100, False),
    ]


@pytest.mark.parametrize(
    ("contracts", "totals"),
    [
        (["4S by S"], (420, 0)),
        (["4S by S", "2H by E"], (420, 160)),
        (["2H by E", "4S by S"], (420, 60)),
        (["4S by S", "4S by E"], (120, 120)),
        (["1S by S", "2H by E"], (30, 60)),
    ],
)
def test_an_unfinished_rubber_pays_the_only_game_and_the_only_partscore(contracts, totals):
    sheet = scoring.Rubber()
    for contract in map(pb.Contract.parse, contracts):
        sheet = sheet.after(contract, contract.tricks_needed)
    sheet = sheet.abandon()
    assert (sheet.total("NS"), sheet.total("EW")) == totals
    with pytest.raises(pb.StateError, match="over"):
        sheet.after(None)


@pytest.mark.parametrize(
    ("deal", "strain", "honours"),
    [
        ("N:AKQT.2.. J432.3.. 98765... .AKQJT..", "S", ("NS", 100)),
        ("N:AKQT.2.. J432.3.. 98765... .AKQJT..", "H", ("EW", 150)),
        ("N:A.A.A.A 2.2.2.2 3.3.3.3 4.4.4.4", "NT", ("NS", 150)),
        ("N:A.A.A.A 2.2.2.2 3.3.3.3 4.4.4.4", "S", None),
        ("N:AKQ.2.. 5432... JT.43.. 9876...", "S", None),
    ],
)
def test_honours_come_from_one_hand(deal, strain, honours):
    assert scoring.Honours.of(deal, strain) == (honours and scoring.Honours(*honours))


@pytest.mark.parametrize(
    "result",
    [
        {"contract": "4S by S"},
        {"contract": "4S by S", "tricks": 14},
        {"contract": None, "tricks": 7},
        {"contract": "3NT by S", "tricks": 9, "honours": scoring.Honours("NS", 100)},
    ],
)
def test_impossible_results_are_refused(result):
    with pytest.raises(pb.InputError):
        scoring.Rubber().after(**result)


def test_imps_and_matchpoints():
    differences = (0, 10, 20, -420, 430, 590, 600, 3990, -9000)
    assert list(map(scoring.imps, differences)) == [0, 0, 1, -9, 10, 11, 12, 23, -24]
    assert scoring.matchpoints([420, 450, 420, -50]) == (1.5, 3, 1.5, 0)
