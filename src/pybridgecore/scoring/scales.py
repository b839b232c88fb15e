"""Comparing duplicate scores: IMPs, matchpoints and victory points."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import overload

from pybridgecore.game.arguments import several, whole_number

#: The least difference that earns 1, 2, ... 24 IMPs.
IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)
_DATUM_STEP = 10

# The WBF's continuous scale, in hundredths of a victory point.
_DRAW = 1000
_BLITZ_PER_ROOT_BOARD = 15
_CURVE: float = ((math.sqrt(5) - 1) / 2) ** 3
# In longer matches an IMP is worth so few hundredths that evening them out would bend the curve.
_LONGEST_SMOOTHED = 200


def imps(points: int) -> int:
    """The IMPs for a difference in points, with the same sign."""
    won = bisect_right(IMP_STEPS, abs(whole_number(points, "points")))
    return -won if points < 0 else won


@overload
def matchpoints(scores: Iterable[int]) -> tuple[float, ...]: ...
@overload
def matchpoints(scores: Iterable[int | None]) -> tuple[float | None, ...]: ...
def matchpoints(scores: Iterable[int | None]) -> tuple[float | None, ...]:
    """Each score's matchpoints on one board: 1 for each score it beats, a half for each tie.

    None stands for a table that did not play the board. It is compared with nothing, and gets None.
    """
    given = [None if s is None else whole_number(s, "a score") for s in several(scores, "scores")]
    field = Field(Counter(score for score in given if score is not None))
    return tuple(None if score is None else float(field.matchpoints(score)) for score in given)


def victory_points(margin: int, boards: int) -> float:
    """A team's share of 20 victory points for winning by so many IMPs, or losing if negative.

    The scale is the World Bridge Federation's continuous one for a match of ``boards`` boards.

    A margin of 15 IMPs times the square root of ``boards`` wins 20-0. Up to 200 boards, the
    rounding is evened out so that no IMP is worth more than the one before.
    """
    lead, boards = abs(whole_number(margin, "the margin")), whole_number(boards, "boards", 1)
    if boards > _LONGEST_SMOOTHED:
        gain = _gain(lead, boards)
    else:
        scale = _scale(boards)
        gain = scale[min(lead, len(scale) - 1)]
    return (_DRAW + (gain if margin > 0 else -gain)) / 100


def _gain(lead: int, boards: int) -> int:
    blitz = _BLITZ_PER_ROOT_BOARD * math.sqrt(boards)
    return round(_DRAW * (1 - math.pow(_CURVE, min(lead, blitz) / blitz)) / (1 - _CURVE))


@lru_cache(maxsize=_LONGEST_SMOOTHED)
def _scale(boards: int) -> list[int]:
    """The gain for each lead, raised where rounding made an IMP worth more than the one before."""
    blitz = math.ceil(_BLITZ_PER_ROOT_BOARD * math.sqrt(boards))
    gains = [_gain(lead, boards) for lead in range(blitz + 1)]
    lead = 1
    while lead < blitz:
        if gains[lead + 1] - gains[lead] > gains[lead] - gains[lead - 1]:
            gains[lead] += 1
            lead = max(1, lead - 1)
        else:
            lead += 1
    return gains


class Field:
    """All the scores made on one board by the pairs who held the same cards.

    A weighted ruling counts in fractions of a table, which add up to one.
    """

    def __init__(self, counts: Mapping[int, int | Fraction]) -> None:
        self._scores = sorted(counts)
        self._below: list[int | Fraction] = [
            0,
            *accumulate(counts[score] for score in self._scores),
        ]
        self.size = int(self._below[-1])

    def matchpoints(self, score: int) -> Fraction:
        """What one of the field's scores earns against the others."""
        return Fraction(self._under(score) + self.size - self._over(score) - 1, 2)

    def cross_imps(self, score: int) -> Fraction:
        """The mean IMPs of one of the field's scores against each of the others."""
        won = sum(self._under(score - step + 1) for step in IMP_STEPS)
        lost = sum(self._over(score + step - 1) for step in IMP_STEPS)
        return Fraction(won - lost, self.size - 1)

    def datum(self, drop: int) -> int:
        """The mean without ``drop`` scores at each end, to the nearest 10; a half goes outward."""
        first = min(drop, (self.size - 1) // 2)
        last = self.size - first
        total: int | Fraction = sum(
            score * max(0, min(last, self._below[place + 1]) - max(first, self._below[place]))
            for place, score in enumerate(self._scores)
        )
        steps = math.floor(abs(Fraction(total, (last - first) * _DATUM_STEP)) + Fraction(1, 2))
        return _DATUM_STEP * (steps if total > 0 else -steps)

    def _under(self, score: int) -> int | Fraction:
        return self._below[bisect_left(self._scores, score)]

    def _over(self, score: int) -> int | Fraction:
        return self.size - self._below[bisect_right(self._scores, score)]


def compare(score: int, others: Iterable[int] | Mapping[int, int], *, by_imps: bool) -> float:
    """A score against at least one other made with the same cards: listed, or counted by score.

    The answer is its mean IMPs against them, or else its percentage of the matchpoints.
    """
    field = Field(Counter(others) + Counter([score]))
    if by_imps:
        return float(field.cross_imps(score))
    return float(100 * field.matchpoints(score) / (field.size - 1))
