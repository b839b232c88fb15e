"""The rivals' moves: few, yet enough to stand for all that a real hand could do.

A rival *shows* any card that it might have held at the start, but *spends* only the cheapest card
that it still may hold and that is as high. So a high card can always do a low one's work, even to
unblock or to escape a throw-in, and no real choice leaves the rivals better cards. That is why one
card can stand for all that compare alike with ours in this trick. Cards marked in one hand are
spent apart from those that another may hold, since neither kind can replace the other.

Unless squeezes are wanted, a discard is left unnamed. The rival keeps every card, and may later
turn out to have thrown any of them.
"""

from pybridgecore.kernels.bits import NOTRUMP, count, lowest, rank_of, suit_mask, suit_of
from pybridgecore.kernels.policy.holdings import above
from pybridgecore.kernels.policy.sight import FIRST, FOURTH
from pybridgecore.kernels.proof.lengths import (
    fill_hand,
    limit,
    marked_cards,
    one_fewer,
    share_suit,
)
from pybridgecore.kernels.proof.workspace import (
    BEST,
    BREADTH,
    CARD_MASK,
    CARDS,
    DEALT,
    LEAST,
    LED,
    LEFT,
    MOST,
    MOVES,
    NO_CARD,
    PARTNER,
    PLACE,
    RIGHT,
    SEAT,
    SQUEEZES,
    THROWN,
    TRICKS,
    TRUMP,
    TRUSTS,
    UNTRIED,
    WINNER,
    Words,
    beats,
    is_ours,
    length,
    offer,
    our_cards,
    take,
    trump_cards,
)

# It is of no suit, so it wins nothing.
UNNAMED = CARD_MASK
# Above the card shown, a move has the card spent, and whether that is marked.
_SPENT_SHIFT, _MARKED = 8, 1 << 16
_WINS, _CASHES, _LOW, _SHOWS_OUT = 90, 80, 50, 20


def offer_theirs(work: Words, at: int) -> None:
    """List the moves of the rival whose turn it is."""
    seat, led = work[at + SEAT], work[at + LED]
    if work[at + PLACE] == FIRST:
        for suit in range(NOTRUMP):
            _offer_suit(work, at, suit)
        return
    _offer_suit(work, at, led)
    if length(work[at + LEAST + seat], led):
        return
    only_trumps = count(work[at + CARDS + seat] & trump_cards(work)) >= work[at + TRICKS]
    may_ruff = only_trumps or seat != PARTNER or not work[TRUSTS]
    for suit in range(NOTRUMP):
        if suit != led and (may_ruff if suit == work[TRUMP] else work[BREADTH] == SQUEEZES):
            _offer_suit(work, at, suit)
    if work[BREADTH] != SQUEEZES and work[at + CARDS + seat] & ~suit_mask(led) & ~trump_cards(work):
        offer(work, at, UNNAMED, _SHOWS_OUT)


def _offer_suit(work: Words, at: int, suit: int) -> None:
    """The lowest card to show, and the lowest above each card that it may have to beat."""
    seat, best = work[at + SEAT], work[at + BEST]
    held = work[at + CARDS + seat] & suit_mask(suit)
    if not held:
        return
    marked = marked_cards(work, at, seat) & held
    to_come = _to_come(work, at, suit)
    hurdles = to_come
    if best != NO_CARD and suit_of(best) == suit:
        hurdles = above(hurdles, best) | 1 << best
    elif not beats(work, lowest(held), best):
        hurdles = 0
    shown = work[DEALT + seat] & suit_mask(suit)
    # Another rival's card stands for higher ones too, so there may always be one to play under it.
    if best != NO_CARD and suit_of(best) == suit and not is_ours(work, work[at + WINNER]):
        shown |= 1 << best
    while shown:
        card = lowest(shown)
        merit = _merit(work, at, card, to_come, lowest(above(held, card - 1)) == lowest(held))
        unmarked_spent = lowest(above(held ^ marked, card - 1))
        if unmarked_spent != NO_CARD:
            offer(work, at, card | unmarked_spent << _SPENT_SHIFT, merit)
        marked_spent = lowest(above(marked, card - 1))
        if marked_spent != NO_CARD:
            offer(work, at, card | marked_spent << _SPENT_SHIFT | _MARKED, merit - 1)
        hurdle = lowest(above(hurdles, card - 1))
        shown = 0 if hurdle == NO_CARD else above(shown, hurdle)


