"""Model-labelled problems in competitive and slam bidding. `accept` lists every right answer."""

import csv
from pathlib import Path

import pytest

import pybridgecore as pb


def wrong_calls(name, level):
    with open(Path(__file__).parents[1] / "data" / name, newline="") as file:
        cases = [case for case in csv.DictReader(file) if level in case.get("levels", level)]
    assert cases
    return [
        (case["system"], case["hand"], case["auction"], str(call))
        for case in cases
        if (call := call_for(case, level)) not in map(pb.Call.parse, case["accept"].split())
    ]


def call_for(case, level):
    auction = pb.Auction(case["auction"].split(), dealer=case["dealer"])
    terms = {"vulnerable": case["vulnerable"], "system": case["system"], "level": level}
    return pb.suggest_call(case["hand"], auction, **terms).call


def test_every_case_holds():
    assert not wrong_calls("partner-cases.csv", "standard")


@pytest.mark.parametrize("level", ["standard", "master"])
def test_no_blunder_is_made(level):
    assert not wrong_calls("blunder-cases.csv", level)
