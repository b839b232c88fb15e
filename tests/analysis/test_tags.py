"""Trick tables and par, in and out of PBN."""

import os
from pathlib import Path

import attrs
import pytest
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore import analysis
from pybridgecore.analysis import TrickTable
from pybridgecore.analysis.boards import tagged
from pybridgecore.cli import app

SUITS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
ENDING = "N:AQ.2.. 43.3.. 52.A.. K6.4.."
TABLE = TrickTable([[2, 1, 1, 5, 1], [10, 12, 12, 8, 11], [2, 1, 1, 4, 1], [10, 12, 11, 8, 11]])


def records(name):
    folder = os.environ.get("PYBRIDGECORE_TEST_DATA") or pytest.skip("no public records")
    return list(pb.read_boards(Path(folder, "records", name)))


def solve(*words):
    return CliRunner().invoke(app, ["solve", *map(str, words)])


def test_each_tag_alone_gives_the_table():
    tags = tagged(pb.Board.numbered(1, SUITS), TABLE).tags
    assert (tags["OptimumScore"], tags["ParContract"]) == ("NS -980", "E 6H=")
    header, *rows = tags["OptimumResultTable"].split("\n")
    assert rows[:2] == ["N NT  1", "N  S  5"]
    for name, value in [
        ("OptimumResultTable", "\n".join([header, *sorted(rows)]).replace("NT", "n")),
        ("doubledummytricks", "1511214112B8CCAB8BCA"),
        ("Ability", "N:15112 E:B8CCA S:14112 W:B8BCA"),
    ]:
        assert TrickTable.of(pb.Board(tags={name: value})) == TrickTable.parse(value) == TABLE


@pytest.mark.parametrize(
    "tags",
    [
        {},
        {"DoubleDummyTricks": "*" * 20},
        {"DoubleDummyTricks": "1811118111819a8819a8"},
        {"OptimumResultTable": "Declarer;Denomination;Result\nN NT 9"},
    ],
)
def test_only_the_makeable_contracts_are_no_table(tags):
    assert TrickTable.of(pb.Board(tags=tags)) is None


@pytest.mark.parametrize("rows", ["N NT 14", "X NT 9", "N NT", "N NT 9\nN NT 8"])
def test_a_faulty_table_is_named(rows):
    tags = {"OptimumResultTable": f"Declarer;Denomination;Result\n{rows}"}
    with pytest.raises(pb.InputError, match="board 4: in the OptimumResultTable tag"):
        TrickTable.of(pb.Board(number=4, tags=tags))


def test_each_deal_is_solved_once():
    boards = [pb.Board.numbered(n, SUITS) for n in (1, 2)] + [pb.Board(deal=ENDING), pb.Board()]
    totals = set()
    solved = analysis.solve_boards(boards, progress=lambda _, total: totals.add(total))
    assert totals == {2}
    assert [board.tags.get("OptimumScore") for board in solved] == [
        "NS 1510",
        "NS 2210",
        None,
        None,
    ]
    tables = analysis.trick_tables([SUITS, SUITS, ENDING])
    assert [*map(TrickTable.of, solved)] == [*tables, None]


def test_the_command_adds_the_tags_and_loses_nothing(tmp_path):
    path = tmp_path / "club.pbn"
    tags = {"Event": "Club", "DoubleDummyTricks": "7" * 20}
    boards = [attrs.evolve(pb.Board.numbered(1, SUITS), auction="7S P P P", tags=tags), pb.Board()]
    pb.write_boards(path, boards)
    before = path.read_bytes()
    assert "lost for good" in str(solve(path, "-o", path, "--board", 1).exception)
    assert "cannot change" in str(
        solve(path, "-o", path, "--force", "--vulnerable", "All").exception
    )
    assert "cannot hold" in str(solve(path, "-o", tmp_path / "a.txt").exception)
    path.write_bytes(before.replace(b"7S Pass", b"7S 1C"))
    assert isinstance(solve(path, "-o", path, "--force").exception, pb.FormatError)
    path.write_bytes(before)
    assert "Wrote 2 boards" in solve(path, "-o", path, "--force").output
    assert list(pb.read_boards(path)) == analysis.solve_boards(boards)
    solve(SUITS, "--vulnerable", "NS", "-o", tmp_path / "a.html")
    assert "Par NS +2210" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_the_tags_are_those_that_other_programs_wrote():
    board = records("realbridge-teams.pbn")[0]
    ours = tagged(attrs.evolve(board, tags={}), TrickTable.of(board)).tags
    assert all(ours[n] == board.tags[n] for n in ("OptimumResultTable", "DoubleDummyTricks"))
    for board in records("bridgecomposer-hand-record.pbn"):
        side, score = board.tags["OptimumScore"].split()
        ours = tagged(board, TrickTable.of(board)).tags
        assert ours["OptimumScore"] == f"NS {int(score) * (1 if side == 'NS' else -1)}"
    board = records("bigdeal.pbn")[0]
    assert TrickTable.of(board) == analysis.trick_table(board.deal)
    assert not any(map(TrickTable.of, records("dealmaster-pro.pbn")))
