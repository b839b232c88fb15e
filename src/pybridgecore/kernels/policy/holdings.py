"""Reading one suit. A *holding* has a bit for each rank; a missing rank is -1."""

from pybridgecore.kernels.bits import count, highest, lowest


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


def fourth_best(held: int) -> int:
    """The fourth highest card, or the lowest of a shorter holding."""
    while count(held) > 4:
        held &= held - 1
    return lowest(held)
