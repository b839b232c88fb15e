"""The conventions of `two-over-one`: textbook calls, each overlay alone, and clashes."""

import csv
from functools import cache
from pathlib import Path

import pytest

import pybridgecore as pb

with (Path(__file__).parents[1] / "data" / "two-over-one-cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))
CONVENTIONS = sorted({case["convention"] for case in CASES} - {""})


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


@pytest.mark.parametrize("base", ["standard", "sayc"])
@pytest.mark.parametrize("name", CONVENTIONS)
def test_a_convention_works_alone(name, base):
    cases = [case for case in CASES if case["convention"] == name]
    assert not wrong_calls(cases, laid_over(base, name))
