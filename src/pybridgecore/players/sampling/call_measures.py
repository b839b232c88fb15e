"""What a call, or a side's bidding, tells of a hand, as measures to be weighed.

Nothing here says how much a measure matters: ``from_calls`` multiplies each by a fitted number.
"""

from __future__ import annotations

from functools import lru_cache
from math import comb, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import SHAPES, cells_array
from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.files.schema import Kind, Status
from pybridgecore.bidding.filters import call_cells
from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.bidding.handsets.cells import HCP_TOTALS
from pybridgecore.bidding.handsets.projection import hands_in
from pybridgecore.bidding.language import calls
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.players.sampling import deviations

Floats = NDArray[np.float64]

LENGTHS = np.array(SHAPES)[:, ::-1]
"""By shape, the length of each suit from clubs up."""

_HANDS = comb(4 * HAND_SIZE, HAND_SIZE)

CALL_KINDS = (
    "first pass",
    "silent pass",
    "later pass",
    "opening",
    "high opening",
    "notrump opening",
    "strong opening",
    "natural",
    "notrump",
    "raise",
    "jump",
    "invitation",
    "acceptance",
    "game",
    "slam",
    "artificial",
    "double",
    "understood",
    "no agreement",
    "contradiction",
)
BY_POINTS = ("too weak", "much too weak", "too strong")
BY_DEVIATION = ("doubtful", "outside", "rare", "off shape", "cards", *BY_POINTS, "far")
BY_HCP, BY_SHAPE = ("hcp", "under 10 hcp"), ("suit named", "two suits")
# A deviation of more points than this is as likely another meaning as a stretch.
_NEAR = 3
_SLAM = 6


class CallReading(NamedTuple):
    """One call, apart from the seat's others."""

    kind: str
    deviation: NDArray[np.uint8]
    """By shape and HCP, how far a hand is from those that make the call."""
    rarity: float
    """Minus the logarithm of the share of hands that make it."""
    suit: int | None
    """The suit bid or doubled."""

    def by_deviation(self) -> Floats:
        """The measures ``BY_DEVIATION``, for each deviation."""
        scale = np.ones(len(BY_DEVIATION))
        scale[BY_DEVIATION.index("rare")] = self.rarity
        return _BY_DEVIATION * scale

    def by_shape(self) -> Floats:
        """The measures ``BY_SHAPE``, for each shape."""
        return _BY_SHAPE[calls.NOTRUMP if self.suit is None else self.suit]


def _by_deviation() -> Floats:
    code = np.arange(deviations.CODES)
    cards, points = code // deviations.ONE_CARD, code & deviations.MOST_POINTS
    strong, doubtful = code & deviations.TOO_STRONG > 0, code == deviations.DOUBTFUL
    outside = (code > 0) & ~doubtful
    distance = points + deviations.POINTS_PER_CARD * cards
    under, over = points * ~strong, points * strong
    # Each point lacking must go on counting. Weak hands outnumber strong ones by more with every
    # point, above all when the viewer is strong, and would swamp a penalty that levelled off.
    by_points = np.minimum(under, _NEAR), np.maximum(under - _NEAR, 0), np.minimum(over, _NEAR)
    # Whatever the fit, a hand is no likelier for being further out: each part only ever grows.
    far = np.log(np.maximum(distance / _NEAR, 1))
    rare = outside * np.minimum(distance, 2 * _NEAR) / (2 * _NEAR)
    return np.array([doubtful, outside, rare, cards > 0, np.minimum(cards, 2), *by_points, far]).T


_BY_DEVIATION = _by_deviation()
_TWO_SUITS = np.minimum(np.sort(LENGTHS)[:, 2:].sum(axis=1), 11) - 8
_BY_SHAPE = [
    np.array([named, _TWO_SUITS], np.float64).T
    for named in [*(np.minimum(LENGTHS.T, 7) - 3), np.zeros(len(SHAPES))]
]
HCP_MEASURES = np.array([(min(hcp, 20) - 10, max(10 - hcp, 0)) for hcp in range(HCP_TOTALS)], float)
"""The measures ``BY_HCP``, for each HCP total."""


