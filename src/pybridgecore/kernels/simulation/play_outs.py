"""Playing layouts out to the end with Standard's policy in all four seats.

Each seat's close decisions are tipped at random. Were they fixed, every continuation would repeat
the same misjudgement, and the best card would be whichever one best exploits it.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import count, suit_mask
from pybridgecore.kernels.policy.choose import choose
from pybridgecore.kernels.policy.holdings import top_cards
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.policy.sight import (
    FIRST,
    Public,
    after,
    declarer_to_play,
    exposed_seat,
)

Ints = NDArray[np.int64]

# A multiplicative generator, whose low bits repeat too soon to use.
_MULTIPLIER = 0x5851_F42D_4C95_7F2D
_STATE_MASK = (1 << 63) - 1
_WEAK_BITS = 30


def read_public(fields: Ints) -> Public:
    """The public state from an array of its fields."""
    trump, declarer, turn, unplayed, marks, place, led, best, winner, to_beat = fields
    return Public(trump, declarer, turn, unplayed, marks, place, led, best, winner, to_beat)


def continue_play(fields: Ints, layouts: Ints, seeds: Ints, cards: Ints, tricks: Ints) -> None:
    """Set ``tricks[layout, card]`` to the further tricks that declarer takes after each card.

    ``seeds`` starts the random tips of each layout, alike for every card; 0 means none.
    """
    now = read_public(fields)
    # Play-outs of one layout are alike, so in a row their branches are better predicted.
    for row in range(len(layouts)):
        for column in range(len(cards)):
            tricks[row, column] = play_out(after(now, cards[column]), layouts[row], seeds[row])


def play_out(public: Public, dealt: Ints, state: int) -> int:
    """The tricks that declarer takes from the one in progress, or just finished, onwards."""
    won = 0
    while True:
        # Each seat is handed its own cards and the exposed ones, never the layout.
        hand = dealt[public.turn] & public.unplayed
        if public.place == FIRST:
            won += declarer_to_play(public)
            if has_the_rest(public, hand):
                return won + count(hand) * declarer_to_play(public)
        exposed = dealt[exposed_seat(public)] & public.unplayed
        state = state * _MULTIPLIER & _STATE_MASK
        public = after(public, card_of(choose(public, hand, exposed, state >> _WEAK_BITS)))


def has_the_rest(public: Public, hand: int) -> bool:
    """Whether the hand on lead takes every trick left, however anyone plays."""
    others, trumps = public.unplayed ^ hand, suit_mask(public.trump)
    return (top_cards(hand, others) == hand) & ((others & trumps == 0) | (hand & ~trumps == 0))
