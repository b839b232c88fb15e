"""The benchmark that plays bidding matches. EPBot is needed only where a test says so."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import pybridgecore as pb
from benchmarks.matches import runs
from benchmarks.matches.answers import Remembered
from benchmarks.matches.epbot import EPBot
from benchmarks.matches.kinds import departures, kind_of, position_of
from benchmarks.matches.ours import Ours
from benchmarks.matches.rooms import ALONE, PAIRS, play
from benchmarks.matches.solved import SolvedBoard, read_solved

ROOT = Path(__file__).parents[1]
# North-South take ten tricks in spades, and East-West seven in hearts.
ROW = {
    "dealer": "N",
    "vulnerable": "None",
    "deal": "N:J5.KQ85.96.KQ765 96.AJ9763.AKQT3. AKQT42.2.J82.AJ9 873.T4.754.T8432",
    "tricks": "a44a727833a449727833",
}
BOARD = SolvedBoard(1, ROW)


class Opener:
    """Makes one bid as North, and otherwise passes."""

    def __init__(self, bid):
        self.name = self.fingerprint = self.bid = bid
        self.asked = 0

    def call(self, board, auction):
        self.asked += 1
        return ("P", "pass") if auction.calls else (self.bid, "open")


def random_boards(count):
    rows = (
        {**ROW, "deal": str(pb.Deal.random(seed=n)), "dealer": "NESW"[n % 4]} for n in range(count)
    )
    return [SolvedBoard(number, row) for number, row in enumerate(rows, 1)]


def test_a_swing_is_charged_to_the_first_call_that_differs():
    result = play(BOARD, Opener("2S"), Opener("4S"), PAIRS)
    assert [room.score for room in result.rooms] == [170, -420]
    assert (result.imps, kind_of(result)) == (-6, "uncontested game")
    (only,) = departures(result)
    assert (only.imps, only.rule, only.position, only.calls) == (-6, "open", "opening", "2S for 4S")


def test_five_trumps_are_absurd_and_eight_are_not():
    ours, theirs = play(BOARD, Opener("1D"), Opener("1S"), ALONE).rooms
    assert (ours.is_absurd, ours.we_declare) == (True, True)
    assert (theirs.is_absurd, theirs.we_declare) == (False, False)


@pytest.mark.parametrize(
    ("calls", "position"),
    [
        ("P P", "opening"),
        ("P 1S", "overcall"),
        ("1S P 2S", "late overcall"),
        ("1S P P", "balancing"),
        ("1S 2H", "responder's call 1, contested"),
        ("P 1S P 2S P", "opener's call 2"),
        ("1S X P", "advancer's call 1"),
        ("1S P P X P 2H P", "overcaller's call 2"),
    ],
)
def test_positions(calls, position):
    assert position_of(pb.Auction.parse(calls)) == position


def test_answers_outlive_the_run_and_belong_to_one_bidder(tmp_path):
    bidders = [Opener("1S"), Opener("1S"), Opener("1H")]
    for bidder in bidders:
        with closing(Remembered(bidder, tmp_path / "answers")) as kept:
            assert kept.call(BOARD, pb.Auction()) == (bidder.bid, "open")
    assert [bidder.asked for bidder in bidders] == [1, 0, 1]


def test_a_level_is_asked_for_its_own_calls():
    easy, table = Ours("standard", "easy", 1), Ours("standard", "standard", 1)
    found = [
        each for board in random_boards(12) for each in departures(play(board, easy, table, PAIRS))
    ]
    assert found
    assert all(each.rule.startswith("easy/") for each in found)


def test_a_bad_row_is_named(tmp_path):
    file = tmp_path / "deals.csv"
    file.write_text(f"{','.join(ROW)}\n{','.join(ROW.values())[:-1]}\n")
    with pytest.raises(ValueError, match="line 2: tricks must be 20 hex digits"):
        read_solved(file)


def test_the_command_saves_compares_and_plays_another_checkout(tmp_path):
    rows = [ROW, *(board.row.values() for board in random_boards(20))]
    (tmp_path / "deals.csv").write_text("".join(",".join(row) + "\n" for row in rows))

    def run(*arguments):
        command = [sys.executable, ROOT / "benchmarks/bidding_match.py", *arguments]
        environment = {**os.environ, "PYBRIDGECORE_EPBOT": ""}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    common = ("deals.csv", "--system", "standard", "--boards", "3-20")
    assert "IMPs a board: +0.000" in run(*common, "--checkout", ROOT, "--save", "same")
    report = run(
        *common,
        "--level",
        "easy",
        "--against",
        "standard",
        "--save",
        "easy",
        "--compare",
        "same",
        "--changed",
        "1",
        "--by",
        "kind",
        "rule",
        "--worst",
        "1",
    )
    saved = [json.loads(line) for line in (tmp_path / "easy").read_text().splitlines()[1:]]
    assert [line["board"] for line in saved] == list(range(3, 21))
    swings = [result.imps for result in runs.load([tmp_path / "easy"]).results]
    assert swings == [line["imps"] for line in saved]
    assert any(swings)
    assert f"Paired difference: {sum(swings) / 18:+.3f}" in report


@pytest.mark.skipif(not os.environ.get("PYBRIDGECORE_EPBOT"), reason="EPBot's folder is not named")
def test_kept_engines_call_as_new_ones_do():
    folder = os.environ["PYBRIDGECORE_EPBOT"]
    ours, kept = Ours("sayc", "standard", 0), EPBot(folder, "BBA-Sayc")
    for board in random_boards(10):
        one, other = (play(board, ours, bot, ALONE) for bot in (kept, EPBot(folder, "BBA-Sayc")))
        assert [room.auction for room in one.rooms] == [room.auction for room in other.rooms]
