"""Checking a hand that a caller wants to bid."""

from pybridgecore.bidding.handsets.cells import HCP_TOTALS
from pybridgecore.bidding.handsets.terms import HandKey, by_hcp_alone, hand_key
from pybridgecore.errors import InputError
from pybridgecore.game import Hand
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.sketches import hand_to_bid


def whole_hand(hand: Hand | str) -> Hand:
    """The hand, which must be whole. An ``x`` is a small card."""
    cards = hand_to_bid(hand)
    if len(cards) != HAND_SIZE:
        raise InputError(f"bidding needs a hand of 13 cards, and {cards} has {len(cards)}")
    return cards


def key_of(hand: Hand | str, *, hcp_only: bool = False) -> HandKey:
    """The key of a whole hand."""
    key = hand_key(whole_hand(hand).bits)
    return by_hcp_alone(key) if hcp_only else key


def stretched(hand: HandKey, points: int) -> list[HandKey]:
    """The hand counted as it is, and then as up to so many points stronger or weaker."""
    totals = (hand.hcp + change for change in sorted(range(-points, points + 1), key=abs))
    return [hand._replace(hcp=hcp) for hcp in totals if 0 <= hcp < HCP_TOTALS]
