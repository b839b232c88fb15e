import json
import sys

import pytest
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.cli import app


def run(*arguments):
    """Runs a command in this process, where the dealer is loaded already."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def test_deal_prints_numbered_pbn(run):
    printed = run(
        "deal", 3, "--seed", 1, "--north", "hcp > 20", "--known", "w:SA", "--known", "W=HA"
    )
    boards = list(pb.read_boards(printed.stdout))
    known = {"W": "A.A.."}
    assert [board.deal for board in boards] == pb.deals(3, seed=1, north="hcp > 20", known=known)
    assert [f"{b.number} {b.dealer} {b.vulnerable}" for b in boards] == [
        "1 N None",
        "2 E NS",
        "3 S EW",
    ]


def test_deal_takes_a_condition_on_several_hands():
    where = "north.hcp + south.hcp >= 33 and west.has('SK')"
    boards = pb.read_boards(run("deal", 3, "--seed", 1, "--where", where).stdout)
    assert [board.deal for board in boards] == pb.deals(3, seed=1, where=where)


def test_fitting_boards_keep_the_auctions_dealer_and_vulnerability(tmp_path):
    options = ["--fitting", "1NT P 2D", "--dealer", "E", "--vulnerable", "All", "--seed", 1]
    run("deal", 4, *options, "-o", tmp_path / "set.lin")
    boards = list(pb.read_boards(tmp_path / "set.lin"))
    assert {(str(board.dealer), str(board.vulnerable)) for board in boards} == {("E", "All")}
    assert [b.deal for b in boards] == pb.deals(4, seed=1, fitting="E: 1NT P 2D", vulnerable="All")


def test_deal_runs_a_script(tmp_path):
    script = tmp_path / "strong.dlr"
    script.write_text(
        'dealer west produce 2 hcp(west) == 22 action printoneline, average "[red]\x1b" hcp(west)'
    )
    deals = pb.deals(3, seed=1, script=script)
    *hands, average, _, produced = run("deal", "--script", script, "--seed", 1).stdout.splitlines()
    assert [line.split()[-1] for line in hands] == [str(deal.west) for deal in deals[:2]]
    assert (average, produced) == ("[red]\\x1b: 22", "Produced 2 hands")
    run("deal", 3, "--script", script, "--seed", 1, "-o", tmp_path / "set.pbn")
    boards = list(pb.read_boards(tmp_path / "set.pbn"))
    assert [board.deal for board in boards] == deals
    assert [f"{b.dealer} {b.vulnerable}" for b in boards] == ["W None", "W NS", "W EW"]
    printed = run("deal", "--script", script, "--dealer", "E", "--format", "pbn").stdout
    assert [str(board.dealer) for board in pb.read_boards(printed)] == ["E", "E"]


def test_match_prints_json_and_writes_every_board(tmp_path):
    deals = [pb.Deal.random(seed=seed) for seed in range(3)]
    pb.write_boards(tmp_path / "set.pbn", [pb.Board(deal=deal) for deal in deals])
    options = ["--boards", tmp_path / "set.pbn", "--seed", 1, "--workers", 1, "--json"]
    printed = run("match", "standard", "easy", *options, "-o", tmp_path / "match.csv").stdout
    expected = lab.match("standard", "easy", boards=deals, seed=1, workers=1)
    assert json.loads(printed) == expected.to_dict()
    assert len((tmp_path / "match.csv").read_text().splitlines()) == 4


def test_match_takes_your_own_bidder_and_the_laboratorys_options(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "my_bidders.py").write_text("quiet = lambda view: 'P'\nwild = lambda view: 'XX'")
    options = {"scoring": "matchpoints", "only_differing": 2, "where": "n.hcp > 11", "timeout": 9}
    options |= {"seed": 1, "workers": 1}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    printed = run("match", tmp_path / "my_bidders.py:quiet", "standard", *flags, "--json").stdout
    assert json.loads(printed) == lab.match(lambda view: "P", "standard", **options).to_dict()
    with pytest.raises(pb.BridgeError, match="XX is not a legal call"):
        run("match", "my_bidders:wild", "standard", *flags)
    with pytest.raises(pb.InputError, match="no attribute 'quite'"):
        run("match", "my_bidders:quite", "standard")


def test_three_players_make_a_round_robin():
    printed = run("match", "easy", "standard", "easy", "--boards", 1, "--workers", 1).stdout
    assert "easy #3" in printed
    assert "Rating" in printed


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["deal", "--north", "hcp > 40"], "no hand does"),
        (["deal", "--known", "AK5..."], "--known takes"),
        (["match", "easy", "mine.py"], "mine.py:my_bidder"),
        (["match", "easy", "mine.py:bid"], "no file mine.py"),
        (["match", "easy", "easy", "easy", "--only-differing", 3], "two players"),
        (["match", "easy"], "two players"),
        (["match", "easy", "easy", "-o", "match.xls"], ".csv or .json"),
        (["match", "easy", "easy", "-o", "no/such/match.csv"], "no folder"),
    ],
)
def test_mistakes_are_explained(arguments, reason):
    with pytest.raises(pb.InputError, match=reason):
        run(*arguments)


@pytest.mark.parametrize(("option", "name"), [("-o", "a.csv"), ("--plot", "a.png")])
def test_match_finds_an_unwritable_target_before_it_plays(option, name, run, tmp_path):
    (tmp_path / name).touch(0o444)
    done = run("match", "easy", "easy", "--boards", 1, option, tmp_path / name, status=1)
    assert (done.stdout, "read-only" in done.stderr) == ("", True)


def test_match_uses_the_sound_deal_of_a_faulty_record(run, tmp_path):
    deal = pb.Deal.random(seed=1)
    (tmp_path / "a.pbn").write_text(f'[Deal "{deal}"]\n[Result "99"]\n')
    options = ["--boards", tmp_path / "a.pbn", "--seed", 1, "--workers", 1, "--json"]
    done = run("match", "standard", "easy", *options)
    assert "The deal is sound" in done.stderr
    expected = lab.match("standard", "easy", boards=[deal], seed=1, workers=1)
    assert json.loads(done.stdout) == expected.to_dict()


def test_deal_gives_lessons_with_their_auction_lead_and_plan():
    printed = run("deal", 2, "--technique", "draw-trumps", "--seed", 1, "--south", "hcp > 16")
    boards = list(pb.read_boards(printed.stdout))
    assert [(board.number, str(board.dealer)) for board in boards] == [(1, "N"), (2, "E")]
    for board in boards:
        assert board.deal["S"].hcp > 16
        assert len(board.played) == 1
        assert "trumps" in board.notes[0].text
