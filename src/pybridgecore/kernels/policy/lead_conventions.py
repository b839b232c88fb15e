"""Which card is led from a holding: the one statement, by which leads are made, read and explained.

Standard knows the ``basic_lead``. A pair that signals adds broken and interior sequences to it.
"""

from pybridgecore.kernels.bits import ACE, NOTRUMP, QUEEN, RANKS, TEN, count, highest, lowest
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy.holdings import below, equals


def basic_lead(mine: int, trump: int) -> tuple[int, int]:
    """The rank to lead from a side suit, and the convention that says so.

    A sequence is three touching honours, or two against a suit contract.
    """
    top = highest(mine)
    if count(equals(mine, top, RANKS ^ mine) >> TEN) >= (3 if trump == NOTRUMP else 2):
        return top, why.TOP_OF_SEQUENCE
    if count(mine) <= 2:
        return top, why.SHORT_SUIT
    if top == ACE and trump != NOTRUMP:
        return top, why.UNSUPPORTED_ACE
    return low_lead(mine)


def low_lead(mine: int) -> tuple[int, int]:
    """Fourth best, or the lowest of a shorter holding."""
    while count(mine) > 4:
        mine &= mine - 1
    return lowest(mine), why.FOURTH_BEST if count(mine) == 4 else why.EXIT


def agreed_lead(mine: int, trump: int) -> int:
    """The rank that a pair who signal lead from a side suit that has not been played."""
    rank, _ = basic_lead(mine, trump)
    top = highest(mine)
    if rank == top:
        return rank
    if top >= TEN and heads_sequence(mine, top):
        # At notrump a long suit needs a third card in the sequence, or next to it.
        return top if trump != NOTRUMP or count(mine) == 3 or mine >> top - 3 & 3 else rank
    inner = highest(below(mine, top))
    return inner if TEN <= inner <= QUEEN and heads_sequence(mine, inner) else rank


def agreed_return(mine: int) -> int:
    """The rank to return in partner's suit: the top of two cards or of a sequence, or else low."""
    top = highest(mine)
    return top if count(mine) <= 2 or (top > TEN and heads_sequence(mine, top)) else lowest(mine)


def heads_sequence(mine: int, rank: int) -> bool:
    """Whether the holding has the card just below this one."""
    return mine >> rank - 1 & 1 == 1
