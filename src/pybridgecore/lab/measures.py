"""What a match's gains are counted in: a form of scoring, or tricks."""

from typing import Literal

from pybridgecore.game.arguments import look_up
from pybridgecore.plain.words import Measure, ScoringForm
from pybridgecore.scoring.values import FORMS, MATCHPOINTS, SWING_UNITS

TRICKS: Literal["tricks"] = "tricks"
MEASURES: tuple[Measure, ...] = (*FORMS, TRICKS)


def measure_named(name: str) -> Measure:
    """The measure, however it is typed."""
    names = {each.upper(): each for each in MEASURES}
    return look_up(names, name, "a form of scoring", f"choose from {', '.join(MEASURES)}")


def played_for(measure: Measure) -> ScoringForm:
    """What the players are told. Matchpoints is the form at which every trick counts."""
    return MATCHPOINTS if measure == "tricks" else measure


def gain_unit(measure: Measure) -> str:
    """What follows one board's gain."""
    return measure if measure == "tricks" else SWING_UNITS[measure]
