"""What calls mean: explanations, and convention cards."""

from typing import Literal

from pybridgecore.plain.words import CallText, SeatText, StatusText, SuitText, TypedDict


class RangeDict(TypedDict):
    """From :meth:`pybridgecore.Range.to_dict`. Both ends are included."""

    min: int
    max: int


class Ranges(TypedDict):
    hcp: RangeDict
    lengths: dict[SuitText, RangeDict]


class AlternativeDict(Ranges):
    """From :meth:`pybridgecore.Alternative.to_dict`."""

    rule: str
    text: str


class ShownDict(Ranges):
    """From :meth:`pybridgecore.Shown.to_dict`."""

    text: str
    length_points: RangeDict
    aces: list[int]
    kings: list[int]
    stoppers: list[SuitText]
    agreed: SuitText | None
    key_cards: list[int]
    trump_queen: bool | None
    controls: dict[SuitText, Literal[1, 2]]
    denied_controls: list[SuitText]
    denied_stoppers: list[SuitText]
    losers: RangeDict


class ExplanationDict(Ranges):
    """From :meth:`pybridgecore.Explanation.to_dict`."""

    seat: SeatText
    call: CallText
    text: str
    forcing: bool
    status: StatusText
    artificial: bool
    in_system: bool
    passes_force: bool
    contradicts: bool
    alternatives: list[AlternativeDict]
    shown: ShownDict


class CallSuggestionDict(TypedDict):
    """From :meth:`pybridgecore.CallSuggestion.to_dict`. It gives the hand away."""

    call: CallText
    rule: str
    reason: str
    explanation: ExplanationDict
    estimates: dict[CallText, float]


class BoundsDict(Ranges):
    """The outer bounds of the last call of ``auction``."""

    auction: str


class LineVariationDict(TypedDict):
    """A seat or vulnerability at which an agreement differs, and how."""

    when: str
    text: str


class LineDict(TypedDict):
    """One agreement on a convention card."""

    calls: list[str]
    """Under each of its block's auctions, the calls that have this meaning; or else a heading."""
    text: str
    artificial: bool
    status: StatusText
    off_by_passed_hand: bool
    variations: list[LineVariationDict]
    depth: int
    """In system notes, it answers the nearest line above that has a smaller depth."""
    bounds: list[BoundsDict]


class BlockDict(TypedDict):
    """The agreements that follow some auctions."""

    auctions: list[str]
    lines: list[LineDict]


class SectionDict(TypedDict):
    """A titled part of a convention card."""

    title: str
    blocks: list[BlockDict]


class ConventionCardDict(TypedDict):
    """From :meth:`pybridgecore.ConventionCard.to_dict`."""

    name: str
    summary: str
    conventions: list[str]
    sections: list[SectionDict]
