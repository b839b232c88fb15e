import json

import pytest
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore.cli import app

DEAL = pb.Deal.parse("N:K84.AQ73.K62.752 J965.T5.J974.T84 AQ3.KJ84.AQ5.J63 T72.962.T83.AKQ9")


def review(*arguments):
    done = CliRunner().invoke(app, ["review", *map(str, arguments)], catch_exceptions=False)
    return json.loads(done.stdout) if "--json" in arguments else done.stdout


@pytest.fixture
def club(tmp_path):
    first = {"North": "Ada \x1b[2J Byron", "South": "Bo"}
    second = {"West": "bo", "Scoring": "MP;MP1"}
    boards = [
        pb.Board(number=1, deal=DEAL, dealer="S", auction="1NT P P P", tags=first),
        pb.Board(number=2, deal=DEAL, contract="4H by S", played="CA C2 C4 C3", tags=second),
    ]
    pb.write_boards(tmp_path / "club.pbn", boards)
    return tmp_path / "club.pbn"


def test_both_views_with_names_and_signals(club):
    text = review(club, "--level", "expert")
    assert "Call 3, North's Pass: 2C is better by" in text
    assert "Byron): 1 mistake, costing" in text
    assert "South (Bo): no mistakes" in text
    assert "\x1b" not in text
    assert "Board 2: 4H by S, double dummy 10" in text
    assert "Trick 1, East's C4: " in text
    quick = review(club, "--double-dummy")
    assert "Given away" in quick
    assert "mistake" not in quick


def test_filters_and_the_boards_own_scoring(club):
    reports = review(club, "--player", " BO", "--level", "expert", "--json")
    assert [[(v["seat"], v["unit"]) for v in each["verdicts"]] for each in reports] == [
        [("S", "IMPs")],
        [("W", "% of a top")],
    ]
    (report,) = review(club, "--board", 2, "--seat", "N-S", "--level", "expert", "--json")
    assert [card["card"] for card in report["cards"]] == ["C2", "C3"]
    with pytest.raises(pb.InputError, match="choose from Ada"):
        review(club, "--player", "Cy")


def test_json_has_verdicts_unless_it_is_the_double_dummy_view_alone(club):
    assert all("verdicts" in report for report in review(club, "--json"))
    (report,) = review(club, "--json", "--double-dummy")
    assert report["board"] == 2
    assert "verdicts" not in report


def test_a_saved_game_brings_its_own_terms(tmp_path):
    path = tmp_path / "tuesday"
    with pb.Table(level="standard", humans="N", deals=[DEAL], play_for_declarer=True) as table:
        table.save(path)
        with pytest.raises(pb.InputError, match="no finished deal"):
            review(path)
        table.advance()
        while table.legal_calls:
            table.call("Pass")
            table.advance()
        table.concede()
        table.save(path)
    (report,) = review(path, "--level", "expert", "--json")
    calls = [each for each in report["verdicts"] if each["trick"] is None]
    # North is dummy, and played the hand for South.
    assert {(each["seat"], each["unit"]) for each in calls} == {("N", "points"), ("S", "points")}
    assert {each["seat"] for each in calls if each["mistake"]} == {"N"}


def test_master_shows_declarers_plan(tmp_path):
    deal = "N:43.652.AKQ432.43 - AK52.AK43.65.A65 -"
    pb.write_boards(tmp_path / "a.pbn", [pb.Board(deal=deal, contract="3NT by S", played="SQ S3")])
    assert "duck a diamond" in " ".join(review(tmp_path / "a.pbn").split())
    assert review(tmp_path / "a.pbn", "--json")[0]["plan"]["unless"] == ["diamonds are 5-0"]
