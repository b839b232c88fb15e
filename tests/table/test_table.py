import _thread
import asyncio
import itertools
import subprocess
import sys
import threading

import pytest

import pybridgecore as pb

# South has a flat 15 and North 12; against notrump West leads a heart.
DEAL = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 A94.T954.K.AJ765 Q763.AKJ6.753.T2"
SOLID = "N:432.A32.AQJT.432 765.7654.432.765 AKQ.KQJ.K5.AKQJT JT98.T98.9876.98"


class Scripted:
    """Passes and follows suit, unless told to do otherwise."""

    name = "scripted"

    def __init__(self, call=lambda view: "Pass", system="standard"):
        self.system = pb.System.load(system)
        self.call = call

    def choose_call(self, view):
        return pb.Call.parse(self.call(view))

    def choose_card(self, view):
        return view.legal_cards[0]


def after_calls(calls, deal=DEAL, **options):
    table = pb.Table(**{"humans": "NESW", "deals": [deal], "first_dealer": "S", **options})
    for call in calls.split():
        table.call(call)
    return table


def practice(**options):
    passers = {seat: Scripted() for seat in "NEW"}
    return after_calls("", humans=["S"], practice=True, players=passers, **options)


@pytest.mark.parametrize("level", ["easy", "standard", "expert"])
@pytest.mark.parametrize("scoring", ["rubber", "chicago"])
def test_four_computers_finish_a_match_the_same_way_for_a_seed(level, scoring):
    first, second = (pb.Table(level=level, scoring=scoring, seed=3, samples=8) for _ in range(2))
    assert first.play_match() == second.play_match()
    assert first.boards == second.boards
    assert (first.phase, first.failures, first.assisted) == (pb.Phase.MATCH_OVER, (), False)


def test_declarer_plays_dummy_and_an_illegal_card_names_the_rule():
    table = after_calls("1NT P P P")
    assert table.view("N").dummy is None
    table.play("HA", seat="W")
    assert (table.turn, table.actor) == (pb.Seat.NORTH, pb.Seat.SOUTH)
    with pytest.raises(pb.IllegalCardError, match="South's turn to choose, not North's"):
        table.play("H2", seat="N")
    with pytest.raises(pb.IllegalCardError, match="North holds a heart and must follow suit"):
        table.play("SK")
    assert table.view("N").hand == table.view("E").dummy == pb.Deal.parse(DEAL)["N"]


@pytest.mark.parametrize("allowed", [False, True])
def test_a_person_who_is_dummy_may_play_for_a_computer_declarer(allowed):
    opener = Scripted(lambda view: "1NT")
    players = {"S": opener, "E": Scripted(), "W": Scripted()}
    table = after_calls("", humans=["N"], players=players, play_for_declarer=allowed)
    table.advance()
    table.call("P")
    table.step()
    assert table.view("N").seat is pb.Seat.NORTH
    table.step()
    expected = pb.Seat.NORTH if allowed else pb.Seat.SOUTH
    assert (table.actor, bool(table.legal_cards)) == (expected, allowed)
    assert table.view("N").seat is expected.partner


def test_undo_takes_back_one_own_call_until_another_seat_acts():
    table = practice()
    with pytest.raises(pb.StateError, match="only your own call"):
        table.undo()
    table.explain("1NT"), table.review()
    table.call("1C")
    assert not table.assisted
    table.undo()
    assert table.assists == (pb.Assist("undo", pb.Seat.SOUTH, deal=1, action=1),)
    table.call("1NT")
    table.step()
    assert not table.can_undo


def test_a_final_pass_can_be_undone_until_the_lead_but_a_fourth_pass_cannot():
    players = {"W": Scripted(lambda view: "1H"), "N": Scripted(), "E": Scripted()}
    table = after_calls("P", humans=["S"], practice=True, players=players)
    table.advance()
    table.call("P")
    table.undo()
    table.call("P")
    table.step()
    with pytest.raises(pb.StateError, match="opening lead"):
        table.undo()

    table = practice(first_dealer="W")
    table.advance()
    table.call("P")
    with pytest.raises(pb.StateError, match="deal is over"):
        table.undo()


def test_practice_with_two_people_warns_that_undo_is_off():
    with pytest.warns(UserWarning, match="Undo is off") as caught:
        pb.Table(humans="NS", practice=True)
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("ignore:Undo is off")
@pytest.mark.parametrize("options", [{"humans": ["S"]}, {"humans": "NS", "practice": True}])
def test_undo_needs_practice_and_one_person(options):
    with pytest.raises(pb.StateError, match="practice with one person"):
        after_calls("1C", **options).undo()


def test_each_kind_of_help_goes_on_record_and_on_the_boards():
    table = practice()
    assert table.suggestion is None
    hint = table.hint()
    table.assist("S", suggested_calls=True, guided_play=True)
    assert table.suggestion == hint
    table.call(hint.call)
    table.advance()
    assert table.suggestion.card in table.legal_cards
    table.takeover("S")
    table.advance()
    table.hand_back("S")
    assert table.boards[0].tags["Assisted"] == "hint, suggested calls, guided play, takeover"
    assert table.boards[0].notes[0].text == table.review()[0].text


