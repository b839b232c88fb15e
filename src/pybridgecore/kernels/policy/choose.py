"""The policy's one entry point."""

from pybridgecore.kernels.bits import holding, lowest, rank_of, suit_of
from pybridgecore.kernels.policy.declarer_leads import rate_declarer_lead
from pybridgecore.kernels.policy.defender_leads import rate_defender_lead, rate_opening_lead
from pybridgecore.kernels.policy.discards import ruff_or_discard
from pybridgecore.kernels.policy.following import follow
from pybridgecore.kernels.policy.merit import best_suit
from pybridgecore.kernels.policy.reasons import FORCED, choice
from pybridgecore.kernels.policy.sight import (
    FIRST,
    Public,
    Sight,
    declarer_to_play,
    is_opening_lead,
    legal_cards,
    look,
)


def choose(public: Public, hand: int, exposed: int, noise: int) -> int:
    """Standard's card and its reason.

    ``hand`` belongs to the seat to play and ``exposed`` to ``exposed_seat``; that is empty before
    the opening lead. No other hand is passed in, so the policy cannot see a hidden card.

    ``noise`` is 0 for Standard itself. Random bits there tip the close decisions either way.
    """
    legal = legal_cards(public, hand)
    if legal & (legal - 1) == 0:
        card = lowest(legal)
        return choice(suit_of(card), rank_of(card), FORCED)
    sight = look(public, hand, exposed)
    # Each kind of choice has its own call, so that it compiles to a loop of its own.
    if public.place == FIRST:
        if declarer_to_play(public):
            return best_suit(rate_declarer_lead, public, sight, hand, noise)
        if is_opening_lead(public):
            return best_suit(rate_opening_lead, public, sight, hand, noise)
        return best_suit(rate_defender_lead, public, sight, hand, noise)
    if holding(hand, public.led):
        return follow(public, sight, noise)
    return ruff_or_discard(public, sight, noise)


def rate_lead(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """The score for leading a suit that the hand holds, and the choice of card from it."""
    if declarer_to_play(public):
        return rate_declarer_lead(public, sight, suit)
    if is_opening_lead(public):
        return rate_opening_lead(public, sight, suit)
    return rate_defender_lead(public, sight, suit)
