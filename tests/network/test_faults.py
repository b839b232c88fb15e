"""Refusals, and sessions that end early."""

import errno
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

import pybridgecore as pb
from pybridgecore import network
from pybridgecore.network import arrival, client, link
from tests.network.wire import (
    FLAT,
    HANG_UP,
    STANDARD,
    TEAMS,
    TIMEOUT,
    VOID,
    Line,
    Scripted,
    Tap,
    hosting,
    listening,
    outcome,
    session,
    timid,
)

AUCTIONS = (FLAT, "P P P P"), (VOID, "1NT P 2D X XX P 4H AP")
BOARDS = [pb.Board(dealer="N", deal=deal) for deal, _ in AUCTIONS]
HELLO = 'Connecting "{}" as {} using protocol version 18'.format


def spoilt(seat, *rules, **options):
    taps = {each: Tap(up=rules if each == seat else ()) for each in TEAMS}
    return *session(BOARDS, Scripted(*AUCTIONS), taps, **options), taps


@pytest.mark.parametrize(
    ("seat", "rule", "told", "detail", "reply"),
    [
        ("S", ("bids 2D.*", "bids 1D"), "South did not make a legal call", "higher", "Illegal bid"),
        ("W", ("doubles", "redoubles"), "West did not make a legal call", "only", "Illegal bid"),
        ("N", ("bids 1NT", "bids 8NT"), "North did not make a legal call", "8NT", "Illegal bid"),
        (
            "N",
            ("North bids", "South bids"),
            "North did not make a legal call",
            "South",
            "Illegal bid",
        ),
        ("W", ("plays ..", "plays AS"), "West did not play a legal card", "hold", "Illegal card"),
        ("E", ("plays ..", "plays QH"), "East did not play a legal card", "follow", "Illegal card"),
        ("N", ("ready for dummy's.*", "plays QC"), "North spoke out of turn", "QC", None),
        ("W", ("doubles", "X"), "West did not make a legal call", "'West X'", "Illegal bid"),
        ("W", ("West doubles", "X"), "West did not make a legal call", "'X'", "Illegal bid"),
        ("W", ("doubles", HANG_UP), "the connection to West was lost", None, None),
        ("W", ("doubles", "x" * 5000), "West sent a line of over 4,096 bytes", None, None),
    ],
)
def test_a_fault_ends_the_session_and_keeps_its_boards(tmp_path, seat, rule, told, detail, reply):
    output = tmp_path / "out.pbn"
    hosted, joined, taps = spoilt(seat, rule, output=output)
    summary, _, cause = str(hosted).partition(": ")
    assert summary == f"board 2 was abandoned, as {told}"
    assert detail in cause if detail else not cause
    assert [board.number for board in hosted.boards] == [1]
    assert tuple(pb.read_boards(output)) == hosted.boards
    for other in TEAMS.keys() - {seat}:
        # The cause could give a card away, so the others hear no more than this.
        assert taps[other].heard[-1] == f"Error: board 2 was abandoned, as {told}"
        assert "the manager ended the session" in str(joined[other])
        assert told in str(joined[other])
        assert len(joined[other].boards) == 1
    if reply:
        assert taps[seat].heard[-2] == reply
        assert f"refused this seat's last call or card: '{reply}'" in str(joined[seat])


def blurter(view):
    if len(view.hand.holding("H")) == 6:
        raise ValueError(f"cannot bid {view.hand}")
    return "pass"


def test_a_failure_of_the_hosts_player_ends_the_session_and_shows_no_card(tmp_path):
    output, tap = tmp_path / "out.pbn", Tap()
    hosted, _ = session(
        BOARDS, timid, {"N": tap}, players=dict.fromkeys("ESW", blurter), output=output
    )
    told = "board 2 was abandoned, as South's player failed"
    assert str(hosted).startswith(f"{told}: 'blurter' failed at South's call: ValueError")
    assert f"cannot bid {BOARDS[1].deal['S']}" in str(hosted)
    assert isinstance(hosted.__cause__, ValueError)
    assert tap.heard[-2:] == ["East passes", f"Error: {told}"]
    assert [board.number for board in pb.read_boards(output)] == [1]


@pytest.mark.parametrize(
    "player", [blurter, lambda view: "XX" if view.hand.holding("H")[5:] else "P"]
)
def test_a_failure_of_a_clients_player_ends_the_session_and_shows_no_card(tmp_path, player):
    tap, joining = Tap(), {"output": tmp_path / "out.pbn"}
    boards = [pb.Board(dealer="S", deal=deal) for deal in (FLAT, VOID)]
    _, joined = session(
        boards, player, {"S": tap}, players=dict.fromkeys("NEW", timid), joining=joining
    )
    assert str(joined["S"]).startswith("board 2 was abandoned, as South's player failed: ")
    assert tap.said[-1] == "South ready for cards"
    assert [board.number for board in pb.read_boards(joining["output"])] == [1]


