"""Rubber, Chicago and duplicate score sheets, honours, and the scores of a duplicate session."""

from pybridgecore.scoring.scales import imps, matchpoints, victory_points
from pybridgecore.scoring.sessions.pairs import session
from pybridgecore.scoring.sessions.reports import Placing, Session, TableScore, TeamMatch, Traveller
from pybridgecore.scoring.sheets.chicago import Chicago
from pybridgecore.scoring.sheets.duplicate import Comparison, Duplicate, OtherResult
from pybridgecore.scoring.sheets.honours import Honours
from pybridgecore.scoring.sheets.rubber import Rubber
from pybridgecore.scoring.sheets.sheet import Entry, Result, Sheet

__all__ = [
    "Chicago",
    "Comparison",
    "Duplicate",
    "Entry",
    "Honours",
    "OtherResult",
    "Placing",
    "Result",
    "Rubber",
    "Session",
    "Sheet",
    "TableScore",
    "TeamMatch",
    "Traveller",
    "imps",
    "matchpoints",
    "session",
    "victory_points",
]
