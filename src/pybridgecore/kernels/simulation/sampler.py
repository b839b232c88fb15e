"""Dealing the unseen cards, with a preference for hands that fit the auction.

The sampler is a Metropolis chain whose step swaps two unseen cards. A swap keeps every count, and
cards that a shown void has placed never move, so each layout is possible. Unlike dealing and
rejecting, it takes the same time however unlikely the auction is.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import (
    ACE,
    DIAMONDS,
    HEARTS,
    JACK,
    NOTRUMP,
    SPADES,
    TWOS,
    count,
    holding,
)
from pybridgecore.kernels.jit import helper, kernel

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

WARM_UP = 48
"""How many layouts are thrown away while the chain forgets where it started."""


@helper
def hcp(hand: int) -> int:
    """High-card points."""
    points = 0
    for rank in range(JACK, ACE + 1):
        points += (rank - JACK + 1) * count(hand & TWOS << rank)
    return points


@helper
def fit(
    layout: Ints, shapes: Ints, hand_fit: Floats, side_fit: Floats, declarer: int, trump: int
) -> float:
    """How well a layout agrees with the calls of each seat and with the final contract."""
    side = layout[declarer] | layout[declarer ^ 2]
    if trump == NOTRUMP:
        length = max(count(holding(side, SPADES)), count(holding(side, HEARTS)))
    else:
        length = count(holding(side, trump))
    weight: float = side_fit[length, hcp(side)]
    for seat in range(4):
        hand = layout[seat]
        shape = shapes[
            count(holding(hand, SPADES)),
            count(holding(hand, HEARTS)),
            count(holding(hand, DIAMONDS)),
        ]
        weight *= hand_fit[seat, shape, hcp(hand)]
    return weight


@kernel(
    "void(int64[::1], int64[::1], int64[::1], int64[:, :, ::1], float64[:, :, ::1],"
    " float64[:, ::1], int64, int64, int64[:, ::1], int64[:, ::1])",
    purpose="the sampler of hidden hands",
)
def sample_layouts(
    layout: Ints,
    cards: Ints,
    owners: Ints,
    shapes: Ints,
    hand_fit: Floats,
    side_fit: Floats,
    declarer: int,
    trump: int,
    noise: Ints,
    layouts: Ints,
) -> None:
    """Fill ``layouts``, starting from ``layout``, in which ``cards`` are free to move.

    ``owners`` says who holds each of ``cards``. ``noise`` is random bits: a row for each layout and
    for the warm-up, and a column for each swap tried in between.
    """
    weight = fit(layout, shapes, hand_fit, side_fit, declarer, trump)
    for row in range(len(noise)):
        for step in range(noise.shape[1]):
            bits = noise[row, step]
            one = (bits & 0xFFFF) * len(cards) >> 16
            other = (bits >> 16 & 0xFFFF) * len(cards) >> 16
            if owners[one] == owners[other]:
                continue
            swap = 1 << cards[one] | 1 << cards[other]
            layout[owners[one]] ^= swap
            layout[owners[other]] ^= swap
            proposed = fit(layout, shapes, hand_fit, side_fit, declarer, trump)
            if (bits >> 32 & 0xFFFFFFFF) * weight < proposed * 2.0**32:
                weight = proposed
                cards[one], cards[other] = cards[other], cards[one]
            else:
                layout[owners[one]] ^= swap
                layout[owners[other]] ^= swap
        if row >= WARM_UP:
            for seat in range(4):
                layouts[row - WARM_UP, seat] = layout[seat]