def _to_come(work: Words, at: int, suit: int) -> int:
    """Our cards of a suit that may yet be played to this trick."""
    place, cards = work[at + PLACE], 0
    for step in range(1, FOURTH + 1 - place):
        hand = our_cards(work, at, (work[at + SEAT] + step) & 3)
        if place == FIRST or suit == work[at + LED] or not hand & suit_mask(work[at + LED]):
            cards |= hand
    return cards & suit_mask(suit)


def _merit(work: Words, at: int, card: int, to_come: int, is_cheapest: bool) -> int:
    """How likely a card is to defeat us. A defender's partner does that by not helping."""
    seat, suit = work[at + SEAT], suit_of(card)
    unbeaten = not above(to_come, card) and seat != PARTNER
    if work[at + PLACE] == FIRST:
        ours = our_cards(work, at, 0), our_cards(work, at, PARTNER)
        ruffed = False
        for hand in ours:
            ruffed |= hand & trump_cards(work) != 0 and not hand & suit_mask(suit)
        if unbeaten and not ruffed:
            return _CASHES
        return (
            _LOW
            + length(work[at + MOST + seat], suit)
            - 2 * count(to_come)
            - 10 * ruffed
            - (0 if is_cheapest else 8)
        )
    takes_over = beats(work, card, work[at + BEST]) and work[at + WINNER] & 1 == 0
    if takes_over and unbeaten:
        return _WINS + (suit != work[at + LED])
    if suit == work[at + LED]:
        return _LOW - rank_of(card) if is_cheapest else _SHOWS_OUT - 1 - rank_of(card)
    return (0 if suit == work[TRUMP] else _SHOWS_OUT) - rank_of(card)


def play_theirs(work: Words, at: int, move: int) -> bool:
    """Take a rival's card from the position. False if no layout lets it be played."""
    seat, led, card = work[at + SEAT], work[at + LED], move & CARD_MASK
    shows_out = work[at + PLACE] != FIRST and suit_of(card) != led
    if shows_out and not (limit(work, at, seat, led, 0, 0) and share_suit(work, at, led, seat)):
        return False
    if card == UNNAMED:
        work[at + THROWN] += 1
        for suit in range(NOTRUMP):
            if suit != work[TRUMP]:
                work[at + LEAST + seat] = one_fewer(work[at + LEAST + seat], suit)
    else:
        suit, spent = suit_of(card), move >> _SPENT_SHIFT & CARD_MASK
        for other in range(LEFT, RIGHT + 1):
            work[at + CARDS + other] &= ~(1 << spent)
        work[at + LEAST + seat] = one_fewer(work[at + LEAST + seat], suit)
        work[at + MOST + seat] = one_fewer(work[at + MOST + seat], suit)
        if not share_suit(work, at, suit, seat):
            return False
    return fill_hand(work, at, seat, work[at + TRICKS] - 1)


def drop_answered(work: Words, at: int, tried: int, answer: int) -> None:
    """Forget the higher cards that our answer to a move also beats: they only spend more."""
    card = tried & CARD_MASK
    if card == UNNAMED or not beats(work, answer, work[at + BEST]):
        return
    for place in range(work[at + UNTRIED] - 1, -1, -1):
        move = work[at + MOVES + place]
        other = move & CARD_MASK
        alike = suit_of(other) == suit_of(card) and not (move ^ tried) & _MARKED
        if alike and other > card and beats(work, answer, other):
            take(work, at, place)
