"""Going on with a session that was cut short."""

import re
import shutil
from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore import network
from pybridgecore.network.records import LAYOUTS
from tests.network.wire import (
    FLAT,
    HANG_UP,
    STANDARD,
    TIMEOUT,
    TRANSFER,
    VOID,
    Scripted,
    Tap,
    hosting,
    outcome,
    session,
    timid,
)

HOUSE = dict.fromkeys("NESW", timid)
ACOL = pb.computer("standard", system="acol", seed=0)
BOTH_FORMATS = pytest.mark.parametrize("name", ["out.pbn", "out.lin"])


def cut_short(output, records, boards=2, players=HOUSE, **options):
    """The records of a session that is stopped when it has so many."""

    def stop(_):
        if len(host.boards) == records:
            host.close()

    host = network.Host(boards, port=0, players=players, output=output, on_board=stop, **options)
    with pytest.raises(network.NetworkError, match="the host was stopped"):
        host.play()
    return host.boards


def resumed(output, boards=2, players=HOUSE, **options):
    return network.Host(boards, port=0, players=players, output=output, resume=True, **options)


def as_release_one_wrote_it(output):
    text = re.sub(rb"% (Settings|No program).*\n", b"", output.read_bytes())
    output.write_bytes(text)


@BOTH_FORMATS
@pytest.mark.parametrize(("two_rooms", "records"), [(False, 1), (True, 1), (True, 2), (True, 3)])
def test_a_resumed_session_is_the_whole_session(tmp_path, name, two_rooms, records):
    output, options = tmp_path / name, {"seed": 3, "two_rooms": two_rooms}
    whole = network.Host(2, port=0, players=HOUSE, **options).play()
    assert cut_short(output, records, resume=True, **options) == tuple(pb.read_boards(output))
    for _ in "resumed", "with nothing left":
        host = resumed(output, **options)
        assert host.play() == whole == tuple(pb.read_boards(output))
        assert (host.tally and host.tally.boards) == (2 if two_rooms else None)
    assert b"No program" not in output.read_bytes()


def test_teams_return_to_their_rooms_and_a_deal_with_no_seed_is_kept(tmp_path):
    options = {"output": tmp_path / "out.pbn", "two_rooms": True}
    options["players"] = dict.fromkeys("EW", timid)

    def join(host, pool):
        given = {"team": "Reds", "timeout": TIMEOUT}
        return [pool.submit(network.join, str(host.port), timid, seat=s, **given) for s in "NESW"]

    with hosting(1, on_board=lambda _: host.close(), **options) as (host, hosted, pool):
        join(host, pool)
        (first,) = outcome(hosted).boards
    with hosting(1, resume=True, **options) as (host, hosted, pool):
        with pytest.raises(network.NetworkError, match=r'"Reds", and .* with the same teams'):
            network.join(str(host.port), timid, team="Blues", timeout=TIMEOUT)
        seats = join(host, pool)
        _, second = hosted.result()
    assert (second.deal, second.tags["Room"], second.tags["East"]) == (first.deal, "Closed", "Reds")
    assert [len(each.result()) for each in seats] == [0, 1, 0, 1]


# Another session


def everywhere(player):
    return {"players": dict.fromkeys("NESW", player)}


@BOTH_FORMATS
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 4}, "in the seed;"),
        ({"seed": None}, "in the seed;"),
        ({"boards": [FLAT, VOID, TRANSFER]}, "in the boards"),
        ({"boards": 4}, "in the boards;"),
        ({"two_rooms": True}, "in the number of rooms;"),
        ({"alerts": "none"}, "in the alerts;"),
        ({"players": dict.fromkeys("NS", STANDARD)}, "in the host's seats;"),
        (everywhere(ACOL), "in the player's system;"),
        (everywhere(pb.computer("easy", seed=0)), "player's level"),
        (everywhere(pb.computer("standard", seed=1)), "in the player's seed;"),
        ({"resume": False}, "exists"),
    ],
)
def test_another_session_is_not_resumed(tmp_path, name, change, cause):
    output, same = tmp_path / name, {"boards": 3, "seed": 3, **everywhere(STANDARD)}
    cut_short(output, 1, **same)
    before = output.read_bytes()
    with pytest.raises(pb.InputError, match=cause):
        network.Host(port=0, output=output, **{"resume": True, **same, **change})
    assert output.read_bytes() == before


def test_the_opponents_system_and_boards_still_to_come_must_be_the_same(tmp_path):
    options = {"output": tmp_path / "out.pbn", "players": dict.fromkeys("EW", timid)}
    taps = {"N": Tap(), "S": Tap(down=[("number 2", HANG_UP)])}
    assert len(session([FLAT, VOID], timid, taps, **options)[0].boards) == 1
    with pytest.raises(pb.InputError, match="in the opponents' system;"):
        resumed(boards=[FLAT, VOID], their_system="acol", **options)
    with pytest.raises(pb.InputError, match="in the boards;"):
        resumed(boards=[FLAT, TRANSFER], **options)


