import csv
import json
import pickle
import statistics
import sys
import tracemalloc

import attrs
import pytest

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.lab.results.tallies import tally
from tests.lab.players import Faulty, Opener


@pytest.fixture(scope="module")
def result():
    return lab.match("standard", "easy", boards=31, seed=1, workers=1)


def test_mean_and_interval(result):
    imps = [board.imps for board in result.boards]
    mean, error = statistics.mean(imps), statistics.stdev(imps) / 31**0.5
    assert (result.imps_per_board, result.standard_error) == pytest.approx((mean, error))
    assert result.interval == pytest.approx(
        (mean - 2.0423 * error, mean + 2.0423 * error), abs=1e-3
    )


@pytest.mark.parametrize(
    ("boards", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (1001, 1.962)]
)
def test_the_interval_follows_tables_of_students_t(boards, t):
    figures = tally([1] + [0] * (boards - 1))
    margin = figures.interval[1] - figures.imps_per_board
    assert margin / figures.standard_error == pytest.approx(t, abs=1e-3)


def test_one_board_rules_nothing_out():
    assert tally([10]).interval == (-24, 24)


def test_breakdowns_account_for_the_boards(result):
    assert sum(group.boards for group in result.by_opening.values()) == 31
    assert sum(group.imps for group in result.by_opening.values()) == result.imps
    parted = [board for board in result.boards if len(set(board.auctions)) == 2]
    assert sum(group.imps for group in result.by_rule.values()) == sum(b.imps for b in parted)
    sizes = [abs(group.imps) for group in result.by_rule.values()]
    assert sizes == sorted(sizes, reverse=True)
    assert len(parted) <= result.differed


def test_openings_are_looked_up_however_they_are_spelt():
    result = lab.match(Opener("1NT", 0), Opener("2S", 0), boards=1, seed=1, workers=1)
    assert result.by_opening["1n VS 2♠"] == result.by_opening["1NT vs 2S"] == result.tally
    assert "nonsense" not in result.by_opening
    tied = lab.match(Opener("1NT", 0), Opener("1NT", 0), boards=1, seed=1, workers=1)
    assert pickle.loads(pickle.dumps(tied.by_opening))[pb.Call.parse("1NT")] == tied.tally


def test_swings(result):
    sizes = sorted((abs(board.imps) for board in result.boards if board.imps), reverse=True)
    assert [abs(board.imps) for board in result.swings(3)] == sizes[:3]
    assert len(result.swings(100)) == len(sizes)
    assert "Closed room" in result.swings()[0].diagram()


def test_a_result_pickles(result):
    assert pickle.loads(pickle.dumps(result)) == result


def test_json(result, tmp_path):
    result.to_json(tmp_path / "match.json")
    data = json.loads((tmp_path / "match.json").read_text())
    boards = data.pop("results")
    assert data == result.to_dict()
    assert data["fingerprints"] == [pb.System.load("standard").fingerprint] * 2
    assert (data["boards"], data["interval"]) == (31, list(result.interval))
    for row, board in zip(boards, result.boards, strict=True):
        room = row["closed_room"]
        assert board.closed_room == pb.Board(
            number=row["number"],
            vulnerable=row["vulnerable"],
            deal=row["deal"],
            auction=room["auction"],
            played=room["played"],
        )


def read_csv(result, path):
    result.to_csv(path)
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_csv(result, tmp_path):
    for row, board in zip(read_csv(result, tmp_path / "a.csv"), result.boards, strict=True):
        assert int(row["imps"]) == board.imps
        assert int(row["open_score_ns"]) == board.open_room.score_ns
        assert pb.Auction.parse(row["closed_auction"]) == board.auctions[1]


def test_pandas_finds_nothing_missing_but_the_empty_cells(tmp_path):
    pandas = pytest.importorskip("pandas")
    result = lab.match("easy", "standard", boards=4, seed=1, workers=1)
    rows, frame = read_csv(result, tmp_path / "a.csv"), pandas.read_csv(tmp_path / "a.csv")
    assert frame.isna().values.tolist() == [[not cell for cell in row.values()] for row in rows]
    assert list(map(pb.Vulnerability.parse, frame["vulnerable"])) == list(pb.Vulnerability)


@pytest.mark.fallback
@pytest.mark.parametrize("name", ["=1+1", " +A1", "-2", "@SUM(A1)", "\t=1"])
def test_text_stays_text_in_a_spreadsheet(name, tmp_path):
    result = lab.match(
        Faulty(), "standard", boards=1, seed=1, workers=1, names=[name, "other"], strict=False
    )
    board = attrs.evolve(result.boards[0], rules=("1-2", "1nt.stayman"))
    (row,) = read_csv(attrs.evolve(result, boards=(board,)), tmp_path / "a.csv")
    assert row["failure"].startswith(f"'{name}: ")
    assert (row["first_rule"], row["second_rule"]) == ("'1-2", "1nt.stayman")


def test_names_stay_text_in_reports(result):
    hostile = attrs.evolve(result, names=("<script>", "\x1b[2J"))
    assert "<script>" not in hostile._repr_html_()
    assert "\x1b" not in str(hostile) + repr(hostile)


def test_the_plot_ends_at_the_result(result, tmp_path):
    pytest.importorskip("matplotlib")
    figure = attrs.evolve(result, names=("$\\frac$", "b")).plot(tmp_path / "match.png")
    assert tuple(figure.axes[0].lines[0].get_xydata()[-1]) == (31, result.imps_per_board)
    assert (tmp_path / "match.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(pb.InputError, match="png"):
        result.plot(tmp_path / "match.doc")


def test_the_plot_names_its_extra(result, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(pb.BridgeError, match=r"pybridgecore\[plot\]"):
        result.plot()


def test_a_board_takes_little_memory():
    saved = pickle.dumps(lab.match(Opener(), Opener(), boards=300, play="double-dummy", workers=1))
    tracemalloc.start()
    result = pickle.loads(saved)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used / len(result.boards) < 600
