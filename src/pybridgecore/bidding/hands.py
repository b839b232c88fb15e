"""Checking a hand that a caller wants to bid."""

from pybridgecore.bidding.terms import HandKey, hand_key
from pybridgecore.errors import InputError
from pybridgecore.game import Hand
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.sketches import hand_to_bid


def key_of(hand: Hand | str, *, hcp_only: bool = False) -> HandKey:
    """The key of a hand, which must be whole. An ``x`` is a small card."""
    cards = hand_to_bid(hand)
    if len(cards) != HAND_SIZE:
        raise InputError(f"bidding needs a hand of 13 cards, and {cards} has {len(cards)}")
    return hand_key(cards.bits, hcp_only=hcp_only)
