"""The compiled entry point: from a real position to trick counts, by repeated searches."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import DECK, NOTRUMP, SUIT_BITS, count, holding, lowest
from pybridgecore.kernels.jit import helper, kernel
from pybridgecore.kernels.solver import killers, table
from pybridgecore.kernels.solver.frames import begin_trick
from pybridgecore.kernels.solver.ranks import close_gaps
from pybridgecore.kernels.solver.search import search
from pybridgecore.kernels.solver.vectors import pointer
from pybridgecore.kernels.solver.workspace import (
    IN_USE,
    STOPPED,
    TRUMP_CARDS,
    TRUMP_SHIFT,
    TRUMP_SUIT,
    TRUMPS,
    VALUES,
    WON,
    Hands,
    Words,
)

INTERRUPTED = -1


@helper
def _trumps_on_top(cards: int, trump: int) -> int:
    """Exchange the trump suit with the top one."""
    if trump == NOTRUMP:
        return cards
    difference = holding(cards, trump) ^ holding(cards, TRUMP_SUIT)
    return cards ^ (difference << SUIT_BITS * trump) ^ (difference << TRUMP_SHIFT)


@helper
def _relative(cards: int, trump: int, gone: int) -> int:
    """Real cards as the search sees them."""
    moved = _trumps_on_top(cards, trump)
    return close_gaps((moved, moved, moved, moved), gone)[0]


@helper
def _value(
    work: Words, stop: Words, hands: Hands, seat: int, forced: int, guess: int, low: int, high: int
) -> int:
    """The seat's tricks, clamped to ``low`` and ``high``, in a trick that has the cards ``forced``.

    A search costs most near the true value, so stepping from a guess beats bisection.
    """
    left = count(hands[0])
    while low < high:
        need = max(low + 1, min(guess, high))
        begin_trick(work, left, hands, left + 1 - need if seat & 1 else need, seat & 1, forced)
        result = search(work, stop, left) ^ (WON * (seat & 1))
        if result & STOPPED:
            return INTERRUPTED
        if result & WON:
            low = need
        else:
            high = need - 1
    return low


@kernel(
    "int64(int64[::1], int64[::1], UniTuple(int64, 4), int64, int64, int64, int64, int64, int64)",
    purpose="the double-dummy solver",
    allocates=False,
)
def solve(
    workspace: NDArray[np.int64],
    flag: NDArray[np.int64],
    hands: Hands,
    trump: int,
    played: int,
    candidates: int,
    guess: int,
    low: int,
    high: int,
) -> int:
    """The tricks that the side to play takes, or ``INTERRUPTED``; and each candidate's in VALUES.

    ``hands`` start with the leader's, and still hold the cards ``played`` to this trick.
    """
    work, stop = pointer(workspace), pointer(flag)
    if not work[IN_USE]:
        work[IN_USE] = 1
        table.clear(work)
        killers.clear(work)
    work[TRUMPS] = 0 if trump == NOTRUMP else TRUMP_CARDS
    gone = DECK ^ _trumps_on_top(hands[0] | hands[1] | hands[2] | hands[3], trump)
    held = (
        _relative(hands[0], trump, gone),
        _relative(hands[1], trump, gone),
        _relative(hands[2], trump, gone),
        _relative(hands[3], trump, gone),
    )
    seat, forced = count(played), _relative(played, trump, gone)

    best = _value(work, stop, held, seat, forced, guess, low, min(high, count(hands[0])))
    value, previous = best, 0
    while candidates and value != INTERRUPTED:
        card = _relative(candidates & -candidates, trump, gone)
        if card != 2 * previous:  # touching cards are equal
            value = _value(work, stop, held, seat, forced | card, best, low, best)
        work[VALUES + lowest(candidates)] = value
        previous = card
        candidates &= candidates - 1
    return INTERRUPTED if value == INTERRUPTED else best
