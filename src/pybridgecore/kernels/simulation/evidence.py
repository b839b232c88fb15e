"""How likely the cards played so far would be, were a layout the real one.

The other players are taken to play roughly as Standard does. No card is ever ruled out, so odd or
deceptive play misleads the sampler a little but cannot stall it.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import NOTRUMP, TEN, count, holding, lowest, rank_of, suit_of
from pybridgecore.kernels.jit import helper, kernel
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy.choose import choose, rate_lead
from pybridgecore.kernels.policy.holdings import below, cheapest_equal, masters
from pybridgecore.kernels.policy.reasons import card_of, reason_of
from pybridgecore.kernels.policy.sight import (
    FIRST,
    FOURTH,
    Public,
    after,
    exposed_seat,
    is_opening_lead,
    look,
)
from pybridgecore.kernels.simulation.continuations import read_public

Ints = NDArray[np.int64]

# How much a point of the policy's merit multiplies the chance that a suit is led.
OPENING_LEAD_BASE = 1.05
LATER_LEAD_BASE = 1.025
# The chance of each kind of departure from the policy, against 1 for following it.
OTHER_OPENING_CARD = 0.08
OTHER_LEAD_CARD = 0.3
OTHER_SPOT_CARD = 0.15
OTHER_DISCARD = 0.4
OTHER_RUFF = 0.15
UNEXPECTED_RISE = 0.2
UNEXPECTED_DUCK = 0.2
REFUSED_TRICK = 0.1
WASTED_HONOUR = 0.01


@helper
def are_equals(public: Public, hand: int, one: int, other: int) -> bool:
    """Whether two cards of a hand are in one suit with no live card of another hand between."""
    suit = suit_of(one)
    rivals = public.unplayed & ~hand | (0 if public.place == FIRST else 1 << public.best)
    mine, others = holding(hand, suit), holding(rivals, suit)
    return suit_of(other) == suit and cheapest_equal(mine, rank_of(one), others) == cheapest_equal(
        mine, rank_of(other), others
    )


@helper
def lead_likelihood(public: Public, hand: int, exposed: int, card: int) -> float:
    """The chance of a lead: of its suit among the others, and of the card within the suit."""
    sight = look(public, hand, exposed)
    opening = is_opening_lead(public)
    base = OPENING_LEAD_BASE if opening else LATER_LEAD_BASE
    total, chance = 0.0, 0.0
    for suit in range(NOTRUMP):
        if holding(hand, suit):
            merit, chosen = rate_lead(public, sight, suit)
            total += base**merit
            if suit == suit_of(card):
                chance = base**merit
                if card_of(chosen) != card:
                    if not opening:
                        chance *= (
                            1.0
                            if are_equals(public, hand, card, card_of(chosen))
                            else OTHER_LEAD_CARD
                        )
                    elif max(rank_of(card), rank_of(card_of(chosen))) < TEN:
                        chance *= OTHER_SPOT_CARD
                    else:
                        chance *= OTHER_OPENING_CARD
    return chance / total


@helper
def follow_likelihood(public: Public, hand: int, exposed: int, card: int) -> float:
    """The chance of any card but a lead."""
    chosen = choose(public, hand, exposed)
    expected, suit = card_of(chosen), suit_of(card)
    mine = holding(hand, suit)
    if are_equals(public, hand, card, expected):
        # Restricted choice: with touching honours the player might have played another of them.
        if rank_of(card) < TEN:
            return 1.0 if card == expected else 0.5
        others = holding(public.unplayed & ~hand, suit)
        run = masters(mine, below(others, rank_of(card))) >> TEN << TEN
        return 1.0 / count(below(run, lowest(others >> rank_of(card) << rank_of(card) | 1 << 13)))
    takes_over = after(public, card).best == card
    is_lowest = rank_of(card) == lowest(mine)
    if rank_of(card) >= TEN and not takes_over and not is_lowest:
        return WASTED_HONOUR
    if suit != public.led:
        if (suit == public.trump) != (suit_of(expected) == public.trump):
            return OTHER_RUFF
        return OTHER_DISCARD if is_lowest else OTHER_DISCARD * OTHER_SPOT_CARD
    if card < expected:
        refused = public.place == FOURTH or reason_of(chosen) == why.THIRD_HAND_HIGH
        return REFUSED_TRICK if refused else UNEXPECTED_DUCK
    return UNEXPECTED_RISE if takes_over and public.place != FOURTH else OTHER_SPOT_CARD


@kernel(
    "void(int64[::1], int64[::1], int64, int64[:, ::1], float64[::1])",
    purpose="Master's reading of the play",
    uses=["pybridgecore.kernels.policy"],
)
def weigh_layouts(
    fields: Ints, played: Ints, viewer: int, layouts: Ints, weights: NDArray[np.float64]
) -> None:
    """Set each layout's weight to the likelihood of ``played``, from the opening position given.

    The cards that ``viewer`` chose tell it nothing new, and are passed over.
    """
    opening = read_public(fields)
    for row in range(len(layouts)):
        public, weight = opening, 1.0
        for card in played:
            chooser = public.declarer if public.turn == public.declarer ^ 2 else public.turn
            if chooser != viewer:
                hand = layouts[row, public.turn] & public.unplayed
                exposed = 0 if is_opening_lead(public) else layouts[row, exposed_seat(public)]
                if public.place == FIRST:
                    weight *= lead_likelihood(public, hand, exposed & public.unplayed, card)
                else:
                    weight *= follow_likelihood(public, hand, exposed & public.unplayed, card)
            public = after(public, card)
        weights[row] = weight
