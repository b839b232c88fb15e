"""Discards left undecided, so that one search refutes them all.

A hand with no trumps may *defer* a discard: it plays nothing, and holds a spare card from then on.
It can now do whatever it could have done after any real discard, so if its side still fails, they
all fail. If its side succeeds, that proves nothing, since it may have guarded too many suits, and
the real discards are searched. The hand may also *show out* of a suit that it could have discarded
entirely, since being forced to win a trick is the one harm that a spare card can do.

So while one side has spare cards, only the other side's wins count. That side may give up early
without harm, and never defers a discard of its own. The false wins that this allows go into the
table too, but no real position meets them: a hand with a spare card never returns to its true size.
"""

from pybridgecore.kernels.bits import count
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.workspace import (
    BEST,
    FORCED,
    LED,
    NEED,
    PLAYED,
    PRUNINGS,
    SPARE,
    TRUMPS,
    TURN_SIZE,
    USE_DEFERRAL,
    WINNER,
    Words,
)

NO_CARD = -1
PATIENCE = 2  # cards that a seat tries against spare ones; a third seldom wins


@inline
def may_defer(work: Words, frame: int, turn: int, hand: int) -> bool:
    """Whether a hand that cannot follow suit may leave its discard undecided."""
    barred = hand & (work[TRUMPS] | work[frame + FORCED])
    return not barred and work[turn + SPARE] >= 0 and work[PRUNINGS] & USE_DEFERRAL != 0


@inline
def may_show_out(hand: int, following: int, left: int) -> bool:
    """Whether every card that the hand has in the suit led could be among its discards.

    That can help only by keeping the hand off lead. A card that never wins the trick does as much.
    """
    return following != 0 and count(following) <= count(hand) - left


@inline
def defer(work: Words, turn: int, left: int, following: int) -> None:
    """Set up the next turn with no card played, taking ``following`` as discarded earlier."""
    after = turn + TURN_SIZE
    work[after + NEED] = left + 1 - work[turn + NEED]
    work[after + PLAYED] = work[turn + PLAYED] | following
    work[after + LED] = work[turn + LED]
    work[after + BEST] = work[turn + BEST]
    work[after + WINNER] = work[turn + WINNER]
    work[after + SPARE] = -1
