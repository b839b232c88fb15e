"""The boards that a host is to play, and where it takes up a session that was cut short.

The next board counts as seen unless the host stopped between boards and recorded so. A random deal
without a seed is then replaced, not replayed, unless the open room has played it.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from pybridgecore.datasets.distinct import distinct_boards
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Board, Deal
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.deal import DealLike
from pybridgecore.game.seeds import derive_seed, seed_or_random
from pybridgecore.network.lobby import ROOMS

Boards = int | FilePath | Iterable[Board | DealLike]

MOST_BOARDS = 100_000


class Fixture(NamedTuple):
    """A board for one room to play."""

    room: int
    board: Board
    is_last: bool
    """Whether the room's session ends with it."""
    recurs: bool
    """Whether a resumed session would deal it again. A deal without a seed is lost with the run."""


class Schedule:
    """Each board in each room, in the order of play."""

    def __init__(self, boards: Boards, seed: int | None, rooms: int) -> None:
        self._rooms, root = rooms, seed_or_random(seed)
        self._boards: Iterable[Board]
        self.settings: dict[str, object] = {"number of rooms": rooms}
        """What tells it from another schedule."""
        if isinstance(boards, Iterable | os.PathLike):
            self._boards = given = _distinct(boards)
            self._count, self._is_repeatable = len(given), True
            self.settings["boards"] = [list(map(str, _unplayed(board))) for board in given]
        else:
            self._count = whole_number(boards, "boards", 1, MOST_BOARDS)
            numbers = range(1, self._count + 1)
            deals = (Deal.random(seed=derive_seed(root, "host", number)) for number in numbers)
            self._boards = map(Board.numbered, numbers, deals)
            self._is_repeatable = seed is not None
            self.settings |= {"boards": self._count, "seed": None if seed is None else root}

    def __len__(self) -> int:
        return self._count * self._rooms

    def after(self, played: Sequence[Board]) -> Iterator[Fixture]:
        """What is left to play. The boards ``played`` must be how this session starts."""
        if len(played) > len(self):
            raise InputError("cannot resume: the output has more boards than this session")
        fixtures = self._fixtures(played)
        for record, (room, board, *_) in zip(played, fixtures, strict=False):
            if record.score_ns is None:
                raise InputError(f"cannot resume: board {record.number} has no result")
            if record.tags.get("Room") != (ROOMS[room] if self._rooms > 1 else None):
                raise InputError("cannot resume: the output was played in another number of rooms")
            if _unplayed(record) != _unplayed(board):
                raise InputError(
                    f"cannot resume: the output's board {record.number} is not this session's "
                    f"board {board.number}; give the same boards and seed as before"
                )
        return fixtures

    def _fixtures(self, played: Sequence[Board]) -> Iterator[Fixture]:
        # Deals that had no seed are known only from their records.
        dealt = iter(() if self._is_repeatable else played[:: self._rooms])
        for place, due in enumerate(self._boards, 1):
            record = next(dealt, due)
            is_whole = record.deal is not None and record.deal.is_complete
            board = attrs.evolve(due, deal=record.deal) if is_whole else due
            for room in range(self._rooms):
                yield Fixture(room, board, place == self._count, self._is_repeatable or room > 0)


def _unplayed(board: Board) -> tuple[object, ...]:
    return board.number, board.dealer, board.vulnerable, board.deal


def _distinct(boards: FilePath | Iterable[Board | DealLike]) -> list[Board]:
    """Each board once, before its first call."""
    return list(distinct_boards(boards, MOST_BOARDS))