class Model:
    """Its settings show nothing of its weights."""

    name, system = "model", "standard"

    def __init__(self, opening, lead):
        self._weights = [opening, lead]

    def choose_call(self, view):
        return "pass" if view.auction.calls else self._weights[0]

    def choose_card(self, view):
        return view.legal_cards[self._weights[1]]


@pytest.mark.parametrize("has_settings", [True, False])
@pytest.mark.parametrize("weights", [("1D", 0), ("1C", -1)], ids=["calls", "cards"])
def test_another_model_of_the_same_name_is_not_resumed(tmp_path, weights, has_settings):
    output, options = tmp_path / "out.pbn", {"seed": 3, "two_rooms": True}
    cut_short(output, 3, **everywhere(Model("1C", 0)), **options)
    if not has_settings:
        as_release_one_wrote_it(output)
    with pytest.raises(pb.InputError, match=r"'model' does not choose .. as \w+ did on board 1"):
        resumed(output, **everywhere(Model(*weights)), **options)
    assert len(resumed(output, **everywhere(Model("1C", 0)), **options).play()) == 4


@pytest.mark.fallback
def test_a_choice_that_standard_made_is_not_held_against_a_player(tmp_path):
    output, players = tmp_path / "out.pbn", everywhere(Model("8NT", 0))
    cut_short(output, 1, seed=3, strict=False, **players)
    assert len(resumed(output, seed=3, strict=False, **players).play()) == 2


def test_computers_and_deals_without_seeds_are_resumed(tmp_path):
    output = tmp_path / "out.pbn"
    (first,) = cut_short(output, 1, **everywhere(pb.computer("easy")))
    assert resumed(output, **everywhere(pb.computer("easy"))).play()[0] == first


def test_the_file_does_not_give_away_the_seed(tmp_path):
    cut_short(tmp_path / "out.pbn", 1, seed=987654321)
    assert b"987654321" not in (tmp_path / "out.pbn").read_bytes()


@pytest.mark.parametrize("name", ["hosted-v1.pbn", "hosted-v1.lin"])
def test_a_file_of_release_one_is_resumed_and_gains_settings(tmp_path, name):
    output = Path(shutil.copy(Path(__file__).parent / "data" / name, tmp_path))
    before, options = tuple(pb.read_boards(output)), {"two_rooms": True}
    easy = everywhere(pb.computer("easy"))
    with pytest.raises(pb.InputError, match="give the same boards and seed"):
        resumed(output, seed=4, **easy, **options)
    with pytest.raises(pb.InputError, match="'standard' is to sit where 'easy'"):
        resumed(output, seed=3, **everywhere(STANDARD), **options)
    boards = resumed(output, seed=3, **easy, **options).play()
    assert (boards[:3], len(boards)) == (before, 4)
    assert tuple(pb.read_boards(output)) == boards
    with pytest.raises(pb.InputError, match="player's system"):
        resumed(output, seed=3, **everywhere(pb.computer("easy", system="acol")), **options)


def test_without_settings_the_calls_show_another_system(tmp_path):
    output, boards = tmp_path / "out.pbn", [TRANSFER, VOID]
    cut_short(output, 1, boards, **everywhere(ACOL))
    as_release_one_wrote_it(output)
    with pytest.raises(
        pb.InputError, match=r"'standard' does not choose \w+ as \w+ did on board 1"
    ):
        resumed(output, boards, **everywhere(STANDARD))
    assert len(resumed(output, boards, **everywhere(ACOL)).play()) == 2


# Torn files


def hearts(view):
    return "2H" if len(view.hand.holding("H")) > 5 else "pass"


@BOTH_FORMATS
def test_a_file_cut_at_any_byte_keeps_just_its_whole_records(tmp_path, name):
    """One record ends in a note, and the other's tricks have two digits."""
    output, layout = tmp_path / name, LAYOUTS[name[-4:]]
    boards = [pb.Board(dealer="N", deal=deal) for deal in (FLAT, TRANSFER, VOID)]
    taps = {"N": Tap(up=[("passes", "passes Alert. Weak")], down=[("number 3", HANG_UP)])}
    hosted, _ = session(boards, timid, taps, players=dict.fromkeys("ESW", hearts), output=output)
    whole, data = hosted.boards, output.read_bytes()
    assert [board.declarer_tricks for board in whole] == [None, 10]
    ends = [found.start() for found in re.finditer(layout.end.encode(), data)][:2]
    for size in range(len(data) + 1):
        saved = layout.read(data[:size], name)
        count = sum(end <= size for end in ends)
        assert saved.boards == whole[:count], size
        kept = data[: ends[count - 1]] + layout.end.encode() if count else b""
        assert data[: saved.size] + saved.gap == kept, size
        assert saved.is_paused == (size >= len(data.rstrip()))