@pytest.mark.parametrize("boards", [[FLAT], [FLAT, VOID]], ids=["last", "not last"])
def test_a_board_counts_from_its_last_action(boards):
    player, tap = Scripted(*AUCTIONS), Tap(up=[("West's bid", HANG_UP)])
    hosted, _ = session(boards, player, {"N": tap}, players=dict.fromkeys("ESW", player))
    if len(boards) > 1:
        assert str(hosted) == "the session ended after board 1, as the connection to North was lost"
        hosted = hosted.boards
    assert [board.passed_out for board in hosted] == [True]


def test_a_seat_that_leaves_after_making_the_last_call_loses_no_board():
    with hosting([FLAT], players=dict.fromkeys("ES", timid)) as (host, hosted, _):
        lines = west, north = Line.to(host.port), Line.to(host.port)
        for seat, line in zip(("West", "North"), lines, strict=True):
            line.ask(HELLO(seat, seat))
            for request in "for teams", "to start", "for deal", "for cards":
                line.send_line(f"{seat} ready {request}")
        north.send_line("North passes\r\nNorth ready for East's bid")
        for seat in "North", "East", "South":
            west.send_line(f"West ready for {seat}'s bid")
        assert "South passes" in iter(west.read_line, "")
        west.send_line("West passes")
        west.terminate()
        # Blank lines keep the host waiting for North until it could have seen West go.
        north.send_line("\r\n" * 8000 + "North ready for South's bid\r\nNorth ready for West's bid")
        assert [board.passed_out for board in hosted.result()] == [True]
        north.terminate()


def test_a_loss_is_noticed_while_another_seat_thinks():
    with hosting([FLAT], players=dict.fromkeys("SW", STANDARD)) as (host, hosted, _):
        lines = {seat: Line.to(host.port) for seat in ("North", "East")}
        for seat, line in lines.items():
            line.ask(HELLO(seat, seat))
        for request in "for teams", "to start", "for deal", "for cards":
            for seat, line in lines.items():
                line.send_line(f"{seat} ready {request}")
        for line in lines.values():
            assert "cards" in [line.read_line() for _ in range(4)][-1]
        lines["East"].terminate()
        assert "the connection to East was lost" in lines["North"].read_line()
        assert "East was lost" in str(outcome(hosted))
        lines["North"].terminate()


def test_waiting_is_bounded_at_both_ends(tmp_path):
    with pytest.raises(network.NetworkError, match=r"nobody came for North, West within 0\.01 s"):
        network.Host(
            port=0, players=dict.fromkeys("ES", STANDARD), timeout=0.01, output=tmp_path / "a.pbn"
        ).play()
    assert not list(tmp_path.iterdir())
    listener, address = listening()
    with listener, pytest.raises(network.NetworkError, match="the manager did not answer within"):
        network.join(address, STANDARD, timeout=0.01)


def test_a_program_that_never_finishes_a_line_is_given_up(monkeypatch):
    monkeypatch.setattr(link, "time", SimpleNamespace(monotonic=count(step=TIMEOUT * 0.6).__next__))
    with hosting([FLAT], players=dict.fromkeys("ESW", STANDARD)) as (host, hosted, _):
        line = Line.to(host.port)
        line.socket.sendall(HELLO("Reds", "North").encode() + b"\r\n\r\nNorth ready for")
        assert f"North did not answer within {TIMEOUT} seconds" in str(outcome(hosted))
        line.terminate()


@pytest.mark.parametrize("computers", ["SW", "ESW"], ids=["seating", "playing"])
def test_another_thread_can_stop_a_host(computers):
    with hosting([FLAT], players=dict.fromkeys(computers, STANDARD)) as (host, hosted, _):
        line = Line.to(host.port)
        line.ask(HELLO("Reds", "North"))
        host.close()
        assert "the host was stopped" in str(outcome(hosted))
        assert "the host was stopped" in line.read_line()
        line.terminate()


def test_a_file_that_cannot_be_written_loses_no_board(tmp_path):
    output = tmp_path / "out.pbn"
    host = network.Host(2, port=0, players=dict.fromkeys("NESW", timid), output=output)
    output.unlink()
    output.mkdir()
    with pytest.raises(network.NetworkError, match="cannot write board 1") as caught:
        host.play()
    assert len(caught.value.boards) == 1


def test_a_client_keeps_knocking_though_one_address_is_unusable(monkeypatch):
    unusable = OSError(errno.EADDRNOTAVAIL, "no IPv6 here")
    errors = [[ConnectionRefusedError(), unusable], [unusable]]

    def connect(*_, all_errors):
        raise ExceptionGroup("failed", errors.pop(0))

    monkeypatch.setattr(socket, "create_connection", connect)
    monkeypatch.setattr(arrival, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: None))
    with pytest.raises(network.NetworkError, match="port 2000: no IPv6 here"):
        network.join("localhost:2000", STANDARD)
    assert not errors


