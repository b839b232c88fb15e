"""What the auction suggests about each hand, as weights that are never zero.

People stretch, forget and play other conventions, so a hand outside what its calls promise is
only less likely: gradually so near the edge, and never beyond a floor.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import SHAPES, Explanation, Range, cells_array, hand_counts, shown_cells
from pybridgecore.game import Contract, Seat, Strain
from pybridgecore.game.cards import SUITS_DOWN
from pybridgecore.game.hand import HAND_SIZE

Floats = NDArray[np.float64]

_LENGTHS = np.array(SHAPES)
_HCP = np.arange(len(hand_counts()))
_PACK_HCP = 40
_ANY = Range(0, _PACK_HCP)

SHAPE_NUMBERS = np.zeros((HAND_SIZE + 1,) * 3, np.int64)
"""A shape's place in ``SHAPES``, by its spades, hearts and diamonds."""
SHAPE_NUMBERS[*_LENGTHS.T[:3]] = np.arange(len(SHAPES))

# The factor for each point, and for each card, by which a hand misses what a call shows.
PER_POINT = 0.55
PER_CARD = 0.15
# The chance that a call says nothing about strength, or nothing about shape.
FALSE_STRENGTH = 0.15
FALSE_SHAPE = 0.25
# The chance that a seat kept exactly to its system, by whether the auction shows a departure.
FAITHFUL = 0.65
FAITHFUL_AFTER_DEPARTURE = 0.15

# Whatever the calls meant, a side seldom declares without a fit, or far short of the points.
_TRUMP_FIT = (*[0.002] * 6, 0.02, 0.25, *[1.0] * 6)
_MAJOR_FIT_AT_NOTRUMP = (*[1.0] * 8, 0.4, *[0.15] * 5)
_LEAST_HCP = {False: (18, 18, 18, 22, 22, 26, 29), True: (20, 22, 24, 25, 26, 31, 34)}
PER_POINT_SHORT = 0.6


@lru_cache(maxsize=16)
def hand_fit(explanations: Sequence[Explanation]) -> Floats:
    """By seat, shape and HCP, how well a hand fits that seat's calls."""
    fit = np.ones((len(Seat), len(SHAPES), len(_HCP)))
    for seat in Seat:
        if calls := [told for told in explanations if told.seat is seat]:
            strayed = any(
                not told.in_system or told.contradicts or told.passes_force
                for told in explanations
                if told.seat.side is seat.side
            )
            faithful = FAITHFUL_AFTER_DEPARTURE if strayed else FAITHFUL
            exact = cells_array(shown_cells(calls[-1])).astype(np.float64)
            fit[seat.index] = faithful * _scaled(exact) + (1 - faithful) * _scaled(_loose(calls))
    return fit


def _loose(calls: Sequence[Explanation]) -> Floats:
    """By shape and HCP, how near a hand comes to the ranges of each call."""
    counts = hand_counts()
    strength, shape = counts.sum(axis=1), counts.sum(axis=0)
    by_hcp, by_shape = np.ones(len(_HCP)), np.ones(len(SHAPES))
    points, lengths = _ANY, dict.fromkeys(SUITS_DOWN, _ANY)
    for told in calls:
        near = PER_POINT ** _outside(_HCP, told.hcp, points)
        by_hcp *= near + FALSE_STRENGTH * np.average(near, weights=strength * by_hcp)
        suits = zip(_LENGTHS.T, SUITS_DOWN, strict=True)
        missed = [_outside(held, told.lengths[suit], lengths[suit]) for held, suit in suits]
        near = PER_CARD ** np.sum(missed, axis=0)
        by_shape *= near + FALSE_SHAPE * np.average(near, weights=shape * by_shape)
        points, lengths = told.hcp, dict(told.lengths)
        # A long auction of unlikely calls would otherwise shrink the weights to nothing.
        by_hcp /= by_hcp.max()
        by_shape /= by_shape.max()
    return np.maximum(np.outer(by_shape, by_hcp), 1e-12)


def _outside(values: NDArray[np.int64], shown: Range, before: Range) -> NDArray[np.int64]:
    """How far values lie beyond the limits that a call adds to those shown before it."""
    under = (shown.min - values) * (shown.min != before.min)
    over = (values - shown.max) * (shown.max != before.max)
    return np.maximum(0, np.maximum(under, over))


def _scaled(fit: Floats) -> Floats:
    """The same weights, averaging 1 over all hands."""
    return fit / float(np.average(fit, weights=hand_counts().T))


@lru_cache(maxsize=16)
def contract_fit(contract: Contract) -> Floats:
    """By trump length and HCP, how well the declaring side's two hands fit the contract.

    At notrump the length is that of its longer major.
    """
    notrump = contract.strain is Strain.NOTRUMP
    # A doubled contract may well be a sacrifice.
    least = 0 if contract.doubled else _LEAST_HCP[notrump][contract.level - 1]
    by_hcp = PER_POINT_SHORT ** np.maximum(0, least - np.arange(_PACK_HCP + 1))
    return np.outer(_MAJOR_FIT_AT_NOTRUMP if notrump else _TRUMP_FIT, by_hcp)
