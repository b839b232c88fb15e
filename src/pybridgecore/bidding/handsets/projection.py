"""The ranges and averages of a set of hands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from pybridgecore.bidding.handsets.cells import Cells, hand_counts
from pybridgecore.bidding.handsets.sums import SOME, Sum, count_of
from pybridgecore.bidding.handsets.terms import HCP, POINTS, SUITS, Term, by_shape
from pybridgecore.kernels.records import Grid, Record, lazy, totals_of, weight_of

_LENGTHS = [Term("length", suit) for suit in SUITS]
_POINT_COUNTS = [POINTS, *(Term("support", suit) for suit in SUITS)]
#: The terms of `Projection.averages`.
AVERAGED = [HCP, *_POINT_COUNTS, *_LENGTHS]
_FIRST_LENGTH = AVERAGED.index(_LENGTHS[0])


class Projection(Record):
    """What a set of cells, which is not empty, says about each count. Suits run from clubs up."""

    cells: Cells

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    @lru_cache(maxsize=2048)  # noqa: B019 - one limit for all projections
    def most(self, total: Sum) -> int:
        """The most that a sum of the shape and the HCP comes to."""
        reached, beyond = total.floor, total.ceiling
        while beyond - reached > 1:
            middle = (reached + beyond) // 2
            if self.cells & total.reaching(middle, SOME):
                reached = middle
            else:
                beyond = middle
        return reached

    @lazy
    def hands(self) -> float:
        """How many hands the set holds."""
        return hands_in(self.cells)

    @lazy
    def averages(self) -> Sequence[float]:
        """The mean of each term of `AVERAGED`, with every hand of the set equally likely."""
        means, totals = list[float](), totals_of(self.cells, census())
        for term in range(len(totals) - 1):
            counts_hcp = 0 < term < _FIRST_LENGTH
            means.append((means[0] if counts_hcp else 0) + totals[term + 1] / totals[0])
        return means

    @property
    def likely_hcp(self) -> float:
        """The mean HCP."""
        return self.averages[0]

    def likely_length(self, suit: int) -> float:
        """The mean number of cards in a suit."""
        return self.averages[_FIRST_LENGTH + suit]

    def min_length(self, suit: int) -> int:
        """The fewest cards in a suit."""
        return -self.most(shortness()[suit])

    def within_hcp(self, cells: Cells) -> Cells:
        """Those of some other cells that are within this set's range of HCP."""
        up, down = hcp_up_and_down()
        return cells & down.reaching(-self.most(up), SOME) & up.reaching(-self.most(down), SOME)

    def range_of(self, term: Term) -> tuple[int, int]:
        """The least and the most of a term of the shape and the HCP."""
        return -self.most(count_of(term, -1)), self.most(count_of(term, 1))

    @property
    def balanced(self) -> bool:
        """Whether every hand is balanced."""
        return self.range_of(Term("balanced"))[0] == 1


@lru_cache(maxsize=4096)
def projection(cells: Cells) -> Projection:
    """The projection of a set. Different auctions often show the same one."""
    return Projection(cells)


def hands_in(cells: Cells) -> float:
    """How many hands a set holds."""
    return weight_of(cells, census())


@cache
def census() -> Grid:
    """The hands in each cell, and what each shape adds to the averaged terms."""
    import numpy as np

    return Grid(hand_counts(), np.array([by_shape(term) for term in AVERAGED[1:]], np.float64))


@cache
def shortness() -> Sequence[Sum]:
    """Minus the length of each suit."""
    return [count_of(length, -1) for length in _LENGTHS]


@cache
def hcp_up_and_down() -> tuple[Sum, Sum]:
    """The HCP, and minus the HCP."""
    return count_of(HCP, 1), count_of(HCP, -1)
