"""Rubber and Chicago score sheets, honours, IMPs and matchpoints."""

from pybridgecore.scoring.chicago import Chicago
from pybridgecore.scoring.comparisons import imps, matchpoints
from pybridgecore.scoring.honours import Honours
from pybridgecore.scoring.rubber import Rubber
from pybridgecore.scoring.sheet import Entry, Result, Sheet

__all__ = ["Chicago", "Entry", "Honours", "Result", "Rubber", "Sheet", "imps", "matchpoints"]
