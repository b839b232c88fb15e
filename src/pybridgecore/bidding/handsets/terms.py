"""The counts and tests that can be made of one hand, as tables by shape and by holding."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from pybridgecore.bidding.handsets.cells import SHAPE_INDEX, SHAPES, Shape
from pybridgecore.errors import ParseError
from pybridgecore.game import evaluation
from pybridgecore.game.evaluation import ACE, JACK, KING, QUEEN, TEN

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SUITS = range(4)
_SHORTNESS = (5, 3, 1) + (0,) * 11
HONOUR_SETS = 32
#: The values of a control: an ace or a void, and a king or a singleton.
FIRST_ROUND, SECOND_ROUND = 2, 1


class Term(NamedTuple):
    """A name from the vocabulary with its argument: a suit index, a shape pattern or nothing."""

    name: str
    argument: int | str | None = None

    @property
    def of_honours(self) -> bool:
        """Whether it takes more than the shape and the HCP to settle it."""
        return self.name in HOLDING_TERMS and self != HCP

    @property
    def number(self) -> int:
        """What the engine knows it by."""
        return abs(hash(self))

    @property
    def topic(self) -> int:
        """For a term of the honours, a bit for its suit, or else for what it counts."""
        if isinstance(self.argument, int):
            return 1 << self.argument
        return _TOPICS.get(self.name, _OTHER_TOPIC)


_TOPICS, _OTHER_TOPIC = {"aces": 1 << 4, "kings": 1 << 5, "losers": 1 << 6}, 1 << 7
WHOLE_HAND_TOPICS = sum(_TOPICS.values()) | _OTHER_TOPIC
HCP = Term("hcp")
POINTS = Term("points")


class HandKey(NamedTuple):
    """A hand as indexes into the tables of a `Sum`."""

    hcp: int
    shape: int
    #: For each suit from clubs up, ``32 * length`` plus a bit for each of its five honours.
    holdings: tuple[int, int, int, int]


def hand_key(bits: int) -> HandKey:
    """The key of a 13-card hand."""
    clubs, diamonds = _HOLDINGS[bits & _SUIT], _HOLDINGS[bits >> 16 & _SUIT]
    hearts, spades = _HOLDINGS[bits >> 32 & _SUIT], _HOLDINGS[bits >> 48 & _SUIT]
    hcp = _HCP[clubs] + _HCP[diamonds] + _HCP[hearts] + _HCP[spades]
    shape = _FIRST_SHAPE[14 * (spades >> 5) + (hearts >> 5)] + (diamonds >> 5)
    return HandKey(hcp, shape, (clubs, diamonds, hearts, spades))


def by_hcp_alone(hand: HandKey) -> HandKey:
    """The same hand, counted so that its length and shortness add no points."""
    return hand._replace(shape=hand.shape + len(SHAPES))


def _hcp(honours: int) -> int:
    return sum(value for value in (1, 2, 3, 4) if honours >> value & 1)


_SUIT = 0x1FFF
_HOLDINGS = [HONOUR_SETS * n + h for n, h in map(evaluation.length_and_honours, range(_SUIT + 1))]
_HCP = [_hcp(honours) for honours in range(HONOUR_SETS)] * 14
# By the spades and the hearts. The shapes that follow each have one more diamond.
_FIRST_SHAPE = [SHAPE_INDEX.get((s, h, 0, 13 - s - h), 0) for s in range(14) for h in range(14)]


def _stopper(length: int, honours: int) -> bool:
    guards = ((ACE, 1), (KING, 2), (QUEEN, 3), (JACK, 4))
    return any(honours & honour and length >= needed for honour, needed in guards)


def _control(length: int, honours: int) -> int:
    if honours & ACE or length == 0:
        return FIRST_ROUND
    return SECOND_ROUND if honours & KING or length == 1 else 0


def _bare_hcp(length: int, honours: int) -> int:
    exposed = {1: KING | QUEEN | JACK, 2: QUEEN | JACK}
    return _hcp(honours & exposed.get(length, 0))


#: Terms of one suit's length and honours. Without a suit they are summed over the hand.
HOLDING_TERMS: dict[str, Callable[[int, int], int]] = {
    "hcp": lambda _, honours: _hcp(honours),
    "aces": lambda _, honours: bool(honours & ACE),
    "kings": lambda _, honours: bool(honours & KING),
    "queens": lambda _, honours: bool(honours & QUEEN),
    "jacks": lambda _, honours: bool(honours & JACK),
    "tens": lambda _, honours: bool(honours & TEN),
    "honours": lambda _, honours: honours.bit_count(),
    "top_honours": lambda _, honours: (honours & (ACE | KING | QUEEN)).bit_count(),
    "controls": evaluation.controls,
    "losers": evaluation.losers,
    "stopper": _stopper,
    "control": _control,
    "half_tricks": evaluation.half_tricks,
    "bare_hcp": _bare_hcp,
}
#: Terms of the shape alone. Those in `POINT_COUNTS` are added to the HCP.
SHAPE_TERMS: dict[str, Callable[[Shape], int]] = {
    "points": lambda shape: sum(max(length - 4, 0) for length in shape),
    "balanced": evaluation.is_balanced,
    "semibalanced": lambda shape: min(shape) >= 2 and max(shape) <= 6,
    "longest_length": max,
    "second_length": lambda shape: sorted(shape)[2],
    "shortest_length": min,
}
#: Terms of the shape and a suit, given as its place in the shape.
SUIT_TERMS: dict[str, Callable[[Shape, int], int]] = {
    "length": lambda shape, at: shape[at],
    "longest": lambda shape, at: shape[at] == max(shape),
    "support": lambda shape, at: sum(_SHORTNESS[n] for n in shape) - _SHORTNESS[shape[at]],
}
POINT_COUNTS = frozenset({"points", "support"})


@lru_cache(maxsize=256)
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
    shapes = frozenset[Shape]()
    for order in orders:
        fitting = list(SHAPES)
        for suit, length in enumerate(order):
            fitting = [shape for shape in fitting if length is None or shape[suit] == length]
        shapes = shapes.union(fitting)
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
def by_holding(name: str) -> NDArray[np.int64]:
    """The value of a term of one suit, by its length and its honours."""
    import numpy as np

    measure = HOLDING_TERMS[name]
    return np.array([[measure(n, h) for h in range(HONOUR_SETS)] for n in range(14)], np.int64)


@cache
def possible_holdings() -> NDArray[np.bool_]:
    """Which lengths and sets of honours go together: a suit has eight cards below the ten."""
    import numpy as np

    spots = np.arange(14)[:, None] - by_holding("honours")
    return (spots >= 0) & (spots <= 8)
