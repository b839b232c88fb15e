"""The search: we need one card that succeeds, and every move of a rival must fail.

It keeps a stack of frames, one for each card, since a plain function that calls itself cannot also
be compiled.
"""

from pybridgecore.kernels.bits import NOTRUMP, suit_of
from pybridgecore.kernels.policy.sight import ENDGAME, FIRST, FOURTH
from pybridgecore.kernels.proof.choices import CROSSES, offer_ours
from pybridgecore.kernels.proof.lengths import fill_hand, share_suit
from pybridgecore.kernels.proof.prospects import losers, prospects
from pybridgecore.kernels.proof.rivals import drop_answered, offer_theirs, play_theirs
from pybridgecore.kernels.proof.table import FAILED, PROVED, UNKNOWN, look_up, store
from pybridgecore.kernels.proof.winners import can_cash, sure_trumps
from pybridgecore.kernels.proof.workspace import (
    BEST,
    BREADTH,
    CARD_MASK,
    CARDS,
    CROSSED,
    ENDPLAYS,
    FAVOURITE,
    FRAME,
    IN_SIGHT,
    KILLERS,
    LED,
    LEFT,
    MERIT_SHIFT,
    MOVES,
    NEED,
    NO_CARD,
    NODES,
    PARTNER,
    PLACE,
    PLAIN,
    RIGHT,
    ROOT,
    SEAT,
    SHUNNED,
    SPARE,
    SQUEEZES,
    TOP_TRICKS,
    TRICKS,
    TRIED,
    UNTRIED,
    WINNER,
    Words,
    beats,
    is_ours,
    offer,
    take,
)

_KILLER_MERIT, _PROVEN_MERIT = 100, 200


def prove(work: Words, card: int, nodes: int) -> int:
    """The result from the position at ``ROOT``, after ``card`` unless that is ``NO_CARD``.

    The root's ``TRIED`` then has the card that succeeded. The result is ``UNKNOWN`` if so
    many nodes are too few, or if no layout fits the limits.
    """
    at, last = ROOT, work[NODES] + nodes
    if not _has_layout(work):
        return UNKNOWN
    # The trick in progress may be won by a card that is not otherwise a winner. It may also fell
    # a stopper, which only the narrowest search overlooks.
    in_trick = work[at + PLACE] != FIRST
    work[IN_SIGHT] = prospects(work, at)[1] + in_trick
    if (work[BREADTH] == TOP_TRICKS or not in_trick) and _is_hopeless(work, at, work[IN_SIGHT]):
        return FAILED
    if nodes <= 0:
        return UNKNOWN
    result = UNKNOWN
    _list_first_moves(work, card)
    while result == UNKNOWN or at != ROOT:
        if result != UNKNOWN:
            if work[at + PLACE] == FIRST and work[at + TRIED] != NO_CARD:
                store(work, at, result)
            at -= FRAME
            result = _weigh(work, at, result)
        elif not work[at + UNTRIED]:
            result = FAILED if is_ours(work, work[at + SEAT]) else PROVED
        elif work[NODES] >= last:
            break
        elif _play(work, at, _next_move(work, at)):
            at += FRAME
            result = _open(work, at)
    return result


def _has_layout(work: Words) -> bool:
    """Draw out what the limits imply."""
    fits = True
    for suit in range(NOTRUMP):
        fits &= share_suit(work, ROOT, suit, LEFT)
    for seat in range(LEFT, RIGHT + 1):
        has_played = 0 < (work[ROOT + SEAT] - seat) & 3 <= work[ROOT + PLACE]
        fits &= is_ours(work, seat) or fill_hand(work, ROOT, seat, work[ROOT + TRICKS] - has_played)
    return fits


def _list_first_moves(work: Words, card: int) -> None:
    if card != NO_CARD:
        work[ROOT + UNTRIED] = 0
        offer(work, ROOT, card, 0)
        return
    _list_moves(work, ROOT, work[FAVOURITE])
    if is_ours(work, work[ROOT + SEAT]):
        for place in range(work[ROOT + UNTRIED] - 1, -1, -1):
            if work[SHUNNED] >> (work[ROOT + MOVES + place] & CARD_MASK) & 1:
                take(work, ROOT, place)


def _open(work: Words, at: int) -> int:
    """A new frame's result if it needs no search. Otherwise list its moves."""
    proven = work[at + TRIED] = NO_CARD
    if work[at + PLACE] == FIRST:
        if work[at + NEED] <= sure_trumps(work, at):
            return PROVED
        if work[at + SPARE] < 0:
            return FAILED
        result, proven = look_up(work, at)
        if result == UNKNOWN:
            result = _by_counting(work, at)
        if result != UNKNOWN:
            return result
    _list_moves(work, at, proven)
    return UNKNOWN


