"""What a call, or a side's bidding, tells of a hand, as measures for trust to be placed in.

Nothing here says how much a measure matters: ``expectations`` multiplies each by a fitted number.
"""

from __future__ import annotations

from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import SHAPES, cells_array, hand_counts
from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.filters import call_cells
from pybridgecore.bidding.language import calls
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.players.sampling import distances as miss

Floats = NDArray[np.float64]

LENGTHS = np.array(SHAPES)[:, ::-1]
"""By shape, the length of each suit from clubs up."""

_HANDS = np.ascontiguousarray(hand_counts().T).ravel()

CALL_KINDS = (
    "first pass",
    "silent pass",
    "later pass",
    "opening",
    "high opening",
    "natural",
    "notrump",
    "jump",
    "game",
    "artificial",
    "double",
    "understood",
    "no agreement",
    "contradiction",
)
BY_MISS = ("doubtful", "outside", "rare", "off shape", "cards", "too weak", "too strong", "far")
BY_HAND = ("hcp", "suit named", "two suits")
# A miss of more points than this is as likely another meaning as a stretch.
_NEAR = 3


class CallReading(NamedTuple):
    """One call, apart from the seat's others."""

    kind: str
    misses: NDArray[np.uint8]
    """By shape and HCP, how a hand misses those that make the call."""
    rarity: float
    """Minus the logarithm of the share of hands that make it."""
    suit: int | None
    """The suit bid or doubled."""

    def by_miss(self) -> Floats:
        """The measures ``BY_MISS``, for each miss."""
        scale = np.ones(len(BY_MISS))
        scale[BY_MISS.index("rare")] = self.rarity
        return _BY_MISS * scale

    def by_shape(self) -> Floats:
        """The measures ``BY_HAND`` after the first, for each shape."""
        return _BY_SHAPE[calls.NOTRUMP if self.suit is None else self.suit]


def _by_miss() -> Floats:
    code = np.arange(miss.MISSES)
    cards, points = code // miss.ONE_CARD, code & miss.MOST_POINTS
    strong, doubtful = code & miss.TOO_STRONG > 0, code == miss.DOUBTFUL
    outside = (code > 0) & ~doubtful
    distance = points + miss.POINTS_PER_CARD * cards
    near = np.minimum(1, _NEAR / np.maximum(distance, 1))
    # Whatever the fit, a hand is no likelier for being further out: each part only ever grows.
    parts = [np.minimum(cards, 2), *(np.minimum(points, _NEAR) * way for way in (~strong, strong))]
    far = -np.log(near)
    rare = outside * np.minimum(distance, 2 * _NEAR) / (2 * _NEAR)
    return np.array([doubtful, outside, rare, cards > 0, *parts, far], np.float64).T


_BY_MISS = _by_miss()
_TWO_SUITS = np.minimum(np.sort(LENGTHS)[:, 2:].sum(axis=1), 11) - 8
_BY_SHAPE = [
    np.array([named, _TWO_SUITS], np.float64).T
    for named in [*(np.minimum(LENGTHS.T, 7) - 3), np.zeros(len(SHAPES))]
]
HCP_MEASURE = np.minimum(np.arange(len(hand_counts())), 20) - 10.0
"""The first measure ``BY_HAND``, for each HCP total."""


@lru_cache(maxsize=512)
def reading_of(made: Meaning) -> CallReading:
    """How one call is read."""
    named = calls.strain_of(made.call if made.call >= calls.FIRST_BID else made.at.room[0])
    suit = None if made.passed or named == calls.NOTRUMP else named
    return CallReading(_kind(made), *_misses(*call_cells(made)), suit)


@lru_cache(maxsize=512)
def _misses(possible: int, certain: int) -> tuple[NDArray[np.uint8], float]:
    cells = cells_array(possible)
    misses = miss.misses_of(cells, cells_array(certain))
    return misses, -log(_HANDS @ cells.ravel() / _HANDS.sum())


def _kind(made: Meaning) -> str:
    at, call, level = made.at, made.call, calls.level_of(made.call)
    if made.reading.contradicts:
        return "contradiction"
    if made.kind is not Kind.CHOSEN:
        return "no agreement" if made.off_table else "understood"
    if made.passed:
        return "later pass" if made.actions else "silent pass" if at.calls else "first pass"
    if not level:
        return "double"
    if not at.calls:
        return "opening" if level == 1 else "high opening"
    if made.artificial:
        return "artificial"
    if calls.is_game(call):
        return "game"
    if calls.strain_of(call) == calls.NOTRUMP:
        return "notrump"
    return "jump" if level > calls.cheapest_level(at.room[0], calls.strain_of(call)) else "natural"


# Whatever the calls meant, a side seldom bids high without a fit, or far short of the points.
SIDE_KINDS = ("contract", "contested contract", "no auction", "both bid", "one bid")
BY_SIDE = ("under 8 trumps", "under 7 trumps", "under the level", "major fit", "short", "to spare")
_PACK_HCP = 40
_USUAL_HCP = {False: (19, 20, 22, 24, 25, 29, 32), True: (20, 23, 25, 26, 27, 32, 35)}


@lru_cache(maxsize=35)
def by_side(bid: int) -> Floats:
    """The measures ``BY_SIDE``, by the trumps and the HCP of the two hands that reach a bid.

    At notrump the length is that of their longer major.
    """
    level, notrump = calls.level_of(bid), calls.strain_of(bid) == calls.NOTRUMP
    length, hcp = np.indices((HAND_SIZE + 1, _PACK_HCP + 1))
    spare = hcp - _USUAL_HCP[notrump][level - 1] + (0 if notrump else np.clip(length - 8, 0, 3))
    trumps = [length < 8, np.clip(7 - length, 0, 2), np.clip(min(level, 4) + 6 - length, 0, 3)]
    measures = [
        *(each * (not notrump) for each in trumps),
        np.clip(length - 7, 0, 2) * notrump,
        np.clip(-spare, 0, 10),
        np.clip(spare - 3, 0, 8),
    ]
    return np.stack(measures, axis=-1).astype(np.float64)
