"""The ranges and averages of a set of hands."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from pybridgecore.bidding.handsets import cells as sets
from pybridgecore.bidding.handsets.sums import sum_of
from pybridgecore.bidding.handsets.terms import POINTS, SUITS, Term, by_shape
from pybridgecore.bidding.lazy import lazy

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SUPPORT = [Term("support", suit) for suit in SUITS]
_LENGTH = [Term("length", suit) for suit in SUITS]


class Projection:
    """What a set of cells, which is not empty, says about each count. Suits run from clubs up."""

    def __init__(self, cells: int) -> None:
        self.cells = cells
        self.min_hcp, self.max_hcp = sets.hcp_range(cells)
        #: The numbers that conditions have worked out from this set alone.
        self.memory: dict[int, float] = {}

    @lazy
    def _lengths(self) -> tuple[tuple[int, ...], ...]:
        shapes = sets.shapes_in(self.cells)
        return tuple(zip(*[sets.length_range(shapes, suit) for suit in SUITS], strict=True))

    @lazy
    def min_lengths(self) -> tuple[int, ...]:
        """The fewest cards in each suit."""
        return self._lengths[0]

    @lazy
    def max_lengths(self) -> tuple[int, ...]:
        """The most cards in each suit."""
        return self._lengths[1]

    @lazy
    def balanced(self) -> bool:
        """Whether every hand is balanced."""
        return not self.cells & sum_of(((Term("balanced"), -1),)).reaching(0)[0]

    @lazy
    def min_points(self) -> int:
        """The fewest length points."""
        return self._least(POINTS)

    @lazy
    def max_points(self) -> int:
        """The most length points."""
        return self._most(POINTS)

    @lazy
    def min_support(self) -> tuple[int, ...]:
        """The fewest support points with each suit as trumps."""
        return tuple(map(self._least, _SUPPORT))

    @lazy
    def max_support(self) -> tuple[int, ...]:
        """The most support points with each suit as trumps."""
        return tuple(map(self._most, _SUPPORT))

    @lazy
    def _averages(self) -> tuple[float, ...]:
        return sets.averages(self.cells, _averaged_terms())

    def likely_hcp(self) -> float:
        """The mean HCP, with every hand of the set equally likely."""
        return self._averages[0]

    def likely_points(self) -> float:
        """The mean length points."""
        return self._averages[0] + self._averages[1]

    def likely_support(self, suit: int) -> float:
        """The mean support points with a suit as trumps."""
        return self._averages[0] + self._averages[2 + suit]

    def likely_length(self, suit: int) -> float:
        """The mean length of a suit."""
        return self._averages[2 + len(SUITS) + suit]

    def _least(self, count: Term) -> int:
        negated, points = sum_of(((count, -1),)), self.min_hcp
        while not self.cells & negated.reaching(-points)[0]:
            points += 1
        return points

    def _most(self, count: Term) -> int:
        total, points = sum_of(((count, 1),)), self.max_hcp
        while self.cells & total.reaching(points + 1)[0]:
            points += 1
        return points


@lru_cache(maxsize=6000)
def projection(cells: int) -> Projection:
    """The projection of a set. Different auctions often show the same one."""
    return Projection(cells)


@cache
def _averaged_terms() -> NDArray[np.float64]:
    import numpy as np

    rows = [by_shape(term) for term in (POINTS, *_SUPPORT, *_LENGTH)]
    return np.array([np.ones_like(rows[0]), *rows], np.float64)
