"""Playing layouts out to the end with Standard's policy in all four seats."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.jit import helper, kernel
from pybridgecore.kernels.policy.choose import choose
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.policy.sight import FIRST, Public, after, exposed_seat

Ints = NDArray[np.int64]


@helper
def read_public(fields: Ints) -> Public:
    """The public state from an array of its fields."""
    trump, declarer, turn, unplayed, marks, place, led, best, winner = fields
    return Public(trump, declarer, turn, unplayed, marks, place, led, best, winner)


@kernel(
    "void(int64[::1], int64[:, ::1], int64[::1], int64[:, ::1])",
    purpose="Expert's card play",
    uses=["pybridgecore.kernels.policy"],
)
def continue_play(fields: Ints, layouts: Ints, cards: Ints, tricks: Ints) -> None:
    """Set ``tricks[layout, card]`` to the further tricks that declarer takes after each card."""
    now = read_public(fields)
    for column in range(len(cards)):
        for row in range(len(layouts)):
            public = after(now, cards[column])
            won = 0
            while True:
                if public.place == FIRST:
                    won += 1 - ((public.turn ^ public.declarer) & 1)
                if not public.unplayed:
                    break
                # Each seat is handed its own cards and the exposed ones, never the layout.
                hand = layouts[row, public.turn] & public.unplayed
                exposed = layouts[row, exposed_seat(public)] & public.unplayed
                public = after(public, card_of(choose(public, hand, exposed)))
            tricks[row, column] = won