@forgettable
@lru_cache(maxsize=512)
def reading_of(made: Meaning) -> CallReading:
    """How one call is read."""
    named = calls.strain_of(made.call if made.call >= calls.FIRST_BID else made.at.last_bid)
    suit = None if made.passed or named == calls.NOTRUMP else named
    return CallReading(_kind(made), *_deviations(*call_cells(made)), suit)


@lru_cache(maxsize=512)
def _deviations(possible: int, certain: int) -> tuple[NDArray[np.uint8], float]:
    found = deviations.from_set(cells_array(possible), cells_array(certain))
    return found, -log(hands_in(possible) / _HANDS)


def _kind(made: Meaning) -> str:
    at, call, level = made.at, made.call, calls.level_of(made.call)
    if made.reading.contradicts:
        return "contradiction"
    if made.kind is not Kind.CHOSEN:
        return "no agreement" if made.off_table else "understood"
    if made.passed:
        return "later pass" if made.actions else "silent pass" if at.length else "first pass"
    if not level:
        return "double"
    strain, partner = calls.strain_of(call), made.partner
    notrump = strain == calls.NOTRUMP
    if not at.length and made.forcing:
        return "strong opening"
    if not at.length and notrump and not made.artificial:
        return "notrump opening"
    if not at.length:
        return "opening" if level == 1 else "high opening"
    if made.artificial:
        return "artificial"
    if level >= _SLAM:
        return "slam"
    if calls.is_game(call):
        return "acceptance" if partner.status is Status.INVITATIONAL else "game"
    if made.status is Status.INVITATIONAL:
        return "invitation"
    if notrump:
        return "notrump"
    if level > calls.cheapest_level(at.last_bid, strain):
        return "jump"
    return "raise" if made.agreed == 1 << strain and not made.forcing else "natural"


# Whatever the calls meant, a side seldom bids high without a fit, or far short of the points.
SIDE_KINDS = (
    "contract",
    "contested contract",
    "no auction",
    "both bid",
    "one bid",
    "artificial bid",
)
BY_FIT = ("under 8 trumps", "under 7 trumps", "under the level", "major fit")
# Points matter more at notrump than in a suit, and more the higher the bid. A slam is also a game.
ZONES, BY_STRENGTH = ("partscore", "game", "slam", "notrump"), ("short", "very short", "to spare")
BY_SIDE = (*BY_FIT, *(f"{measure}: {zone}" for zone in ZONES for measure in BY_STRENGTH))
_PACK_HCP = 40
_USUAL_HCP = {False: (19, 20, 22, 24, 25, 29, 32), True: (20, 23, 25, 26, 27, 32, 35)}


@lru_cache(maxsize=35)
def by_side(bid: int, overstated: int = 0) -> Floats:
    """The measures ``BY_SIDE``, by the trumps and the HCP of the two hands that reach a bid.

    At notrump the length is that of their longer major. Partner bids on the points shown, so those
    that the viewer has ``overstated`` count as held.
    """
    level, notrump = calls.level_of(bid), calls.strain_of(bid) == calls.NOTRUMP
    length, hcp = np.indices((HAND_SIZE + 1, _PACK_HCP + 1))
    points = hcp + overstated + (0 if notrump else np.clip(length - 8, 0, 3))
    spare = points - _USUAL_HCP[notrump][level - 1]
    trumps = [length < 8, np.clip(7 - length, 0, 2), np.clip(min(level, 4) + 6 - length, 0, 3)]
    zones = not calls.is_game(bid), calls.is_game(bid), level >= _SLAM, notrump
    strength = np.maximum(-spare, 0), np.maximum(-spare - 2, 0), np.clip(spare - 2, 0, 8)
    measures = [
        *(each * (not notrump) for each in trumps),
        np.clip(length - 7, 0, 2) * notrump,
        *(each * within for within in zones for each in strength),
    ]
    return np.stack(measures, axis=-1).astype(np.float64)
