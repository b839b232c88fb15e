"""When a match of no set length is over. That follows from its boards alone, in their order."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.lab.gains import DECIMALS
from pybridgecore.lab.played_boards import PlayedBoards
from pybridgecore.lab.results.tallies import UNITS, Z_95, Tally
from pybridgecore.plain.words import Measure

#: A match may give up if none of so many boards counts.
DEALT_FOR_FIRST = 10_000
# Fewer swings misjudge their own spread, and so end a match early (benchmarks/intervals.py).
_LEAST_SWUNG = 100
# A match at points allows for a swing of a slam at each table, and not for the freak `Unit.most`.
_LARGE_SWING = 2000

# The rest of a batch is wasted once the match is over. So it is a small share of the boards that
# are wanted, or of those that it has taken so far.
_SHARE_OF_WANTED, _SHARE_OF_PLAYED, _LEAST_BATCH = 4, 16, 250
# What has never come up may, at 95%, be due so many times.
_UNSEEN = -math.log(0.025)


class Goal(NamedTuple):
    """What a match was asked to play until, if anything."""

    only_differing: int | None = None
    precision: float | None = None
    may_give_up: bool = True

    def quota(self, scoring: Measure, most: int) -> Quota | None:
        """A fresh quota for a match of at most so many boards."""
        if self.precision is not None:
            return Precision(self.precision, scoring, most, may_give_up=self.may_give_up)
        if self.only_differing is not None:
            return Differing(self.only_differing, most, may_give_up=self.may_give_up)
        return None


NO_GOAL = Goal()


class Quota(ABC):
    """Takes boards in their order until they are enough, whichever worker finishes first."""

    def __init__(self, most: int, give_up_after: int | None) -> None:
        self.is_met, self.taken, self.counted = False, 0, 0
        self._most, self._give_up_after = most, give_up_after
        self._early: list[PlayedBoards] = []

    @property
    def is_over(self) -> bool:
        """Whether it is met, or no board seems likely to count, or none is left."""
        hopeless = not self.counted and self.taken == self._give_up_after
        return self.is_met or hopeless or self.taken == self._most

    def take(self, boards: PlayedBoards) -> PlayedBoards:
        """Those of these boards, and of any that came early, that are now part of the match."""
        self._early.append(boards)
        if boards.places[0] != self.taken:
            return boards.take(slice(0))
        ready = PlayedBoards.in_order(self._early)
        count = int((ready.places == self.taken + np.arange(len(ready))).sum())
        counted = self.counted + self._counts(ready)[:count].cumsum()
        hopeless = (counted == 0) & (ready.places[:count] + 1 == self._give_up_after)
        if hopeless.any():
            count = int(hopeless.argmax()) + 1
        elif enough := self._enough(ready.take(slice(count)), counted):
            count, self.is_met = enough, True
        self.taken, self.counted = self.taken + count, int(counted[count - 1])
        self._early = [ready.take(slice(count, None))] if count < len(ready) else []
        return ready.take(np.arange(count))

    @abstractmethod
    def batch_size(self, largest: int, place: int) -> int:
        """How many boards to play at once, from a place on."""

    @abstractmethod
    def progress(self) -> tuple[int, int]:
        """How much is done, and of what."""

    @abstractmethod
    def shortfall(self) -> str:
        """What the boards lack, for a warning."""

    @abstractmethod
    def _counts(self, boards: PlayedBoards) -> NDArray[np.bool_]:
        """Which of the boards count."""

    @abstractmethod
    def _enough(self, boards: PlayedBoards, counted: NDArray[np.int64]) -> int | None:
        """How many of the next boards meet the quota; or None, and then they are all taken."""


class Differing(Quota):
    """So many boards that differ between the tables."""

    def __init__(self, wanted: int, most: int, *, may_give_up: bool) -> None:
        super().__init__(most, DEALT_FOR_FIRST if may_give_up else None)
        self._wanted = wanted

    def batch_size(self, largest: int, place: int) -> int:
        return min(max(self._wanted // _SHARE_OF_WANTED + 1, place // _SHARE_OF_PLAYED), largest)

    def progress(self) -> tuple[int, int]:
        return self.counted, self._wanted

    def shortfall(self) -> str:
        return f"of which {self.counted} differed and not the {self._wanted} asked for"

    def _counts(self, boards: PlayedBoards) -> NDArray[np.bool_]:
        return boards.differed

    def _enough(self, boards: PlayedBoards, counted: NDArray[np.int64]) -> int | None:
        return int(counted.searchsorted(self._wanted)) + 1 if counted[-1] >= self._wanted else None


class Precision(Quota):
    """An interval that reaches no further than this each way, from enough swings to trust it.

    It looks at the interval's width and never at its place, so stopping favours neither player.
    """

    def __init__(self, wanted: float, scoring: Measure, most: int, *, may_give_up: bool) -> None:
        # Not before the largest swings, if they have yet to come up, are too rare to matter.
        unseen = math.ceil(min(_UNSEEN * UNITS[scoring].most / wanted, most))
        super().__init__(most, max(unseen, DEALT_FOR_FIRST) if may_give_up else None)
        self._wanted, self._scoring = wanted, scoring
        # Sums of whole numbers are the same however the boards are batched.
        self._gain = self._squares = 0
        self._variance = 0.0
        # A match that has had too few of the rare disasters looks precise just when it is wrong.
        # So the margin must hold even with the squares of as many as may be overdue.
        self._overdue = _UNSEEN * min(UNITS[scoring].most, _LARGE_SWING) ** 2

    def batch_size(self, largest: int, place: int) -> int:
        return min(max(_LEAST_BATCH, self.taken // _SHARE_OF_PLAYED), largest)

    def progress(self) -> tuple[int, int]:
        if self.is_over:
            return self.taken, self.taken
        # Where the margin in `_enough` will come down to the one wanted.
        reach = min(Z_95 / self._wanted, self._most)
        half = self._variance * reach**2 / 2
        narrow = half + math.sqrt(half**2 + self._overdue * reach**2)
        swung = _LEAST_SWUNG * self.taken / max(self.counted, 1)
        return self.taken, round(min(max(narrow, swung, self.taken + 1), self._most))

    def shortfall(self) -> str:
        return f"of which {self.counted} swung, too few for a precision of {self._wanted:g}"

    def _counts(self, boards: PlayedBoards) -> NDArray[np.bool_]:
        return boards.swung

    def _enough(self, boards: PlayedBoards, counted: NDArray[np.int64]) -> int | None:
        scale = 10**DECIMALS if boards.is_estimated else 1
        whole = np.rint(boards.gains * float(scale)).astype(np.int64)
        gain, squares = self._gain + whole.cumsum(), self._squares + (whole**2).cumsum()
        self._gain, self._squares = int(gain[-1]), int(squares[-1])
        count, gain, squares = boards.places + 1, gain / scale, squares / scale**2
        spread = np.maximum(squares - gain**2 / count, 0)
        self._variance = float(spread[-1] / count[-1])
        margins = Z_95 * np.sqrt(spread + self._overdue) / count
        for row in np.flatnonzero((counted >= _LEAST_SWUNG) & (margins <= self._wanted)):
            so_far = Tally(int(count[row]), 0, gain[row], squares[row], self._scoring)
            if max(abs(end - so_far.gain_per_board) for end in so_far.interval) <= self._wanted:
                return int(row) + 1
        return None
