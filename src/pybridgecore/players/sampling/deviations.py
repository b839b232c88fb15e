"""How far each shape and HCP total lies from a set of hands.

A *deviation* is one byte: the cards that would have to change suit, whether the hand is too strong,
and the points by which it is too strong or too weak, for the nearest hand of the set.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import SHAPES
from pybridgecore.bidding.handsets.cells import HCP_TOTALS

MOST_POINTS, MOST_CARDS = 15, 4
TOO_STRONG, ONE_CARD = 16, 32
CODES = ONE_CARD * (MOST_CARDS + 1)
DOUBTFUL = TOO_STRONG
"""No point and no card away, but the call also depends on which cards the hand holds."""
POINTS_PER_CARD = 3
"""In choosing the nearest hand, a card in the wrong suit counts as this many points."""

# A distance keeps its deviation in its low byte, so that taking the least carries that along.
_POINT = 1 << 8
_CARD = POINTS_PER_CARD * _POINT + ONE_CARD
_NONE = 2 * HCP_TOTALS
_HCP = np.arange(HCP_TOTALS, dtype=np.int8)
_TOO_WEAK_BY = [gap * _POINT + min(gap, MOST_POINTS) for gap in range(HCP_TOTALS)]
_TOO_STRONG_BY = [0, *(distance + TOO_STRONG for distance in _TOO_WEAK_BY[1:])]
_OUT_OF_REACH = [_NONE * _POINT + MOST_CARDS * ONE_CARD] * _NONE
_UNDER, _OVER = (np.array(by + _OUT_OF_REACH, np.uint16) for by in (_TOO_WEAK_BY, _TOO_STRONG_BY))


def _card_moves() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """By suit, the shapes that each of twelve cards can become, and those that it can come from."""
    numbers = {shape: number for number, shape in enumerate(SHAPES)}
    twelves = [(*three, 12 - sum(three)) for three in product(range(13), repeat=3)]
    added = np.array(
        [
            [numbers[s + ds, h + dh, d + dd, c + dc] for s, h, d, c in twelves if c >= 0]
            for ds, dh, dd, dc in np.eye(4, dtype=int).tolist()
        ]
    )
    removed = np.zeros((4, len(SHAPES)), np.int64)
    # A shape with a void cannot lose a card there, so it repeats one of its other suits.
    for shapes in added:
        removed[:, shapes] = np.arange(len(shapes))
    for suit, shapes in enumerate(added):
        removed[suit, shapes] = np.arange(len(shapes))
    return added, removed


_ADDED, _REMOVED = _card_moves()


def from_set(possible: NDArray[np.bool_], certain: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """By shape and HCP, the deviation from a set that is possible and, in part, certain."""
    under, over = _gaps(possible[:, ::-1])[:, ::-1], _gaps(possible)
    nearest = np.minimum(_UNDER.take(under), _OVER.take(over))
    for _ in range(MOST_CARDS):
        moved = nearest.take(_ADDED, axis=0).min(axis=0).take(_REMOVED, axis=0).min(axis=0)
        nearest = np.minimum(nearest, moved + _CARD)
    found: NDArray[np.uint8] = nearest.astype(np.uint8) + np.uint8(DOUBTFUL) * (possible > certain)
    return found


def _gaps(cells: NDArray[np.bool_]) -> NDArray[np.int8]:
    """How far each cell lies beyond the last of the set in its row; very far if there is none."""
    gaps: NDArray[np.int8] = _HCP - np.maximum.accumulate(np.where(cells, _HCP, -_NONE), axis=1)
    return gaps
