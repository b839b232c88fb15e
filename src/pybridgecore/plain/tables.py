"""What a table shows to a seat."""

from pybridgecore.plain.boards import BoardDict, TrickDict
from pybridgecore.plain.calls import ExplanationDict
from pybridgecore.plain.scores import SheetDict
from pybridgecore.plain.words import (
    Aid,
    CallText,
    CardText,
    EventKind,
    PhaseText,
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


class HintDict(TypedDict):
    """A suggestion without its estimates, which would take time to work out."""

    action: CallText | CardText
    reason: str


class ScreenDict(ViewDict):
    """From :meth:`pybridgecore.Table.screen`. It is safe to send to that seat.

    ``seat`` and ``hand`` are always the seat's own. ``legal_calls`` and ``legal_cards`` are empty
    unless its person is the actor.
    """

    hcp: int
    """Of the cards in ``hand``."""
    hands: dict[SeatText, list[CardText] | None]
    """The cards still held, from the ace of spades down; None for a hand that is hidden."""
    number: int
    """The deal's, from 1, or at duplicate the board's."""
    phase: PhaseText
    actor: SeatText | None
    """Who chooses the next call or card, which ``turn`` then makes."""
    names: dict[SeatText, str]
    humans: list[SeatText]
    choices: list[ExplanationDict]
    """The bidding box: what each of ``legal_calls`` would mean."""
    suggestion: HintDict | None
    """At the seat's turn, if it has had a ``hint`` for it, or ``assist`` has switched that on."""
    aids: list[Aid]
    practice: bool
    assisted: bool
    can_undo: bool
    can_go_back: bool
    """Whether ``replay(last_decision=True)`` would give a second try at the deal in progress."""
    can_claim: bool
    """Whether the seat may concede or try a claim. It does not say that the claim would stand."""
    board: BoardDict | None
    """Once the deal is finished, its record, with all four hands and the result."""


class EventDict(TypedDict):
    """From :meth:`pybridgecore.Event.to_dict`. It is safe to send to every seat."""

    kind: EventKind
    seat: SeatText | None
    call: CallText | None
    card: CardText | None
    trick: TrickDict | None
    board: BoardDict | None
    score: SheetDict | None
