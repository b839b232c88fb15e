import csv
import itertools
import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import pybridgecore as pb
from pybridgecore import analysis

SLAM = "N:T62.J73.Q84.J952 A74.AK5.K632.K84 KQJ985.94.JT.T63 3.QT862.A975.AQ7"
SQUEEZE = "N:AQ.2.. 43.3.. 52.A.. K6.4.."
FOUR_VOIDS = "N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962"


def test_a_forced_card_in_mid_trick_has_a_value():
    position = pb.Position("N:A3.K.. K4.A.. Q2.2.. J5.3..", strain="NT", leader="N", played="HK")
    assert analysis.card_values(position) == {pb.Card.parse("HA"): 1}


def test_every_card_of_an_ending_has_a_value():
    values = analysis.card_values(pb.Position(SQUEEZE, strain="NT", leader="N"))
    assert (values["H2"], values["♠A"], values["sq"], len(values)) == (3, 2, 2, 3)
    assert values.best == (pb.Card.parse("H2"),)
    assert "H2" in values
    assert "H3" not in values
    assert 7 not in values
    assert [values.get(key, -1) for key in ("H2", "H3", "junk", 7)] == [3, -1, -1, -1]
    assert values.to_dict() == {"SA": 2, "SQ": 2, "H2": 3}
    assert pickle.loads(pickle.dumps(values)) == eval(repr(values), vars(analysis)) == values


def test_an_ending_has_a_table():
    table = analysis.trick_table(SQUEEZE)
    assert [table[seat, "NT"] for seat in "NESW"] == [3, 0, 3, 0]


def test_nothing_is_left_when_the_cards_are_gone():
    last = pb.Position("N:A... K... Q... J...", strain="S", leader="N", played="SA SK SQ SJ")
    assert analysis.card_values(last) == {}
    assert analysis.trick_table("N:... ... ... ...").rows == ((0,) * 5,) * 4
    assert analysis.trick_tables([]) == []


def test_one_contract_agrees_with_the_lead_and_the_table():
    led = pb.Position(SLAM, strain="NT", leader="S", played="SK")
    assert max(analysis.card_values(led).values()) == 11
    assert analysis.contract_tricks(SLAM, "3NT by E") == 11
    table = analysis.trick_table(SLAM, threads=3)
    assert analysis.contract_tricks(SLAM, "4S by N") == table["N", "S"] == 5
    assert str(analysis.par(table, dealer="N", vulnerable="None")) == "NS -980: 6H by E, 6H by W"


def test_thirteen_card_suits():
    suit = "AKQJT98765432"
    table = analysis.trick_table(f"N:{suit}... .{suit}.. ..{suit}. ...{suit}")
    assert table.rows == ((0, 13, 0, 13, 0), (13, 0, 13, 0, 0)) * 2


def test_four_voids_and_no_touching_cards():
    assert analysis.contract_tricks(FOUR_VOIDS, "1C by N") == 8


def test_published_tables(shared_data):
    with (shared_data / "solved-deals.csv").open() as file:
        rows = list(itertools.islice(csv.DictReader(file), 25))
    tables = analysis.trick_tables([row["deal"] for row in rows], threads=2)
    digits = ["".join(f"{tricks:x}" for row in table.rows for tricks in row) for table in tables]
    assert digits == [row["tricks"] for row in rows]


def test_card_values_agree_with_dds_through_random_play():
    pytest.importorskip("endplay")
    from benchmarks.solver_peer import dds_values, random_play

    rng = random.Random(1)
    for position in itertools.chain.from_iterable(random_play(rng) for _ in range(4)):
        assert analysis.card_values(position) == dds_values(position), position


def test_progress_is_reported_in_the_calling_thread_and_can_stop_the_work():
    calls = []
    analysis.trick_tables(
        iter([SQUEEZE] * 3),
        threads=2,
        progress=lambda *counts: calls.append((*counts, threading.current_thread())),
    )
    assert calls == [(done, 3, threading.current_thread()) for done in (1, 2, 3)]

    with pytest.raises(ZeroDivisionError):
        analysis.trick_tables([SQUEEZE, *[FOUR_VOIDS] * 99], progress=lambda done, total: 1 / 0)
    for thread in threading.enumerate():
        if thread.name == "pybridgecore-solver":
            thread.join(10)
            assert not thread.is_alive()


def test_calls_from_several_threads_do_not_disturb_each_other():
    deals = [pb.Deal.random(seed=seed) for seed in range(6)]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(analysis.trick_table, deals))
    assert together == analysis.trick_tables(deals, memory_mb=4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: analysis.trick_table("N:A... - Q... J..."), "lacks East"),
        (lambda: analysis.trick_table(None), "not a deal"),
        (lambda: analysis.trick_tables(SLAM), "not a list of deals"),
        (lambda: analysis.trick_tables([SLAM], threads=0), "threads must be"),
        (lambda: analysis.trick_tables([SLAM], progress=True), "progress must be"),
        (lambda: analysis.trick_table(SLAM, memory_mb=1), "memory_mb must be"),
        (lambda: analysis.contract_tricks(SLAM, "3NT"), "not a contract"),
        (lambda: analysis.CardValues({"SA": "x"}), "tricks must be"),
        (lambda: analysis.card_values(SLAM), "not a Position"),
        (lambda: analysis.review_play(SLAM), "not a Board"),
        (lambda: analysis.review_play(pb.Board(contract="1C by N", played="SA")), "no deal"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(pb.InputError, match=message):
        call()


def test_a_review_prices_each_card():
    board = pb.Board(deal=SLAM, contract="3NT by E", played="H9 H2 HJ H5")
    lead, dummy, third, declarer = analysis.review_play(board)
    assert (lead.seat, lead.given_away, lead.declarer_tricks) == (pb.Seat.SOUTH, 1, 12)
    assert {card.suit for card in lead.best} == {pb.Suit.SPADES}
    assert (dummy.given_away, third.given_away) == (0, 0)
    assert declarer.given_away == 12 - declarer.declarer_tricks > 0
    assert analysis.review_play(pb.Board(deal=SLAM)) == ()


def test_a_review_accounts_for_the_whole_result():
    rng, position = random.Random(5), pb.Position(SLAM, strain="H", leader="S")
    while not position.is_over:
        position = position.after(rng.choice(position.legal_cards))
    board = pb.Board(deal=SLAM, contract="6H by E", played=position.played)
    cards = analysis.review_play(board)
    swing = sum(each.given_away * (1 if each.seat.side is pb.Side.NS else -1) for each in cards)
    assert 12 + swing == board.declarer_tricks == cards[-1].declarer_tricks
    assert [each.trick for each in cards[::4]] == list(range(1, 14))
    assert all((each.card in each.best) == (each.given_away == 0) for each in cards)


def test_an_ending_has_no_par():
    table = analysis.trick_table("N:AQ.2.. 43.3.. 52.A.. K6.4..")
    with pytest.raises(pb.InputError, match="an ending"):
        analysis.par(table, dealer="N", vulnerable="None")
