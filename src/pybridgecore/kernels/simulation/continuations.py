"""Playing layouts out to the end with Standard's policy in all four seats.

Each seat's close decisions are tipped at random. Were they fixed, every continuation would repeat
the same misjudgement, and the best card would be whichever one best exploits it.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.policy.choose import choose
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.policy.sight import Public, after, declarer_won_trick, exposed_seat

Ints = NDArray[np.int64]

# A multiplicative generator, whose low bits repeat too soon to use.
_MULTIPLIER = 0x5851_F42D_4C95_7F2D
_STATE_MASK = (1 << 63) - 1
_WEAK_BITS = 30


def read_public(fields: Ints) -> Public:
    """The public state from an array of its fields."""
    trump, declarer, turn, unplayed, marks, place, led, best, winner, to_beat = fields
    return Public(trump, declarer, turn, unplayed, marks, place, led, best, winner, to_beat)


def continue_play(fields: Ints, layouts: Ints, whims: Ints, cards: Ints, tricks: Ints) -> None:
    """Set ``tricks[layout, card]`` to the further tricks that declarer takes after each card.

    ``whims`` seeds the random tips of each layout, alike for every card; 0 means none.
    """
    now = read_public(fields)
    for column in range(len(cards)):
        for row in range(len(layouts)):
            public = after(now, cards[column])
            won, state = 0, int(whims[row])
            while public.unplayed:
                won += declarer_won_trick(public)
                # Each seat is handed its own cards and the exposed ones, never the layout.
                hand = layouts[row, public.turn] & public.unplayed
                exposed = layouts[row, exposed_seat(public)] & public.unplayed
                state = state * _MULTIPLIER & _STATE_MASK
                public = after(public, card_of(choose(public, hand, exposed, state >> _WEAK_BITS)))
            tricks[row, column] = won + declarer_won_trick(public)
