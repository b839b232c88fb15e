"""What a level that samples concludes about the next card."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Edge(Enum):
    """What a card has over Standard's, other than its results on the samples."""

    SIGNAL = auto()
    BLIND_PLAY = auto()
    PLAN = auto()


class Decision(NamedTuple):
    """A card index, and what is expected of each candidate."""

    card: int
    estimates: Mapping[int, float]
    """How many of the unfinished tricks the side takes."""
    chances: Mapping[int, float]
    """How often it makes, or beats, the contract."""
    outcomes: Mapping[int, tuple[int, ...]]
    """Its further tricks on each sample, in one order. A card that fell behind has fewer."""
    nodes: int = 0
    """How many the solver searched."""
    edge: Edge | None = None
    sure: float = 0.0
    """How often the contract is sure after the card, by the plan that it keeps; 0 without one."""
