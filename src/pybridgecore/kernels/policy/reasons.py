"""Which habit plays a card. A *choice* is a card and that reason, packed into one int.

A reason is what the habit meant, which need not be true of the card: hints test the card itself.
"""

from pybridgecore.kernels.bits import SUIT_BITS

(
    FORCED,
    # Not the policy's card at all
    UNUSUAL,
    # Leads by a defender
    TOP_OF_SEQUENCE,
    FOURTH_BEST,
    PARTNERS_SUIT,
    SHORT_SUIT,
    UNSUPPORTED_ACE,
    TRUMP_LEAD,
    GIVE_RUFF,
    PASSIVE,
    # Leads by declarer
    DRAW_TRUMPS,
    RUFF_LOSER,
    PREPARE_RUFF,
    TOWARD_HONOUR,
    KNOCK_OUT,
    ESTABLISH,
    CROSS,
    UNBLOCK,
    # Leads by anyone
    CASH,
    EXIT,
    # Following suit
    CANNOT_WIN,
    PARTNER_WINS,
    SECOND_HAND_LOW,
    COVER,
    THIRD_HAND_HIGH,
    FINESSE,
    WIN,
    HOLD_UP,
    OVERTAKE,
    # Void in the suit led
    RUFF,
    RUFF_HIGH,
    DISCARD,
) = range(32)

_CARD_BITS = 6


def choice(suit: int, rank: int, reason: int) -> int:
    """Pack a card and the reason for playing it."""
    return reason << _CARD_BITS | SUIT_BITS * suit | rank


def card_of(chosen: int) -> int:
    """The card index of a choice."""
    return chosen & ((1 << _CARD_BITS) - 1)


def reason_of(chosen: int) -> int:
    """The reason of a choice."""
    return chosen >> _CARD_BITS
