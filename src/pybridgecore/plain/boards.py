"""Boards and their analysis."""

from typing import NotRequired

from pybridgecore.plain.words import (
    CallText,
    CardText,
    SeatText,
    StrainText,
    TypedDict,
    VulnerabilityText,
)


class TrickDict(TypedDict):
    """From :meth:`pybridgecore.Trick.to_dict`."""

    leader: SeatText
    cards: list[CardText]
    seats: list[SeatText]
    """Who played each of the cards."""
    winner: SeatText | None


class NoteDict(TypedDict):
    """A :class:`pybridgecore.Note`."""

    text: str
    call: int | None
    card: int | None
    alert: bool
    commentary: NotRequired[bool]
    """True if it was read from a comment or from chat, whose author may have seen every hand."""


class BoardDict(TypedDict):
    """From :meth:`pybridgecore.Board.to_dict`. It shows every known hand."""

    number: int | None
    dealer: SeatText | None
    vulnerable: VulnerabilityText | None
    deal: str | None
    """In PBN form."""
    hands: dict[SeatText, str | None]
    """Each as in ``AQ4.KJ3.K985.Q54``."""
    names: dict[SeatText, str | None]
    auction: list[CallText] | None
    contract: str | None
    """As in ``4SX by S``."""
    declarer: SeatText | None
    passed_out: bool
    played: list[CardText]
    tricks: list[TrickDict]
    claimed: int | None
    declarer_tricks: int | None
    score_ns: int | None
    tags: dict[str, str]
    notes: list[NoteDict]


class TrickTableDict(TypedDict):
    """From :meth:`pybridgecore.analysis.TrickTable.to_dict`: tricks by declarer and strain."""

    N: dict[StrainText, int]
    E: dict[StrainText, int]
    S: dict[StrainText, int]
    W: dict[StrainText, int]


CardValuesDict = dict[CardText, int]


class ParDict(TypedDict):
    """From :meth:`pybridgecore.analysis.Par.to_dict`."""

    score_ns: int
    contracts: list[str]


class ReviewedCardDict(TypedDict):
    """From :meth:`pybridgecore.analysis.ReviewedCard.to_dict`."""

    trick: int
    seat: SeatText
    card: CardText
    given_away: int
    best: list[CardText]
    declarer_tricks: int


class SuitCombinationDict(TypedDict):
    """From :meth:`pybridgecore.analysis.SuitCombination.to_dict`."""

    north: str
    south: str
    vacant: dict[SeatText, int]
    chances: dict[str, float]
    """By the number of tricks, as text."""
    lines: dict[str, str]
    """Likewise."""
