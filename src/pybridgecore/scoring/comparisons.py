"""Comparing duplicate scores: IMPs and matchpoints."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from pybridgecore.game.arguments import several, whole_number

# The least difference that earns 1, 2, ... 24 IMPs.
_IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def imps(points: int) -> int:
    """The IMPs for a difference in points, with the same sign."""
    won = bisect_right(_IMP_STEPS, abs(whole_number(points, "points")))
    return -won if points < 0 else won


def matchpoints(scores: Iterable[int]) -> tuple[float, ...]:
    """Each score's matchpoints on one board: 1 for each score it beats, a half for each tie."""
    given = [whole_number(score, "a score") for score in several(scores, "scores")]
    ranked = sorted(given)
    return tuple(
        (bisect_left(ranked, score) + bisect_right(ranked, score) - 1) / 2 for score in given
    )
