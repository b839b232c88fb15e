"""How far each shape and HCP total lies from a set of hands.

A *miss* is one byte: the cards that would have to change suit, whether the hand is too strong, and
the points by which it is too strong or too weak, for the nearest hand of the set.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.jit import kernel

MOST_POINTS, MOST_CARDS = 7, 4
TOO_STRONG, ONE_CARD = 8, 16
MISSES = ONE_CARD * (MOST_CARDS + 1)
DOUBTFUL = TOO_STRONG
"""No point and no card away, but the call also depends on which cards the hand holds."""
POINTS_PER_CARD = 3
"""In choosing the nearest hand, a card in the wrong suit counts as this many points."""

# A distance keeps its parts in its low bits, so that taking the least carries them along.
_STRONG, _CARD, _DISTANCE = 1 << 6, 1 << 7, 1 << 11
_POINT_STEP, _CARD_STEP = _DISTANCE + 1, POINTS_PER_CARD * _DISTANCE + _CARD
_FAR = 1 << 24


@kernel(
    "void(boolean[:, ::1], boolean[:, ::1], int64[:, ::1], uint8[:, ::1])",
    purpose="the reading of calls",
)
def measure_misses(
    possible: NDArray[np.bool_],
    certain: NDArray[np.bool_],
    neighbours: NDArray[np.int64],
    misses: NDArray[np.uint8],
) -> None:
    """Fill ``misses[shape, hcp]``. ``neighbours[shape]`` lists the shapes one card away."""
    shapes, totals = possible.shape
    nearest = np.empty((shapes, totals), np.int32)
    for shape in range(shapes):
        over = under = _FAR
        for hcp in range(totals):
            over = _STRONG if possible[shape, hcp] else over + _POINT_STEP
            nearest[shape, hcp] = over
        for hcp in range(totals - 1, -1, -1):
            under = 0 if possible[shape, hcp] else under + _POINT_STEP
            nearest[shape, hcp] = min(nearest[shape, hcp], under)
    # Cards can move in any order, so a sweep up the shapes and a sweep down find every path.
    for sweep in range(2 * shapes):
        shape = min(sweep, 2 * shapes - 1 - sweep)
        for other in neighbours[shape]:
            if other < shape if sweep < shapes else other > shape:
                here, there = nearest[shape], nearest[other]
                for hcp in range(totals):
                    here[hcp] = min(here[hcp], np.int32(there[hcp] + _CARD_STEP))
    for shape in range(shapes):
        for hcp in range(totals):
            parts = nearest[shape, hcp] & _DISTANCE - 1
            miss = min(parts >> 7, MOST_CARDS) * ONE_CARD + min(parts & _STRONG - 1, MOST_POINTS)
            miss += TOO_STRONG * (parts & _STRONG != 0)
            misses[shape, hcp] = miss + DOUBTFUL * ((miss == 0) & (not certain[shape, hcp]))
