"""The ranges and averages of a set of hands."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pybridgecore.bidding.handsets import cells as sets
from pybridgecore.bidding.handsets.sums import sum_of
from pybridgecore.bidding.handsets.terms import POINTS, SUITS, Term, by_shape
from pybridgecore.bidding.lazy import lazy

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SUPPORT = [Term("support", suit) for suit in SUITS]
_LENGTH = [Term("length", suit) for suit in SUITS]


class Likely(NamedTuple):
    """Averages over all the hands of a set. Suits run from clubs up."""

    hcp: float
    points: float
    support: list[float]
    lengths: list[float]


class Projection:
    """What a set of cells, which is not empty, says about each count. Suits run from clubs up."""

    def __init__(self, cells: int) -> None:
        self.cells = cells
        self.min_hcp, self.max_hcp = sets.hcp_range(cells)
        #: The numbers that conditions have worked out from this set alone.
        self.memory: dict[object, float] = {}

    @lazy
    def _lengths(self) -> list[tuple[int, int]]:
        return _length_ranges(sets.shapes_in(self.cells))

    @lazy
    def min_lengths(self) -> list[int]:
        """The fewest cards in each suit."""
        return [low for low, _ in self._lengths]

    @lazy
    def max_lengths(self) -> list[int]:
        """The most cards in each suit."""
        return [high for _, high in self._lengths]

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
    def min_support(self) -> list[int]:
        """The fewest support points with each suit as trumps."""
        return [self._least(term) for term in _SUPPORT]

    @lazy
    def max_support(self) -> list[int]:
        """The most support points with each suit as trumps."""
        return [self._most(term) for term in _SUPPORT]

    @lazy
    def likely(self) -> Likely:
        """The averages, with every hand of the set equally likely."""
        hcp, length, *by_suit = sets.averages(self.cells, _averaged_terms())
        return Likely(hcp, hcp + length, [hcp + extra for extra in by_suit[:4]], by_suit[4:])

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


@lru_cache(maxsize=12_000)
def projection(cells: int) -> Projection:
    """The projection of a set. Different auctions often show the same one."""
    return Projection(cells)


@lru_cache(maxsize=4096)
def _length_ranges(shapes: int) -> list[tuple[int, int]]:
    return [sets.length_range(shapes, suit) for suit in SUITS]


@cache
def _averaged_terms() -> NDArray[np.float64]:
    import numpy as np

    rows = [by_shape(term) for term in (POINTS, *_SUPPORT, *_LENGTH)]
    return np.array([np.ones_like(rows[0]), *rows], np.float64)
