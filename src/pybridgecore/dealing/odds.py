"""Counts the deals that have each shape, so that the dealer can choose shapes outright.

Given the four shapes, the free cards of a suit can lie in ``free! / (a! b! c! d!)`` ways, where
``a`` to ``d`` are the numbers that the hands draw. So a set of shapes weighs the product of one
factor for each hand, and the hands can be chosen in turn from tables of partial sums.

Only elementwise arithmetic and running totals touch inexact numbers, so that a seed gives the same
deals on every platform.
"""

from collections.abc import Sequence
from functools import cache
from math import comb, factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.handsets.cells import HCP_TOTALS, SHAPES
from pybridgecore.kernels.bits import JACK, hcp, holding

Weights = NDArray[np.float64]
Cells = NDArray[np.bool_]

#: The suit lengths of each shape, from clubs up.
LENGTHS = np.array([shape[::-1] for shape in SHAPES], np.int64)
#: The HCP of each set of one suit's honours, in which bit 0 is the jack.
HONOUR_VALUES = np.array([hcp(honours << JACK) for honours in range(16)], np.int64)

PACK_HCP = 40

_SUITS = range(4)
_SUIT_SIZE = 13
_SPOTS = (1 << JACK) - 1
_FACTORIALS = np.array([factorial(n) for n in range(_SUIT_SIZE + 1)], np.float64)

_LOWER = _SUIT_SIZE - np.indices((_SUIT_SIZE + 1,) * 3, np.int64).reshape(3, -1)
#: Two hands' lengths together, by the remainder that they leave. Those clipped never occur.
PAIR_LENGTHS = np.column_stack([*_LOWER, 2 * _SUIT_SIZE - _LOWER.sum(axis=0)]).clip(0, _SUIT_SIZE)


class Hands(NamedTuple):
    """How many hands one seat can hold, given its known cards and the free ones."""

    holdings: Weights
    """By suit, length and set of honours."""
    ways: Weights
    """By shape, number of suits counted from clubs up, and the HCP in those suits."""

    @property
    def by_cell(self) -> Weights:
        """By shape and HCP."""
        return self.ways[:, -1]


class Odds(NamedTuple):
    """Running totals of weights, from which the four shapes are picked in turn; and the honours."""

    first: Weights
    """Over the first hand's shapes and, if there is no group, its HCP."""
    second: Weights
    """Over the second hand's shapes, for each shape of the first."""
    third: Weights
    """Over the third hand's shapes, for each remainder that two hands can leave."""
    fourth: NDArray[np.int16]
    """The shape left over, by that remainder and the third hand's shape."""
    holdings: Weights
    """With ``ways``, the `Hands` of the group, or else of the first hand."""
    ways: Weights
    lengths: NDArray[np.int64] = LENGTHS
    """Their suit lengths, by the first hand's shape or by the remainder that a pair leaves."""
    grouped: int = 0
    """How many hands have their HCP drawn together after the shapes: see `joint_odds`."""
    spans: NDArray[np.int8] = np.empty((0, 0, 2), np.int8)
    """By the first two shapes, the group's least and most HCP."""
    below: Weights = np.empty((0, 0))
    """By the group's lengths, how many of its holdings have fewer than each number of HCP."""


def count_hands(
    known: int, free: int, lengths: NDArray[np.int64] = LENGTHS, totals: int = HCP_TOTALS
) -> Hands:
    """Count the ways to make up a hand that holds ``known`` from the cards in ``free``."""
    holdings = np.zeros((len(_SUITS), _SUIT_SIZE + 1, len(HONOUR_VALUES)))
    ways = np.zeros((len(lengths), len(_SUITS) + 1, totals))
    ways[:, 0, 0] = 1
    for suit in _SUITS:
        held, loose = holding(known, suit), holding(free, suit)
        spots = (loose & _SPOTS).bit_count()
        for honours, value in enumerate(HONOUR_VALUES):
            if (honours << JACK) & ~loose != held & ~_SPOTS:
                continue
            least = honours.bit_count() + (held & _SPOTS).bit_count()
            for drawn in range(spots + 1):
                holdings[suit, least + drawn, honours] = comb(spots, drawn)
            each = holdings[suit, lengths[:, suit], honours, None]
            ways[:, suit + 1, value:] += each * ways[:, suit, : totals - value]
    return Hands(holdings, ways)


def shape_odds(allowed: Cells, known: Sequence[int], first: Hands) -> Odds:
    """The odds for hands in the order of dealing, each allowed only cells that it can reach."""
    factors = [shape_factors(cells, cards) for cells, cards in zip(allowed, known, strict=True)]
    remainder, fourth = remainders()
    # The zeros appended are where the index -1, "no such lengths", lands.
    third = np.cumsum(factors[2] * np.append(factors[3], 0)[fourth], axis=1)
    second = np.cumsum(factors[1] * np.append(third[:, -1], 0)[remainder], axis=1)
    # Whatever its shape leaves to the others, the first hand's honours lie independently of it.
    share = first.by_cell * allowed[0] / np.maximum(first.by_cell.sum(axis=1, keepdims=True), 1)
    by_cell = np.cumsum(share * (factors[0] * second[:, -1])[:, None])
    return Odds(by_cell, second, third, fourth, *first)


def shape_factors(allowed: Cells, known: int) -> Weights:
    """One hand's factor in the weight of each shape."""
    drawn = LENGTHS - [holding(known, suit).bit_count() for suit in _SUITS]
    orders: Weights = _FACTORIALS[np.maximum(drawn, 0)].prod(axis=1)
    return allowed.any(axis=1) / orders


@cache
def remainders() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The remainder that each pair of shapes leaves, and what each shape leaves of a remainder.

    A remainder is the lengths of the lower three suits as digits; spades make the 26 cards up.
    """
    size = _SUIT_SIZE + 1
    lengths = LENGTHS.astype(np.int16)
    number = lengths[:, 0] * size**2 + lengths[:, 1] * size + lengths[:, 2]
    fits = np.ones((len(SHAPES), len(SHAPES)), np.bool_)
    for suit in _SUITS:
        fits &= lengths[:, suit, None] + lengths[:, suit] <= _SUIT_SIZE
    pair = number[:, None] + number
    fourth = np.full((size**3, len(SHAPES)), -1, np.int16)
    one, other = np.nonzero(fits)
    fourth[pair[fits], one] = other
    return np.where(fits, size**3 - 1 - pair, -1).astype(np.int16), fourth
