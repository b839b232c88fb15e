"""Weighted sums of a hand's terms: the value for one hand, and the cells where it is large."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from pybridgecore.bidding.handsets.cells import HCP_TOTALS, SHAPES, Cells, pack
from pybridgecore.bidding.handsets.terms import (
    HCP,
    HOLDING_TERMS,
    HONOUR_SETS,
    POINT_COUNTS,
    SUITS,
    HandKey,
    Term,
    by_holding,
    by_shape,
    possible_holdings,
)
from pybridgecore.kernels.records import Given, Int64s, reaching, remembered

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: Which hands of a cell must meet a condition.
SOME, EVERY = 0, 1

Weights = tuple[tuple[Term, int], ...]
#: Values supposed for some terms of the honours, such as two aces and the king of spades.
Supposed = tuple[tuple[Term, int], ...]


class Way(Given):
    """Something to suppose of a hand, the value that it gives a term, and the cells it allows."""

    value: int
    cells: Cells

    def __init__(self, value: int, supposed: Supposed, cells: Cells) -> None:
        self.value, self.supposed, self.cells = value, supposed, cells


class Sum(Given):
    """A sum of terms with whole weights, over the hands of which ``supposed`` is true."""

    hcp_weight: int
    by_shape: Int64s
    #: Suits, with what each holding adds. It is empty if the cell alone settles the value.
    by_suit: Sequence[tuple[int, Int64s]]
    #: Every hand reaches the floor, and none the ceiling.
    floor: int
    ceiling: int
    #: The topics of the honours that it counts.
    topics: int
    #: If it has but one term, that term's number and its weight.
    _only: tuple[int, int]
    #: By shape, the most and the least that the honours can make it, apart from the HCP.
    _extremes: tuple[Int64s, Int64s]

    def __init__(self, weights: Weights, supposed: Supposed) -> None:
        import numpy as np

        self.weights = weights
        self.topics = sum({term.topic for term, _ in weights if term.of_honours})
        self._only = (weights[0][0].number, weights[0][1]) if len(weights) == 1 else (0, 0)
        self.hcp_weight = 0
        shape = np.zeros((2, len(SHAPES)), np.int64)  # the second row counts HCP only
        suits = np.zeros((4, 14, HONOUR_SETS), np.int64)
        values = dict(supposed)
        for term, weight in weights:
            if term == HCP:
                self.hcp_weight += weight
            elif term in values:
                shape += weight * values[term]
            elif term.name in POINT_COUNTS:
                self.hcp_weight += weight
                shape[0] += weight * by_shape(term)
            elif term.name in HOLDING_TERMS:
                chosen = slice(None) if term.argument is None else int(term.argument)
                suits[chosen] += weight * by_holding(term.name)
            else:
                shape += weight * by_shape(term)
        self.by_shape = _as_array(shape.tobytes())
        self.by_suit = _by_suit(tuple([(i, suits[i].tobytes()) for i in SUITS if suits[i].any()]))
        least = most = shape[0]
        for suit, _ in self.by_suit:
            lengths, possible = by_shape(Term("length", suit)), holdings_given(suit, supposed)
            table = suits[suit]
            least = least + np.where(possible, table, table.max()).min(1)[lengths]
            most = most + np.where(possible, table, table.min()).max(1)[lengths]
        self._extremes = _as_array(most.tobytes()), _as_array(least.tobytes())
        corners = (0, self.hcp_weight * (HCP_TOTALS - 1))
        self.floor, self.ceiling = (
            int(least.min()) + min(corners),
            int(most.max()) + max(corners) + 1,
        )

    def value(self, hand: HandKey) -> int:
        """The sum for one hand."""
        hcp, shape, holdings = hand
        total = self.hcp_weight * hcp + self.by_shape[shape]
        for suit, table in self.by_suit:
            total += table[holdings[suit]]
        return total

    def weight_if_only(self, term_number: int) -> int:
        """The weight of a term if the sum has no other; else 0."""
        return self._only[1] if self._only[0] == term_number else 0

    @remembered
    def supposing(self, way: Way) -> Sum:
        """The same sum, over the hands that are as the way supposes."""
        counted, suits = dict(self.weights), dict(self.by_suit)
        if any(term in counted or term.argument in suits for term, _ in way.supposed):
            return sum_of(self.weights, way.supposed)
        return self

    def reaching(self, target: int, hands: int) -> Cells:
        """The cells in which SOME hand may reach a target, or those in which EVERY hand does."""
        if not self.floor <= target <= self.ceiling:
            target = self.floor if target < self.floor else self.ceiling
        return self._reaching(target, hands if self.by_suit else SOME)

    @lru_cache(maxsize=8000)  # noqa: B019 - one limit on the memory of all sums
    def _reaching(self, target: int, hands: int) -> Cells:
        return reaching(self._extremes[hands], self.hcp_weight, HCP_TOTALS, target)


@lru_cache(maxsize=1024)
def _as_array(table: bytes) -> Int64s:
    """Many sums have a table in common, and share it."""
    return memoryview(bytearray(table)).cast("q")


@lru_cache(maxsize=256)
def _by_suit(tables: tuple[tuple[int, bytes], ...]) -> Sequence[tuple[int, Int64s]]:
    return tuple((suit, _as_array(table)) for suit, table in tables)


@lru_cache(maxsize=2048)
def sum_of(weights: Weights, supposed: Supposed = ()) -> Sum:
    """The one `Sum` with these weights, so that rules share its tables."""
    return Sum(weights, supposed)


def count_of(term: Term, sign: int = 1) -> Sum:
    """One term as a sum, or minus it."""
    return sum_of(((term, sign),))


def holdings_given(suit: int, supposed: Supposed) -> NDArray[np.bool_]:
    """By length and honours, the holdings of a suit that agree with what is supposed."""
    possible = possible_holdings()
    for term, value in supposed:
        if term.argument == suit:
            possible = possible & (by_holding(term.name) == value)
    return possible


@lru_cache(maxsize=256)
def cells_given(term: Term, value: int) -> int:
    """The cells whose shape lets a term of the honours have this value."""
    import numpy as np

    if term.argument is None:
        up, down = count_of(term), count_of(term, -1)
        return up.reaching(value, SOME) & down.reaching(-value, SOME)
    lengths = holdings_given(int(term.argument), ((term, value),)).max(axis=1)
    return pack(np.tile(lengths[by_shape(Term("length", term.argument))], (HCP_TOTALS, 1)))
