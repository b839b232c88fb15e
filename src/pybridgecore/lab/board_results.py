"""What a match keeps of each board. Boards are held as small integers, to fit many in memory."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from pybridgecore.game import Auction, Board, Call, Card, Deal, Hand, Seat, Vulnerability
from pybridgecore.game.calls import CALLS
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.seats import SEATS
from pybridgecore.render import Grid, Stack, auction_grid, contract_text, picture
from pybridgecore.scoring.sheets.sheet import ScoringForm
from pybridgecore.scoring.values import SWING_UNITS

_HANDS = struct.Struct("<4q")
_VULNERABILITIES = tuple(Vulnerability)


class PackedBoard(NamedTuple):
    """A board before the bidding."""

    number: int
    dealer: int
    vulnerable: int
    cards: bytes

    @classmethod
    def of(cls, number: int, dealer: int, vulnerable: int, hands: Iterable[int]) -> PackedBoard:
        """Pack a board, given the indexes of its dealer and vulnerability, and its hands' bits."""
        return cls(number, dealer, vulnerable, _HANDS.pack(*hands))

    @property
    def hands(self) -> tuple[int, ...]:
        """The bits of each hand, from North round."""
        return _HANDS.unpack(self.cards)

    def parts(self) -> tuple[Seat, Vulnerability, Deal]:
        """The dealer, the vulnerability and the deal."""
        deal = Deal(*map(Hand.from_bits, self.hands))
        return SEATS[self.dealer], _VULNERABILITIES[self.vulnerable], deal


class Room(NamedTuple):
    """What happened at one table, with calls and cards as their indexes."""

    calls: bytes
    played: bytes
    tricks: int | None

    def auction(self, dealer: int) -> Auction:
        """The calls as an auction."""
        return Auction([CALLS[call] for call in self.calls], dealer=SEATS[dealer])

    @property
    def opening(self) -> Call:
        """The first bid; a pass if there was none."""
        return CALLS[next(filter(None, self.calls), Call.PASS.index)]


@attrs.frozen
class BoardFailure:
    """A player raised an error or chose illegally on a board, and Standard chose in its place."""

    board: int
    """The board's number."""
    player: str
    count: int
    """How many of its decisions failed on that board, at both tables."""
    cause: str
    """What went wrong the first time."""


def _shared(rooms: tuple[Room, Room]) -> tuple[Room, Room]:
    """Between like systems most boards go the same way at both tables, so one record serves."""
    return (rooms[0], rooms[0]) if rooms[0] == rooms[1] else rooms


@attrs.frozen(repr=False)
class BoardResult(Drawable):
    """One board at both tables. The first player sits North-South in the open room."""

    _packed: PackedBoard
    _rooms: tuple[Room, Room] = attrs.field(converter=_shared)
    imps: int
    """For the first player."""
    rules: tuple[str | None, str | None] | None
    """The ids of the rules behind the first and the second player's calls where the auctions
    parted, with None for a call that the player's system would not make. None if they never did."""
    failures: tuple[BoardFailure, ...]
    _scoring: ScoringForm
    gain: int
    """For the first player, at the match's scoring: IMPs, 50% of a top either way, or points."""

    @property
    def number(self) -> int:
        """The board's number."""
        return self._packed.number

    @property
    def open_room(self) -> Board:
        """The board as played with the first player North-South."""
        return self._board(self._rooms[0])

    @property
    def closed_room(self) -> Board:
        """The board as played with the first player East-West."""
        return self._board(self._rooms[1])

    @property
    def auctions(self) -> tuple[Auction, Auction]:
        """The auctions of the open and the closed room."""
        one, other = (room.auction(self._packed.dealer) for room in self._rooms)
        return one, other

    @property
    def differed(self) -> bool:
        """Whether the tables had different auctions or took different numbers of tricks."""
        one, other = self._rooms
        return one.calls != other.calls or one.tricks != other.tricks

    @property
    def openings(self) -> tuple[Call, Call]:
        """The opening bids, with a pass for a pass-out.

        The first is from the table where the first player made the call that parted the auctions.
        """
        one, other = self._rooms
        parted = parting(one, other)
        if parted is not None and (self._packed.dealer + parted) % 2:
            one, other = other, one
        return one.opening, other.opening

    def to_dict(self) -> dict[str, Any]:
        """The board as plain data for JSON."""
        open_room = self.open_room
        return {
            "number": self.number,
            "dealer": str(open_room.dealer),
            "vulnerable": str(open_room.vulnerable),
            "deal": str(open_room.deal),
            "imps": self.imps,
            "gain": self.gain,
            "differed": self.differed,
            "open_room": _room_data(open_room),
            "closed_room": _room_data(self.closed_room),
            "rules": None if self.rules is None else list(self.rules),
            "failures": [attrs.asdict(failure) for failure in self.failures],
        }

    def _board(self, room: Room) -> Board:
        _, vulnerable, deal = self._packed.parts()
        return Board(
            number=self.number,
            vulnerable=vulnerable,
            deal=deal,
            auction=room.auction(self._packed.dealer),
            played=map(Card.from_index, room.played),
            claimed=room.tricks,
        )

    def __repr__(self) -> str:
        rooms = "; ".join(map(outcome_text, (self.open_room, self.closed_room)))
        return f"<Board {self.number}: {rooms}; {gain_text(self)}>"


def packed_parts(board: BoardResult) -> tuple[PackedBoard, tuple[Room, Room]]:
    """A board's cards and its two tables, as they are held."""
    return board._packed, board._rooms


def scoring_of(board: BoardResult) -> ScoringForm:
    """The form of scoring that its ``gain`` is in."""
    return board._scoring


def gain_text(board: BoardResult) -> str:
    """The gain with its unit."""
    return f"{board.gain:+} {SWING_UNITS[scoring_of(board)]}".replace(" %", "%")


def parting(one: Room, other: Room) -> int | None:
    """Where two auctions first differ, if they do."""
    pairs = enumerate(zip(one.calls, other.calls, strict=False))
    return next((at for at, (call, rival) in pairs if call != rival), None)


def outcome_text(board: Board) -> str:
    """The contract, with its result if that is known."""
    if board.contract is None:
        return "Passed out"
    return contract_text(board.contract, board.declarer_tricks)


def _room_data(board: Board) -> dict[str, Any]:
    return {
        "auction": str(board.auction),
        "contract": None if board.contract is None else str(board.contract),
        "tricks": board.declarer_tricks,
        "score_ns": board.score_ns,
        "played": " ".join(map(str, board.played)),
    }


@picture.register
def _board_result(result: BoardResult) -> Stack:
    rooms = {"Open": result.open_room, "Closed": result.closed_room}
    board = rooms["Open"]
    title = f"Board {result.number}, vulnerable {board.vulnerable}: {gain_text(result)}"
    hands = picture(board.deal)
    assert isinstance(hands, Grid)
    auctions = (
        attrs.evolve(auction_grid(auction), caption=f"{name} room: {outcome_text(rooms[name])}")
        for name, auction in zip(rooms, result.auctions, strict=True)
    )
    return Stack([attrs.evolve(hands, caption=title), *auctions])
