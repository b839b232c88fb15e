"""The benchmark that plays bidding matches. EPBot is needed only where a test says so."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import pybridgecore as pb
from benchmarks.matches import teams
from benchmarks.matches.epbot import LIBRARY, Engine, EPBot, load_library, read_card
from benchmarks.matches.kinds import departures, kind_of, position_of
from benchmarks.matches.rooms import results_of
from benchmarks.matches.solved import SolvedBoard, read_solved
from pybridgecore import lab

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

    system = pb.System.load("standard")

    def __init__(self, bid):
        self.name = self.bid = bid

    def choose_call(self, view):
        return "P" if view.auction.calls else self.bid

    def rule(self, view):
        return "pass" if view.auction.calls else "open"


def play(boards, first, second):
    return results_of(teams.match(first, second, boards), boards, first, second)


def random_boards(count):
    rows = (
        {**ROW, "deal": str(pb.Deal.random(seed=n)), "dealer": "NESW"[n % 4]} for n in range(count)
    )
    return [SolvedBoard(number, row) for number, row in enumerate(rows, 1)]


def test_a_swing_is_charged_to_the_first_call_that_differs():
    (result,) = play([BOARD], Opener("2S"), Opener("4S"))
    assert [room.score for room in result.rooms] == [170, -420]
    assert (result.imps, kind_of(result)) == (-6, "uncontested game")
    (only,) = departures(result)
    assert (only.imps, only.rule, only.position, only.calls) == (-6, "open", "opening", "2S for 4S")


def test_five_trumps_are_absurd_and_eight_are_not():
    ours, theirs = play([BOARD], Opener("1D"), Opener("1S"))[0].rooms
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


def test_opposite_their_bidder_we_hold_one_seat_in_each_room():
    theirs = Opener("1S")
    boards = [SolvedBoard(n, {**ROW, "dealer": dealer}) for n, dealer in enumerate("NESW", 1)]
    results = play(boards, teams.Opposite(Opener("1D"), theirs), theirs)
    openings = [[str(room.auction.calls[0]) for room in result.rooms] for result in results]
    assert openings == [["1D", "1S"], ["1S", "1D"], ["1S", "1S"], ["1S", "1S"]]


def test_two_of_our_systems_are_told_of_each_other():
    systems, boards = ("standard", "acol"), random_boards(12)
    bidders = [teams.our_bidder(system, "standard", 0) for system in systems]
    for board, result in zip(boards, play(boards, *bidders), strict=True):
        told = dict(zip(pb.Side, systems, strict=True))
        assert result.rooms[0].auction == pb.bid_deal(board.deal, dealer=board.dealer, system=told)


def test_a_level_is_asked_for_its_own_calls():
    easy, table = (teams.our_bidder("standard", level, 1) for level in ("easy", "standard"))
    found = [each for result in play(random_boards(12), easy, table) for each in departures(result)]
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
        command = [sys.executable, "-m", "benchmarks.bidding_match", *arguments]
        environment = {**os.environ, "PYBRIDGECORE_EPBOT": ""}
        return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)

    deals, same, easy = (tmp_path / name for name in ("deals.csv", "same", "easy"))
    common = (deals, "--system", "standard", "--boards", "3-20")
    assert "IMPs a board: +0.000" in run(*common, "--checkout", ROOT, "--checkpoint", same)
    asked = "--level easy --against standard --changed 1 --by kind rule --worst 1"
    report = run(*common, *asked.split(), "--checkpoint", easy, "--compare", same)
    saved = lab.MatchResult.load(easy).boards
    assert [board.number for board in saved] == list(range(3, 21))
    swings = [board.imps for board in saved]
    assert any(swings)
    assert f"Paired difference: {sum(swings) / 18:+.3f}" in report


@pytest.mark.skipif(not os.environ.get("PYBRIDGECORE_EPBOT"), reason="EPBot's folder is not named")
def test_kept_engines_call_as_new_ones_do():
    folder = Path(os.environ["PYBRIDGECORE_EPBOT"])
    ours = teams.our_bidder("sayc", "standard", 0)
    kept = EPBot(folder, "BBA-Sayc", ours.system)
    library, card = load_library(folder / LIBRARY), read_card(folder / "BBA-Sayc.bbsa")
    for result in play(random_boards(3), teams.Opposite(ours, kept), kept):
        board = result.board
        for room in result.rooms:
            for index, call in enumerate(room.auction.calls):
                if not room.is_ours(index):
                    hand = board.deal[room.auction.seat_of(index)]
                    new = Engine(library, card).choice(hand, board.vulnerable, room.before(index))
                    assert new == str(call)
