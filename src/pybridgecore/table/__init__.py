"""A match between people and computers, for apps."""

from pybridgecore.table.notices import Assist, Event, Failure, Phase
from pybridgecore.table.table import Table

__all__ = ["Assist", "Event", "Failure", "Phase", "Table"]
