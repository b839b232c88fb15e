"""What a table shows to a seat."""

from pybridgecore.plain.boards import BoardDict, TrickDict
from pybridgecore.plain.calls import ExplanationDict
from pybridgecore.plain.scores import SheetDict
from pybridgecore.plain.words import (
    CallText,
    CardText,
    EventKind,
    ScoringForm,
    SeatText,
    SideText,
    TypedDict,
    VulnerabilityText,
)


class ViewDict(TypedDict):
    """From :meth:`pybridgecore.View.to_dict`. It is safe to send to that seat."""

    seat: SeatText
    hand: str
    """The cards that the seat still holds, as in ``AQ4.KJ3.K985.Q54``."""
    dummy: str | None
    """None until the opening lead."""
    vulnerable: VulnerabilityText
    dealer: SeatText
    auction: list[CallText]
    explanations: list[ExplanationDict]
    """One for each call of the auction."""
    contract: str | None
    """As in ``4SX by S``."""
    declarer: SeatText | None
    played: list[CardText]
    tricks: list[TrickDict]
    """The last may be incomplete."""
    current_trick: TrickDict | None
    """None between tricks."""
    tricks_won: dict[SideText, int]
    """Those played out, and so without any that were claimed."""
    turn: SeatText | None
    legal_calls: list[CallText]
    legal_cards: list[CardText]
    score: SheetDict | None
    scoring: ScoringForm


class EventDict(TypedDict):
    """From :meth:`pybridgecore.Event.to_dict`. It is safe to send to every seat."""

    kind: EventKind
    seat: SeatText | None
    call: CallText | None
    card: CardText | None
    trick: TrickDict | None
    board: BoardDict | None
    score: SheetDict | None
