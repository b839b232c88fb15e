"""The finished boards of a match, as arrays. Each becomes a `BoardResult` when it is read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, overload

import attrs
import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.bulk.arrays import contracts_of
from pybridgecore.game import Call
from pybridgecore.game.calls import CALLS
from pybridgecore.game.seats import SEATS
from pybridgecore.lab.board_results import BoardFailure, BoardResult, Room
from pybridgecore.lab.boards import Fixtures
from pybridgecore.lab.rows import BLANK, Rows, padded, unpadded
from pybridgecore.plain.words import Measure

_READ_AT_ONCE = 1000


@attrs.frozen(eq=False)
class Rooms(Rows):
    """What happened, by board and then by room. The first player is North-South in room 0."""

    calls: NDArray[np.int8]
    played: NDArray[np.int8]
    tricks: NDArray[np.int8]
    """Declarer's."""

    @classmethod
    def of(cls, boards: Sequence[Sequence[Room]]) -> Rooms:
        """From each board's two rooms."""
        rooms = [room for one, other in boards for room in (one, other)]
        calls, played, tricks = zip(*rooms, strict=True)
        counts = np.array([BLANK if each is None else each for each in tricks], np.int8)
        columns = padded(calls), padded(played), counts
        return cls(*(each.reshape(len(boards), 2, *each.shape[1:]) for each in columns))

    @classmethod
    def unplayed(cls, calls: NDArray[np.int8]) -> Rooms:
        """With nothing but the auctions."""
        return cls(calls, calls[..., :0], np.full(calls.shape[:-1], BLANK, np.int8))

    def each(self) -> Iterator[tuple[Room, Room]]:
        """The reverse of :meth:`of`."""
        return zip(self._room(0), self._room(1), strict=True)

    def _room(self, room: int) -> Iterator[Room]:
        tricks = (None if each == BLANK else each for each in self.tricks[:, room].tolist())
        return map(Room, unpadded(self.calls[:, room]), unpadded(self.played[:, room]), tricks)

    def contracts(self, dealers: NDArray[np.uint8]) -> NDArray[np.int64]:
        """By board and room: the last bid or a pass, any double of it, and declarer's seat."""
        return np.stack([contracts_of(self.calls[:, room], dealers) for room in (0, 1)], axis=1)

    def partings(self) -> NDArray[np.int16]:
        """The turn at which each board's auctions first differ, or ``BLANK``."""
        unlike = self.calls[:, 0] != self.calls[:, 1]
        return np.where(unlike.any(axis=1), unlike.argmax(axis=1), BLANK).astype(np.int16)


@attrs.frozen(eq=False, repr=False)
class PlayedBoards(Rows, Sequence[BoardResult]):
    """A sequence that compares, slices and adds as a tuple does."""

    fixtures: Fixtures
    rooms: Rooms
    imps: NDArray[Any]
    gains: NDArray[Any]
    rules: NDArray[np.object_]
    """The ids of the two players' rules where the auctions parted, or None."""
    failures: NDArray[np.object_]
    """A tuple for each board."""
    scoring: Measure
    is_estimated: bool
    partings: NDArray[np.int16] = attrs.field(
        default=attrs.Factory(lambda self: self.rooms.partings(), takes_self=True)
    )

    @classmethod
    def in_order(cls, parts: Sequence[PlayedBoards]) -> PlayedBoards:
        """The boards of one part or more, each once, by their places."""
        whole = cls.joined(sorted(parts, key=lambda part: part.places[0]))
        if (np.diff(whole.places) > 0).all():
            return whole
        return whole.take(np.unique(whole.places, return_index=True)[1])

    @property
    def places(self) -> NDArray[np.int64]:
        """Where each comes in the match."""
        return self.fixtures.places

    @property
    def differed(self) -> NDArray[np.bool_]:
        """Whether the tables had different auctions or took different numbers of tricks."""
        tricks = self.rooms.tricks
        differed: NDArray[np.bool_] = (self.partings != BLANK) | (tricks[:, 0] != tricks[:, 1])
        return differed

    @property
    def swung(self) -> NDArray[np.bool_]:
        """Whether either player gained."""
        return self.gains.astype(np.bool_)

    @property
    def openings(self) -> NDArray[np.int8]:
        """As :attr:`BoardResult.openings`."""
        first_round = self.rooms.calls[..., : len(SEATS)]
        turns = (first_round != Call.PASS.index).argmax(axis=-1, keepdims=True)
        openings = np.take_along_axis(first_round, turns, axis=-1)[..., 0]
        by_east_west = (self.partings != BLANK) & ((self.fixtures.dealers + self.partings) % 2 == 1)
        return np.where(by_east_west[:, None], openings[:, ::-1], openings)

    @property
    def all_failures(self) -> tuple[BoardFailure, ...]:
        """Those of every board."""
        return tuple(each for board in filter(None, self.failures) for each in board)

    def __len__(self) -> int:
        return len(self.fixtures)

    def __iter__(self) -> Iterator[BoardResult]:
        for start in range(0, len(self), _READ_AT_ONCE):
            yield from self.take(slice(start, start + _READ_AT_ONCE))._results()

    def _results(self) -> Iterator[BoardResult]:
        rules = zip(self.rules.tolist(), self.partings.tolist(), strict=True)
        return map(
            partial(BoardResult, scoring=self.scoring, is_estimated=self.is_estimated),
            self.fixtures.records(),
            self.rooms.each(),
            self.imps.tolist(),
            self.gains.tolist(),
            self.differed.tolist(),
            ((CALLS[one], CALLS[other]) for one, other in self.openings.tolist()),
            (None if parted == BLANK else tuple(ids) for ids, parted in rules),
            self.failures,
        )

    @overload
    def __getitem__(self, which: int) -> BoardResult: ...
    @overload
    def __getitem__(self, which: slice) -> tuple[BoardResult, ...]: ...
    def __getitem__(self, which: int | slice) -> BoardResult | tuple[BoardResult, ...]:
        if isinstance(which, slice):
            return tuple(self.take(which))
        if not -len(self) <= which < len(self):
            raise IndexError(f"there are {len(self):,} boards, and none at {which}")
        row = which % len(self)
        return self[row : row + 1][0]

    def __add__(self, other: Sequence[BoardResult]) -> tuple[BoardResult, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[BoardResult]) -> tuple[BoardResult, ...]:
        return (*other, *self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PlayedBoards | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self):,} board{'s' * (len(self) != 1)} of a match>"
