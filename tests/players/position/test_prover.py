"""The search may give up, but never proves what is false. benchmarks/endings.py tries more."""

import itertools
from collections import Counter

import pytest

from benchmarks import endings
from pybridgecore.kernels.proof.workspace import SQUEEZES
from pybridgecore.players.position.prover import Prover


@pytest.mark.parametrize("seat", ["S", "E", "W"])
def test_small_endings_agree_with_brute_force(seat):
    verdicts = Counter()
    for seed in range(150):
        verdicts += endings.verdicts(seed, seat, tricks=3)
    assert verdicts["false"] == 0
    # A defender is not given the tricks that partner cannot avoid.
    assert verdicts["proved"] > (20 if seat == "S" else 5) * max(1, verdicts["missed"])
    assert verdicts["refused"] > 100


def test_the_kernel_answers_as_the_plain_search_does_and_at_the_same_cost():
    answers = set()
    for seed, need in itertools.product(range(12), (3, 5)):
        seen, question, _ = endings.ending(seed, "SSE"[seed % 3], tricks=6)
        plain, compiled = (Prover(seen, 600, compiled=each) for each in (False, True))
        for breadth in range(SQUEEZES + 1):
            answer = plain.is_sure(question._replace(need=need), breadth=breadth)
            assert compiled.is_sure(question._replace(need=need), breadth=breadth) == answer
            assert compiled.nodes_left == plain.nodes_left
            answers.add(answer)
    assert answers == {True, False, None}
