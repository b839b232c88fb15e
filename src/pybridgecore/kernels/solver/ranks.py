"""Relative ranks, and sets of the ranks that a result depends on.

Such a set always holds the top few cards of each suit. The result is then true of every position
with the same suit lengths in which those cards have the same owners.
"""

from pybridgecore.kernels.bits import DECK, RANKS, TWOS, count, highest, lowest
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.workspace import Hands

GOLDEN_RATIO = -0x61C8_8646_80B5_83EB
ABOVE_ACES = TWOS << 13
SUIT_START = 48  # clears the rank from a card index


@inline
def mix(word: int) -> int:
    """A hash whose high bits depend on all of the word. It relies on int64 overflow."""
    return (word ^ (word >> 29)) * GOLDEN_RATIO


@inline
def whole_suit(card: int) -> int:
    """Every card in the suit of a card index."""
    return RANKS << (card & SUIT_START)


@inline
def down_to(cards: int) -> int:
    """In each suit, everything from the ace down to the lowest of ``cards``."""
    fenced = cards | ABOVE_ACES
    return DECK & ~((fenced - TWOS) & ~fenced)


@inline
def run_bottom(hand: int, card: int) -> int:
    """The lowest card, as a set, of the hand's run of touching cards that ``card`` heads."""
    return 1 << (highest(~hand & ((1 << card) - 1)) + 1)


@inline
def place_in_hand(hand: int, card: int) -> int:
    """A card's suit and its place in the holding, which outlast changes of relative rank."""
    return (card & SUIT_START) | count((hand & whole_suit(card)) >> card)


@inline
def close_gaps(hands: Hands, gone: int) -> Hands:
    """The hands without the cards ``gone``, lower cards being promoted to fill their places."""
    a, b, c, d = hands
    a, b, c, d = a & ~gone, b & ~gone, c & ~gone, d & ~gone
    while gone:
        below = (gone & -gone) - (1 << (lowest(gone) & SUIT_START))
        # Adding bits to themselves moves them up one place.
        a, b, c, d = a + (a & below), b + (b & below), c + (c & below), d + (d & below)
        gone &= gone - 1
    return a, b, c, d


@inline
def reopen_gaps(ranks: int, cards: int, gone: int) -> tuple[int, int]:
    """Undo ``close_gaps``. ``ranks`` take in the gaps among them; ``cards`` only move."""
    while gone:
        card = highest(gone)
        suit = whole_suit(card)
        ranks |= (ranks >> 1) & suit & -((ranks >> card) & 1)
        promoted = cards & suit & ((2 << card) - 1)
        cards ^= promoted ^ promoted >> 1
        gone ^= 1 << card
    return ranks, cards
