import pytest

import pybridgecore as pb
from pybridgecore.scoring import Chicago, Rubber
from pybridgecore.scoring.values import Valuation

BOARD = pb.Board(deal=pb.Deal.random(seed=1))
SIXTY = Rubber().after("2H by N", 8)


def points(sheet, contract, tricks):
    return Valuation.of("rubber", sheet.vulnerable, sheet).points(
        pb.Contract.parse(contract), tricks
    )


@pytest.mark.parametrize("scoring", ["imps", "matchpoints", "chicago"])
def test_outside_rubber_a_result_is_worth_its_duplicate_score(scoring):
    valuation = Valuation(scoring, pb.Vulnerability.NS)
    for contract in map(pb.Contract.parse, ["2H by N", "3NTX by E", "6CXX by S"]):
        for tricks in range(14):
            assert valuation.points(contract, tricks) == contract.score(tricks, vulnerable="NS")


def test_a_partscore_makes_a_low_contract_as_good_as_game():
    assert points(SIXTY, "2S by S", 10) == points(SIXTY, "4S by S", 10)
    assert points(SIXTY, "1S by S", 10) < points(SIXTY, "1NT by S", 7)
    assert points(Rubber(), "2S by S", 10) < points(Rubber(), "4S by S", 10) - 200


def test_a_game_is_worth_the_same_in_one_step_or_two_and_more_if_it_cuts_off_a_partscore():
    in_two = points(Rubber(), "2H by N", 8) + points(SIXTY, "2S by S", 8)
    assert in_two == points(Rubber(), "4S by S", 10) == 120 + 350
    assert points(SIXTY, "4S by E", 10) > points(Rubber(), "4S by E", 10)
    game_all = Rubber().after("4S by S", 10).after("4S by E", 10)
    assert points(game_all, "4S by S", 10) == 120 + 500


def test_swings_are_in_the_unit_of_the_scoring():
    forms = ("imps", "matchpoints", "chicago", "rubber")
    valuation = [Valuation(form, pb.Vulnerability.NONE) for form in forms]
    assert [each.swing(-10) for each in valuation] == [0, -50, -10, -10]
    assert [each.swing(450) for each in valuation] == [10, 50, 450, 450]


def test_a_view_takes_its_scoring_from_the_sheet_or_the_caller():
    assert pb.View.of(BOARD, "N").scoring == "imps"
    assert pb.View.of(BOARD, "N", score=Chicago()).scoring == "chicago"
    assert pb.View.of(BOARD, "N", scoring="MatchPoints").to_dict()["scoring"] == "matchpoints"
    assert pb.Table(seed=1).view("S").scoring == "rubber"
    with pytest.raises(pb.InputError, match="sheet is for rubber"):
        pb.View.of(BOARD, "N", score=SIXTY, scoring="imps")
    with pytest.raises(pb.InputError, match="choose from rubber, chicago, imps, matchpoints"):
        pb.View.of(BOARD, "N", scoring="total")
