"""Weighted sums of a hand's terms: the value for one hand, and the cells where it is large."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from pybridgecore.bidding.handsets.cells import HCP_TOTALS, SHAPES, pack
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

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_TARGETS_KEPT = 5000

Weights = tuple[tuple[Term, int], ...]
#: Values supposed for some terms of the honours, such as two aces and the king of spades.
Supposed = tuple[tuple[Term, int], ...]


class Sum:
    """A sum of terms with whole weights, over the hands of which ``supposed`` is true."""

    def __init__(self, weights: Weights, supposed: Supposed) -> None:
        import numpy as np

        self.weights = weights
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
        self.by_shape = _as_list(shape.tobytes())
        #: Empty if the cell alone settles the value.
        self.by_suit = [(i, _as_list(suits[i].tobytes())) for i in SUITS if suits[i].any()]
        self._least = self._most = shape[0]
        for suit, _ in self.by_suit:
            lengths, possible = by_shape(Term("length", suit)), holdings_given(suit, supposed)
            table = suits[suit]
            self._least = self._least + np.where(possible, table, table.max()).min(1)[lengths]
            self._most = self._most + np.where(possible, table, table.min()).max(1)[lengths]
        self._least, self._most = _as_array(self._least.tobytes()), _as_array(self._most.tobytes())
        corners = (0, self.hcp_weight * (HCP_TOTALS - 1))
        self._floor = int(self._least.min()) + min(corners)
        self._ceiling = int(self._most.max()) + max(corners) + 1

    def value(self, hand: HandKey) -> int:
        """The sum for one hand."""
        hcp, shape, holdings = hand
        total = self.hcp_weight * hcp + self.by_shape[shape]
        for suit, table in self.by_suit:
            total += table[holdings[suit]]
        return total

    @lru_cache(maxsize=_TARGETS_KEPT)  # noqa: B019 - one limit on the memory of all sums
    def reaching(self, target: int) -> tuple[int, int]:
        """The cells where some hand may reach ``target``, and those where every hand does."""
        if not self._floor <= target <= self._ceiling and self._floor <= self._ceiling:
            return self.reaching(min(max(target, self._floor), self._ceiling))
        import numpy as np

        needed = target - self.hcp_weight * np.arange(HCP_TOTALS)[:, None]
        some = pack(self._most >= needed)
        return some, pack(self._least >= needed) if self.by_suit else some


@lru_cache(maxsize=1024)
def _as_array(table: bytes) -> NDArray[np.int64]:
    """Many sums have a table in common, and share it."""
    import numpy as np

    return np.frombuffer(table, np.int64)


@lru_cache(maxsize=1024)
def _as_list(table: bytes) -> list[int]:
    return [*memoryview(table).cast("q")]


@lru_cache(maxsize=2048)
def sum_of(weights: Weights, supposed: Supposed = ()) -> Sum:
    """The one `Sum` with these weights, so that rules share its tables."""
    return Sum(weights, supposed)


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
        up, down = sum_of(((term, 1),)), sum_of(((term, -1),))
        return up.reaching(value)[0] & down.reaching(-value)[0]
    lengths = holdings_given(int(term.argument), ((term, value),)).max(axis=1)
    return pack(np.tile(lengths[by_shape(Term("length", term.argument))], (HCP_TOTALS, 1)))