def test_claims_and_concessions_end_the_deal_with_honours():
    table = after_calls("6C P P P", SOLID)
    table.play("SJ")
    with pytest.raises(pb.StateError, match="not sure winners"):
        table.claim()  # East might ruff
    with pytest.raises(pb.StateError, match="declaring or defending"):
        table.concede(seat="N")
    for card in ("S2", "S5", "SA"):
        table.play(card)
    table.claim()
    assert (table.boards[0].claimed, table.score.total("NS")) == (13, 120 + 20 + 500 + 150)

    table = after_calls("1NT P P P")
    for card in ("HA", "H2", "H3", "H4"):
        table.play(card)
    table.concede()
    assert table.boards[0].declarer_tricks == 12


@pytest.mark.parametrize(
    ("calls", "cards", "tricks"),
    [
        ("6C P P P", "SJ", 9),
        ("6D P P P", "", 7),
        ("6NT P P P", "", 7),
        ("6NT P P P", "HT HA H4", 8),
    ],
)
def test_a_trick_that_cannot_be_lost_is_not_conceded(calls, cards, tricks):
    table = after_calls(calls, SOLID)
    for card in cards.split():
        table.play(card)
    table.concede(seat="S")
    assert table.boards[0].declarer_tricks == tricks


def test_a_bad_deal_still_to_come_does_not_stop_a_save(tmp_path):
    table = pb.Table(deals=iter([DEAL, pb.Board(number=2), DEAL]))
    table.save(tmp_path / "game.json")
    with pytest.raises(pb.InputError, match="deal 2 cannot be played"):
        table.play_match()


def test_events_arrive_in_order_even_when_a_subscriber_acts_or_fails(caplog):
    table, heard = pb.Table(scoring="chicago", seed=1), []
    table.subscribe(lambda event: event.kind == "deal" and table.abandon())
    stop = table.subscribe(lambda event: 1 / 0)
    table.subscribe(heard.append)
    table.step()
    stop()
    table.advance()
    (board,) = table.boards
    tricks = (["card"] * 4 + ["trick"]) * 13
    calls = ["call"] * len(board.auction.calls)
    assert [event.kind for event in heard] == [*calls, *tricks, "deal", "match"]
    assert tuple(event.card for event in heard if event.card) == board.played
    assert caplog.text.count("A subscriber failed") == 1


@pytest.mark.fallback
@pytest.mark.parametrize("fault", [lambda view: 1 / 0, lambda view: "XX", sys.exit])
def test_standard_chooses_for_a_failed_player(fault, caplog):
    table = after_calls("", humans=[], players={"S": Scripted(fault)})
    assert table.step() == pb.suggest_call(pb.Deal.parse(DEAL)["S"], "S:").call
    assert [(each.seat, each.deal, each.action) for each in table.failures] == [
        (pb.Seat.SOUTH, 1, 0)
    ]
    assert "South failed" in caplog.text


class Revoker(Scripted):
    def choose_card(self, view):
        return max(view.hand, key=lambda card: card not in view.legal_cards)


class Blurter(Scripted):
    def choose_card(self, view):
        raise ValueError(f"cannot choose from {' '.join(map(str, view.hand))}")


@pytest.mark.fallback
@pytest.mark.parametrize("end", [pb.Table.concede, pb.Table.abandon])
@pytest.mark.parametrize(
    ("player", "kind"), [(Revoker(), "an illegal choice"), (Blurter(), "ValueError")]
)
def test_a_failure_names_no_card_until_the_deal_is_over(player, kind, end, caplog, tmp_path):
    players = {"E": player}
    table = after_calls("1NT P P", humans="NSW", players=players)
    table.step()
    table.play("HA"), table.play("H2"), table.step()
    table.save(tmp_path / "game.json")
    loaded = pb.Table.load(tmp_path / "game.json", players=players)
    cause = f"{kind} (details after the deal)"
    assert table.failures == loaded.failures == (pb.Failure(cause, pb.Seat.EAST, 1, 6),)
    assert caplog.messages == [f"East failed, so Standard chose: {cause}"]
    end(table), end(loaded)
    assert table.failures == loaded.failures
    assert "ST" in table.failures[0].cause
    assert caplog.messages[1:] == [f"East failed, so Standard chose: {table.failures[0].cause}"] * 2