@BOTH_FORMATS
@pytest.mark.parametrize(
    "spoil",
    [
        *(lambda data, part=part: data[: int(len(data) * part)] for part in (0, 0.02, 0.4, 0.9)),
        lambda data: data[:-30] + bytes(30),
        lambda data: data[:-30] + b"\n",
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\r", b"")[:-30],
        bytes.rstrip,
    ],
)
def test_a_torn_file_is_resumed_to_the_whole_session(tmp_path, name, spoil):
    output, options = tmp_path / name, {"seed": 3, **everywhere(STANDARD)}
    whole = network.Host(2, port=0, output=output, **options).play()
    output.write_bytes(torn := spoil(output.read_bytes()))
    resumed(output, **options).close()
    assert output.read_bytes() == torn
    assert resumed(output, **options).play() == whole == tuple(pb.read_boards(output))


def test_records_that_an_editor_has_run_together_are_not_one_torn_record(tmp_path):
    output = tmp_path / "out.pbn"
    whole = network.Host(2, port=0, players=HOUSE, output=output).play()
    output.write_bytes(output.read_bytes().replace(b"\r\n\r\n", b"\r\n \r\n").rstrip())
    assert resumed(output).play() == whole


@BOTH_FORMATS
def test_only_a_file_of_results_that_can_be_added_to_is_resumed(tmp_path, name):
    output = tmp_path / name
    pb.write_boards(output, [pb.Board.numbered(1, FLAT)])
    deals = output.read_bytes()
    for data, cause in [
        (deals, "board 1 has no result"),
        (deals.rstrip(), "board 1 has no result"),
        (deals.decode().encode("utf-16"), "UTF-8"),
        (b"precious", "no board|no deal"),
    ]:
        output.write_bytes(data)
        with pytest.raises(pb.BridgeError, match=cause):
            resumed(output, [FLAT])
        assert output.read_bytes() == data


# Boards that have been seen

AUCTIONS = (VOID, "1NT P 2D X XX P 4H AP"), (FLAT, "P P P P"), (pb.Deal.random(seed=1), "1NT AP")
BOARDS = [pb.Board(dealer="N", deal=deal) for deal, _ in AUCTIONS]


def match(output, *rules, boards=BOARDS, **options):
    """The host, after a match in which North's two programs go by the rules."""
    player = Scripted(*AUCTIONS)
    options |= {"output": output, "resume": True, "two_rooms": True}
    with hosting(boards, players=dict.fromkeys("ESW", player), **options) as (host, _, pool):
        seats = [Tap(down=rules).join(host, pool, player, seat=seat, team="Reds") for seat in "NE"]
        for seat in seats:
            outcome(seat)
    return host


def marks(boards):
    return ["Replayed" in board.tags for board in boards]


@BOTH_FORMATS
@pytest.mark.parametrize(
    ("rule", "replayed"),
    [
        ("^South plays", 0),
        ("^East's cards : S J 5 4", 3),
        ("^Dummy's cards", 1),
        ("^Board number 2", None),
    ],
    ids=["first board", "own hand", "dummy", "between boards"],
)
def test_a_board_that_was_seen_is_marked_and_left_out(tmp_path, name, rule, replayed):
    output = tmp_path / name
    done = len(match(output, (rule, HANG_UP)).boards)
    assert done == (2 if replayed is None else replayed)
    players = dict.fromkeys("ESW", Scripted(*AUCTIONS))
    with pytest.raises(network.NetworkError, match="nobody came"):
        resumed(output, BOARDS, players, two_rooms=True, timeout=0.01).play()
    host = match(output)
    assert marks(pb.read_boards(output)) == [place == replayed for place in range(6)]
    assert host.tally.boards == 2 + (replayed is None)


def test_the_next_board_is_taken_for_seen_unless_the_file_says_otherwise(tmp_path):
    output = tmp_path / "out.pbn"
    match(output, ("^Board number 2", HANG_UP))
    as_release_one_wrote_it(output)
    assert marks(match(output).boards) == [False, False, True, False, False, False]


def test_a_deal_without_a_seed_is_dealt_anew_and_counts(tmp_path):
    options = {"output": tmp_path / "out.pbn", "players": dict.fromkeys("ESW", timid)}
    taps = {"N": Tap(up=[("North passes", HANG_UP)])}
    assert not session(1, timid, taps, **options)[0].boards
    assert not list(tmp_path.iterdir())
    options["output"].touch()
    assert marks(session(1, timid, {"N": Tap()}, resume=True, **options)[0]) == [False]
