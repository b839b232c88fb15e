"""No command replaces a file, shows a hidden card or garbles text without being asked to."""

import json
from pathlib import Path

import pytest
import typer.main

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.cli import app

DATA = Path(__file__).parents[1] / "data"
ENDING = "N:AQ.2.. 43.3.. 52.A.. K6.4.."
MATCH = "match easy standard --boards 1 --seed 1 --workers 1"
WRITERS = {
    "out.pbn": [
        "deal -o out.pbn",
        "convert in.pbn out.pbn",
        "solve in.pbn -o out.pbn",
        "watch --level easy --scoring chicago --seed 1 --export out.pbn",
    ],
    "out.json": [f"{MATCH} -o out.json", "play --level easy --seed 1 --save out.json"],
    "out.svg": [f"{MATCH} --plot out.svg"],
    "out.npz": ["dataset --boards 1 --no-tricks --workers 1 -o out.npz"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pb.write_boards("in.pbn", [pb.Board(deal=ENDING, vulnerable="None")])


@pytest.mark.parametrize(("name", "line"), [(n, line) for n in WRITERS for line in WRITERS[n]])
def test_a_file_is_replaced_only_by_force(name, line, run):
    Path(name).write_text("my thesis")
    assert "--force" in run(*line.split(), status=1).stderr
    assert Path(name).read_text() == "my thesis"
    run(*line.split(), "--force")
    assert Path(name).read_bytes() != b"my thesis"


def test_a_file_that_appears_during_the_run_is_left_and_the_work_is_kept(run, monkeypatch):
    def match(*players, match=lab.match, **options):
        Path("out.json").write_text("mine")
        return match(*players, **options)

    monkeypatch.setattr(lab, "match", match)
    assert "out-2.json" in run(*MATCH.split(), "-o", "out.json", status=1).stderr
    assert Path("out.json").read_text() == "mine"
    assert json.loads(Path("out-2.json").read_text())["boards"] == 1


def test_a_checkpoint_is_never_the_output(run):
    line = f"{MATCH} --checkpoint r.json -o ./r.json --force"
    assert "is the checkpoint" in run(*line.split(), status=1).stderr


@pytest.mark.parametrize("option", ["--boards", "--deals"])
def test_a_player_is_told_where_a_record_is_faulty_but_not_why(option, run):
    told = run("play", "--level", "easy", option, DATA / "revoke.pbn").stderr
    assert "line 10: the record is faulty" in told
    assert "heart" not in told
    assert "East holds a heart" in run("convert", DATA / "revoke.pbn", status=1).stderr


def test_a_player_is_told_why_a_file_has_no_boards(run):
    Path("notes.pbn").write_text("%PDF-1.4")
    assert "a PDF document" in run("play", "--boards", "notes.pbn", status=1).stderr


def test_what_the_computer_played_for_a_person_gets_no_verdict(run):
    table = pb.Table(humans=["N"], scoring="chicago", seed=1)
    table.call("7NT")
    table.takeover("N")
    table.advance()
    table.save("game.json")
    (board,) = json.loads(run("review", "game.json", "--level", "standard", "--json").stdout)
    assert [verdict["action"] for verdict in board["verdicts"]] == ["7NT"]


def test_the_encoding_can_be_named(run):
    text = f'[North "Şükrü Doğan"]\n[Deal "{ENDING}"]\n'
    Path("turkish.pbn").write_text(text, "cp1254")
    assert "Şükrü Doğan" in run("convert", "turkish.pbn", "--encoding", "cp1254").stdout
    assert "not an encoding" in run("convert", "in.pbn", "--encoding", "nope", status=1).stderr


@pytest.mark.parametrize("form", ["pbn", "lin", "html"])
def test_a_name_cannot_reverse_the_terminals_text(form, run):
    name = "Ada\u202eecalevoL"
    board = pb.Board(deal=ENDING, tags={"North": name}, notes=[pb.Note(name)])
    pb.write_boards("in.pbn", [board])
    assert list(pb.read_boards("in.pbn")) == [board]
    assert "\u202e" not in run("convert", "in.pbn", "--to", form).stdout


def test_help_shows_no_type_for_a_flag(run):
    for command in ([], *([name] for name in typer.main.get_command(app).commands)):
        shown = run(*command, "--help").stdout
        assert "--help" in shown
        assert "<bool>" not in shown


def test_part_of_a_faulty_record_is_not_dropped_unasked(run):
    assert "line 10" in run("solve", DATA / "revoke.pbn", "-o", "out.pbn", status=1).stderr
    assert not Path("out.pbn").exists()


def test_a_lead_is_not_ranked_against_a_misread_auction(run):
    assert "semicolon" in run("lead", "K8642.Q73.92.J54", "1NT-3NT", status=1).stderr


def test_a_stale_window_does_not_undo_another_ones_game(run, monkeypatch):
    pb.Table(humans="N", seed=1).save("game.json")

    def another_window_plays_on(prompt):
        Path("game.json").write_text("later")
        return "quit"

    monkeypatch.setattr("builtins.input", another_window_plays_on)
    assert "--resume bridge-1.json" in run("play", "--resume", "game.json").stdout
    assert Path("game.json").read_text() == "later"
    assert pb.Table.load("bridge-1.json").humans == (pb.Seat.NORTH,)
