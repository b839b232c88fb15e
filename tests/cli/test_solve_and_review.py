import json

import pytest

import pybridgecore as pb

SLAM = "N:T62.J73.Q84.J952 A74.AK5.K632.K84 KQJ985.94.JT.T63 3.QT862.A975.AQ7"


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "club.pbn"
    played = pb.Board(
        number=7, vulnerable="EW", deal=SLAM, contract="3NT by E", played="H9 H2 HJ HA"
    )
    pb.write_boards(path, [played, pb.Board(number=8)])
    return path


def test_solve_takes_a_deal_with_or_without_quotes(command):
    assert "Par NS -980: 6H by E, 6H by W" in command("solve", *SLAM.split()).stdout
    (ending,) = json.loads(command("solve", "N:AQ.2.. 43.3.. 52.A.. K6.4..", "--json").stdout)
    assert (ending["tricks"]["N"]["NT"], ending["par"]) == (3, None)


def test_solve_takes_the_conditions_from_a_file_and_says_what_it_skips(command, record):
    done = command("solve", record, "--json", "--threads", 2)
    (report,) = json.loads(done.stdout)
    assert (report["board"], report["vulnerable"], report["tricks"]["W"]["H"]) == (7, "EW", 12)
    assert report["par"] == {"score_ns": -1430, "contracts": ["6H by E", "6H by W"]}
    assert "Board 8 does not give all four hands" in done.stderr


def test_review_names_the_costly_cards(command, record):
    text = command("review", "-", typed=record.read_text()).stdout
    assert "Board 7: 3NT by E, double dummy 11" in text
    assert "Trick  1: S played H9, giving away 1; best was SK" in text
    assert "HJ" not in text
    (report,) = json.loads(command("review", record, "--json").stdout)
    assert report["given_away"] == {"declarer": 0, "lead": 1, "defence": 0}
    assert [card["card"] for card in report["cards"]] == ["H9", "H2", "HJ", "HA"]


def test_mistakes_get_one_clear_line(command, record):
    assert "is not a deal" in command("solve", SLAM[:-18], status=1).stderr
    assert "no board 9" in command("solve", record, "--board", 9, status=1).stderr
    assert "no board records" in command("review", record, "--board", 8, status=1).stderr
