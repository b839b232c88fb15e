"""A convention card as a value."""

from __future__ import annotations

from typing import Protocol, cast

import attrs

from pybridgecore.bidding.files.schema import Status
from pybridgecore.bidding.handsets.ranges import Lengths, Range, ranges_as_dict
from pybridgecore.files import FilePath, replacing
from pybridgecore.game.drawable import Drawable
from pybridgecore.plain import ConventionCardDict, LineDict


@attrs.frozen
class Bounds:
    """The outer bounds of one call in one auction, as its explanation gives them."""

    auction: str
    """The calls from the dealer's to this one, the opponents' passes too."""
    hcp: Range
    lengths: Lengths


@attrs.frozen
class Line:
    """One agreement."""

    calls: tuple[str, ...]
    """Under each of its block's auctions, the calls that have this meaning; or else a heading."""
    text: str
    artificial: bool = False
    status: Status = Status.NON_FORCING
    off_by_passed_hand: bool = False
    variations: tuple[tuple[str, str], ...] = ()
    """Each seat or vulnerability at which it differs, and how."""
    depth: int = 0
    """In system notes, it answers the nearest line above that has a smaller depth."""
    bounds: tuple[Bounds, ...] = ()

    def to_dict(self) -> LineDict:
        """The line as plain data."""
        return {
            "calls": list(self.calls),
            "text": self.text,
            "artificial": self.artificial,
            "status": self.status.value,
            "off_by_passed_hand": self.off_by_passed_hand,
            "variations": [{"when": when, "text": text} for when, text in self.variations],
            "depth": self.depth,
            "bounds": [
                {"auction": each.auction, **ranges_as_dict(each.hcp, each.lengths)}
                for each in self.bounds
            ],
        }


@attrs.frozen
class Block:
    """The agreements after an auction, or after several that are alike."""

    auctions: tuple[str, ...]
    """With the opponents' calls in brackets. None if the lines need no heading."""
    lines: tuple[Line, ...]


@attrs.frozen
class Section:
    """A part of the card, such as the openings."""

    title: str
    blocks: tuple[Block, ...]


class _Printable(Protocol):
    def page(self) -> str: ...


@attrs.frozen(repr=False)
class ConventionCard(Drawable):
    """A system's agreements, laid out for a player. ``str`` gives it as text."""

    name: str
    summary: str
    """The general approach in a line; for system notes, what they cover."""
    conventions: tuple[str, ...]
    _sections: tuple[Section, ...]
    _is_notes: bool = False

    def to_dict(self) -> ConventionCardDict:
        """The card as plain data, ready for JSON."""
        return {
            "name": self.name,
            "summary": self.summary,
            "conventions": list(self.conventions),
            "sections": [
                {
                    "title": section.title,
                    "blocks": [
                        {"auctions": [*each.auctions], "lines": [*map(Line.to_dict, each.lines)]}
                        for each in section.blocks
                    ],
                }
                for section in self._sections
            ],
        }

    def to_html(self, path: FilePath) -> None:
        """Write a page that needs no other file. A card prints on one sheet of A4 or Letter."""
        page = cast(_Printable, self._picture()).page()
        with replacing(path) as file:
            file.write(page.encode())

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        return f"<ConventionCard of {self.name!r}>"


def contents(card: ConventionCard) -> tuple[tuple[Section, ...], bool]:
    """A card's sections, and whether they are system notes."""
    return card._sections, card._is_notes
