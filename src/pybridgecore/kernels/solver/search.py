"""The search: can the side to play take the tricks that it needs?

Every answer comes with the ranks that decided it (see ``ranks``). A rank decides only where a
card wins a trick by beating another of its suit, so most small cards are interchangeable, and one
answer serves for many positions. This is Matthew Ginsberg's partition search.

An answer is exact unless it is a win for a side with spare cards (see ``discards``).
"""

from collections.abc import Callable

from pybridgecore.kernels.bits import highest
from pybridgecore.kernels.jit import inline, recursive, unrolled
from pybridgecore.kernels.solver import table
from pybridgecore.kernels.solver.bounds import every_lead_loses, quick_tricks, sure_trumps
from pybridgecore.kernels.solver.frames import (
    begin_trick,
    frame_at,
    hands_from,
    live_trumps,
    shape_of,
    turn_at,
)
from pybridgecore.kernels.solver.ranks import close_gaps, down_to, reopen_gaps, whole_suit
from pybridgecore.kernels.solver.table import MISSING
from pybridgecore.kernels.solver.turns import UNDECIDED, begin_turn, try_card, weigh
from pybridgecore.kernels.solver.workspace import (
    BEST,
    DOOMED,
    KEEPERS,
    LIVE_TRUMPS,
    NEED,
    NODE_LIMIT,
    NODES,
    PLAYED,
    PRUNINGS,
    STOPPED,
    STOPPED_AT,
    TAKERS,
    USE_QUICK_TRICKS,
    USE_SURE_TRUMPS,
    USE_TABLE,
    WINNER,
    WON,
    Hands,
    Words,
)

Step = Callable[[Words, Words, int], int]


@inline
def _identity(hands: Hands, trumps: int) -> tuple[int, int, int]:
    """The table's key and the two bits of each card's owner. No shape complements another."""
    shape = shape_of(hands)
    return ~shape if trumps else shape, hands[1] | hands[3], hands[2] | hands[3]


@inline
def _known_result(work: Words, hands: Hands, left: int, need: int) -> int:
    """The leader's result if it needs no search, or else ``MISSING``."""
    prunings, trumps = work[PRUNINGS], live_trumps(work, hands)
    key, odd, far = _identity(hands, trumps)
    table.expect(work, key, left)
    if trumps and prunings & USE_SURE_TRUMPS:
        ours, theirs = hands[0] | hands[2], hands[1] | hands[3]
        result = sure_trumps(hands[0], theirs, need) or sure_trumps(hands[2], theirs, need)
        if result:
            return result
        enough = left + 1 - need
        result = sure_trumps(hands[1], ours, enough) or sure_trumps(hands[3], ours, enough)
        if result:
            return result ^ WON
    if prunings & USE_QUICK_TRICKS:
        result = quick_tricks(hands, trumps, left, need)
        if result:
            return result
        result = every_lead_loses(hands, trumps) if need == left else 0
        if result:
            return result ^ WON
    return table.look_up(work, key, odd, far, left, need)


@inline
def _remember(work: Words, left: int, result: int) -> None:
    frame = frame_at(left)
    key, odd, far = _identity(hands_from(work, frame, 0), work[frame + LIVE_TRUMPS])
    table.store(work, key, odd, far, left, work[turn_at(left, 0) + NEED], result)


@inline
def _before_trick(work: Words, left: int, result: int) -> int:
    """Turn the next leader's result into one for this trick's leader, in this trick's ranks."""
    turn = turn_at(left, 4)
    played, best = work[turn + PLAYED], work[turn + BEST]
    result, keepers = reopen_gaps(result, work[KEEPERS], played)
    beaten = (played ^ best) & whole_suit(highest(best))
    work[KEEPERS] = keepers | (best if beaten and not result & WON else 0)
    work[TAKERS] = best
    result |= down_to(best) if beaten else 0
    return result ^ (WON * (work[turn + WINNER] & 1))


@unrolled
def _finish_trick(work: Words, stop: Words, left: int) -> int:
    """The result for the leader of a trick that has its four cards."""
    frame, turn = frame_at(left), turn_at(left, 4)
    work[NODES] += 1
    winner = work[turn + WINNER]
    work[KEEPERS] = 0
    need = left - work[turn + NEED] if winner & 1 else work[turn + NEED] - 1
    if need <= 0 or need >= left:
        result = WON if need <= 0 else 0
    else:
        hands = close_gaps(hands_from(work, frame, winner), work[turn + PLAYED])
        result = _known_result(work, hands, left - 1, need)
        if result == MISSING:
            # The recursion writes to memory, so the compiler cannot hoist this read.
            if stop[0] or work[NODES] >= work[NODE_LIMIT]:
                work[STOPPED_AT] = left
                return STOPPED
            begin_trick(work, left - 1, hands, need, work[turn + DOOMED] ^ (winner & 1), 0)
            result = search(work, stop, left - 1)
            if result & STOPPED:
                return STOPPED
            if work[PRUNINGS] & USE_TABLE:
                _remember(work, left - 1, result)
    return _before_trick(work, left, result)


def _turn_for(seat: int, then: Step) -> Step:
    """One seat's search. Each seat gets its own copy, with ``seat`` compiled in."""

    # numba is slow to compile pasted code, so all that can be is left to ``turns``.
    @unrolled
    def take_turn(work: Words, stop: Words, left: int) -> int:
        begin_turn(work, left, seat)
        while True:
            try_card(work, left, seat)
            result = weigh(work, left, seat, then(work, stop, left) ^ WON)
            if result != UNDECIDED:
                return result

    return take_turn


_lead = _turn_for(0, _turn_for(1, _turn_for(2, _turn_for(3, _finish_trick))))


@recursive
def search(work: Words, stop: Words, left: int) -> int:
    """The leader's result, from the frame that ``begin_trick`` has filled in."""
    return _lead(work, stop, left)
