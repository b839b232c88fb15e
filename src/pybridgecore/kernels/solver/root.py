"""The compiled entry point: from a real position to trick counts, by repeated searches."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import DECK, NOTRUMP, SUIT_BITS, count, holding, lowest
from pybridgecore.kernels.jit import helper, kernel
from pybridgecore.kernels.solver import table
from pybridgecore.kernels.solver.layout import (
    FREE,
    NEED,
    STOPPED,
    TRUMP_CARDS,
    TRUMP_SHIFT,
    TRUMP_SUIT,
    TRUMPS,
    VALUES,
    WON,
    Words,
)
from pybridgecore.kernels.solver.ranks import close_gaps
from pybridgecore.kernels.solver.search import begin_trick, play, search, turn_at
from pybridgecore.kernels.solver.vectors import pointer

INTERRUPTED = -1


@helper
def _trumps_on_top(cards: int, trump: int) -> int:
    """Exchange the trump suit with the top one."""
    if trump == NOTRUMP:
        return cards
    difference = holding(cards, trump) ^ holding(cards, TRUMP_SUIT)
    return cards ^ (difference << SUIT_BITS * trump) ^ (difference << TRUMP_SHIFT)


@helper
def _relative(card: int, trump: int, gone: int) -> int:
    """A card's index inside the search."""
    moved = _trumps_on_top(1 << card, trump)
    return lowest(close_gaps((moved, moved, moved, moved), gone)[0])


@helper
def _value(
    work: Words, stop: Words, left: int, seat: int, card: int, guess: int, low: int, high: int
) -> int:
    """The seat's tricks, clamped to ``low`` and ``high``, playing ``card`` unless it is -1.

    A search costs most near the true value, so stepping from a guess beats bisection.
    """
    while low < high:
        need = max(low + 1, min(guess, high))
        work[turn_at(left, seat) + NEED] = need
        if card < 0:
            result = search(work, stop, left, seat)
        else:
            play(work, left, seat, card)
            result = search(work, stop, left, seat + 1) ^ WON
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
)
def solve(
    workspace: NDArray[np.int64],
    flag: NDArray[np.int64],
    hands: tuple[int, int, int, int],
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
    if not work[FREE]:
        table.clear(work)
    work[TRUMPS] = 0 if trump == NOTRUMP else TRUMP_CARDS
    left, seat = count(hands[0]), count(played)
    moved = (
        _trumps_on_top(hands[0], trump),
        _trumps_on_top(hands[1], trump),
        _trumps_on_top(hands[2], trump),
        _trumps_on_top(hands[3], trump),
    )
    gone = DECK & ~(moved[0] | moved[1] | moved[2] | moved[3])
    begin_trick(work, left, close_gaps(moved, gone))
    for earlier in range(seat):
        play(work, left, earlier, _relative(lowest(hands[earlier] & played), trump, gone))

    best = _value(work, stop, left, seat, lowest(0), guess, low, min(high, left))
    value, previous = best, -2
    while candidates and value != INTERRUPTED:
        card = _relative(lowest(candidates), trump, gone)
        if card != previous + 1:  # touching cards are equal
            value = _value(work, stop, left, seat, card, best, low, best)
        work[VALUES + lowest(candidates)] = value
        previous = card
        candidates &= candidates - 1
    return INTERRUPTED if value == INTERRUPTED else best
