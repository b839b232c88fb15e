"""The policy's one entry point."""

from pybridgecore.kernels.bits import holding, lowest, rank_of, suit_mask, suit_of
from pybridgecore.kernels.policy.declarer_leads import rate_declarer_lead
from pybridgecore.kernels.policy.defender_leads import rate_defender_lead, rate_opening_lead
from pybridgecore.kernels.policy.discards import ruff_or_discard
from pybridgecore.kernels.policy.following import follow
from pybridgecore.kernels.policy.merit import fancy, ranked, unranked
from pybridgecore.kernels.policy.reasons import FORCED, choice
from pybridgecore.kernels.policy.sight import (
    FIRST,
    OPPOSITE,
    Public,
    Sight,
    is_opening_lead,
    legal_cards,
    look,
)


def choose(public: Public, hand: int, exposed: int, whim: int) -> int:
    """Standard's card and its reason.

    ``hand`` belongs to the seat to play and ``exposed`` to ``exposed_seat``; that is empty before
    the opening lead. No other hand is passed in, so the policy cannot see a hidden card.

    ``whim`` is 0 for Standard itself. Random bits there tip the close decisions one way or another.
    """
    legal = legal_cards(public, hand)
    if legal & (legal - 1) == 0:
        card = lowest(legal)
        return choice(suit_of(card), rank_of(card), FORCED)
    sight = look(public, hand, exposed)
    if public.place == FIRST:
        return lead(public, sight, whim)
    if holding(hand, public.led):
        return follow(public, sight, whim)
    return ruff_or_discard(public, sight, whim)


def lead(public: Public, sight: Sight, whim: int) -> int:
    """The lead from the suit with the most merit."""
    best = 0
    cards = sight.hand
    while cards:
        suit = suit_of(lowest(cards))
        cards &= ~suit_mask(suit)
        score, chosen = rate_lead(public, sight, suit)
        best = max(best, ranked(score + fancy(whim, suit), chosen))
    return unranked(best)


def rate_lead(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """The merit of leading a suit that the hand holds, and the choice of card from it."""
    if sight.exposed == OPPOSITE:
        return rate_declarer_lead(public, sight, suit)
    if is_opening_lead(public):
        return rate_opening_lead(public, sight.hand, suit)
    return rate_defender_lead(public, sight, suit)
