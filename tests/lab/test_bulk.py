"""Boards that the kernel bids, and gains that the estimator gives."""

import csv
import json
import pickle
from concurrent.futures import BrokenExecutor, Executor
from functools import partial

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore import analysis, lab, scoring
from pybridgecore.game.deal_arrays import hand_bits
from pybridgecore.kernels.estimator.tricks import trick_chances
from pybridgecore.lab import duplicate, gains, journal, workers
from tests.lab.players import Asked, Opener

match = partial(lab.match, seed=1, workers=1)
# Any tricks serve to compare two ways of bidding.
TRICKS = np.random.default_rng(1).integers(4, 14, (60, 4, 5))
SOLVED = lab.Dataset.of(pb.deal_array(60, seed=1), TRICKS)
DEAL = pb.deal_array(1, seed=1, north="hcp == 17 and spades == 5", south="hcp == 8 and spades == 3")


@pytest.fixture(scope="module")
def estimate():
    return match("sayc", "acol", boards=60, play="estimated")


@pytest.mark.parametrize("form", ["imps", "matchpoints", "rubber", "chicago"])
@pytest.mark.parametrize(("play", "count"), [("cards", 6), ("double-dummy", 60), ("estimated", 60)])
def test_the_kernel_bids_as_the_players_would(play, count, form, monkeypatch):
    run = partial(match, boards=SOLVED[:count], play=play, scoring=form, names=["a", "b"])
    bulk = run("sayc", "acol")
    monkeypatch.setattr(duplicate, "bid_boards", None)
    assert run(Asked("sayc"), Asked("acol")) == bulk
    assert bulk.by_rule
    assert bulk.swings()


def test_only_calls_of_a_players_own_need_asking_for(monkeypatch):
    class Lowest:
        system = "acol"

        def choose_card(self, view):
            return min(view.legal_cards)

    monkeypatch.setattr(duplicate, "rule_behind", None)
    result = match(Lowest(), pb.computer("expert", system="sayc", samples=2), boards=SOLVED[:4])
    usual = match("acol", "sayc", boards=SOLVED[:4])
    assert [each.auctions for each in result.boards] == [each.auctions for each in usual.boards]
    assert result.by_rule
    assert result.boards != usual.boards


def test_gains_follow_from_the_rooms():
    result = match("sayc", "acol", boards=SOLVED, play="double-dummy")
    for board, table in zip(result.boards, map(analysis.TrickTable, TRICKS), strict=True):
        rooms = board.open_room, board.closed_room
        scores = [
            0
            if (bid := room.contract) is None
            else bid.score(table[bid.declarer, bid.strain], vulnerable=room.vulnerable)
            * (1 if bid.declarer.side is pb.Side.NS else -1)
            for room in rooms
        ]
        assert (type(board.imps), board.imps) == (int, scoring.imps(scores[0] - scores[1]))


def test_the_boards_serve_as_a_tuple(estimate):
    boards, listed = estimate.boards, tuple(estimate.boards)
    assert (len(boards), boards[-1], boards[5:50:7]) == (60, listed[-1], listed[5:50:7])
    assert listed == boards == pickle.loads(pickle.dumps(boards)) != listed[::-1]
    assert boards + boards == listed + boards == listed * 2
    assert (hash(boards), boards.index(listed[7]), boards[60:]) == (hash(listed), 7, ())
    with pytest.raises(IndexError):
        boards[60]


def test_neither_batches_nor_workers_change_an_estimate(estimate, monkeypatch):
    monkeypatch.setattr(workers, "_LEAST_BULK", 5)
    monkeypatch.setattr(workers, "_MOST_BULK", 10)
    run, seen = partial(match, "sayc", "acol", boards=60, play="estimated"), []
    assert run(workers=2, progress=lambda done, _: seen.append(done)) == estimate
    assert seen == list(range(0, 61, 10))
    few = run(only_differing=20)
    assert (few.differed, few.boards[-1].differed) == (20, True)
    assert few.boards == estimate.boards[: len(few.boards)]


def test_the_caller_carries_on_alone_when_its_executor_breaks(estimate):
    class Broken(Executor):
        def submit(self, *_):
            raise BrokenExecutor

    assert (
        lab.match("sayc", "acol", boards=60, seed=1, play="estimated", executor=Broken())
        == estimate
    )


