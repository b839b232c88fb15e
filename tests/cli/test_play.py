import signal
import subprocess
import sys

import pytest

import pybridgecore as pb

DEAL = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2"


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.json"
    pb.Table(humans=["S"], practice=True, first_dealer="S", deals=[DEAL] * 20, seed=1).save(path)
    return path


def test_a_session_with_slips_of_the_finger(command, game):
    lines = [
        "9nt",
        "hnit",
        "1c",
        "",
        "undo",
        "1n",
        "y",
        "",
        "1s",
        "p",
        "",
        "",
        "sa sk",
        "claim",
        "quit",
    ]
    output = command("play", "--resume", game, "--confirm", typed="\n".join(lines)).stdout
    for expected in (
        "17 HCP",
        "'9nt' is not a call",
        "Did you mean hint?",
        "1NT would mean",
        "taken back",
        "a bid must be higher",
        "The contract is 3NT by S",
        "is not a card",
        "not sure winners",
        "--resume",
    ):
        assert expected in output
    table = pb.Table.load(game)
    assert (table.actor, len(table.view("S").played)) == (pb.Seat.SOUTH, 1)


def test_a_whole_match_and_its_export(command, tmp_path):
    record = tmp_path / "deal.pbn"
    options = (
        "--scoring",
        "chicago",
        "--level",
        "easy",
        "--seed",
        1,
        "--save",
        tmp_path / "g.json",
    )
    output = command("play", *options, typed=f"auto\nsave {record}\n" + "\nauto\n" * 12).stdout
    assert "The match is over" in output
    assert "Assisted by: takeover" in output
    assert (
        next(iter(pb.read_boards(record))).deal == pb.Table.load(tmp_path / "g.json").boards[0].deal
    )


def test_a_new_game_never_overwrites_a_saved_one(command, game):
    assert "--resume" in command("play", "--save", game, status=1).stderr


def test_a_resumed_game_refuses_new_settings(command, game):
    assert "--level" in command("play", "--resume", game, "--level", "easy", status=1).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_loses_nothing(game):
    arguments = [
        sys.executable,
        "-u",
        "-m",
        "pybridgecore",
        "play",
        "--resume",
        game,
        "--no-confirm",
    ]
    with subprocess.Popen(
        arguments,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"1nt\n")
        process.stdin.flush()
        assert any(b"South  1NT" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert b"Saved" in process.communicate(timeout=30)[0]
    assert str(pb.Table.load(game).view("S").auction) == "S: 1NT"


def test_a_claim_does_not_ignore_its_number(command, tmp_path):
    deal = "N:432.432.432.5432 765.765.8765.876 AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9"
    path = tmp_path / "game.json"
    table = pb.Table(humans=["S"], first_dealer="S", deals=[deal] * 3, seed=1)
    table.call("3NT")
    table.advance()
    table.play(table.legal_cards[0])
    table.advance()
    table.play(table.legal_cards[0])
    table.save(path)
    output = command("play", "--resume", path, typed="claim 9\nconcede 2\nquit").stdout
    assert "12 more and 13 in all" in output
    assert "Concede takes nothing after it" in output
    assert not pb.Table.load(path).boards
    command("play", "--resume", path, typed="claim 12\nquit")
    assert pb.Table.load(path).boards[0].declarer_tricks == 13
