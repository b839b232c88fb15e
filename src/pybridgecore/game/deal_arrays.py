"""Deals in arrays: as ``deal_array`` gives them, and as the bits of each hand."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.game.cards import RANKS, SUIT_WIDTH, SUITS
from pybridgecore.game.seats import SEATS


def hand_bits(deals: NDArray[np.uint8]) -> NDArray[np.int64]:
    """The bits of the four hands of each deal in an array."""
    held = np.zeros((len(deals), len(SUITS), SUIT_WIDTH), np.bool_)
    hands = np.empty((len(deals), len(SEATS)), np.int64)
    for seat in range(len(SEATS)):
        held[:, :, : len(RANKS)] = deals == seat
        hands[:, seat] = np.packbits(held, bitorder="little").view("<i8")
    return hands
