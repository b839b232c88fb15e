"""Easy: a beginner who counts only high cards and plans nothing."""

import random

from pybridgecore.kernels.bits import rank_of, suit_of
from pybridgecore.kernels.policy.sight import FIRST, after, partner_is_winning
from pybridgecore.players.position.situation import Situation

RANDOM_CARD_RATE = 0.3


def choose_card(situation: Situation, seed: int) -> tuple[int, str]:
    """A card and why: a random lead; then mostly the lowest winner, or else the lowest card."""
    public = situation.public
    cards = [card.index for card in situation.view.legal_cards]
    # Only ``random()`` is promised to give the same stream in every version of Python.
    draw = random.Random(situation.seed(seed)).random
    if public.place == FIRST or draw() < RANDOM_CARD_RATE:
        return cards[int(draw() * len(cards))], "Picked at random from the legal cards."
    cards.sort(key=lambda card: (suit_of(card) == public.trump, rank_of(card)))
    if partner_is_winning(public):
        return cards[0], "The cheapest card, since partner's is the best so far."
    for card in cards:
        if after(public, card).best == card:
            return card, "The lowest card that beats those played so far."
    return cards[0], "The cheapest card, since none beats those played so far."
