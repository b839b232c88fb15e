"""Model-labelled problems in competitive and slam bidding. `accept` lists every right answer."""

import csv
from pathlib import Path

import pybridgecore as pb

with open(Path(__file__).parents[1] / "data" / "partner-cases.csv", newline="") as file:
    CASES = list(csv.DictReader(file))


def call_for(case):
    auction = pb.Auction(case["auction"].split(), dealer=case["dealer"])
    terms = {"vulnerable": case["vulnerable"], "system": case["system"]}
    return pb.suggest_call(case["hand"], auction, **terms).call


def test_every_case_holds():
    wrong = [
        (case["system"], case["hand"], case["auction"], str(call))
        for case in CASES
        if (call := call_for(case)) not in map(pb.Call.parse, case["accept"].split())
    ]
    assert CASES
    assert not wrong
