"""Our moves. Leaving a card out can only lose a proof, so just the plausible ones are listed."""

from pybridgecore.kernels.bits import NOTRUMP, count, highest, lowest, suit_mask, suit_of
from pybridgecore.kernels.policy.holdings import above, below, cheapest_equal, masters
from pybridgecore.kernels.policy.sight import ENDGAME, FIRST, FOURTH, SECOND
from pybridgecore.kernels.proof.prospects import prospects, suit_prospects
from pybridgecore.kernels.proof.workspace import (
    BEST,
    BREADTH,
    CARDS,
    CROSSED,
    LEAST,
    LED,
    MOVES,
    NEED,
    NO_CARD,
    PLACE,
    PLAIN,
    SEAT,
    TRICKS,
    TRUMP,
    UNTRIED,
    WINNER,
    Words,
    length,
    offer,
    our_cards,
    rival_cards,
    take,
    trump_cards,
)

# A card with more of the rivals' above it than this is only ever played as a low one.
_DEEPEST_LEAD, _DEEPEST_FINESSE = 2, 3
_FEW_DISCARDS = 2
# It marks a lead whose only use is to reach the other hand.
CROSSES = 1 << 8
# What a suit's leads are for. The merits here are a first guess at an order, and no more.
_DRAWS_TRUMPS, _RUFFS_SHORT, _ESTABLISHES, _RUFFS_LONG, _IDLE, _SPARE_TRUMPS = 40, 25, 20, 5, 0, -30


def offer_ours(work: Words, at: int) -> None:
    """List the moves of the hand of ours whose turn it is."""
    hand = work[at + CARDS + work[at + SEAT]]
    if work[at + PLACE] == FIRST:
        # While tricks are still to be found, cashing winners in every order is the great waste.
        is_direct = work[BREADTH] == PLAIN and work[at + TRICKS] > ENDGAME
        is_direct = is_direct and prospects(work, at)[0] < work[at + NEED]
        for suit in range(NOTRUMP):
            if hand & suit_mask(suit):
                _offer_leads(work, at, suit, is_direct)
    elif hand & suit_mask(work[at + LED]):
        _offer_following(work, at)
    else:
        _offer_discards(work, at)
        _offer_ruffs(work, at)


def _purpose(work: Words, at: int, suit: int) -> int:
    """The merit of leading a suit."""
    cards, trumps = suit_mask(suit), trump_cards(work)
    hand, other = work[at + CARDS + work[at + SEAT]], our_cards(work, at, work[at + SEAT] ^ 2)
    theirs = rival_cards(work, at) & cards
    mine, partners = count(hand & cards), count(other & cards)
    if suit == work[TRUMP]:
        return _DRAWS_TRUMPS if theirs else _SPARE_TRUMPS
    tops = min(count(masters((hand | other) & cards, theirs)), max(mine, partners))
    gain = suit_prospects(work, at, suit)[1] - tops
    if gain > 0 and theirs:
        return _ESTABLISHES + gain
    if other & trumps and max(partners, tops) < mine:
        return _RUFFS_SHORT if count(other & trumps) <= count(hand & trumps) else _RUFFS_LONG
    may_discard = mine != partners and (other if partners < mine else hand) & trumps != 0
    return _IDLE + may_discard


def _offer_leads(work: Words, at: int, suit: int, is_direct: bool) -> None:
    cards, other = suit_mask(suit), our_cards(work, at, work[at + SEAT] ^ 2)
    mine, partners = work[at + CARDS + work[at + SEAT]] & cards, other & cards
    theirs, merit, low = rival_cards(work, at) & cards, _purpose(work, at, suit), lowest(mine)
    crosses = masters(partners, theirs) != 0
    if is_direct and merit <= _IDLE:
        if crosses and highest(partners) > low and not work[at + CROSSED]:
            offer(work, at, low | CROSSES, merit + 15)
        elif masters(mine, theirs) == mine and count(mine) < count(partners):
            offer(work, at, low, merit + 10)
        return
    is_won = crosses or (not partners and other & trump_cards(work) != 0)
    rest = mine
    while rest:
        card = cheapest_equal(mine, highest(rest), theirs | partners)
        rest, higher = below(rest, card), count(above(theirs, card))
        if higher == 0:
            blocks = crosses and count(mine) > count(partners)
            offer(work, at, card, merit + (10 if blocks else 20) + (card == low))
        elif card == low:
            offer(work, at, card, merit + (15 if is_won else 5 if merit > _RUFFS_LONG else -5))
        elif higher <= _DEEPEST_LEAD:
            equals = masters(below(mine | partners, card + 2), below(theirs, card))
            offer(work, at, card, merit + (8 if count(equals) > 1 else -10))


