"""Which suit declarer plays next, from either hand, and which card of it."""

from pybridgecore.kernels.bits import count, highest, holding, lowest, suit_mask
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy import weights as w
from pybridgecore.kernels.policy.holdings import below, masters, suits_held, top_cards
from pybridgecore.kernels.policy.merit import NO_TRUMPS, TRUMP_SUIT, TRUMPS_GONE, TRUMPS_OUT, column
from pybridgecore.kernels.policy.reasons import card_of, choice, reason_of
from pybridgecore.kernels.policy.ruffs import (
    ALL_ROUNDS,
    by_trump_length,
    is_ruff_due,
    needs_ruffs,
    spare_trumps,
)
from pybridgecore.kernels.policy.sight import ENDGAME, Public, Sight, to_make, trumps_in

# Beyond this many, more winners for the defenders make little difference.
_MOST_COUNTED = 6


def rate_declarer_lead(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """The score for leading a suit, and the choice of card from it."""
    stage = declarer_stage(public, sight)
    if suit != public.trump:
        merit, chosen = rate_side_suit(public, sight, suit)
        if stage == TRUMPS_OUT and is_ruff_due(sight, public.trump, suit):
            merit += w.RUFF_IS_DUE
        return column(merit + rate_timing(public, sight, suit, chosen), stage), chosen
    merit, chosen = rate_trumps(sight, suit)
    spare = spare_trumps(sight, suit) if stage == TRUMPS_OUT else ALL_ROUNDS
    if spare <= 0:
        # Nothing that a round of trumps would do for the entries makes up for a lost ruff.
        short, _ = by_trump_length(sight, suit)
        merit = w.TRUMPS_NEEDED + w.ONLY_TRUMP_NEEDED * (count(holding(short, suit)) == 1)
        return column(merit, TRUMP_SUIT), chosen
    merit += w.TRUMPS_NEEDED_SOON * (2 * spare < count(holding(sight.left | sight.right, suit)))
    return column(merit + rate_timing(public, sight, suit, chosen), TRUMP_SUIT), chosen


def rate_timing(public: Public, sight: Sight, suit: int, chosen: int) -> int:
    """What a lead does to the whole hand: to the count of tricks, the stoppers and the entries."""
    ours, theirs = sight.hand | sight.partner, sight.left | sight.right
    winners, their_winners = top_cards(ours, theirs), count(top_cards(theirs, ours))
    here, there = winners & sight.hand, winners & sight.partner
    ways_here, ways_there = here & suits_held(sight.partner), there & suits_held(sight.hand)
    cards, card = suit_mask(suit), 1 << card_of(chosen)
    facing = sight.partner & cards
    stays = (here & card != 0) & (facing & -facing < card)
    crosses = (not stays) & (there & cards > card) & (reason_of(chosen) != why.FINESSE)
    wins = stays | crosses
    risks = (not wins) & (reason_of(chosen) != why.RUFF_LOSER)
    cut_off = (here != ways_here) & (ways_here == 0) & (trumps_in(sight.hand, public.trump) == 0)
    # With only winners left in the short hand, the long one's run depends on its side entry.
    runs = 2 * count(winners & cards) >= count(theirs & cards)
    blocked = runs & (sight.hand & cards & ~here == 0) & (reason_of(chosen) == why.UNBLOCK)
    one_entry = count(ways_there & ~cards) == 1
    trumps_here = count(trumps_in(sight.hand, public.trump))
    to_ruff = sight.partner & ~(suits_held(sight.hand) | there)
    can_ruff = (trumps_here > 0) & (trumps_here <= count(trumps_in(sight.partner, public.trump)))
    return (
        w.ENOUGH_WINNERS * (wins & (count(winners) >= to_make(public, sight.hand)))
        + w.LATE_WINNER * (wins & (count(sight.hand) <= ENDGAME))
        + w.LAST_STOPPER * (wins & (count(winners & cards) == 1) & (count(theirs & cards) > 2))
        + w.RISK_PER_THEIR_WINNER * (risks * min(their_winners, _MOST_COUNTED))
        + w.RISKS_CONTRACT * (risks & (their_winners >= public.to_beat))
        + w.STRANDS_WINNERS * (cut_off & (not stays))
        + w.REACHES_WINNERS * (crosses & (there != ways_there))
        + w.LAST_ENTRY * (crosses & (count(there) == 1))
        + w.REACHES_RUFF * (crosses & can_ruff & (to_ruff != 0))
        + w.UNBLOCKS_BEFORE_ENTRY * (stays & blocked & one_entry)
    )


def rate_side_suit(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """Cash or develop a suit, or ruff it in the other hand."""
    trump = public.trump
    mine, partner = holding(sight.hand, suit), holding(sight.partner, suit)
    left, right = holding(sight.left, suit), holding(sight.right, suit)
    theirs = left | right

    partner_trumps = count(trumps_in(sight.partner, trump))
    spare_ruffs = partner_trumps <= count(trumps_in(sight.hand, trump))
    may_be_ruffed = ((left == 0) & (trumps_in(sight.left, trump) != 0)) | (
        (right == 0) & (trumps_in(sight.right, trump) != 0)
    )
    if (partner == 0) & (partner_trumps > 0):
        if mine > theirs and not may_be_ruffed:
            return w.WINNER_FOR_DISCARD, choice(suit, highest(mine), why.CASH)
        merit = (
            w.RUFF_IN_SHORT_HAND if spare_ruffs else w.RUFF_IN_LONG_HAND
        ) + w.RUFF_SETS_UP_SUIT * (count(mine) >= count(theirs))
        return merit, choice(suit, lowest(mine), why.RUFF_LOSER)

    merit, rank, reason = handle_suit(mine, partner, left, right)
    opens_ruff = needs_ruffs(mine, partner, theirs) & (partner_trumps > 0) & spare_ruffs
    opens_own_ruff = needs_ruffs(partner, mine, theirs) & (trumps_in(sight.hand, trump) != 0)
    merit += (
        w.INTO_A_RUFF * may_be_ruffed
        + w.FEW_CARDS_OUT * ((count(theirs) <= 3) & (not may_be_ruffed))
        + w.OPENS_RUFF * opens_ruff
        + w.OPENS_OWN_RUFF * opens_own_ruff
    )
    reason = why.PREPARE_RUFF if opens_ruff & (reason == why.EXIT) else reason
    return merit, choice(suit, rank, reason)


def declarer_stage(public: Public, sight: Sight) -> int:
    """The column of the weights that applies to declarer."""
    if not trumps_in(sight.hand | sight.partner, public.trump):
        return NO_TRUMPS
    return TRUMPS_OUT if trumps_in(sight.left | sight.right, public.trump) else TRUMPS_GONE


def rate_trumps(sight: Sight, trump: int) -> tuple[int, int]:
    """Draw trumps, or once they are drawn use one as a winner or an entry."""
    mine, partner = holding(sight.hand, trump), holding(sight.partner, trump)
    left, right = holding(sight.left, trump), holding(sight.right, trump)
    theirs = left | right
    if not theirs:
        if partner and highest(partner) > lowest(mine):
            return w.CROSS_IN_TRUMPS, choice(trump, lowest(mine), why.CROSS)
        merit = w.LAST_TRUMP if count(mine) == 1 else w.SPARE_TRUMP
        return merit, choice(trump, highest(mine), why.CASH)

    merit, rank, reason = handle_suit(mine, partner, left, right)
    merit += w.ONLY_MASTER_OUT * (
        (count(theirs) == 1) & (theirs > mine | partner)
    ) + w.BAD_TRUMP_BREAK * ((left == 0) | (right == 0))
    return merit, choice(trump, rank, reason if reason == why.FINESSE else why.DRAW_TRUMPS)


def handle_suit(mine: int, partner: int, left: int, right: int) -> tuple[int, int, int]:
    """How to play a suit combination from this side: its merit, the rank to lead and why."""
    ours, theirs = mine | partner, left | right
    longer = max(count(mine), count(partner))
    # Just over half of their cards, or all of them once a defender has shown out.
    their_longer = count(theirs) - (count(theirs) - 1) // 2 * ((left != 0) & (right != 0))
    winners = masters(ours, theirs)
    long_cards = max(0, longer - their_longer)
    if count(winners) >= min(longer, their_longer):
        rank, reason = cash(mine, partner, winners)
        # A bare winner opposite has no card to come back with, so it falls under a suit that runs.
        runs = count(masters(mine, theirs)) >= min(longer, their_longer)
        if (count(partner) == 1) & runs & (highest(mine) > highest(partner)):
            rank, reason = highest(mine), why.CASH
        merit = (
            w.SOLID
            + w.SOLID_PER_CARD * longer
            + w.SOLID_FROM_SHORT_HAND * (count(partner) > count(mine))
            + w.SOLID_ALONE * (partner == 0)
        )
        return merit, rank, reason

    merit, rank, reason = develop(mine, partner, left, theirs)
    merit += w.PER_LONG_CARD * long_cards + w.PER_CARD * count(ours)
    merit += w.PER_CARD_OUT * count(theirs)
    merit += w.THEIR_SUIT * (count(theirs) > 2 * longer)
    return merit, rank, why.ESTABLISH if long_cards and reason == why.EXIT else reason


def cash(mine: int, partner: int, winners: int) -> tuple[int, int]:
    """Take winners from the shorter hand first, so that the suit does not block."""
    short = count(mine) <= count(partner)
    wins_here = mine & winners != 0
    wins_there = (partner & winners != 0) & (highest(partner) > lowest(mine))
    high = (short & wins_here) | (not (short | wins_there))
    rank = lowest(mine) + (highest(mine) - lowest(mine)) * high
    unblocks = (high == short) & (count(mine) != count(partner))
    return rank, why.UNBLOCK if unblocks else why.CASH if high else why.CROSS


def develop(mine: int, partner: int, left: int, theirs: int) -> tuple[int, int, int]:
    """Work on a suit in which the defenders have a stopper."""
    ours = mine | partner
    winners = masters(ours, theirs)
    lesser = below(theirs, highest(theirs))
    # The cards that only their best one beats, and those that only their best two beat.
    seconds = masters(ours ^ winners, lesser)
    thirds = masters(ours ^ winners ^ seconds, below(lesser, highest(lesser)))
    low = lowest(mine)
    toward = count(partner) > 1
    if (partner & winners != 0) & toward & (left != 0):
        if (mine & seconds != 0) & (count(seconds) >= 2):
            return w.RUN_HONOUR, highest(mine & seconds), why.FINESSE
        if partner & seconds:
            return w.FINESSE, low, why.FINESSE
        if count(thirds) >= 2 and not seconds:
            return w.DOUBLE_FINESSE, low, why.FINESSE
    if mine & winners:
        if not seconds:
            rank, reason = cash(mine, partner, winners)
            return w.TOP_CARD, rank, reason
        if (partner & winners != 0) & (not toward):
            return w.BARE_HONOUR, low, why.UNBLOCK
        if count(seconds) >= 2:
            rank, _ = cash(mine, partner, seconds)
            return w.STRONG_TENACE, rank, why.KNOCK_OUT
        return w.OWN_TENACE, highest(mine), why.CASH
    if winners:
        return w.ENTRY if toward else w.BARE_ENTRY, low, why.CROSS
    if partner & seconds and toward and (count(seconds) == 1 or not mine & seconds):
        return w.TOWARD_HONOUR if count(seconds) == 1 else w.TOWARD_SEQUENCE, low, why.TOWARD_HONOUR
    if count(seconds) >= 2:
        rank, _ = cash(mine, partner, seconds)
        return w.KNOCK_OUT, rank, why.KNOCK_OUT
    if seconds:
        return w.AWAY_FROM_HONOUR, low, why.EXIT
    if count(thirds) >= 2:
        rank, _ = cash(mine, partner, thirds)
        return w.SLOW_KNOCK_OUT, rank, why.KNOCK_OUT
    return w.LOSER, low, why.EXIT
