"""The form of a saved match. Released versions must always open: change it only by migration."""

from typing import Literal

from pybridgecore.plain.boards import NoteDict
from pybridgecore.plain.scores import OtherResultDict
from pybridgecore.plain.systems import SystemDict
from pybridgecore.plain.words import (
    Aid,
    AssistKind,
    Level,
    ScoringForm,
    SeatText,
    TypedDict,
    VulnerabilityText,
)


class SavedComputerDict(TypedDict):
    """One of the library's own players. It bids its side's system."""

    level: Level
    seed: str
    samples: int | None


class SavedBoardDict(TypedDict):
    """A duplicate board as play begins, and the results recorded for it."""

    number: int
    vulnerable: VulnerabilityText
    deal: str
    calls: str
    contract: str | None
    cards: str
    tags: dict[str, str]
    notes: list[NoteDict]
    results: list[OtherResultDict]


class SavedDealDict(TypedDict):
    """The cards dealt and every action taken, so that no computer need choose again."""

    deal: str
    calls: str
    cards: str
    claimed: int | None
    second_table: OtherResultDict | None
    """The computers' result, on a finished duplicate board that had none recorded."""


class KeptSystemDict(TypedDict):
    """A system that the app keeps apart from the match."""

    name: str
    fingerprint: str


class AidDict(TypedDict):
    """A standing kind of help that is switched on."""

    kind: Aid
    seat: SeatText


class MomentDict(TypedDict):
    """A deal's number, from 1, and how many of its calls and cards had been made."""

    deal: int
    action: int


class AssistDict(MomentDict):
    """An :class:`pybridgecore.Assist`."""

    kind: AssistKind
    seat: SeatText


class FailureDict(MomentDict):
    """A :class:`pybridgecore.Failure`."""

    cause: str
    seat: SeatText


class TableDict(TypedDict):
    """From :meth:`pybridgecore.Table.to_dict`. It has every hand, so keep it from the players."""

    format: Literal["pybridgecore match"]
    version: int
    scoring: ScoringForm
    first_dealer: SeatText
    seed: str
    """Seeds are text because many JSON readers round large numbers."""
    level: Level
    samples: int | None
    humans: list[SeatText]
    players: dict[SeatText, SavedComputerDict | None]
    """None stands for a player of your own, which must be given again."""
    names: dict[SeatText, str]
    practice: bool
    play_for_declarer: bool
    boards: list[SavedBoardDict]
    """Every board of a duplicate match; none in a rubber or a Chicago."""
    deals: list[SavedDealDict]
    abandoned: bool
    own_call_last: bool
    taken_over: list[MomentDict]
    """The calls and cards that a computer chose for a person."""
    aids: list[AidDict]
    assists: list[AssistDict]
    failures: list[FailureDict]
    remaining_deals: list[str] | None
    """None if they are shuffled."""
    systems: list[SystemDict]
    """North-South's, then East-West's if it differs."""
    kept_systems: list[KeptSystemDict]
    """The same, in place of ``systems``."""
