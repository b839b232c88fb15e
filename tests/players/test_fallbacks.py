"""The suite's own guard: a fallback to Standard fails any test that does not expect it."""

import os
import subprocess
import sys
from pathlib import Path

TESTS = """
import subprocess, sys
import pytest
import pybridgecore as pb
from pybridgecore import lab

sys.modules["numba"] = None
BOARD = pb.Board(deal=pb.Deal.random(seed=1), auction="1NT AP")
VIEW = pb.View.of(BOARD, "E")

def test_choice(): pb.computer("master").choose_card(VIEW)
def test_suggestion(): pb.suggest_card(VIEW)
def test_estimates(): len(pb.suggest_card(VIEW, level="standard", samples=8).estimates)
def test_table(): pb.Table(level="expert", seed=1).advance()
def test_room(): lab.play_out(BOARD, declarer="expert", defenders="easy", strict=False)
def test_other_process():
    subprocess.run([sys.executable, "-c", "import test_it; test_it.test_choice()"], check=True)

@pytest.mark.fallback
def test_expected_in_vain(): pass
@pytest.mark.fallback
def test_expected(): test_choice()
def test_sound(): pb.computer("standard").choose_card(VIEW)
"""


def test_every_kind_of_fallback_fails_a_test_that_is_not_marked(tmp_path):
    (tmp_path / "test_it.py").write_text(TESTS)
    path = os.pathsep.join([str(Path(__file__).parents[2]), os.environ["PYTHONPATH"]])
    printed = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.conftest", "--tb=line", "-rN"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
    ).stdout
    assert "test_it.py FFFFFFF.." in printed, printed
    assert printed.count("Failed: Standard stood in") >= 6
