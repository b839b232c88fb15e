"""Calls and gains in a player's words."""

from pybridgecore.bidding.language.calls import FIRST_BID
from pybridgecore.game.calls import CALLS
from pybridgecore.scoring.values import IMPS, MATCHPOINTS


def doing(call: int) -> str:
    """A call as the subject of a sentence: ``4S``, or ``passing``."""
    return str(CALLS[call]) if call >= FIRST_BID else ("passing", "doubling", "redoubling")[call]


def amount(gain: float, scoring: str) -> str:
    """A gain with its unit, never rounded to nothing."""
    if scoring == IMPS:
        return f"{max(gain, 0.1):.1f} IMPs"
    whole = max(round(gain), 1)
    return f"{whole}% of a top" if scoring == MATCHPOINTS else f"{whole} point{'s' * (whole > 1)}"
