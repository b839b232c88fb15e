"""A file that exists is refused, unless it is forced or resumed; and one session writes to it."""

import pytest

import pybridgecore as pb
from pybridgecore import network
from tests.network.wire import FLAT, TIMEOUT, VOID, hosting, listening, timid

HOUSE = dict.fromkeys("NESW", timid)


def host(output, boards=(FLAT, VOID), **options):
    return network.Host(boards, port=0, players=HOUSE, output=output, **options)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "ours.pbn"


@pytest.mark.parametrize("text", ["precious", ""])
def test_a_file_that_exists_is_refused(output, text):
    output.write_text(text)
    with pytest.raises(pb.InputError, match=r"exists: .* --force"):
        host(output)
    listener, address = listening()
    with listener, pytest.raises(pb.InputError, match=r"exists: .* --force"):
        network.join(address, timid, output=output, timeout=0.01)
    assert output.read_text() == text


def test_a_forced_file_survives_until_a_board_ends(output):
    output.write_text("precious")
    host(output, force=True).close()
    with host(output, force=True) as table:
        assert output.read_text() == "precious"
        assert table.play() == tuple(pb.read_boards(output))
    assert "precious" not in output.read_text()
    assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize("force", [False, True])
def test_two_clients_cannot_write_one_file(output, force):
    if force:
        output.write_text("old")
    options = {"output": output, "force": force, "timeout": TIMEOUT}

    def second(_):
        with pytest.raises(pb.InputError, match="another session" if force else "exists"):
            network.join(str(table.port), timid, seat="S", **options)

    with hosting([FLAT, VOID], players=dict.fromkeys("ESW", timid)) as (table, _, _):
        boards = network.join(str(table.port), timid, seat="N", on_board=second, **options)
    assert tuple(pb.read_boards(output)) == boards


@pytest.mark.parametrize("first", [{}, {"resume": True}, {"force": True}], ids=str)
@pytest.mark.parametrize("second", [{}, {"resume": True}, {"force": True}], ids=str)
def test_two_hosts_cannot_write_one_file(output, first, second):
    if first:
        output.touch()
    with host(output, **first) as table:
        with pytest.raises(pb.InputError, match="another session" if second else "exists"):
            host(output, **second)
        assert table.play() == tuple(pb.read_boards(output))


@pytest.mark.parametrize("replaces", [False, True])
def test_what_another_program_writes_meanwhile_is_left_alone(output, replaces):
    with host(output) as table:
        if replaces:
            output.unlink()
        output.write_text("precious")
        with pytest.raises(network.NetworkError, match="another program has changed it") as caught:
            table.play()
    assert (output.read_text(), len(caught.value.boards)) == ("precious", 1)


def test_one_deal_is_one_board():
    north, east, south, west = pb.Deal.parse(VOID).hands
    first, turned = pb.Board.numbered(1, VOID), pb.Deal(west, north, east, south)
    replay = pb.Board(number=1, dealer="E", vulnerable="None", deal=turned)
    records = [first, VOID, replay, pb.Board(number=1), FLAT, FLAT]
    played = [(board.number, board.deal) for board in host(None, records).play()]
    assert played == [(1, pb.Deal.parse(VOID)), (2, pb.Deal.parse(FLAT))]
