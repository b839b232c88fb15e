"""How likely the cards played so far would be, were a layout the real one.

The other players are taken to play roughly as Standard does. No card is ever ruled out, so odd or
deceptive play misleads the sampler a little but cannot stall it.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import ACE, NOTRUMP, TEN, count, holding, lowest, rank_of, suit_of
from pybridgecore.kernels.policy.choose import choose, rate_lead
from pybridgecore.kernels.policy.holdings import above, equals
from pybridgecore.kernels.policy.reasons import card_of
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
OPENING_SUIT_BASE = 1.045
LATER_SUIT_BASE = 1.02

# The chance of each kind of departure from the policy's card, against 1 for playing it. These are
# fitted to public records of people and robots: for declarer, then for a defender.
OTHER_SPOT_LED = (0.3, 0.6)
UNDERLEAD = (0.6, 0.12)
HIGHER_LEAD = (0.3, 0.4)
OTHER_EQUAL = (0.4, 0.25)
HIGHER_SPOT = (0.25, 0.2)
DUCK = (0.3, 0.15)
RISE = (0.55, 0.3)
OTHER_DISCARD = (0.7, 0.45)
HIGH_DISCARD = (0.4, 0.2)
OTHER_RUFF = (0.25, 0.25)
WASTED_HONOUR = (0.04, 0.02)
# The opening lead keeps closer to convention: its departures are this much rarer again.
OPENING_DEPARTURE = 0.25
# Restricted choice: with touching honours, a player might as well have played the other.
ONE_OF_EQUALS = 0.7


def equal_cards(public: Public, hand: int, card: int) -> int:
    """The ranks in the hand that are as good as this card, itself included."""
    suit, rank = suit_of(card), rank_of(card)
    live = public.unplayed | (0 if public.place == FIRST else 1 << public.best)
    mine, rivals = holding(hand, suit), holding(live & ~hand, suit)
    ceiling = lowest(above(rivals, rank) | 1 << ACE + 1)
    return equals(mine, ceiling - 1, rivals)


def lead_likelihood(public: Public, hand: int, exposed: int, card: int) -> float:
    """The chance of a lead: of its suit among the others, and of the card within the suit."""
    sight = look(public, hand, exposed)
    opening = is_opening_lead(public)
    base = OPENING_SUIT_BASE if opening else LATER_SUIT_BASE
    total, chance, expected = 0.0, 0.0, card
    for suit in range(NOTRUMP):
        if holding(hand, suit):
            score, chosen = rate_lead(public, sight, suit)
            total += base**score
            if suit == suit_of(card):
                chance, expected = base**score, card_of(chosen)
    if card == expected:
        return chance / total
    role = (public.turn ^ public.declarer) & 1
    if equal_cards(public, hand, card) >> rank_of(expected) & 1:
        chance *= OTHER_EQUAL[role]
    elif max(rank_of(card), rank_of(expected)) < TEN:
        chance *= OTHER_SPOT_LED[role]
    else:
        chance *= UNDERLEAD[role] if card < expected else HIGHER_LEAD[role]
    return chance / total * (OPENING_DEPARTURE if opening else 1.0)


def follow_likelihood(public: Public, hand: int, exposed: int, card: int) -> float:
    """The chance of any card but a lead."""
    expected = card_of(choose(public, hand, exposed, 0))
    suit, rank, role = suit_of(card), rank_of(card), (public.turn ^ public.declarer) & 1
    alike = equal_cards(public, hand, card)
    if card == expected:
        return ONE_OF_EQUALS if count(alike >> TEN) > 1 else 1.0
    if suit == suit_of(expected) and alike >> rank_of(expected) & 1:
        return OTHER_EQUAL[role]
    takes_over = after(public, card).best == card
    is_lowest = rank == lowest(holding(hand, suit))
    if rank >= TEN and not takes_over and not is_lowest:
        return WASTED_HONOUR[role]
    if suit != public.led:
        if (suit == public.trump) != (suit_of(expected) == public.trump):
            return OTHER_RUFF[role]
        return OTHER_DISCARD[role] if is_lowest else HIGH_DISCARD[role]
    if card < expected:
        return DUCK[role]
    return RISE[role] if takes_over and public.place != FOURTH else HIGHER_SPOT[role]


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