def test_a_standard_hint_and_its_estimates_need_no_numba():
    program = f"""
import pickle, sys, pybridgecore as pb
for level in ("easy", "standard"):
    table = pb.Table(level=level, humans="NESW", deals=[{DEAL!r}])
    for call in ("1NT", "P", "P", "P"):
        table.call(call)
    hint = table.hint()
    assert pickle.loads(pickle.dumps(hint)) in set([hint]) and hint.reason in repr(hint)
    assert len(hint.to_dict()["estimates"]) == len(hint.estimates) == 13
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_thinking_reveals_nothing_and_a_stale_thought_is_dropped():
    go, asked = threading.Event(), []

    def overcall(view):
        asked.append(threading.current_thread())
        assert go.wait(10)
        return view.legal_calls[2]

    table = after_calls("1C", humans=["S"], practice=True, players={"W": Scripted(overcall)})
    stale = table.think()
    table.undo()
    table.call("2C")
    fresh = table.think()
    assert not fresh.done()
    assert table.think().cancel()
    go.set()

    async def wait():
        return await asyncio.gather(*map(asyncio.wrap_future, (stale, fresh)))

    assert asyncio.run(wait()) == [None, None]
    assert table.turn is pb.Seat.WEST
    assert str(table.step()) == "2D"
    assert threading.current_thread() not in asked


def test_many_tables_share_a_few_threads():
    go, threads = threading.Event(), set()

    def slow(view):
        threads.add(threading.current_thread())
        return go.wait(10) and "Pass"

    tables = [pb.Table(players={"N": Scripted(slow)}) for _ in range(200)]
    futures = [table.think() for table in tables]
    go.set()
    assert [future.result(10) for future in futures] == [None] * 200
    assert len(threads) <= 32


def test_hung_players_hold_up_no_other_table():
    go = threading.Event()
    stuck = Scripted(lambda view: go.wait() and "Pass")
    try:
        hung = [pb.Table(players={"N": stuck}).think() for _ in range(100)]
        for table in (pb.Table(), pb.Table(players={"N": Scripted()})):
            assert table.think().result(15) is None
        assert not any(future.done() for future in hung)
    finally:
        go.set()


def test_ctrl_c_is_heard_while_step_waits_for_the_background():
    begun, released, ran_out = threading.Event(), threading.Event(), []

    def slow(view):
        begun.set()
        released.wait(0.5)
        # As on Windows, this wakes no wait.
        _thread.interrupt_main()
        ran_out.append(not released.wait(20))
        return "Pass"

    table = pb.Table(players={"N": Scripted(slow)})
    table.think()
    assert begun.wait(20)
    with pytest.raises(KeyboardInterrupt):
        table.step()
    released.set()
    assert (table.step(), ran_out) == (pb.Call.PASS, [False])


def test_a_stuck_player_does_not_keep_the_process_alive():
    program = """
import threading, pybridgecore as pb
class Stuck:
    name, system = "stuck", pb.System.load("standard")
    choose_call = choose_card = lambda self, view: threading.Event().wait()
pb.Table(players={"N": Stuck()}).think()
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


def test_deals_give_cards_only_and_running_out_is_a_clear_error():
    board = pb.Board(deal=DEAL, dealer="W", vulnerable="All")
    table = pb.Table(deals=[board], seed=1)
    assert (table.turn, table.view("N").vulnerable) == (pb.Seat.NORTH, pb.Vulnerability.NONE)
    with pytest.raises(pb.StateError, match="run out: 1 given"):
        table.play_match()
    assert table.phase is pb.Phase.DEAL_OVER
    assert pb.Table(deals=itertools.repeat(DEAL), scoring="chicago").play_match().is_over


def test_a_table_seats_whatever_a_match_does():
    def table():
        players = {"N": lambda view: "Pass", "E": "easy", "S": lambda: lambda view: "P"}
        return pb.Table(players=players, system="sayc", seed=1)

    one, other = table(), table()
    one.advance()
    other.advance()
    assert one.boards == other.boards
    assert set(one.boards[0].auction.calls[::2]) == {pb.Call.PASS}
    assert [one.name(seat) for seat in "NE"] == ["lambda", "easy"]
    assert {system.name for system in one.view("N").systems.values()} == {"sayc"}
    again = pb.Table.from_dict(one.to_dict(), players=dict.fromkeys("NS", lambda view: "Pass"))
    assert again.boards == one.boards


def test_a_guests_system_explains_its_sides_calls():
    weak = pb.System.load("standard").with_params(nt_min=12, nt_max=14)
    table = pb.Table(humans=["N"], players={"S": Scripted(system=weak)})
    assert table.explain("1NT").hcp.min == 12


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scoring": "total points"}, "rubber, chicago, imps"),
        ({"level": "wizard"}, "expert"),
        ({"humans": ["Q"]}, "not a seat"),
        ({"humans": ["S"], "players": {"S": Scripted()}}, "both a person and"),
        ({"players": {"S": "exprt"}}, "the levels are"),
        ({"deals": DEAL}, "list of deals"),
        ({"deals": [DEAL, "N:A... - - -"]}, "deal 2 cannot be played"),
        ({"players": {"S": 7}}, "not a player"),
        ({"practice": "no"}, "True or False"),
        ({"seed": "seven"}, "whole number"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(pb.InputError, match=cause):
        pb.Table(**options)


@pytest.mark.fallback
def test_the_record_shows_where_standard_stood_in():
    table = pb.Table(players={"N": lambda view: "8NT"}, deals=[DEAL])
    table.advance()
    assert pb.Note("Standard chose for North", call=0) in table.boards[0].notes
