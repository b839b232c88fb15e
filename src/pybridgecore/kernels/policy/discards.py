"""Ruffing and discarding, when void in the suit led."""

from pybridgecore.kernels.bits import (
    QUEEN,
    count,
    highest,
    holding,
    lowest,
    rank_of,
    suit_mask,
    suit_of,
)
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy import weights as w
from pybridgecore.kernels.policy.declarer_leads import declarer_stage
from pybridgecore.kernels.policy.defender_leads import defender_stage
from pybridgecore.kernels.policy.holdings import above, below, masters, suits_held, top_cards
from pybridgecore.kernels.policy.merit import best_suit, column
from pybridgecore.kernels.policy.reasons import choice
from pybridgecore.kernels.policy.sight import (
    FOURTH,
    ON_RIGHT,
    OPPOSITE,
    SECOND,
    Public,
    Sight,
    declarer_cards,
    dummy_cards,
    partner_is_winning,
    trumps_in,
)


def ruff_or_discard(public: Public, sight: Sight, noise: int) -> int:
    """Ruff a trick that the side would otherwise lose; else throw the card that is missed least."""
    trump = public.trump
    trumps = trumps_in(sight.hand, trump)
    ruffs = above(trumps, rank_of(public.best)) if suit_of(public.best) == trump else trumps
    if ruffs and not partner_has_the_trick(public, sight):
        return ruff(public, sight, ruffs)
    cards = sight.hand & ~suit_mask(trump)
    if not cards:
        return choice(trump, lowest(trumps), why.RUFF)
    if sight.exposed == OPPOSITE:
        return best_suit(rate_declarer_discard, public, sight, cards, noise)
    return best_suit(rate_defender_discard, public, sight, cards, noise)


def partner_has_the_trick(public: Public, sight: Sight) -> bool:
    """Whether partner is winning the trick, or can be relied on to."""
    left = holding(sight.left, public.led)
    if public.place == SECOND:
        partner = above(holding(sight.partner, public.led), rank_of(public.best))
        return masters(partner, left) != 0
    if not partner_is_winning(public):
        return False
    if public.place == FOURTH or suit_of(public.best) != public.led:
        return True
    # The one unseen card above the honour that a defender has led may well be the leader's own.
    trusted = sight.exposed == ON_RIGHT and rank_of(public.best) >= QUEEN
    return count(above(left, rank_of(public.best))) <= trusted


def ruff(public: Public, sight: Sight, ruffs: int) -> int:
    """Ruff low, or high enough to shut out the next hand if it is known to be void too."""
    threats = trumps_in(sight.left, public.trump)
    high = masters(ruffs, threats)
    # A lone master makes a trick anyway, and may be needed to capture an honour.
    affords = (count(high) > 1) | (high == ruffs) | (public.to_beat == 1)
    overruffed = (public.place != FOURTH) & (threats != 0) & (holding(sight.left, public.led) == 0)
    if (high != 0) & affords & overruffed:
        return choice(public.trump, lowest(high), why.RUFF_HIGH)
    return choice(public.trump, lowest(ruffs), why.RUFF)


def rate_declarer_discard(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """The score for throwing the lowest card of a suit from declarer's hand or dummy."""
    mine, partner = holding(sight.hand, suit), holding(sight.partner, suit)
    theirs = holding(sight.left | sight.right, suit)
    length, winners = count(mine), count(masters(mine | partner, theirs))
    higher, their_longer = count(above(theirs, highest(mine))), count(theirs) // 2 + 1
    longer = length > count(partner)
    running = longer & (winners >= min(length, their_longer))
    ours = sight.hand | sight.partner
    entries = top_cards(ours, sight.left | sight.right) & sight.hand & suits_held(sight.partner)
    faces_losers = count(partner) > max(length, winners)
    has_trumps = trumps_in(sight.hand, public.trump) != 0
    merit = (
        w.THROW_PER_CARD_OUT * count(theirs)
        + w.THROW_WINNER * (lowest(mine) > highest(theirs))
        + w.THROW_HONOUR * (lowest(mine) > highest(below(theirs, highest(theirs))))
        + w.THROW_FROM_SHORT_SIDE * (not longer)
        + w.THROW_LAST_LINK * ((length == 1) & (not longer))
        + w.THROW_RUNNING_CARD * running
        + w.THROW_GUARD * (length == higher + 1)
        + w.THROW_HOPELESS * (length <= higher)
        + w.THROW_LOSER * (winners < min(length, count(partner)))
        + w.THROW_COVERED_CARD * (winners >= length)
        + w.THROW_OUT_OF_REACH * ((partner | higher | entries == 0) & (not has_trumps))
        + w.THROW_TOWARD_RUFF * (has_trumps & (length <= 2) & faces_losers)
        + w.THROW_ONLY_GUARD * ((length == higher + 1) & (count(partner) < length) & (theirs != 0))
    )
    return column(merit, declarer_stage(public, sight)), choice(suit, lowest(mine), why.DISCARD)


def rate_defender_discard(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """The score for a defender's throwing the lowest card of a suit."""
    mine = holding(sight.hand, suit)
    dummy, declarer = holding(dummy_cards(sight), suit), holding(declarer_cards(sight), suit)
    length, higher = count(mine), count(above(dummy | declarer, highest(mine)))
    guards_dummy = (highest(mine) > lowest(dummy)) & (length > count(above(dummy, highest(mine))))
    winners = count(top_cards(sight.hand, sight.left | sight.right))
    is_winner = lowest(mine) > highest(dummy | declarer)
    merit = (
        w.SPARE_PER_CARD * length
        + w.SPARE_PER_DUMMY_CARD * count(dummy)
        + w.SPARE_WINNER_WITHOUT_ENTRY * ((dummy | declarer == 0) & (winners == length))
        + w.SPARE_ONLY_STOPPER * (is_winner & (length <= max(count(dummy), count(declarer))))
        + w.SPARE_PER_UNSEEN * count(declarer)
        + w.SPARE_GUARD * (length == higher + 1)
        + w.SPARE_HOPELESS * (length <= higher)
        + w.SPARE_LENGTH_WITH_DUMMY * (guards_dummy & (length <= count(dummy)))
    )
    return column(merit, defender_stage(public, sight)), choice(suit, lowest(mine), why.DISCARD)
