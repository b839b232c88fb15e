"""One seat's turn: which of its cards to try, and what their results prove."""

from pybridgecore.kernels.bits import count, lowest
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.discards import NO_CARD, PATIENCE, defer, may_defer, may_show_out
from pybridgecore.kernels.solver.frames import choices, frame_at, play, turn_at
from pybridgecore.kernels.solver.keepers import keepers_after, wasted_cards
from pybridgecore.kernels.solver.ordering import first_card, next_card, note_success
from pybridgecore.kernels.solver.ranks import down_to, run_bottom, whole_suit
from pybridgecore.kernels.solver.workspace import (
    CARD,
    DEFERRABLE,
    DOOMED,
    FAILED,
    FAILED_KEEPERS,
    FAILED_RANKS,
    FAILED_TAKERS,
    FORCED,
    HANDS,
    KEEPERS,
    LED,
    PRUNINGS,
    SPARE,
    SPOT,
    STOPPED,
    TAKERS,
    THROWN_IN,
    TURN_SIZE,
    UNPROVED,
    UNTRIED,
    USE_KEEPERS,
    USE_SMALL_CARDS,
    WINNER,
    WON,
    Words,
)

UNDECIDED = -1


@inline
def _holding(work: Words, left: int, seat: int) -> tuple[int, int]:
    """The seat's hand, and its cards in the suit led."""
    hand = work[frame_at(left) + HANDS + seat]
    return hand, hand & work[turn_at(left, seat) + LED] if seat else 0


@inline
def begin_turn(work: Words, left: int, seat: int) -> None:
    """Start with every card untried."""
    frame, turn = frame_at(left), turn_at(left, seat)
    hand, following = _holding(work, left, seat)
    work[turn + UNTRIED] = hand & work[frame + FORCED] or choices(work, left, seat)
    work[turn + UNPROVED] = following or hand
    work[turn + FAILED] = work[turn + FAILED_RANKS] = 0
    work[turn + FAILED_KEEPERS] = work[turn + FAILED_TAKERS] = 0
    work[turn + THROWN_IN] = 1
    work[turn + DEFERRABLE] = seat > 0 and not following and may_defer(work, frame, turn, hand)
    # The next seat expects the opposite fortune, until one of this seat's cards has failed.
    work[turn + TURN_SIZE + DOOMED] = 1 - work[turn + DOOMED]


@inline
def try_card(work: Words, left: int, seat: int) -> None:
    """Choose a card, or none, and set up the next turn."""
    turn = turn_at(left, seat)
    _, following = _holding(work, left, seat)
    untried, failed = work[turn + UNTRIED], work[turn + FAILED]
    hopeless = failed or work[turn + DOOMED] or work[turn + SPARE]
    if seat > 0 and (not untried or (work[turn + DEFERRABLE] and hopeless)):
        work[turn + CARD] = NO_CARD
        defer(work, turn, left, following)
        return
    if not failed:
        card, work[turn + SPOT] = first_card(work, left, seat, following, untried)
    elif following:
        card = lowest(untried)
    else:
        card = next_card(work, turn, count(choices(work, left, seat)), untried)
    work[turn + CARD] = card
    play(work, left, seat, card)


@inline
def _failure(work: Words, turn: int, unproved: int) -> int:
    """The result of a turn in which nothing won."""
    work[KEEPERS], work[TAKERS] = work[turn + FAILED_KEEPERS], work[turn + FAILED_TAKERS]
    # In some suits one card stood for its run, which holds only while it is whole.
    return work[turn + FAILED_RANKS] | down_to(unproved)


@inline
def _weigh_no_card(work: Words, turn: int, following: int, result: int) -> int:
    """``weigh`` for a hand that showed out, as its last resort, or else deferred a discard."""
    if following and not result & (WON | STOPPED):
        work[turn + FAILED_RANKS] |= result
        work[turn + FAILED_KEEPERS] |= work[KEEPERS]
        work[turn + FAILED_TAKERS] |= work[TAKERS]
        return _failure(work, turn, work[turn + UNPROVED])
    if work[turn + SPARE] or result & (WON | STOPPED) != WON:
        return result
    # Some real discard will probably do as well.
    work[turn + DEFERRABLE] = 0
    work[turn + TURN_SIZE + DOOMED] = 1
    return UNDECIDED


@inline
def weigh(work: Words, left: int, seat: int, result: int) -> int:
    """The turn's result, given that of the card just tried; or ``UNDECIDED`` to try another."""
    turn = turn_at(left, seat)
    hand, following = _holding(work, left, seat)
    card = work[turn + CARD]
    if seat > 0 and card == NO_CARD:
        return _weigh_no_card(work, turn, following, result)
    suit, bottom = whole_suit(card), run_bottom(hand, card)
    winning = seat == 0 or work[turn + TURN_SIZE + WINNER] == seat
    if result & (WON | STOPPED):
        if work[turn + SPOT]:
            note_success(work, left, seat, card, work[turn + SPOT], work[turn + FAILED])
        # A losing card could as well be the bottom of its run. So if the deciding ranks end
        # within the run, they need one card fewer.
        last = result & suit & -(result & suit)
        return result ^ (last if bottom <= last <= 1 << card and not winning else 0)

    wasted = wasted_cards(work, hand, card) if work[PRUNINGS] & USE_KEEPERS else 0
    work[turn + UNTRIED] &= ~(wasted | 1 << card)
    work[turn + FAILED] |= 1 << card
    work[turn + FAILED_RANKS] |= result
    work[turn + FAILED_KEEPERS] |= keepers_after(work, (2 << card) - bottom, wasted)
    work[turn + FAILED_TAKERS] |= work[TAKERS]
    work[turn + THROWN_IN] &= work[TAKERS] >> card
    if not result & (1 << card if winning else bottom) and work[PRUNINGS] & USE_SMALL_CARDS:
        # The card failed whatever its rank, so all the small cards of its suit fail.
        work[turn + UNTRIED] &= result | ~suit
        work[turn + UNPROVED] &= ~suit

    work[turn + TURN_SIZE + DOOMED] = 0
    if work[turn + SPARE] < 0 and count(work[turn + FAILED]) == PATIENCE:
        return _failure(work, turn, 0)  # giving up needs no proof
    if work[turn + UNTRIED] or (work[turn + THROWN_IN] and may_show_out(hand, following, left)):
        return UNDECIDED
    return _failure(work, turn, work[turn + UNPROVED])
