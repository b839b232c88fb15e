"""Tricks that are sure without any search."""

from pybridgecore.kernels.bits import NOTRUMP, count, highest, lowest, suit_mask, suit_of
from pybridgecore.kernels.policy.holdings import above, masters, suits_held, top_cards
from pybridgecore.kernels.proof.workspace import (
    CARDS,
    LEFT,
    MOST,
    NEED,
    NO_CARD,
    OWN,
    PARTNER,
    RIGHT,
    SEAT,
    Words,
    length,
    our_cards,
    rival_cards,
    trump_cards,
)

# The order in which winners are cashed, last first.
_TRUMP, _LEAVES, _FORCES_DISCARD, _STAYS, _CAN_RETURN, _UNBLOCKS = range(1, 7)


def sure_trumps(work: Words, at: int) -> int:
    """How many of one hand's trumps win however they are played: each higher one beats only one."""
    trumps, most = trump_cards(work), 0
    for seat in (OWN, PARTNER):
        hand, tricks = our_cards(work, at, seat) & trumps, 0
        theirs = (work[at + CARDS + LEFT] | work[at + CARDS + RIGHT]) & trumps
        while hand:
            higher = above(theirs, lowest(hand))
            tricks += higher == 0
            theirs ^= higher & -higher
            hand &= hand - 1
        most = max(most, tricks)
    return most


def can_cash(work: Words, at: int) -> bool:
    """Whether one plain order of cashing, trumps first, wins the tricks needed.

    The rivals keep their best cards of a suit until the longest holding has run out.
    """
    seat, trumps = work[at + SEAT], trump_cards(work)
    hand, other = work[at + CARDS + seat], our_cards(work, at, seat ^ 2)
    theirs, rounds = rival_cards(work, at), 0
    for need in range(work[at + NEED], 0, -1):
        if not theirs & trumps and max(count(hand & trumps), count(other & trumps)) >= need:
            return True
        card, reply = _next_winner(hand, other, theirs, trumps)
        if card == NO_CARD:
            return False
        suit = suit_of(card)
        hand ^= 1 << card
        if reply != NO_CARD:
            other ^= 1 << reply
            if (reply > card) if suit_of(reply) == suit else (trumps >> reply & 1 == 1):
                hand, other = other, hand
        rounds += suit_mask(suit) & -suit_mask(suit)
        theirs &= ~suit_mask(suit)
        for rival in range(LEFT, RIGHT + 1):
            # A partner whose cards are ours has no lengths.
            if length(work[at + MOST + rival], suit) > length(rounds, suit):
                theirs |= work[at + CARDS + rival] & suit_mask(suit)
    return True


def _next_winner(hand: int, other: int, theirs: int, trumps: int) -> tuple[int, int]:
    """A lead and the other hand's card, which between them must win; or no cards."""
    best, card, reply = 0, NO_CARD, NO_CARD
    for suit in range(NOTRUMP):
        cards = suit_mask(suit)
        mine, partners = hand & cards, other & cards
        if not mine or (theirs & trumps and cards != trumps):
            continue
        top, partners_top = masters(mine, theirs & cards), masters(partners, theirs & cards)
        is_short = count(mine) <= count(partners)
        if top and (is_short or not partners_top):
            lead, follow = highest(top), lowest(partners)
            merit = _UNBLOCKS if is_short else _STAYS if partners else _FORCES_DISCARD
            is_last_link = not top_cards(other, theirs) & suits_held(hand) & ~cards
            if is_last_link and count(mine) == 1 < count(partners) and highest(partners_top) > lead:
                # The last card of the suit may be the only way over, so it waits, and is overtaken.
                merit, follow = _LEAVES, highest(partners_top)
        elif partners_top:
            merit, lead, follow = (
                _CAN_RETURN if top else _LEAVES,
                lowest(mine),
                highest(partners_top),
            )
        elif not partners and other & trumps and not theirs & trumps:
            merit, lead, follow = _LEAVES, lowest(mine), lowest(other & trumps)
        else:
            continue
        if cards == trumps:
            merit = _TRUMP
        if merit > best:
            best, card, reply = merit, lead, follow
    if card != NO_CARD and reply == NO_CARD:
        plain = other & ~trumps
        reply = lowest(plain & ~top_cards(plain, theirs) or plain or other)
    return card, reply