def _list_moves(work: Words, at: int, proven: int) -> None:
    work[at + UNTRIED] = 0
    if is_ours(work, work[at + SEAT]):
        offer_ours(work, at)
    else:
        offer_theirs(work, at)
    killer = work[_killer(work, at)] if work[at + PLACE] == FIRST and at != ROOT else NO_CARD
    for place in range(at + MOVES, at + MOVES + work[at + UNTRIED]):
        card = work[place] & CARD_MASK
        merit = (card == proven) * _PROVEN_MERIT + (card == killer) * _KILLER_MERIT
        work[place] += merit << MERIT_SHIFT


def _by_counting(work: Words, at: int) -> int:
    """The result if our winners are plainly enough, or there is no hope of enough."""
    seat, spare = work[at + SEAT], work[at + SPARE]
    # Their winners may run into a hidden partner's, which only the widest search looks for.
    may_be_stopped = work[BREADTH] == SQUEEZES and not is_ours(work, PARTNER)
    if seat & 1 and not may_be_stopped and losers(work, at, seat) > spare:
        return FAILED
    quick, slow = prospects(work, at)
    if quick >= work[at + NEED]:
        return PROVED if is_ours(work, seat) and can_cash(work, at) else UNKNOWN
    # The lead must be given up, and whoever takes it may then have enough.
    races = work[BREADTH] <= PLAIN and not seat & 1
    if races and min(losers(work, at, LEFT), losers(work, at, RIGHT)) > spare:
        return FAILED
    return FAILED if _is_hopeless(work, at, slow) else UNKNOWN


def _is_hopeless(work: Words, at: int, tricks: int) -> bool:
    """Whether so many tricks in sight are too few for any line of the breadth wanted."""
    if work[BREADTH] == SQUEEZES:
        tricks += ENDGAME if work[at + TRICKS] <= ENDGAME else 1
    elif work[BREADTH] == ENDPLAYS:
        tricks += work[at + SPARE] > 0 or not is_ours(work, work[at + SEAT])
    return tricks < work[at + NEED]


def _killer(work: Words, at: int) -> int:
    return KILLERS + 4 * work[at + TRICKS] + work[at + SEAT]


def _next_move(work: Words, at: int) -> int:
    work[NODES] += 1
    best = 0
    for place in range(1, work[at + UNTRIED]):
        if work[at + MOVES + place] > work[at + MOVES + best]:
            best = place
    work[at + TRIED] = take(work, at, best)
    return work[at + TRIED]


def _play(work: Words, before: int, move: int) -> bool:
    """Fill the next frame with the position after a move. False if no layout allows the move."""
    at, seat, card = before + FRAME, work[before + SEAT], move & CARD_MASK
    for word in range(TRIED):
        work[at + word] = work[before + word]
    if is_ours(work, seat):
        work[at + CARDS + seat] ^= 1 << card
    elif not play_theirs(work, at, move):
        return False
    if work[at + PLACE] == FIRST:
        work[at + LED] = suit_of(card)
        work[at + CROSSED] = is_ours(work, seat) and move & CROSSES != 0
    if beats(work, card, work[at + BEST]):
        work[at + BEST], work[at + WINNER] = card, seat
    if work[at + PLACE] == FOURTH:
        winner = work[at + WINNER]
        work[at + (SPARE if winner & 1 else NEED)] -= 1
        work[at + TRICKS] -= 1
        work[at + SEAT], work[at + PLACE], work[at + BEST] = winner, FIRST, NO_CARD
    else:
        work[at + SEAT] = (seat + 1) & 3
        work[at + PLACE] += 1
    return True


def _weigh(work: Words, at: int, result: int) -> int:
    """A frame's result, given that of its last move; ``UNKNOWN`` if it must try another."""
    seat, tried = work[at + SEAT], work[at + TRIED]
    if (result == PROVED) == is_ours(work, seat):
        if work[at + PLACE] == FIRST:
            work[_killer(work, at)] = tried & CARD_MASK
        return result
    if result == PROVED and work[at + PLACE] != FOURTH and is_ours(work, (seat + 1) & 3):
        drop_answered(work, at, tried, work[at + FRAME + TRIED] & CARD_MASK)
    return UNKNOWN
