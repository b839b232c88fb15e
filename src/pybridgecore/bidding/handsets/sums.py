"""Weighted sums of a hand's terms: the value for one hand, and the cells where it is large."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from pybridgecore.bidding.handsets.cells import HCP_TOTALS, SHAPES, Cells, pack
from pybridgecore.bidding.handsets.terms import (
    HCP,
    HONOUR_SETS,
    POINT_COUNTS,
    SUITS,
    WHOLE_HAND_TOPICS,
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
#: The terms that count in one suit, by name, with their weights.
_Counts = tuple[tuple[str, int], ...]


class Way(Given):
    """Something to suppose of a hand, the value that it gives a term, and the cells it allows."""

    value: int
    cells: Cells
    #: The topics of the sums that it can change.
    topics: int

    def __init__(self, value: int, supposed: Supposed, cells: Cells) -> None:
        self.value, self.supposed, self.cells, self.topics = value, supposed, cells, 0
        for term, _ in supposed:
            # A holding in one suit also limits what is counted over the whole hand.
            self.topics |= term.topic if term.argument is None else term.topic | WHOLE_HAND_TOPICS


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
        of_cell = tuple([each for each in weights if not each[0].of_honours])
        self.hcp_weight = sum(w for term, w in of_cell if term == HCP or term.name in POINT_COUNTS)
        self.by_shape, self.by_suit = _shape_table(of_cell), _suit_tables(weights)
        most = least = self.by_shape[: len(SHAPES)]
        if self.by_suit:
            added = [
                _suit_extremes(_counted_in(suit, weights), suit, _supposed_in(suit, supposed))
                for suit, _ in self.by_suit
            ]
            most, least = (row.data for row in np.sum(added, axis=0) + np.asarray(most))
        self._extremes = most, least
        corners = (0, self.hcp_weight * (HCP_TOTALS - 1))
        self.floor, self.ceiling = min(least) + min(corners), max(most) + max(corners) + 1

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
    def left_open(self, way: Way) -> Sum:
        """The terms that a way does not settle, over the hands that are as it supposes."""
        values = dict(way.supposed)
        left = tuple([each for each in self.weights if each[0] not in values])
        suits = dict(_suit_tables(left))
        return sum_of(left, tuple([each for each in way.supposed if each[0].argument in suits]))

    @remembered
    def settled(self, way: Way) -> int:
        """What the terms that a way supposes values for come to."""
        values = dict(way.supposed)
        return sum(weight * values.get(term, 0) for term, weight in self.weights)

    def reaching(self, target: int, hands: int) -> Cells:
        """The cells in which SOME hand may reach a target, or those in which EVERY hand does."""
        if not self.floor <= target <= self.ceiling:
            target = self.floor if target < self.floor else self.ceiling
        return self._reaching(target, hands if self.by_suit else SOME)

    @lru_cache(maxsize=8000)  # noqa: B019 - one limit on the memory of all sums
    def _reaching(self, target: int, hands: int) -> Cells:
        return reaching(self._extremes[hands], self.hcp_weight, HCP_TOTALS, target)


# Many sums have a table in common, and share it.


@lru_cache(maxsize=1024)
def _shape_table(weights: Weights) -> Int64s:
    """For each shape, and then for each again with its points counted as HCP alone."""
    import numpy as np

    table = np.zeros((2, len(SHAPES)), np.int64)
    for term, weight in weights:
        if term != HCP:
            table[: 1 if term.name in POINT_COUNTS else 2] += weight * by_shape(term)
    return table.ravel().data


@lru_cache(maxsize=1024)
def _suit_tables(weights: Weights) -> Sequence[tuple[int, Int64s]]:
    tables = [(suit, _holding_table(_counted_in(suit, weights))) for suit in SUITS]
    return tuple([(suit, table) for suit, table in tables if table is not None])


def _counted_in(suit: int, weights: Weights) -> _Counts:
    return tuple([(t.name, w) for t, w in weights if t.argument in (suit, None) and t.of_honours])


def _supposed_in(suit: int, supposed: Supposed) -> Supposed:
    return tuple([each for each in supposed if each[0].argument == suit])


@lru_cache(maxsize=256)
def _holding_table(counts: _Counts) -> Int64s | None:
    import numpy as np

    table = np.ravel(sum(weight * by_holding(name) for name, weight in counts))
    return table.data if table.any() else None


@lru_cache(maxsize=1024)
def _suit_extremes(counts: _Counts, suit: int, supposed: Supposed) -> NDArray[np.int64]:
    """By shape, the most and the least that a suit adds."""
    import numpy as np

    table = np.asarray(_holding_table(counts)).reshape(-1, HONOUR_SETS)
    possible = holdings_given(suit, supposed)
    most = np.where(possible, table, table.min()).max(1)
    least = np.where(possible, table, table.max()).min(1)
    return np.array([most, least]).take(by_shape(Term("length", suit)), axis=1)


@lru_cache(maxsize=2048)
def sum_of(weights: Weights, supposed: Supposed) -> Sum:
    """The one `Sum` with these weights, so that rules share its tables."""
    return Sum(weights, supposed)


def count_of(term: Term, sign: int = 1) -> Sum:
    """One term as a sum, or minus it."""
    return sum_of(((term, sign),), ())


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
