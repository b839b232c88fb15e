"""Ranges of points and lengths, as an explanation reports them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import attrs

from pybridgecore.bidding.calls import STRAIN_NAMES
from pybridgecore.bidding.cells import HCP_TOTALS
from pybridgecore.bidding.shown import Projection
from pybridgecore.game import Suit
from pybridgecore.game.cards import SUITS_DOWN

_MOST_HCP = HCP_TOTALS - 1
# A suit that may be this long is not limited in any way worth saying.
_LONG_SUIT = 7


@attrs.frozen
class Range:
    """The whole numbers from ``min`` to ``max``, both included. ``16 in range`` works."""

    min: int
    max: int

    def __contains__(self, value: int) -> bool:
        return self.min <= value <= self.max

    def to_dict(self) -> dict[str, int]:
        """The range as plain data."""
        return {"min": self.min, "max": self.max}

    def __str__(self) -> str:
        return str(self.min) if self.min == self.max else f"{self.min}-{self.max}"


@attrs.frozen(repr=False, eq=False)
class Lengths(Mapping[Suit, Range]):
    """The range of each suit's length, from spades down. ``lengths["S"]`` works."""

    _upward: tuple[Range, ...]

    def __getitem__(self, suit: Suit | str) -> Range:
        return self._upward[Suit.parse(suit).index]

    def __iter__(self) -> Iterator[Suit]:
        return iter(SUITS_DOWN)

    def __len__(self) -> int:
        return len(self._upward)

    def __hash__(self) -> int:
        return hash(self._upward)

    def __repr__(self) -> str:
        return f"<Lengths {', '.join(f'{suit} {length}' for suit, length in self.items())}>"


def hcp_of(shown: Projection) -> Range:
    """The HCP of a set of hands."""
    return Range(shown.min_hcp, shown.max_hcp)


def lengths_of(shown: Projection) -> Lengths:
    """The suit lengths of a set of hands."""
    return Lengths(tuple(map(Range, shown.min_lengths, shown.max_lengths)))


def ranges_as_dict(hcp: Range, lengths: Mapping[Suit, Range]) -> dict[str, object]:
    """HCP and lengths as plain data."""
    return {
        "hcp": hcp.to_dict(),
        "lengths": {str(suit): length.to_dict() for suit, length in lengths.items()},
    }


def limits_in_words(shown: Projection) -> list[str]:
    """The limits of a set that are worth saying, such as ``12-21 HCP`` and ``5+ spades``."""
    parts = []
    if shown.max_hcp < _MOST_HCP - _LONG_SUIT:
        parts.append(f"{hcp_of(shown)} HCP")
    elif shown.min_hcp:
        parts.append(f"{shown.min_hcp}+ HCP")
    if shown.balanced:
        parts.append("balanced")
    usual = Range(2, 4) if shown.balanced else Range(0, 5)
    for suit, length in lengths_of(shown).items():
        name = STRAIN_NAMES[suit.index]
        if length.min > usual.min:
            parts.append(
                f"{length.min}+ {name}" if length.max >= _LONG_SUIT else f"{length} {name}"
            )
        elif not length.max:
            parts.append(f"no {name}")
        elif length.max < usual.max - 1:
            parts.append(f"at most {length.max} {name[:-1] if length.max == 1 else name}")
    return parts
