"""Players that raise, choose illegally or hang."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.lab import timeouts
from tests.lab.players import Faulty, Opener

match = partial(lab.match, seed=1, workers=1, boards=3, play="double-dummy")
SECOND_NORTH = pb.deals(2, seed=1)[1].north


def fails_on_board_2(view):
    if view.hand == SECOND_NORTH:
        raise KeyError("no such hand")
    return "Pass"


def test_a_match_stops_at_the_failure_and_keeps_the_boards_before_it(tmp_path):
    with pytest.raises(pb.BridgeError, match="'fails_on_board_2' failed on board 2") as caught:
        match(Opener(hcp=40), fails_on_board_2, checkpoint=tmp_path / "run")
    assert f"North's call: KeyError: 'no such hand'. It held {SECOND_NORTH}" in str(caught.value)
    assert isinstance(caught.value.__cause__, KeyError)
    assert len(lab.MatchResult.load(tmp_path / "run").boards) == 1


def test_that_holds_for_illegal_choices_executors_and_round_robins():
    with pytest.raises(pb.BridgeError, match=r"'opener' failed .* XX is not a legal call"):
        lab.round_robin(["standard", Opener("XX", 0)], boards=1, workers=1)
    with ThreadPoolExecutor(2) as threads, pytest.raises(pb.BridgeError, match="no idea"):
        match(Faulty, "standard", workers=None, executor=threads)
    assert match(Opener, Opener) == match(Opener, Opener, strict=False)


@pytest.mark.fallback
def test_failures_head_the_report():
    first_row = str(match(fails_on_board_2, Opener(hcp=40), strict=False)).splitlines()[1]
    assert "FAILURES" in first_row
    assert "on 1 of 3 boards" in first_row


@pytest.fixture
def gate():
    """What a hung player waits for."""
    event = threading.Event()
    yield event
    event.set()


@pytest.mark.fallback
def test_a_hung_player_sits_out_one_board(gate):
    def hangs(view):
        return gate.wait() if view.hand == SECOND_NORTH else "Pass"

    (failure,) = match(hangs, Opener(hcp=40), timeout=0.5, strict=False).failures
    assert (failure.board, failure.player) == (2, "hangs")
    assert failure.cause == "North's call: TimeoutError: no answer within 0.5 s"


def test_an_endless_loop_is_ended_and_a_function_is_timed_by_default(monkeypatch):
    monkeypatch.setattr(timeouts, "USUAL_SECONDS", 0.2)
    threads = []

    def loops(view):
        threads.append(threading.current_thread())
        while True:
            time.sleep(0.001)

    with pytest.raises(pb.BridgeError, match="TimeoutError"):
        match(loops, Opener)
    for thread in threads:
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.fallback
def test_a_player_that_never_answers_ends_the_match(gate):
    with pytest.raises(pb.BridgeError, match="20 boards in a row"):
        match(lambda view: gate.wait(), "standard", boards=1000, timeout=0.001, strict=False)


def test_a_whole_player_keeps_the_callers_thread_unless_it_is_timed():
    threads = set()

    class Watched(Opener):
        def choose_call(self, view):
            threads.add(threading.current_thread())
            return super().choose_call(view)

    untimed = match(Watched(), Opener)
    match(Watched().choose_call, Opener, timeout=float("inf"))
    assert threads == {threading.current_thread()}
    assert match(Watched(), Opener, timeout=30) == untimed
    (helper,) = threads - {threading.current_thread()}
    helper.join(30)
    assert not helper.is_alive()
