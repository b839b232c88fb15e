"""Ranges of points and lengths, as an explanation reports them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, TypeVar

import attrs

from pybridgecore.bidding.handsets.cells import hand_counts, hands_by_cell, hcp_range
from pybridgecore.bidding.handsets.projection import Projection
from pybridgecore.bidding.handsets.terms import HCP, Term, by_shape
from pybridgecore.game import Suit
from pybridgecore.game.cards import SUITS_DOWN
from pybridgecore.game.texts import text_of
from pybridgecore.plain import RangeDict
from pybridgecore.plain.calls import Ranges

# A usual range leaves out at most this share of the hands at each end.
_UNUSUAL = 0.1
# A total is unusual if its hands make the call this much less often than those of the best total.
# Only freaks make it with too few points, but ordinary flat hands make it with the most.
_SELDOM_BELOW, _SELDOM_ABOVE = 0.35, 0.15

_Value = TypeVar("_Value")


@attrs.frozen
class Range:
    """The whole numbers from ``min`` to ``max``, both included. ``16 in range`` works."""

    min: int
    max: int

    def __contains__(self, value: int) -> bool:
        return self.min <= value <= self.max

    def to_dict(self) -> RangeDict:
        """The range as plain data."""
        return {"min": self.min, "max": self.max}

    def __str__(self) -> str:
        return str(self.min) if self.min == self.max else f"{self.min}-{self.max}"


@attrs.frozen(repr=False, eq=False)
class _BySuit(Mapping[Suit, _Value]):
    _entries: dict[Suit, _Value]

    def __getitem__(self, suit: Suit | str) -> _Value:
        return self._entries[Suit.parse(suit)]

    def __iter__(self) -> Iterator[Suit]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(tuple(self._entries.items()))

    def __repr__(self) -> str:
        entries = ", ".join(f"{suit} {value}" for suit, value in self._entries.items())
        return f"<{type(self).__name__} {entries}>"


class Lengths(_BySuit[Range]):
    """The range of each suit's length, from spades down. ``lengths["S"]`` works."""


class Controls(_BySuit[Literal[1, 2]]):
    """The suits known to be controlled: 1 for the first round, 2 for the second at the latest.

    ``controls["S"]`` and ``"S" in controls`` work.
    """


def hcp_of(shown: Projection) -> Range:
    """The HCP of a set of hands."""
    return Range(*shown.range_of(HCP))


@lru_cache(maxsize=256)
def lengths_of(shown: Projection) -> Lengths:
    """The suit lengths of a set of hands."""
    return Lengths({s: Range(*shown.range_of(Term("length", s.index))) for s in SUITS_DOWN})


@lru_cache(maxsize=1024)
def usual_hcp(cells: int) -> Range:
    """The HCP of a set of hands, without the totals that only odd shapes have."""
    hands = hands_by_cell(cells).sum(axis=1)
    rate = hands / hand_counts().sum(axis=1)
    spare = _UNUSUAL * hands.sum()
    # Totals that are hardly ever dealt do not set the standard.
    best = rate[hands >= hands.max() / 100].max()
    low, high = hcp_range(cells)
    while rate[low] < _SELDOM_BELOW * best and hands[: low + 1].sum() <= spare:
        low += 1
    while rate[high] < _SELDOM_ABOVE * best and hands[high:].sum() <= spare:
        high -= 1
    return Range(low, high)


def usual_length(cells: int, suit: int) -> int:
    """The length in a suit that all but a few of a set's hands reach."""
    hands, lengths = hands_by_cell(cells).sum(axis=0), by_shape(Term("length", suit))
    return next(n for n in range(14) if hands[lengths <= n].sum() > _UNUSUAL * hands.sum())


def ranges_as_dict(hcp: Range, lengths: Mapping[Suit, Range]) -> Ranges:
    """HCP and lengths as plain data."""
    return {
        "hcp": hcp.to_dict(),
        "lengths": {text_of(suit): length.to_dict() for suit, length in lengths.items()},
    }
