import json

import pytest
from rich.progress import Progress
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore import analysis
from pybridgecore.cli import app
from pybridgecore.cli.inputs import playable_deals

SLAM = "N:T62.J73.Q84.J952 A74.AK5.K632.K84 KQJ985.94.JT.T63 3.QT862.A975.AQ7"


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "club.pbn"
    played = pb.Board(
        number=7, vulnerable="EW", deal=SLAM, contract="3NT by E", played="H9 H2 HJ HA"
    )
    pb.write_boards(path, [played, pb.Board(number=8)])
    return path


def test_solve_takes_a_deal_with_or_without_quotes(run):
    assert "Par NS -980: 6H by E, 6H by W" in run("solve", *SLAM.split()).stdout
    (ending,) = json.loads(run("solve", "N:AQ.2.. 43.3.. 52.A.. K6.4..", "--json").stdout)
    assert (ending["tricks"]["N"]["NT"], ending["par"]) == (3, None)


def test_solve_takes_the_conditions_from_a_file_and_says_what_it_skips(run, record):
    done = run("solve", record, "--json", "--threads", 2)
    (report,) = json.loads(done.stdout)
    assert (report["board"], report["vulnerable"], report["tricks"]["W"]["H"]) == (7, "EW", 12)
    assert report["par"] == {"score_ns": -1430, "contracts": ["6H by E", "6H by W"]}
    assert "Board 8 does not give all four hands" in done.stderr


def test_missing_conditions_follow_from_the_number_everywhere(run):
    text = f'[Board "3"]\n[Deal "{SLAM}"]\n'
    (board,) = pb.read_boards(text)
    (report,) = json.loads(run("solve", "-", "--json", typed=text).stdout)
    assert (report["dealer"], report["vulnerable"], report["par"]["score_ns"]) == ("S", "EW", -1430)
    table = pb.Table(humans="S", scoring="imps", boards=[board])
    for view in (pb.View.of(board, "S"), table.view("S")):
        assert (str(view.auction.dealer), str(view.vulnerable)) == ("S", "EW")
    for options, due in (((), "EW"), (("--vulnerable", "All"), "All")):
        told = run("explain", "-", "--json", *options, typed=f'{text}[Auction "S"]\n2S').stdout
        assert json.loads(told)[0]["vulnerable"] == due


def test_review_names_the_costly_cards(run, record):
    text = run("review", "-", "--seat", "S", typed=record.read_text()).stdout
    assert "Board 7: 3NT by E, double dummy 11" in text
    assert "Trick  1: S played H9, giving away 1; best was SK" in text
    assert "HJ" not in text
    (report,) = json.loads(run("review", record, "--json").stdout)
    assert report["given_away"] == {"declarer": 0, "lead": 1, "defence": 0}
    assert [card["card"] for card in report["cards"]] == ["H9", "H2", "HJ", "HA"]


def test_mistakes_get_one_clear_line(run, record):
    assert "is not a deal" in run("solve", SLAM[:-18], status=1).stderr
    assert "no board 9" in run("solve", record, "--board", 9, status=1).stderr
    assert "no board records" in run("review", record, "--board", 8, status=1).stderr


def test_a_sound_deal_is_used_whatever_else_is_wrong(run, tmp_path, caplog):
    path = tmp_path / "faulty.pbn"
    faulty = f'[Board "1"]\n[Deal "{SLAM}"]\n[Auction "N"]\n1S 1C\n\n'
    path.write_text(f'{faulty}[Board "2"]\n[Deal "{SLAM}"]\n\n{faulty * 20}')
    done = run("solve", path, "--json")
    assert [report["board"] for report in json.loads(done.stdout)] == [1, 2, *[1] * 20]
    assert "line 4: East cannot bid 1C" in done.stderr
    assert done.stderr.count("Warning") == 11
    caplog.clear()
    assert list(playable_deals(str(path), None)) == [pb.Deal.parse(SLAM)]
    assert "The deal is sound" in caplog.text
    assert "Error" in run("review", path, status=1).stderr
    path.write_text(faulty.replace("T62", "T63"))
    assert "Error" in run("solve", path, status=1).stderr


@pytest.mark.parametrize("name", ["solve", "review"])
def test_ctrl_c_keeps_the_finished_boards(name, tmp_path, monkeypatch):
    deals = [SLAM.replace("N:", f"{seat}:") for seat in "NESW"]
    boards = [
        pb.Board(number=at, deal=deal, contract="3NT by N", played=[next(iter(deal.east))])
        for at, deal in enumerate(map(pb.Deal.parse, deals))
    ]
    pb.write_boards(tmp_path / "a.pbn", boards)
    whole = CliRunner().invoke(app, [name, str(tmp_path / "a.pbn"), "--json"])
    presses = iter([False, True])

    def then_ctrl_c(work):
        def interrupted(*arguments, **options):
            if next(presses):
                raise KeyboardInterrupt
            return work(*arguments, **options)

        return interrupted

    # Each is called once for a board: the first after solving it, the second to review it.
    owner, step = (Progress, "update") if name == "solve" else (analysis, "review_play")
    monkeypatch.setattr(owner, step, then_ctrl_c(getattr(owner, step)))
    done = CliRunner().invoke(app, [name, str(tmp_path / "a.pbn"), "--json"])
    kept = 2 if name == "solve" else 1
    assert (done.exit_code, done.stderr) == (130, f"Stopped after {kept} of 4 boards.\n")
    assert json.loads(done.stdout) == json.loads(whole.stdout)[:kept]
