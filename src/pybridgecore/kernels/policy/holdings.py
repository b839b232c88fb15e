"""Reading one suit. A *holding* has a bit for each rank; a missing rank is -1."""

from pybridgecore.kernels.bits import DECK, RANKS, TWOS, highest, lowest

# What stays within its own suit when all four are shifted down by four ranks, and by eight.
_LESS_FOUR, _LESS_EIGHT = (RANKS >> 4) * TWOS, (RANKS >> 8) * TWOS
_RANK_COUNT = 13


def above(held: int, rank: int) -> int:
    """The cards higher than a rank."""
    return held & -(1 << (rank + 1))


def below(held: int, rank: int) -> int:
    """The cards lower than a rank."""
    return held & (((1 << (rank + 1)) - 1) >> 1)


def masters(held: int, others: int) -> int:
    """The cards that beat every one of ``others``."""
    return above(held, highest(others))


def equals(held: int, rank: int, others: int) -> int:
    """The cards up to ``rank`` that none of ``others`` separates from it."""
    return masters(below(held, rank + 1), below(others, rank))


def cheapest_equal(held: int, rank: int, others: int) -> int:
    """The lowest card that does the work of ``rank`` against ``others``."""
    return lowest(equals(held, rank, others))


def top_cards(cards: int, others: int) -> int:
    """``masters`` for all four suits at once."""
    others |= others >> 1
    others = (others | others >> 2) & DECK
    others |= others >> 4 & _LESS_FOUR
    others |= others >> 8 & _LESS_EIGHT
    return cards & ~others


def suits_held(cards: int) -> int:
    """Every card of the suits that some cards belong to."""
    return ((cards + DECK) >> _RANK_COUNT & TWOS) * RANKS