def _threats(work: Words, at: int) -> int:
    """The cards that rivals may yet play to this trick."""
    cards, led = 0, work[at + LED]
    for step in range(1, FOURTH + 1 - work[at + PLACE]):
        seat = (work[at + SEAT] + step) & 3
        if seat & 1:
            may_ruff = 0 if length(work[at + LEAST + seat], led) else trump_cards(work)
            cards |= work[at + CARDS + seat] & (suit_mask(led) | may_ruff)
    return cards


def _is_held(work: Words, at: int) -> bool:
    """Whether our side has the trick, or its last hand can take it, barring a ruff."""
    best, cards = work[at + BEST], suit_mask(work[at + LED])
    threats = _threats(work, at) & suit_mask(suit_of(best))
    if work[at + PLACE] == SECOND:
        last = our_cards(work, at, work[at + SEAT] ^ 2)
        return masters(last & cards, threats | 1 << best) != 0
    return work[at + WINNER] & 1 == 0 and not above(threats, best)


def _offer_following(work: Words, at: int) -> None:
    seat, best, cards = work[at + SEAT], work[at + BEST], suit_mask(work[at + LED])
    mine, theirs = work[at + CARDS + seat] & cards, rival_cards(work, at) & cards
    partners = our_cards(work, at, seat ^ 2) & cards
    threats, is_held = _threats(work, at) & cards, _is_held(work, at)
    low = lowest(mine)
    winning = above(mine, best) if suit_of(best) == work[at + LED] else 0
    offered, rest = 0, winning
    while rest:
        card = lowest(rest)
        higher = count(above(threats, card))
        if higher <= _DEEPEST_FINESSE or not offered:
            merit = 30 if is_held else 70 if higher == 0 else 55 - 4 * higher
            offer(work, at, card, max(merit, 50 * (card == low)))
            offered |= 1 << card
        hurdle = lowest(above(threats, card))
        rest = 0 if hurdle == NO_CARD else above(rest, hurdle)
    if not offered >> low & 1:
        offer(work, at, low, 50)
    # A high card may be in the way of the other hand's, or be better spent than a lower entry.
    top = highest(mine if offered else below(mine, best) or mine)
    spared = highest(below(offered | 1 << low, top + 1))
    if count(above(theirs, top)) <= 1 and above(below(partners, top), spared):
        offer(work, at, top, 10)
    elif winning and work[at + WINNER] & 1 == 0 and (partners or count(mine) <= 2):
        under = highest(below(mine, best))
        if under > low and count(above(theirs, under)) <= 1 and above(below(partners, under), low):
            offer(work, at, under, 10)


def _offer_ruffs(work: Words, at: int) -> None:
    hand, best = work[at + CARDS + work[at + SEAT]], work[at + BEST]
    mine = hand & trump_cards(work)
    if not mine:
        return
    winning = above(mine, best) if suit_of(best) == work[TRUMP] else mine
    if not winning:
        if mine == hand:
            offer(work, at, lowest(mine), 0)
        return
    cheap, merit = lowest(winning), 20 if _is_held(work, at) else 70
    safe = lowest(masters(winning, _threats(work, at) & trump_cards(work)))
    offer(work, at, cheap, merit)
    if safe > cheap:
        offer(work, at, safe, merit + 1)
    partners = our_cards(work, at, work[at + SEAT] ^ 2)
    if above(below(partners, highest(mine)), max(safe, cheap)) and work[BREADTH] > PLAIN:
        offer(work, at, highest(mine), 5)


def _offer_discards(work: Words, at: int) -> None:
    hand, other = work[at + CARDS + work[at + SEAT]], our_cards(work, at, work[at + SEAT] ^ 2)
    for suit in range(NOTRUMP):
        mine, partners = hand & suit_mask(suit), other & suit_mask(suit)
        if suit == work[TRUMP] or not mine:
            continue
        theirs, low = rival_cards(work, at) & suit_mask(suit), lowest(mine)
        _, slow, _ = suit_prospects(work, at, suit)
        losers = count(mine) - slow
        merit = 50 + min(losers, 2) if losers > 0 else 40 if count(mine) <= count(partners) else 30
        offer(work, at, low, merit)
        blocks = count(mine) <= 2 < count(partners) and highest(mine) > max(low, highest(theirs))
        if blocks and work[BREADTH] > PLAIN:
            offer(work, at, highest(mine), 0)
    while work[at + UNTRIED] > _FEW_DISCARDS and work[BREADTH] <= PLAIN:
        worst = 0
        for place in range(work[at + UNTRIED]):
            if work[at + MOVES + place] < work[at + MOVES + worst]:
                worst = place
        take(work, at, worst)
