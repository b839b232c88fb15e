"""The search: can the side to play take the tricks that it needs?

Every answer comes with the ranks that decided it (see ``ranks``). A rank decides only where a
card wins a trick by beating another of its suit, so most small cards are interchangeable, and one
answer serves for many positions. This is Matthew Ginsberg's partition search.
"""

import numpy as np

from pybridgecore.kernels.bits import DECK, count, highest, lowest
from pybridgecore.kernels.jit import inline, recursive
from pybridgecore.kernels.solver import table
from pybridgecore.kernels.solver.bounds import every_lead_loses, quick_tricks, sure_trumps
from pybridgecore.kernels.solver.layout import (
    BEST,
    FRAME_SIZE,
    FRAMES,
    HANDS,
    LED,
    LIVE_TRUMPS,
    NEED,
    NODE_LIMIT,
    NODES,
    PLAYED,
    PRUNINGS,
    SHAPE,
    STOPPED,
    STOPPED_AT,
    TRUMPS,
    TURN_SIZE,
    TURNS,
    USE_QUICK_TRICKS,
    USE_SMALL_CARDS,
    USE_SURE_TRUMPS,
    USE_TABLE,
    WINNER,
    WON,
    Words,
)
from pybridgecore.kernels.solver.ordering import best_move, describe_suits, score_moves
from pybridgecore.kernels.solver.ranks import (
    close_gaps,
    down_to,
    reopen_gaps,
    run_bottom,
    whole_suit,
)
from pybridgecore.kernels.solver.table import MISSING
from pybridgecore.kernels.solver.vectors import lengths

Hands = tuple[int, int, int, int]


@inline
def frame_at(left: int) -> int:
    """Where the frame starts for the trick with ``left`` tricks to go."""
    return FRAMES + FRAME_SIZE * left


@inline
def turn_at(left: int, seat: int) -> int:
    """Where a seat's turn starts in that frame."""
    return frame_at(left) + TURNS + TURN_SIZE * seat


@inline
def _hands_from(work: Words, frame: int, first: int) -> Hands:
    hands = frame + HANDS
    return (
        work[hands + first],
        work[hands + ((first + 1) & 3)],
        work[hands + ((first + 2) & 3)],
        work[hands + ((first + 3) & 3)],
    )


@inline
def _shape(hands: Hands) -> int:
    return (
        lengths(hands[0])
        | lengths(hands[1]) << 4
        | lengths(hands[2]) << 8
        | lengths(hands[3]) << 12
    )


@inline
def _live_trumps(work: Words, hands: Hands) -> int:
    return work[TRUMPS] if (hands[0] | hands[1] | hands[2] | hands[3]) & work[TRUMPS] else 0


@inline
def _identity(hands: Hands, trumps: int) -> tuple[int, int, int]:
    """The table's key and the two bits of each card's owner. No shape complements another."""
    shape = _shape(hands)
    return ~shape if trumps else shape, hands[1] | hands[3], hands[2] | hands[3]


@inline
def begin_trick(work: Words, left: int, hands: Hands) -> None:
    """Fill in a frame. Nothing writes to the leader's turn but its need, so it stays empty."""
    frame = frame_at(left)
    work[frame + HANDS], work[frame + HANDS + 1] = hands[0], hands[1]
    work[frame + HANDS + 2], work[frame + HANDS + 3] = hands[2], hands[3]
    work[frame + SHAPE] = _shape(hands)
    work[frame + LIVE_TRUMPS] = _live_trumps(work, hands)
    describe_suits(work, frame, hands[1] | hands[3], hands[2] | hands[3])


@inline
def choices(work: Words, left: int, seat: int) -> int:
    """The top card of each run of touching cards that the seat may play."""
    hand = work[frame_at(left) + HANDS + seat]
    legal = hand & work[turn_at(left, seat) + LED] or hand
    return legal & ~(legal >> 1)