@pytest.mark.parametrize("other", ["2S", "3NT", "Pass"])
def test_an_estimate_weighs_each_number_of_tricks_by_its_chance(other):
    result = match(Opener("4S", 17), Opener(other, 17), boards=DEAL, play="estimated")
    spades, notrump = trick_chances(hand_bits(DEAL))[0, 0, 3:]

    def score(call, tricks):
        if call == "Pass":
            return 0
        return pb.Contract.parse(f"{call} by N").score(tricks, vulnerable="None")

    # In one strain, both tables take the same tricks.
    joint = np.outer(spades, notrump) if other == "3NT" else np.diag(spades)
    expected = sum(
        chance * scoring.imps(score("4S", ours) - score(other, theirs))
        for (ours, theirs), chance in np.ndenumerate(joint)
    )
    assert result.imps == pytest.approx(expected, abs=0.005)
    assert result.imps != round(result.imps)


def test_counts_in_step_keep_their_own_chances():
    one, other = np.array([[0.5, 0.5, 0.0]]), np.array([[0.25, 0.5, 0.25]])
    assert gains.in_step(one, other)[0].tolist() == [[0.25, 0.25, 0], [0, 0.25, 0.25], [0, 0, 0]]


def test_an_estimate_solves_nothing_and_shows_no_tricks(estimate, monkeypatch):
    monkeypatch.setattr(gains, "contract_tricks", None)
    turned = match("acol", "sayc", boards=60, play="estimated")
    assert turned.tally == -estimate.tally
    for board in estimate.boards:
        rooms = board.open_room, board.closed_room
        assert [room.declarer_tricks for room in rooms] == [None, None]
        assert rooms[0].contract != rooms[1].contract or board.gain == 0


def test_every_report_says_that_it_is_an_estimate(estimate, tmp_path):
    board = estimate.swings()[0]
    table = lab.round_robin(["sayc", "acol"], boards=4, play="estimated", seed=1, workers=1)
    shown = estimate, estimate.tally, estimate.by_rule, board, table
    for text in (*map(repr, shown), str(estimate), board.diagram(), json.dumps(board.to_dict())):
        assert "estimated" in text
    estimate.to_csv(tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert {(row["play"], row["open_tricks"]) for row in rows} == {("estimated", "")}
    assert sum(float(row["imps"]) for row in rows) == pytest.approx(estimate.to_dict()["imps"])


@pytest.mark.parametrize("form", ["imps", "rubber"])
def test_a_large_batch_is_saved_on_several_lines_and_any_is_played_again(
    form, tmp_path, monkeypatch
):
    monkeypatch.setattr(journal, "_LONGEST_LINE", 2000)
    path, seen = tmp_path / "run", []
    run = partial(match, "sayc", "acol", boards=60, play="estimated", scoring=form, checkpoint=path)
    result, lines = run(), path.read_bytes().splitlines(keepends=True)
    assert len(lines) > 5
    assert lab.MatchResult.load(path) == result
    path.write_bytes(b"".join(lines[:2] + lines[3:-1]))
    assert run(progress=lambda done, _: seen.append(done)) == result == lab.MatchResult.load(path)
    assert 0 < seen[0] < 60


def test_a_quota_resumes_over_a_deleted_line(tmp_path):
    path = tmp_path / "run"
    run = partial(match, "sayc", "acol", only_differing=12, play="estimated", checkpoint=path)
    result, lines = run(), path.read_bytes().splitlines(keepends=True)
    for gone in 1, 2:
        path.write_bytes(b"".join(lines[:gone] + lines[gone + 1 :]))
        assert run() == result == lab.MatchResult.load(path)


def test_a_data_set_is_the_same_from_the_kernel_as_from_the_players(tmp_path):
    make = partial(lab.dataset, boards=SOLVED, explanations=False, workers=1)
    bulk = make(tmp_path / "a.npz", bidder="sayc", opponents="acol")
    asked = make(tmp_path / "b.npz", bidder=Asked("sayc"), opponents=Asked("acol"))
    assert np.array_equal(bulk.auctions, asked.auctions)
