"""The tag names that have a fixed meaning."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

MANDATORY_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
# These become a board's own attributes, so they never stand in Board.tags.
FIELD_TAGS = frozenset(
    ("Board", "Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Result")
) | {"Auction", "Play", "Note"}
UNKNOWN = ("", "?", "-")
_COMMON_TAGS = (
    *("Annotator", "Application", "Competition", "Description", "Generator", "Hidden", "HomeTeam"),
    *("OptimumResultTable", "OptimumScore", "Room", "Round", "Score", "ScoreIMP", "ScoreMP"),
    *("ScoreRubber", "ScoreTable", "Section", "Stage", "Table", "TotalScoreTable", "VisitTeam"),
)
SPELLINGS = {name.lower(): name for name in (*MANDATORY_TAGS, *FIELD_TAGS, *_COMMON_TAGS)}


def is_table(name: str) -> bool:
    """Whether rows follow this tag. Plain ``Table`` is where the players sat."""
    return len(name) > len("table") and name.lower().endswith("table")


def hiding_tag(names: Iterable[str]) -> str | None:
    """``Hidden`` if it is there, or else a name that may be meant for it, such as ``Hide``."""
    return min(filter(_is_like_hidden, names), key="Hidden".__ne__, default=None)


@lru_cache
def _is_like_hidden(name: str) -> bool:
    return bool(get_close_matches(name[: len("hidden")].lower(), ["hidden"], cutoff=0.75))
