"""Bidding in bulk, and the kernel that does it."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pybridgecore as pb
from benchmarks.bidding_fuzz import checks_agree, differences
from pybridgecore import lab
from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.bulk import deals as bulk
from pybridgecore.bidding.bulk.arrays import contracts_of
from pybridgecore.bidding.jobs.bids import bid_on
from pybridgecore.bidding.jobs.compiled import STORE
from pybridgecore.bidding.system import start_of
from pybridgecore.kernels.records import store

SIDES = {"NS": "sayc", "EW": "standard"}
DEALS = [pb.Deal.random(seed=seed) for seed in range(150)]
BOARDS = [pb.Board.numbered(number, deal) for number, deal in enumerate(DEALS, 1)]


def one_by_one(boards, system=SIDES):
    return [
        pb.bid_deal(each.deal, dealer=each.dealer, vulnerable=each.vulnerable, system=system)
        for each in boards
    ]


def table_of(*rules):
    numbered = [{"id": f"r{n}", "text": "A", **rule} for n, rule in enumerate(rules)]
    return pb.System.from_dict({"format": 2, "place": [{"id": "all", "rule": numbered}]})


@pytest.fixture
def small_store(monkeypatch):
    def shrink(**sizes):
        for name, size in sizes.items():
            monkeypatch.setattr(store, name, size)
        STORE._start_afresh()

    yield shrink
    monkeypatch.undo()
    STORE._start_afresh()


def test_boards_are_bid_as_one_at_a_time_in_any_batches(monkeypatch):
    monkeypatch.setattr(bulk, "_BATCH", 64)
    expected = one_by_one(BOARDS)
    assert list(pb.bid_deals(iter(BOARDS), system=SIDES)) == expected
    assert list(pb.bid_deals(lab.Dataset.of(BOARDS), system=SIDES)) == expected


@pytest.mark.parametrize("form", [list, lambda d: map(str, d), lambda d: lab.Dataset.of(d).deals])
@pytest.mark.parametrize("terms", [{}, {"dealer": "W", "vulnerable": "NS"}])
def test_deals_come_in_any_form(form, terms):
    expected = [pb.bid_deal(deal, **terms) for deal in DEALS[:20]]
    assert pb.bid_deals(form(DEALS[:20]), **terms) == expected


def test_a_given_dealer_overrides_the_boards_own():
    auctions = pb.bid_deals(BOARDS[:8], dealer="S")
    assert auctions == [
        pb.bid_deal(b.deal, dealer="S", vulnerable=b.vulnerable) for b in BOARDS[:8]
    ]


def test_the_auctions_are_a_sequence():
    auctions, expected = pb.bid_deals(DEALS[:5]), list(map(pb.bid_deal, DEALS[:5]))
    assert (len(auctions), auctions[-1], auctions[1:4:2]) == (5, expected[-1], expected[1:4:2])
    assert pickle.loads(pickle.dumps(auctions)) == auctions != expected[:4]
    assert list(pb.bid_deals([])) == list(pb.bid_deals(np.zeros((0, 4, 13), int))) == []
    with pytest.raises(IndexError):
        auctions[5]


@pytest.mark.parametrize(
    ("deals", "words"),
    [
        (DEALS[0], "for one, use bid_deal"),
        (str(DEALS[0]), "for one, use bid_deal"),
        ([DEALS[0], "N:AQ.2.. 43.3.. 52.A.. K6.4.."], r"deals\[1\]: bidding needs hands of 13"),
        ([pb.Board(number=1)], r"deals\[0\]: the board has no deal"),
        (np.zeros((2, 4, 13), int), r"deals\[0\] gives North 52 cards"),
        (np.zeros((2, 52), int), r"has the shape \(count, 4, 13\)"),
    ],
)
def test_bad_deals_are_refused(deals, words):
    with pytest.raises(pb.InputError, match=words):
        pb.bid_deals(deals)


def test_the_longest_auction():
    passes = [{"call": "Pass", "when": "not balancing or position < 4 and contract.level == 0"}]
    system = table_of(*passes, {"call": "XX"}, {"call": "X"}, {"call": "bid step 1"})
    auctions = pb.bid_deals(DEALS[:2], system=system)
    assert len(auctions[0].calls) == 319
    assert auctions == [pb.bid_deal(deal, system=system) for deal in DEALS[:2]]


def test_contracts_are_read_from_rows_of_calls():
    auctions = [*one_by_one(BOARDS), pb.Auction.parse("1S X XX 2C X P P XX P P P")]
    rows = np.full((len(auctions), 40), -1, np.int8)
    for row, auction in zip(rows, auctions, strict=True):
        row[: len(auction.calls)] = [call.index for call in auction.calls]
    found = contracts_of(rows, np.array([auction.dealer.index for auction in auctions]))
    for (bid, doubling, declarer), auction in zip(found, auctions, strict=True):
        if contract := auction.contract:
            named = pb.Call.parse(f"{contract.level}{contract.strain}").index
            assert (bid, doubling, declarer) == (named, contract.doubled, contract.declarer.index)
        else:
            assert bid == 0


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_plain_engine_and_the_kernel_agree_on_random_tables(seed):
    assert differences(seed) == []


def test_they_find_the_same_mistakes():
    assert checks_agree(5)


@pytest.mark.parametrize("part", ["RECORD_BYTES", "GIVEN_BYTES"])
def test_a_full_store_is_emptied_and_the_work_goes_on(small_store, part, caplog, monkeypatch):
    small_store(**{part: 3 << 20})
    emptied, drop = [], store._Contents._drop_records
    monkeypatch.setattr(store._Contents, "_drop_records", lambda it: drop(it) or emptied.append(it))
    assert pb.bid_deals(BOARDS, system=SIDES) == one_by_one(BOARDS)
    assert len(emptied) > 1
    assert not caplog.text


@pytest.mark.parametrize("part", ["RECORD_BYTES", "SCRATCH_BYTES", "GIVEN_BYTES"])
def test_past_its_capacity_the_plain_engine_takes_over(small_store, part, caplog):
    small_store(**{part: 1 << 14})
    assert pb.bid_deals(BOARDS[:40], system=SIDES) == one_by_one(BOARDS[:40])
    assert "too many rules in force at once" in caplog.text


def test_the_kernel_reads_nothing_out_of_bounds():
    system = pb.System.load()
    start = start_of(pb.Seat.NORTH, pb.Vulnerability.NONE, (system, system))
    with pytest.raises(IndexError):
        bid_on(start, (), np.array([[DEALS[0].north.bits]]))
    with pytest.raises(IndexError):
        bid_on(start, (100,), np.array([[hand.bits for hand in DEALS[0].hands]]))
    assert pb.bid_deals(DEALS[:3]) == list(map(pb.bid_deal, DEALS[:3]))


def test_ctrl_c_while_python_answers_the_kernel(monkeypatch):
    system = table_of({"call": "1NT", "hand": "hcp >= 14"})
    with monkeypatch.context() as patched:
        patched.setattr(Option, "_label", lambda *_: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            pb.bid_deals(DEALS, system=system)
    assert pb.bid_deals(DEALS, system=system) == [pb.bid_deal(d, system=system) for d in DEALS]


class Turns:
    """Notes whose turn it is at the store. The first lasts until some other work has begun."""

    def __init__(self, monkeypatch):
        self.threads, self.inside, self.begun = [], threading.Event(), threading.Event()
        take_steps = STORE._take_steps

        def noted(job):
            self.threads.append(threading.current_thread())
            self.inside.set()
            assert self.begun.wait(60)
            return take_steps(job)

        monkeypatch.setattr(store, "_STEPS_A_TURN", 20)
        monkeypatch.setattr(STORE, "_take_steps", noted)


def test_a_short_job_does_not_wait_for_a_long_one(monkeypatch):
    pb.bid_deals(DEALS[:1])
    turns = Turns(monkeypatch)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(pb.bid_deals, DEALS)
        assert turns.inside.wait(60)
        short = pool.submit(pb.bid_deals, DEALS[:1])
        while not STORE._next_in_line.locked() and not short.done():
            time.sleep(0.001)
        turns.begun.set()
    assert turns.threads[0] is turns.threads[-1] is not turns.threads[1]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_forked_in_the_middle_of_a_job(monkeypatch):
    expected, turns = pb.bid_deals(DEALS[:5]), Turns(monkeypatch)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(pb.bid_deals, DEALS[:5])
        assert turns.inside.wait(60)
        child = os.fork()
        turns.begun.set()
        if not child:
            try:
                os._exit(not (gc.isenabled() and pb.bid_deals(DEALS[:5]) == expected))
            finally:
                os._exit(1)
    assert os.waitpid(child, 0)[1] == 0


def test_threads_share_the_store(monkeypatch):
    monkeypatch.setattr(store, "_STEPS_A_TURN", 20)
    systems = [SIDES, "standard", "sayc", SIDES]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda system: pb.bid_deals(BOARDS[:60], system=system), systems))
    assert found == [one_by_one(BOARDS[:60], system) for system in systems]


@pytest.mark.parametrize("numba", ["", "sys.modules['numba'] = None"])
def test_another_process_bids_from_the_cache_or_without_numba(numba):
    expected = "".join(f"{auction}\n" for auction in pb.bid_deals(DEALS[:10]))
    script = f"""import sys; {numba}
import pybridgecore as pb
deals = [pb.Deal.random(seed=seed) for seed in range(10)]
pb.explain(pb.bid_deal(deals[0]))[0].to_dict()
assert not sys.modules.get("numba")
print(*pb.bid_deals(deals), sep="\\n")"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == expected
