"""Tricks that a side is sure of without any search.

Each function returns ``WON`` with the ranks that the claim rests on, or 0 if it proves nothing.
"""

from pybridgecore.kernels.bits import RANKS, TWOS, count, highest, lowest
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.ranks import down_to, whole_suit
from pybridgecore.kernels.solver.vectors import at_least, least, lengths, most, top_cards, total
from pybridgecore.kernels.solver.workspace import TRUMP_CARDS, TRUMP_SHIFT, WON, Hands

_NO_LIMIT = 15 * TWOS


@inline
def sure_trumps(hand: int, opponents: int, need: int) -> int:
    """Whether one hand's trumps take ``need`` tricks, whoever leads and however play goes.

    They fall on different tricks, and each is lost only to a higher trump of the opponents,
    which can do that once. So its top n trumps win n tricks, less one for each enemy trump above
    the last of them.
    """
    hand &= TRUMP_CARDS
    opponents &= TRUMP_CARDS
    spare = count(hand) - need
    if spare < 0:
        return 0
    if spare >= count(opponents):
        return WON
    while hand:
        card = highest(hand)
        need -= 1
        higher = count(opponents >> card)
        if higher > spare:
            break
        if need + higher <= 0:
            return WON | (TRUMP_CARDS & -(1 << card))
        hand ^= 1 << card
    return 0


@inline
def _winners(hand: int, length: int, longest_other: int) -> int:
    """By suit, the top cards; or the whole length, if those draw everyone else's cards."""
    tops = top_cards(hand)
    return most(tops, length & at_least(tops, longest_other))


@inline
def _safe_rounds(left: int, right: int, trumps: int, drawn: int) -> int:
    """By suit, the rounds that no opponent can ruff after ``drawn`` rounds of trumps."""
    return least(
        left if (left & trumps) >> TRUMP_SHIFT > drawn else _NO_LIMIT,
        right if (right & trumps) >> TRUMP_SHIFT > drawn else _NO_LIMIT,
    )


@inline
def _top_ranks(rounds: int, contested: int, need: int) -> int:
    """The ranks that win the first ``need`` of ``rounds``, trumps first.

    Only the first ``contested`` rounds of a suit are won by rank.
    """
    ranks = 0
    for shift in (48, 32, 16, 0):
        taken = min(need, (rounds >> shift) & 15)
        need -= taken
        ranks |= (RANKS & ~(RANKS >> min(taken, (contested >> shift) & 15))) << shift
    return ranks


@inline
def _ranks_with_entry(rounds: int, contested: int, trumps: int, crossing: int, need: int) -> int:
    """Like ``_top_ranks``, but sure to include the side suit that crosses, if there is one."""
    ranks = _top_ranks(rounds & trumps, contested, need)
    need -= total(rounds & trumps)
    ranks |= _top_ranks(crossing, contested, max(need, 1))
    need -= total(crossing)
    return ranks | _top_ranks((rounds - crossing) & ~trumps, contested, max(need, 0))


@inline
def quick_tricks(hands: Hands, trumps: int, left: int, need: int) -> int:
    """Whether the leader can cash ``need`` tricks, crossing at most once to partner's winners.

    Each hand cashes its top trumps before its side suits. An opponent who still has trumps
    follows to every trick counted, so never discards his way to a ruff. Only one hand has the
    top card of a suit, so neither partner spends a winner in following to the other's.
    """
    mine, lho, partners, rho = (
        lengths(hands[0]),
        lengths(hands[1]),
        lengths(hands[2]),
        lengths(hands[3]),
    )
    theirs = most(lho, rho)
    my_rivals, partners_rivals = most(theirs, partners), most(theirs, mine)
    my_winners = _winners(hands[0], mine, my_rivals)
    partners_winners = _winners(hands[2], partners, partners_rivals)

    drawn = (my_winners & trumps) >> TRUMP_SHIFT
    safe = _safe_rounds(lho, rho, trumps, drawn) | (_NO_LIMIT & trumps)
    my_rounds = least(my_winners, safe)
    entries = least(least(partners_winners, safe), mine)
    partners_winners = partners_winners if entries else 0
    drawn += (partners_winners & trumps) >> TRUMP_SHIFT
    safe = _safe_rounds(lho, rho, trumps, drawn) | (_NO_LIMIT & trumps)
    partners_rounds = least(partners_winners, safe)

    # Both partners need a plain card for each side-suit trick, or one would have to ruff.
    room = left - ((most(mine, partners) & trumps) >> TRUMP_SHIFT)
    my_total = total(my_rounds)
    if drawn + min(room, my_total + total(partners_rounds) - drawn) < need:
        return 0
    if my_total >= need and not partners_rounds & trumps:
        return WON | _top_ranks(my_rounds, my_rivals, need)
    rivals = most(
        my_rivals & at_least(my_rounds, TWOS), partners_rivals & at_least(partners_rounds, TWOS)
    )
    crossing = partners_rounds & whole_suit(lowest(entries)) & ~trumps
    return WON | _ranks_with_entry(my_rounds + partners_rounds, rivals, trumps, crossing, need)


@inline
def every_lead_loses(hands: Hands, trumps: int) -> int:
    """Whether the opponents take this trick: partner cannot ruff, and they top each suit led."""
    aces = (TWOS << 12) & at_least(lengths(hands[0]), TWOS)
    if aces & (hands[0] | hands[2]) or hands[2] & trumps:
        return 0
    return WON | down_to(aces)
