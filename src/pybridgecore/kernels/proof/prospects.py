"""Counts of winners and losers. They only decide what is worth trying, so need not be exact."""

from pybridgecore.kernels.bits import NOTRUMP, RANKS, count, highest, holding, lowest, suit_mask
from pybridgecore.kernels.policy.holdings import above, below, masters
from pybridgecore.kernels.policy.sight import ENDGAME
from pybridgecore.kernels.proof.workspace import (
    BREADTH,
    CARDS,
    LEAST,
    LEFT,
    MOST,
    OWN,
    PARTNER,
    RIGHT,
    SPARE,
    TOP_TRICKS,
    TRICKS,
    TRUMP,
    Words,
    length,
    our_cards,
    rival_cards,
    total,
    trump_cards,
)


def prospects(work: Words, at: int) -> tuple[int, int]:
    """The tricks in sight if no more are lost, and if the spare ones are."""
    if work[BREADTH] == TOP_TRICKS and work[at + TRICKS] > ENDGAME:
        tricks = _top_tricks(work, at)
        return tricks, tricks
    quick = slow = losses = 0
    for suit in range(NOTRUMP):
        at_once, in_time, lost = suit_prospects(work, at, suit)
        if suit == work[TRUMP]:
            at_once, in_time = _with_ruffs(work, at, at_once), _with_ruffs(work, at, in_time)
        quick, slow, losses = quick + at_once, slow + in_time, losses + lost
    return quick, max(quick, slow - max(0, losses - work[at + SPARE]))


def _top_tricks(work: Words, at: int) -> int:
    """Our trumps, the ruffs left after drawing theirs, and top cards that cannot be ruffed."""
    trump, tricks, drawn = work[TRUMP], 0, True
    if trump != NOTRUMP:
        own = count(holding(work[at + CARDS + OWN], trump))
        partners = count(holding(our_cards(work, at, PARTNER), trump))
        rounds = max(length(work[at + MOST + LEFT], trump), length(work[at + MOST + RIGHT], trump))
        tops, tricks, _ = suit_prospects(work, at, trump)
        tricks += max(0, min(own, partners) - rounds)
        drawn = tops >= rounds
    for suit in range(NOTRUMP):
        most = 0 if suit == trump else count(RANKS)
        for seat in (LEFT, RIGHT):
            if not drawn and work[at + CARDS + seat] & trump_cards(work):
                most = min(most, length(work[at + LEAST + seat], suit))
        if most:
            tricks += min(suit_prospects(work, at, suit)[0], most)
    return tricks


def suit_prospects(work: Words, at: int, suit: int) -> tuple[int, int, int]:
    """A suit's tricks at once and in time, and the losses between, on the worse of two layouts."""
    other = our_cards(work, at, PARTNER)
    own, partners = holding(work[at + CARDS + OWN], suit), holding(other, suit)
    if not own | partners:
        return 0, 0, 0
    may_ruff = other != 0 and work[TRUMP] != NOTRUMP and work[TRUMP] != suit
    spare, rounds = work[at + SPARE], min(count(own), count(partners)) if may_ruff else count(RANKS)
    left = _against(partners, own, _best_holding(work, at, LEFT, suit), spare, rounds)
    right = _against(own, partners, _best_holding(work, at, RIGHT, suit), spare, rounds)
    worse = left if (left[1], -left[2]) < (right[1], -right[2]) else right
    return min(left[0], right[0]), worse[1], worse[2]


def _best_holding(work: Words, at: int, seat: int, suit: int) -> int:
    cards = holding(work[at + CARDS + seat], suit)
    for _ in range(count(cards) - length(work[at + MOST + seat], suit)):
        cards &= cards - 1
    return cards


def _against(over: int, under: int, theirs: int, spare: int, rounds: int) -> tuple[int, int, int]:
    """The same against one holding, which lies between two of ours. Entries are no trouble.

    A card ``over`` the holding may capture its best, and waits for the stopper to be played. After
    so many ``rounds`` the shorter hand ruffs, and no more tricks are lost.
    """
    quick = won = lost = losses = 0
    just_lost = False
    for played in range(max(count(over), count(under))):
        card = highest(over | under)
        stopper = lowest(above(theirs, card))
        if stopper == -1:
            # A finesse takes a lower card in the same hand, or two to lead from the other.
            top, bottom = highest(theirs), lowest(theirs)
            finesses = 2 * count(above(below(over, top), bottom))
            finesses += count(above(below(under, top), bottom))
            captures = over >> card & 1 and finesses >= 2
            theirs &= ~(1 << top) if captures else theirs - 1
            won, quick, losses = won + 1, quick + (lost == 0), losses + just_lost
            just_lost = False
        else:
            theirs ^= 1 << stopper
            just_lost = played < rounds
            lost += just_lost
            if lost > spare:
                break
            if over >> card & 1 and under:
                continue
        over, under = over & ~(1 << card), under & ~(1 << card)
    return quick, won, losses


def _with_ruffs(work: Words, at: int, tricks: int) -> int:
    """The trump suit's tricks, when each hand ruffs what it can of the other's longer suits."""
    own, partners, trump = work[at + CARDS + OWN], our_cards(work, at, PARTNER), work[TRUMP]
    own_ruffs = partners_ruffs = 0
    for suit in range(NOTRUMP):
        if suit != trump:
            surplus = count(holding(partners, suit)) - count(holding(own, suit))
            own_ruffs += max(surplus, 0)
            partners_ruffs += max(-surplus, 0)
    mine, other = count(holding(own, trump)), count(holding(partners, trump))
    own_ruffs, partners_ruffs = min(own_ruffs, mine), min(partners_ruffs, other)
    extra = max(mine + partners_ruffs, other + own_ruffs) - max(mine, other)
    theirs = holding(work[at + CARDS + LEFT] | work[at + CARDS + RIGHT], trump)
    tops = count(masters(holding(own | partners, trump), theirs))
    return min(max(tricks + extra, own_ruffs + partners_ruffs + tops), max(mine, other) + extra)


def losers(work: Words, at: int, seat: int) -> int:
    """The tricks that an opponent on lead may cash, with any in a suit led to the other's."""
    room = work[at + TRICKS] - total(work[at + LEAST + seat])
    tricks = passed = 0
    for suit in range(NOTRUMP):
        cashed = _cashed(work, at, seat, suit)
        least = length(work[at + LEAST + seat], suit)
        cashed = min(cashed, least + room)
        room -= max(0, cashed - least)
        tricks += cashed
        if work[at + CARDS + seat] & suit_mask(suit):
            others = count(rival_cards(work, at) & suit_mask(suit)) - max(1, cashed)
            passed = max(passed, min(_cashed(work, at, seat ^ 2, suit), others) - cashed)
    return tricks + passed


def _cashed(work: Words, at: int, seat: int, suit: int) -> int:
    """How many rounds of a suit an opponent may win from the top, before we can ruff."""
    own, partners = work[at + CARDS + OWN], our_cards(work, at, PARTNER)
    cards, most = suit_mask(suit), length(work[at + MOST + seat], suit)
    tops = count(masters(work[at + CARDS + seat] & cards, (own | partners) & cards))
    if not tops:
        return 0
    for hand in (own, partners):
        if hand & trump_cards(work) & ~cards:
            most = min(most, count(hand & cards))
    return most if tops >= max(count(own & cards), count(partners & cards)) else min(most, tops)