def test_a_refusal_says_why_and_holds_nobody_up():
    player = Scripted(*AUCTIONS)
    with hosting([FLAT], players={"W": player}) as (host, hosted, pool):
        silent, north = Line.to(host.port), Line.to(host.port)
        assert north.ask(HELLO("Reds", "North")) == 'North ("Reds") seated'
        for line, reason in [
            (HELLO("Reds", "North"), "North is taken"),
            (HELLO("Blues", "West"), "West is taken"),
            (HELLO("Blues", "South"), "partners must give the same team name"),
            (HELLO("Reds", "South").replace("18", "17"), "version 18, not 17"),
            (HELLO("R" * 101, "East"), "at most 100 characters"),
            ("GET / HTTP/1.1", "is not of the form"),
            ("x" * 5000, "over 4,096 bytes"),
        ]:
            stranger = Line.to(host.port)
            assert reason in stranger.ask(line)
            assert stranger.read_line() == ""
            stranger.terminate()
        with pytest.raises(network.NetworkError, match="Refused: North is taken"):
            network.join(f"localhost:{host.port}", player, seat="N", timeout=TIMEOUT)
        north.socket.shutdown(socket.SHUT_WR)
        assert north.read_line() == ""
        for seat, team in ("N", "Greens"), ("S", "GREENS"), ("E", "Greens"):
            pool.submit(
                network.join, f":{host.port}", player, seat=seat, team=team, timeout=TIMEOUT
            )
        assert hosted.result()[0].tags["North"].lower() == "greens"
        assert silent.read_line() == "Refused: every seat is taken"
        silent.terminate()
        north.terminate()


def test_a_name_decides_the_room_and_any_seat_goes_to_a_team_mate():
    with hosting([FLAT], two_rooms=True) as (host, hosted, _):
        lines = []
        for team, wish, answer in [
            ("Reds", "North", "North ("),
            ("Reds", "North", 'Refused: "Reds" has that seat already'),
            ("Blues", "North", "North ("),
            ("Greens", "East", "Refused: East in the open room plays for"),
            *(("Reds", "ANYPL", seat) for seat in ("South", "East", "West", "Refused")),
            *(("Blues", "ANYPL", seat) for seat in ("East", "West", "South")),
        ]:
            lines.append(Line.to(host.port))
            assert lines[-1].ask(HELLO(team, wish)).startswith(answer)
        assert lines[0].ask("North ready for teams") == 'Teams : N/S : "Reds" E/W : "Blues"'
        for line in lines:
            line.terminate()
        assert "in the open room was lost" in str(outcome(hosted))


SEATED = ['North ("Reds") seated', 'Teams : N/S : "Reds" E/W : "Blues"', "Start of board"]
DEALT = [
    "Board number 1. Dealer East. Both vulnerable.",
    "North's cards : S A Q 3 2. H K 3 2. D J 3 2. C 4 3 2.",
]
PASSES = ["East passes", "South passes", "West passes"]


def managed(lines, *, hangs_up=True):
    """What a client that always passes makes of a manager's lines."""
    listener, address = listening()
    with listener, ThreadPoolExecutor() as pool:
        joined = pool.submit(network.join, address, timid, seat="N", team="Reds", timeout=TIMEOUT)
        manager = Line(listener.accept()[0])
        manager.send_line("\r\n".join(lines))
        if hangs_up:
            manager.socket.shutdown(socket.SHUT_WR)
        result = outcome(joined)
        manager.terminate()
    return result


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["North is already seated"], "did not give the seat: 'North is already seated'"),
        (['South ("Reds") seated'], "did not give the seat"),
        (["\x1b[2Jno"], "'?[2Jno'"),
        ([SEATED[0], "We are full"], "was lost: its last line was 'We are full'"),
        ([*SEATED, *DEALT, "error detected"], "in place of East's call: 'error detected'"),
        (SEATED[:2], "the connection to the manager was lost"),
        ([*SEATED, DEALT[0], DEALT[1].replace("4 ", "")], "in place of 13 cards"),
        ([*SEATED, DEALT[0], DEALT[1].replace("4 ", "3 ")], "in place of 13 cards"),
        ([*SEATED, *DEALT, "South passes"], "in place of East's call: 'South passes'"),
        ([*SEATED, *DEALT, "East doubles"], "broke the laws: East cannot double"),
        ([*SEATED, *DEALT, "End of session"], "board 1 was abandoned"),
        ([*SEATED, *DEALT, "East bids 1C", *PASSES[1:], "South plays AS"], "does not hold SA"),
        (
            [
                *SEATED,
                *DEALT,
                "East bids 1C",
                *PASSES[1:],
                "South plays KS",
                "Dummy" + DEALT[1][5:],
            ],
            "broke the laws",
        ),
    ],
)
def test_a_client_names_a_managers_fault(lines, cause):
    error = managed(lines)
    assert isinstance(error, network.NetworkError)
    assert cause in str(error)


