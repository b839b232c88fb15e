"""One board of a match, as a user reads it."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from pybridgecore.datasets.dataset import VULNERABILITIES, Record
from pybridgecore.game import Auction, Board, Call, Card
from pybridgecore.game.calls import CALLS
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.seats import SEATS
from pybridgecore.game.texts import text_of
from pybridgecore.lab.measures import gain_unit
from pybridgecore.plain import BoardResultDict, RoomDict
from pybridgecore.plain.words import Measure
from pybridgecore.render import Grid, Stack, auction_grid, contract_text, picture


class Room(NamedTuple):
    """What happened at one table, with calls and cards as their indexes."""

    calls: bytes
    played: bytes
    tricks: int | None

    def auction(self, dealer: int) -> Auction:
        """The calls as an auction."""
        return Auction([CALLS[call] for call in self.calls], dealer=SEATS[dealer])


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


@attrs.frozen(repr=False)
class BoardResult(Drawable):
    """One board at both tables. The first player sits North-South in the open room."""

    _record: Record
    _rooms: tuple[Room, Room]
    imps: float
    """For the first player. It is an int unless it is an estimate."""
    gain: float
    """The same at the match's scoring: IMPs, 50% of a top either way, points or tricks."""
    differed: bool
    """Whether the tables had different auctions or took different numbers of tricks."""
    openings: tuple[Call, Call]
    """The opening bids, with a pass for a pass-out. The first is from the table where the first
    player made the call that parted the auctions."""
    rules: tuple[str | None, str | None] | None
    """The ids of the rules behind the first and the second player's calls where the auctions
    parted, with None for a call that the player's system would not make. None if they never did."""
    failures: tuple[BoardFailure, ...]
    _scoring: Measure
    is_estimated: bool
    """Whether the gain is what the trick estimator expects. The rooms then have no tricks."""

    @property
    def number(self) -> int:
        """The board's number."""
        return self._record.number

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
        one, other = (room.auction(self._record.dealer) for room in self._rooms)
        return one, other

    def to_dict(self) -> BoardResultDict:
        """The board as plain data for JSON."""
        open_room = self.open_room
        assert open_room.dealer is not None
        assert open_room.vulnerable is not None
        data: BoardResultDict = {
            "number": self.number,
            "dealer": text_of(open_room.dealer),
            "vulnerable": text_of(open_room.vulnerable),
            "deal": str(open_room.deal),
            "imps": self.imps,
            "gain": self.gain,
            "differed": self.differed,
            "open_room": _room_data(open_room),
            "closed_room": _room_data(self.closed_room),
            "rules": None if self.rules is None else list(self.rules),
            "failures": [
                {"board": it.board, "player": it.player, "count": it.count, "cause": it.cause}
                for it in self.failures
            ],
        }
        return {**data, "play": "estimated"} if self.is_estimated else data

    def _board(self, room: Room) -> Board:
        return Board(
            number=self.number,
            vulnerable=VULNERABILITIES[self._record.vulnerable],
            deal=self._record.deal,
            auction=room.auction(self._record.dealer),
            played=map(Card.from_index, room.played),
            claimed=room.tricks,
        )

    def __repr__(self) -> str:
        rooms = "; ".join(map(outcome_text, (self.open_room, self.closed_room)))
        return f"<Board {self.number}: {rooms}; {gain_text(self)}>"


def gain_text(board: BoardResult) -> str:
    """The gain with its unit."""
    text = f"{signed(board.gain)} {gain_unit(board._scoring)}".replace(" %", "%")
    return f"an estimated {text}" if board.is_estimated else text


def signed(gain: float, grouping: str = "") -> str:
    """A gain as it is printed: a count whole, and an estimate to one decimal place."""
    return format(gain, f"+{grouping}" if isinstance(gain, int) else f"+z{grouping}.1f")


def outcome_text(board: Board) -> str:
    """The contract, with its result if that is known."""
    if board.contract is None:
        return "Passed out"
    return contract_text(board.contract, board.declarer_tricks)


def _room_data(board: Board) -> RoomDict:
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
