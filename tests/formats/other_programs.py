"""What others should get from the boards that we write."""

import attrs
import pytest

import pybridgecore as pb
from pybridgecore.formats import lin, pbn


def as_linked(board):
    seats = ("North", "East", "South", "West")
    return attrs.evolve(
        board,
        tags={name: text for name, text in board.tags.items() if text and name in seats},
        notes=[note for note in board.notes if note.call is not None or note.card is not None],
    )


def check_endplay_reads_pbn(boards):
    theirs = pytest.importorskip("endplay.parsers.pbn").loads(pbn.dumps(boards))
    for ours, other in zip(boards, theirs, strict=True):
        assert calls_of(other) == (ours.auction.calls if ours.auction else ())
        check_same(ours, other)


def check_endplay_reads_lin(boards):
    # However they are written, it stops at unknown hands and at half a trick with no result.
    boards = [board for board in boards if board.deal and board.deal.is_complete]
    boards = [board for board in boards if board.claimed is not None or len(board.played) % 4 == 0]
    theirs = pytest.importorskip("endplay.parsers.lin").loads(lin.dumps(boards))
    for ours, other in zip(boards, theirs, strict=True):
        known = ours.auction.calls if ours.auction else ()
        assert calls_of(other)[: len(known)] == known
        assert ours.dealer in (None, pb.Seat.parse(other.dealer.name))
        check_same(ours, other)


def calls_of(other):
    return tuple(pb.Call.parse(str(call).rstrip("!*")) for call in other.auction)


def check_same(ours, other):
    assert other.board_num == ours.number
    if ours.vulnerable is not None:
        assert ours.vulnerable == pb.Vulnerability.parse(other.vul.name)
    for seat, hand in zip(pb.Seat, ours.deal.hands if ours.deal else (), strict=False):
        assert other.deal[seat.index].to_pbn() == str(hand or "...")
    assert tuple(pb.Card.parse(str(card)) for card in other.play) == ours.played
    contract = other.contract
    if ours.passed_out:
        assert contract.is_passout()
    if ours.contract:
        doubled = contract.penalty.value // 2
        parts = contract.level, contract.denom.name, contract.declarer.name
        assert ours.contract == pb.Contract(*parts, doubled=doubled)
        assert ours.declarer_tricks in (None, 6 + contract.level + contract.result)
