"""What the computers tell a player: hints, plans, verdicts and odds."""

from typing import NotRequired

from pybridgecore.plain.words import (
    CallText,
    CardText,
    ScoringForm,
    SeatText,
    SwingUnit,
    Technique,
    TypedDict,
)


class CardSuggestionDict(TypedDict):
    """From :meth:`pybridgecore.CardSuggestion.to_dict`. It gives the hand away."""

    card: CardText
    reason: str
    technique: Technique | None
    estimates: dict[CardText, float]
    chances: dict[CardText, float]


class PlanDict(TypedDict):
    """From :meth:`pybridgecore.Plan.to_dict`."""

    cards: list[CardText]
    chance: float
    unless: list[str]
    techniques: list[Technique]
    text: str


class VerdictDict(TypedDict):
    """From :meth:`pybridgecore.Verdict.to_dict`."""

    seat: SeatText
    action: CallText | CardText
    index: int
    from_dummy: bool
    better: CallText | CardText | None
    cost: float
    unit: SwingUnit
    mistake: bool
    breach: str
    lost: bool | None
    text: str
    trick: int | None


class OddsDict(TypedDict):
    """From :meth:`pybridgecore.Odds.to_dict`."""

    contract: str
    makes: float
    tricks: float
    interval: list[float]
    distribution: list[float]
    samples: int


class RankedChoiceDict(OddsDict):
    """From :meth:`pybridgecore.RankedChoice.to_dict`: declarer's odds, and the choice's worth."""

    card: NotRequired[CardText]
    """Only for a lead."""
    points: float
    gain: float
    gain_interval: list[float]


class RankingDict(TypedDict):
    """From :meth:`pybridgecore.Ranking.to_dict`. It has either ``leads`` or ``contracts``."""

    seat: SeatText
    hand: str
    auction: str
    scoring: ScoringForm
    leads: NotRequired[list[RankedChoiceDict]]
    contracts: NotRequired[list[RankedChoiceDict]]
