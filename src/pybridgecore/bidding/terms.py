"""What a condition can ask about a hand, and weighted sums of such terms."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from pybridgecore.bidding.cells import HCP_TOTALS, SHAPE_INDEX, SHAPES, Shape, pack
from pybridgecore.errors import ParseError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SUITS = range(4)
_SHORTNESS = (5, 3, 1) + (0,) * 11
_ACE, _KING, _QUEEN, _JACK, _TEN = 16, 8, 4, 2, 1
_HONOUR_SETS = 32


class Term(NamedTuple):
    """A name from the vocabulary with its argument: a suit index, a shape pattern or nothing."""

    name: str
    argument: int | str | None = None


HCP = Term("hcp")
POINTS = Term("points")


class HandKey(NamedTuple):
    """A hand as indexes into the tables of a `Sum`."""

    hcp: int
    shape: int
    #: For each suit from clubs up, ``32 * length`` plus a bit for each of its five honours.
    holdings: tuple[int, ...]


def hand_key(bits: int, *, hcp_only: bool = False) -> HandKey:
    """The key of a 13-card hand. With ``hcp_only``, its length and shortness add no points."""
    suits = [bits >> shift & 0x1FFF for shift in (0, 16, 32, 48)]
    clubs, diamonds, hearts, spades = lengths = [suit.bit_count() for suit in suits]
    holdings = tuple([_HONOUR_SETS * lengths[i] + (suits[i] >> 8) for i in SUITS])
    hcp = sum([_HCP_OF_HONOURS[suit >> 8] for suit in suits])
    shape = SHAPE_INDEX[spades, hearts, diamonds, clubs]
    return HandKey(hcp, shape + len(SHAPES) * hcp_only, holdings)


def _hcp(honours: int) -> int:
    return sum(value for value in (1, 2, 3, 4) if honours >> value & 1)


_HCP_OF_HONOURS = [_hcp(honours) for honours in range(_HONOUR_SETS)]


def _stopper(length: int, honours: int) -> bool:
    guards = ((_ACE, 1), (_KING, 2), (_QUEEN, 3), (_JACK, 4))
    return any(honours & honour and length >= needed for honour, needed in guards)


def _losers(length: int, honours: int) -> int:
    return sum(not honours & honour for honour in (_ACE, _KING, _QUEEN)[:length])


#: Terms of one suit's length and honours. Without a suit they are summed over the hand.
HOLDING_TERMS: dict[str, Callable[[int, int], int]] = {
    "hcp": lambda _, honours: _hcp(honours),
    "aces": lambda _, honours: bool(honours & _ACE),
    "kings": lambda _, honours: bool(honours & _KING),
    "queens": lambda _, honours: bool(honours & _QUEEN),
    "jacks": lambda _, honours: bool(honours & _JACK),
    "tens": lambda _, honours: bool(honours & _TEN),
    "honours": lambda _, honours: honours.bit_count(),
    "top_honours": lambda _, honours: (honours & (_ACE | _KING | _QUEEN)).bit_count(),
    "controls": lambda _, honours: 2 * bool(honours & _ACE) + bool(honours & _KING),
    "losers": _losers,
    "stopper": _stopper,
}
#: Terms of the shape alone. Those in `POINT_COUNTS` are added to the HCP.
SHAPE_TERMS: dict[str, Callable[[Shape], int]] = {
    "points": lambda shape: sum(max(length - 4, 0) for length in shape),
    "balanced": lambda shape: min(shape) >= 2 and shape.count(2) <= 1,
    "semibalanced": lambda shape: min(shape) >= 2 and max(shape) <= 6,
    "longest_length": max,
    "shortest_length": min,
}
#: Terms of the shape and a suit, given as its place in the shape.
SUIT_TERMS: dict[str, Callable[[Shape, int], int]] = {
    "length": lambda shape, at: shape[at],
    "longest": lambda shape, at: shape[at] == max(shape),
    "support": lambda shape, at: sum(_SHORTNESS[n] for n in shape) - _SHORTNESS[shape[at]],
}
POINT_COUNTS = frozenset({"points", "support"})
YES_OR_NO_TERMS = frozenset({"balanced", "semibalanced", "longest", "stopper", "shape"})


def shapes_matching(pattern: str) -> frozenset[Shape]:
    """The shapes that fit ``5=4=x=x`` (in the order of the suits) or ``5-4-3-1`` (in any order)."""
    parts = re.split("[-=]", pattern)
    if (
        len(parts) != 4
        or ("-" in pattern and "=" in pattern)
        or not all(re.fullmatch("x|[0-9]{1,2}", part) for part in parts)
    ):
        raise ParseError(
            f"{pattern!r} is not a shape: write '5-4-3-1' for any order of suits, "
            "or '5=4=x=x' for spades, hearts, diamonds and clubs"
        )
    wanted = [None if part == "x" else int(part) for part in parts]
    orders = {tuple(wanted)} if "=" in pattern else set(permutations(wanted))
    shapes = frozenset(
        shape
        for order in orders
        for shape in SHAPES
        if all(want in (None, length) for want, length in zip(order, shape, strict=True))
    )
    if not shapes:
        raise ParseError(f"no hand of 13 cards has the shape {pattern!r}")
    return shapes


@lru_cache(maxsize=256)
def by_shape(term: Term) -> NDArray[np.int64]:
    """The value of a term of the shape for each shape, leaving out any HCP."""
    import numpy as np

    if isinstance(term.argument, str):
        matching = shapes_matching(term.argument)
        return np.array([shape in matching for shape in SHAPES], np.int64)
    if term.argument is None:
        return np.array([SHAPE_TERMS[term.name](shape) for shape in SHAPES], np.int64)
    measure = SUIT_TERMS[term.name]
    return np.array([measure(shape, 3 - term.argument) for shape in SHAPES], np.int64)


@cache
def _by_holding(name: str) -> NDArray[np.int64]:
    import numpy as np

    measure = HOLDING_TERMS[name]
    return np.array([[measure(n, h) for h in range(_HONOUR_SETS)] for n in range(14)], np.int64)


@cache
def _possible_holdings() -> NDArray[np.bool_]:
    """Which lengths and sets of honours go together: a suit has eight cards below the ten."""
    import numpy as np

    spots = np.arange(14)[:, None] - _by_holding("honours")
    return (spots >= 0) & (spots <= 8)


class Sum:
    """A sum of terms with whole weights: its value for a hand, and the cells where it is large."""

    def __init__(self, weights: tuple[tuple[Term, int], ...]) -> None:
        import numpy as np

        self.weights = weights
        self.hcp_weight = 0
        shape = np.zeros((2, len(SHAPES)), np.int64)  # the second row counts HCP only
        suits = np.zeros((4, 14, _HONOUR_SETS), np.int64)
        for term, weight in weights:
            if term == HCP:
                self.hcp_weight += weight
            elif term.name in POINT_COUNTS:
                self.hcp_weight += weight
                shape[0] += weight * by_shape(term)
            elif term.name in HOLDING_TERMS:
                chosen = slice(None) if term.argument is None else int(term.argument)
                suits[chosen] += weight * _by_holding(term.name)
            else:
                shape += weight * by_shape(term)
        self._shape: list[int] = shape.ravel().tolist()
        self._suits = [(i, suits[i].ravel().tolist()) for i in SUITS if suits[i].any()]
        #: Whether the cell alone settles the value.
        self.exact = not self._suits
        self._least = self._most = shape[0]
        for suit, _ in self._suits:
            lengths, possible = by_shape(Term("length", suit)), _possible_holdings()
            table = suits[suit]
            self._least = self._least + np.where(possible, table, table.max()).min(1)[lengths]
            self._most = self._most + np.where(possible, table, table.min()).max(1)[lengths]
        corners = (0, self.hcp_weight * (HCP_TOTALS - 1))
        self._floor = int(self._least.min()) + min(corners)
        self._ceiling = int(self._most.max()) + max(corners) + 1
        self._reaching: dict[int, tuple[int, int]] = {}

    def value(self, hand: HandKey) -> int:
        """The sum for one hand."""
        hcp, shape, holdings = hand
        total = self.hcp_weight * hcp + self._shape[shape]
        for suit, table in self._suits:
            total += table[holdings[suit]]
        return total

    def reaching(self, target: int) -> tuple[int, int]:
        """The cells where some hand may reach ``target``, and those where every hand does."""
        found = self._reaching.get(target)
        if found is None:
            if not self._floor <= target <= self._ceiling:
                return self.reaching(min(max(target, self._floor), self._ceiling))
            import numpy as np

            needed = target - self.hcp_weight * np.arange(HCP_TOTALS)[:, None]
            some = pack(self._most >= needed)
            found = some, some if self.exact else pack(self._least >= needed)
            self._reaching[target] = found
        return found


@lru_cache(maxsize=1024)
def sum_of(weights: tuple[tuple[Term, int], ...]) -> Sum:
    """The one `Sum` with these weights, so that rules share its tables."""
    return Sum(weights)
