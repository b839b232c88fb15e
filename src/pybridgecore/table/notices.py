"""What a table tells its app: the phase, events, and the record of help and of failures."""

import attrs

from pybridgecore.game import Board, Call, Card, Seat, Trick
from pybridgecore.game.arguments import look_up
from pybridgecore.game.seats import Named
from pybridgecore.game.texts import text_of
from pybridgecore.plain import EventDict
from pybridgecore.plain.words import AssistKind, EventKind
from pybridgecore.scoring import Sheet


class Phase(Named):
    """How far the current deal, or the match, has got."""

    AUCTION = "auction"
    PLAY = "play"
    DEAL_OVER = "deal over"
    MATCH_OVER = "match over"

    @classmethod
    def parse(cls, text: "Phase | str") -> "Phase":
        """Read ``auction``, ``play``, ``deal over`` or ``match over``."""
        if isinstance(text, Phase):
            return text
        spellings = {phase.name.replace("_", ""): phase for phase in cls}
        return look_up(spellings, text, "a phase", f"write one of {', '.join(map(str, cls))}")


@attrs.frozen
class Event:
    """Something that has just happened. It holds only what every seat may know."""

    kind: EventKind
    seat: Seat | None = None
    """Whose call or card it was, or who won the trick."""
    call: Call | None = None
    """The call made or taken back."""
    card: Card | None = None
    trick: Trick | None = None
    board: Board | None = None
    """The deal that has just ended."""
    score: Sheet | None = None
    """The sheet, once a deal or the match has ended."""

    def to_dict(self) -> EventDict:
        """The event as plain data for JSON. A field that its kind does not set is None."""
        return {
            "kind": self.kind,
            "seat": text_of(self.seat),
            "call": text_of(self.call),
            "card": text_of(self.card),
            "trick": None if self.trick is None else self.trick.to_dict(),
            "board": None if self.board is None else self.board.to_dict(),
            "score": None if self.score is None else self.score.to_dict(),
        }


@attrs.frozen
class Assist:
    """One use of help: what it was, for whom, and when."""

    kind: AssistKind
    seat: Seat
    deal: int
    """The deal's number, from 1."""
    action: int
    """How many calls and cards of that deal had been made."""


@attrs.frozen
class Failure:
    """A computer player failed, and Standard's choice was used in its place."""

    cause: str
    """What went wrong. Until the deal is over, only the kind of failure."""
    seat: Seat
    deal: int
    """The deal's number, from 1."""
    action: int
    """How many calls and cards of that deal had been made."""
