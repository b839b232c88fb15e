"""Score sheets and sessions."""

from typing import NotRequired

from pybridgecore.plain.words import (
    EntryKind,
    ScoringForm,
    SeatText,
    SideText,
    TypedDict,
    VulnerabilityText,
)


class ResultDict(TypedDict):
    """One deal on a score sheet. A pass-out has no contract and no tricks."""

    contract: str | None
    tricks: int | None


class EntryDict(TypedDict):
    """A :class:`pybridgecore.scoring.Entry`."""

    deal: int | None
    side: SideText
    kind: EntryKind
    points: int
    game: int | None


class OtherResultDict(ResultDict):
    """From :meth:`pybridgecore.scoring.OtherResult.to_dict`."""

    score_ns: int
    tables: int


class ComparisonDict(TypedDict):
    """From :meth:`pybridgecore.scoring.Comparison.to_dict`."""

    number: int
    score_ns: int
    others: list[OtherResultDict]
    recorded: bool
    imps: dict[SideText, float]
    percentage: dict[SideText, float]


class SheetDict(TypedDict):
    """From :meth:`pybridgecore.scoring.Sheet.to_dict`."""

    scoring: ScoringForm
    totals: dict[SideText, float]
    """Whole points, or at duplicate IMPs or a percentage."""
    results: list[ResultDict]
    entries: list[EntryDict]
    dealer: SeatText
    vulnerable: VulnerabilityText
    is_over: bool
    abandoned: bool
    winner: SideText | None
    numbers: NotRequired[list[int]]
    """Only at duplicate."""
    comparisons: NotRequired[list[ComparisonDict]]
    """Only at duplicate."""


class TableScoreDict(TypedDict):
    """From :meth:`pybridgecore.scoring.TableScore.to_dict`."""

    pair_ns: str | None
    pair_ew: str | None
    contract: str | None
    tricks: int | None
    score_ns: int | None
    score_ew: int | None
    artificial: bool
    count: int
    matchpoints_ns: float | None
    matchpoints_ew: float | None
    percent_ns: float | None
    percent_ew: float | None
    imps_ns: float | None
    imps_ew: float | None


class TravellerDict(TypedDict):
    """From :meth:`pybridgecore.scoring.Traveller.to_dict`."""

    number: int | None
    datum: int | None
    results: list[TableScoreDict]


class PlacingDict(TypedDict):
    """From :meth:`pybridgecore.scoring.Placing.to_dict`."""

    rank: int | None
    tied: bool
    name: str
    players: str
    side: SideText | None
    boards: int
    total: float
    percent: float | None
    imps_per_board: float | None


class TeamMatchDict(TypedDict):
    """From :meth:`pybridgecore.scoring.TeamMatch.to_dict`. Each list has both teams' entries."""

    teams: list[str]
    boards: int
    imps: list[int]
    victory_points: list[float]


class SessionDict(TypedDict):
    """From :meth:`pybridgecore.scoring.Session.to_dict`."""

    scoring: ScoringForm
    butler: bool
    top: int | None
    boards: list[TravellerDict]
    ranking: list[PlacingDict]
    matches: list[TeamMatchDict]
    teams: list[PlacingDict]