def test_a_client_follows_a_restart_and_a_manager_that_just_hangs_up():
    (board,) = managed([*SEATED, *DEALT, "East bids 1C", "Start of board", *DEALT, *PASSES])
    assert board.passed_out
    assert "Replayed" in board.tags


@pytest.mark.parametrize("hangs_up", [True, False])
def test_a_final_score_ends_a_session(monkeypatch, caplog, hangs_up):
    monkeypatch.setattr(client, "_WAIT_FOR_THE_END", 0.01)
    (board,) = managed([*SEATED, *DEALT, *PASSES, "NS: 0 EW: 0"], hangs_up=hangs_up)
    assert board.passed_out
    assert "hung up" not in caplog.text


def test_a_session_may_go_on_after_a_score_and_the_teams_may_change_places():
    swapped = 'Teams : N/S : "Blues" E/W : "Reds"'
    boards = managed([*SEATED, *DEALT, *PASSES, "NS: 0", swapped, SEATED[2], *DEALT, *PASSES])
    assert [board.tags["North"] for board in boards] == ["Reds", "Blues"]


def test_without_a_seat_a_client_asks_for_each_by_name():
    listener, address = listening()
    with listener, ThreadPoolExecutor() as pool:
        joined, asked = pool.submit(network.join, address, timid, team="Reds", timeout=TIMEOUT), []
        for _ in pb.Seat:
            manager = Line(listener.accept()[0])
            asked.append(manager.read_line())
            manager.send_line("ERROR: taken")
            manager.terminate()
            assert "ANYPL" not in asked[-1]
        assert "did not give the seat: 'ERROR: taken'" in str(outcome(joined))
    assert asked == [HELLO("Reds", seat) for seat in ("North", "South", "East", "West")]


def test_a_request_for_any_seat_is_soon_given_up(monkeypatch):
    monkeypatch.setattr(arrival, "_WAIT_FOR_ANY_SEAT", 0.01)
    listener, address = listening()
    with listener, pytest.raises(network.NetworkError, match=r"0\.01 seconds; name a seat"):
        network.join(address, timid, seat="any")


@pytest.mark.parametrize(("seated", "pauses"), [(SEATED[0], 0), ("North Reds seated", 2)])
def test_a_client_does_not_hurry_bridge_env(monkeypatch, seated, pauses):
    slept = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=slept.append))
    (board,) = managed([seated, *SEATED[1:], *DEALT, *PASSES, "End of session"])
    assert (board.passed_out, len(slept)) == (True, pauses)


def test_a_port_that_is_busy_or_silent_is_named(tmp_path):
    with network.Host(port=0) as host:
        assert host._listener.getsockname()[0] == "127.0.0.1"
        with pytest.raises(
            network.NetworkError, match=f"cannot listen on 127.0.0.1, port {host.port}"
        ):
            network.Host(port=host.port, output=tmp_path / "out.pbn")
    with pytest.raises(pb.StateError):
        host.play()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(network.NetworkError, match=r"cannot reach 127\.0\.0\.1"):
            network.join(address, STANDARD, timeout=0.01, output=tmp_path / "out.pbn")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "options",
    [
        {"boards": 0},
        {"boards": []},
        {"boards": ["N:AQ32.K32.J32.432 - - -"]},
        {"port": 70000},
        {"listen": ""},
        {"timeout": float("nan")},
        {"alerts": "some"},
        {"players": [STANDARD]},
        {"players": {"N": STANDARD, "S": pb.computer("standard", system="acol")}},
        {"resume": True, "output": None},
        {"output": "results.csv"},
        {"output": "kept.pbn"},
        {"output": "missing/out.pbn"},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_bad_host_is_refused_before_anything_changes(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.pbn").write_text("precious")
    with pytest.raises(pb.InputError):
        network.Host(**{"port": 0, "output": "out.pbn", **options})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_bad_client_is_refused_before_it_connects():
    listener, address = listening()
    with listener:
        for bad in "", "localhost:port", "localhost:70000", f"tcp://{address}", f"{address}/a", 7:
            with pytest.raises(pb.InputError, match="is not an address"):
                network.join(bad, STANDARD)
        for team in "", 'a"b', "a\r\nb", "Équipe":
            with pytest.raises(pb.InputError, match="cannot be a team's name"):
                network.join(address, STANDARD, team=team)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
