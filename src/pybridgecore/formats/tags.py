"""The tag names that have a fixed meaning."""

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
    *("Annotator", "Application", "Competition", "Description", "Generator", "HomeTeam"),
    *("OptimumResultTable", "OptimumScore", "Room", "Round", "Score", "ScoreIMP", "ScoreMP"),
    *("ScoreRubber", "ScoreTable", "Section", "Stage", "Table", "TotalScoreTable", "VisitTeam"),
)
SPELLINGS = {name.lower(): name for name in (*MANDATORY_TAGS, *FIELD_TAGS, *_COMMON_TAGS)}


def is_table(name: str) -> bool:
    """Whether rows follow this tag. Plain ``Table`` is where the players sat."""
    return len(name) > len("table") and name.lower().endswith("table")
