"""``pybridgecore host`` and ``pybridgecore join``, run in this process to save starting others."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import pybridgecore as pb
from pybridgecore import lab, network
from pybridgecore.cli import app
from pybridgecore.lab.results.tallies import interval_text
from tests.network.wire import STANDARD, TIMEOUT, TRANSFER, VOID, hosting, timid


def run(*arguments):
    app([*map(str, arguments), "--timeout", str(TIMEOUT)], standalone_mode=False)


def test_host_plays_a_match_against_its_computers_and_resumes_it(tmp_path, monkeypatch, capsys):
    boards, output = tmp_path / "boards.pbn", tmp_path / "match.pbn"
    pb.write_boards(boards, [pb.Board.numbered(1, TRANSFER), pb.Board.numbered(2, VOID)])
    options = ["--port", 0, "--computers", "E,W", "--two-rooms", "--level", "standard"]
    play = network.Host.play

    def host(*more, on_board=None):
        def with_visitors(table):
            given = {"team": "[red]Mice", "timeout": TIMEOUT}
            with ThreadPoolExecutor(4) as pool, table:
                for seat in "NESW":
                    hook = on_board if seat == "E" else None
                    pool.submit(
                        network.join, f":{table.port}", timid, seat=seat, on_board=hook, **given
                    )
                return play(table)

        monkeypatch.setattr(network.Host, "play", with_visitors)
        run("host", "--boards", boards, "-o", output, *options, *more)

    with pytest.raises(network.NetworkError, match="East in the closed room was lost"):
        host(on_board=lambda _: 1 / 0)
    printed = capsys.readouterr()
    assert "over 1 board\n" in printed.out
    assert "repeat the command with --resume" in printed.err
    with pytest.raises(pb.InputError, match="in the player's system;"):
        host("--resume", "--system", "acol")
    host("--resume")
    printed = capsys.readouterr().out
    expected = lab.match(timid, "standard", boards=boards, workers=1)
    assert expected.imps < 0
    assert f"; {expected.boards[1].imps:+} IMPs to [red]Mice" in printed
    assert f"[red]Mice against standard: {expected.imps:+} IMPs over 2 boards" in printed
    assert f"95% interval: {interval_text(expected.tally)}" in printed
    rooms = [room for each in expected.boards for room in (each.open_room, each.closed_room)]
    assert [board.played for board in pb.read_boards(output)] == [room.played for room in rooms]
    host("--force")
    assert len(list(pb.read_boards(output))) == 4


def test_host_says_that_a_replayed_board_is_left_out(tmp_path, monkeypatch, capsys):
    output, play = tmp_path / "match.pbn", network.Host.play
    output.touch()

    def with_visitors(table):
        with ThreadPoolExecutor(4) as pool, table:
            for _ in pb.Seat:
                pool.submit(network.join, f":{table.port}", timid, timeout=TIMEOUT)
            return play(table)

    monkeypatch.setattr(network.Host, "play", with_visitors)
    options = ["--port", 0, "--computers", "EW", "--two-rooms", "--level", "standard"]
    run("host", "--boards", 2, "--seed", 1, "-o", output, "--resume", *options)
    printed = capsys.readouterr().out
    assert "Board 1, open room, replayed: " in printed
    assert printed.count("; left out of the tally\n") == printed.count("over 1 board\n") == 1


def test_join_seats_a_level_and_a_system(tmp_path, capsys):
    acol = pb.computer("standard", system="acol")
    players = {"E": STANDARD, "S": acol, "W": STANDARD}
    (tmp_path / "mine.lin").write_text("old")
    with hosting([TRANSFER], players=players) as (host, hosted, _):
        options = ["--seat", "N", "--team", "Reds", "--level", "standard", "--system", "acol"]
        run("join", f"127.0.0.1:{host.port}", *options, "-o", tmp_path / "mine.lin", "--force")
        (board,) = hosted.result()
    assert str(board.auction.calls[0]) == "1D"
    printed = capsys.readouterr().out
    assert printed.startswith(f"Board 1: {board.contract}, {board.declarer_tricks} tricks")
    assert next(pb.read_boards(tmp_path / "mine.lin")).played == board.played
