"""The results of matches, audits and tuning."""

from typing import Literal, NotRequired

from pybridgecore.plain.boards import BoardDict
from pybridgecore.plain.words import (
    CallText,
    DisasterKind,
    Measure,
    Play,
    SeatText,
    TypedDict,
    VulnerabilityText,
)


class TallyDict(TypedDict):
    """From :meth:`pybridgecore.lab.Tally.to_dict`."""

    boards: int
    imps: float
    imps_per_board: float
    gain: float
    gain_per_board: float
    standard_error: float
    interval: list[float]


BreakdownDict = dict[str, TallyDict]


class RoomDict(TypedDict):
    """A board at one table of a match."""

    auction: str
    contract: str | None
    tricks: int | None
    score_ns: int | None
    played: str


class BoardFailureDict(TypedDict):
    """A :class:`pybridgecore.lab.BoardFailure`."""

    board: int
    player: str
    count: int
    cause: str


class BoardResultDict(TypedDict):
    """From :meth:`pybridgecore.lab.BoardResult.to_dict`."""

    number: int
    dealer: SeatText
    vulnerable: VulnerabilityText
    deal: str
    imps: float
    gain: float
    differed: bool
    open_room: RoomDict
    closed_room: RoomDict
    rules: list[str | None] | None
    failures: list[BoardFailureDict]
    play: NotRequired[Literal["estimated"]]


class MatchResultDict(TallyDict):
    """From :meth:`pybridgecore.lab.MatchResult.to_dict`: the summary, with the match's tally."""

    names: list[str]
    play: Play
    scoring: Measure
    where: str | None
    fitting: str | None
    only_differing: int | None
    precision: float | None
    is_finished: bool
    seed: int
    fingerprints: list[str]
    percentage: float | None
    differed: int
    swung: int
    boards_to_settle: int | None
    when_differing: TallyDict | None
    frequency: float
    frequency_interval: list[float]
    failures: dict[str, int]
    """By player, how many of its decisions failed."""
    by_opening: BreakdownDict
    by_rule: BreakdownDict
    swings: list[BoardResultDict]


class StandingsDict(TypedDict):
    """From :meth:`pybridgecore.lab.Standings.to_dict`. Each mapping is by player."""

    imps_per_board: dict[str, float]
    gain_per_board: dict[str, float]
    ratings: dict[str, TallyDict]
    matches: list[MatchResultDict]


class TuningDict(TypedDict):
    """From :meth:`pybridgecore.lab.Tuning.to_dict`."""

    start: dict[str, float]
    """The searched parameters as they were."""
    params: dict[str, float]
    is_better: bool
    tried: int
    seed: int
    result: MatchResultDict


class RuleRegretDict(TypedDict):
    """From :meth:`pybridgecore.lab.RuleRegret.to_dict`."""

    rule: str
    uses: int
    dealt: int
    regret: float
    interval: list[float]
    cost: float
    better: CallText | None
    way: str
    hands: str
    examples: list[BoardDict]
    is_clear: bool


class DisasterDict(TypedDict):
    """From :meth:`pybridgecore.lab.Disaster.to_dict`."""

    kind: DisasterKind
    rule: str
    count: int
    dealt: int
    examples: list[BoardDict]


class AuditDict(TypedDict):
    """From :meth:`pybridgecore.lab.Audit.to_dict`."""

    system: str
    opponents: str | None
    fingerprint: str
    boards: int
    seed: int
    rules: list[RuleRegretDict]
    disasters: list[DisasterDict]
    unused: list[str]