@inline
def play(work: Words, left: int, seat: int, card: int) -> bool:
    """Set up the next turn, and say whether the card is winning the trick so far."""
    turn = turn_at(left, seat)
    following = turn + TURN_SIZE
    led = work[turn + LED] or whole_suit(card)
    # Trumps are the highest bits, so one comparison covers ruffs too.
    winning = (1 << card) & (led | work[TRUMPS]) > work[turn + BEST]
    work[following + NEED] = left + 1 - work[turn + NEED]
    work[following + PLAYED] = work[turn + PLAYED] | 1 << card
    work[following + LED] = led
    work[following + BEST] = 1 << card if winning else work[turn + BEST]
    work[following + WINNER] = seat if winning else work[turn + WINNER]
    return winning


@inline
def _known_result(work: Words, hands: Hands, left: int, need: int) -> int:
    """The leader's result if it needs no search, or else ``MISSING``."""
    prunings, trumps = work[PRUNINGS], _live_trumps(work, hands)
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
    key, odd, far = _identity(hands, trumps)
    return table.look_up(work, key, odd, far, left, need)


@inline
def _remember(work: Words, left: int, result: int) -> None:
    frame = frame_at(left)
    key, odd, far = _identity(_hands_from(work, frame, 0), work[frame + LIVE_TRUMPS])
    table.store(work, key, odd, far, left, work[turn_at(left, 0) + NEED], result)


@inline
def _before_trick(work: Words, left: int, result: int) -> int:
    """Turn the next leader's result into one for this trick's leader, in this trick's ranks."""
    turn = turn_at(left, 4)
    played, best = work[turn + PLAYED], work[turn + BEST]
    result = reopen_gaps(result, played)
    beaten = (played ^ best) & whole_suit(highest(best))
    result |= down_to(best) if beaten else 0
    return result ^ (WON * (work[turn + WINNER] & 1))


@recursive
def search(work: Words, stop: Words, left: int, seat: int) -> int:
    """The result for ``seat``, whose turn is set up. Seat 4 is the leader, the trick complete."""
    frame, turn = frame_at(left), turn_at(left, seat)
    if seat == 4:
        work[NODES] += 1
        winner = work[turn + WINNER]
        need = left - work[turn + NEED] if winner & 1 else work[turn + NEED] - 1
        if need <= 0 or need >= left:
            return _before_trick(work, left, WON if need <= 0 else 0)
        hands = close_gaps(_hands_from(work, frame, winner), work[turn + PLAYED])
        result = _known_result(work, hands, left - 1, need)
        if result == MISSING:
            # The recursion writes to memory, so the compiler cannot hoist this read.
            if stop[0] or work[NODES] >= work[NODE_LIMIT]:
                work[STOPPED_AT] = left
                return STOPPED
            begin_trick(work, left - 1, hands)
            work[turn_at(left - 1, 0) + NEED] = need
            # A literal 0 would compile a second version, which numba cannot cache.
            result = search(work, stop, left - 1, np.int64(0))  # type: ignore[arg-type]
            if result & STOPPED:
                return STOPPED
            if work[PRUNINGS] & USE_TABLE:
                _remember(work, left - 1, result)
        return _before_trick(work, left, result)

    hand = work[frame + HANDS + seat]
    untried = choices(work, left, seat)
    moves = count(untried)
    card = (
        score_moves(work, frame, turn, seat, left, untried) & 63 if moves > 1 else lowest(untried)
    )
    unproved = hand & work[turn + LED] or hand
    ranks = 0
    while True:
        winning = play(work, left, seat, card)
        result = search(work, stop, left, seat + 1) ^ WON
        suit, bottom = whole_suit(card), run_bottom(hand, card)
        if result & (WON | STOPPED):
            # A losing card could as well be the bottom of its run. So if the deciding ranks end
            # within the run, they need one card fewer.
            last = result & suit & -(result & suit)
            return result ^ (last if last >= bottom and last <= 1 << card and not winning else 0)
        ranks |= result
        untried ^= 1 << card
        if not result & (1 << card if winning else bottom) and work[PRUNINGS] & USE_SMALL_CARDS:
            # The card failed whatever its rank, so all the small cards of its suit fail.
            untried &= result | ~suit
            unproved &= ~suit
        if not untried:
            # Elsewhere one card stood for its run, which holds only while the run stays whole.
            return (ranks | down_to(unproved)) & DECK
        card = best_move(work, turn, moves, untried) & 63
