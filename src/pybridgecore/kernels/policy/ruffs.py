"""The ruffs that declarer wants in the hand with fewer trumps, and the trumps that they need."""

from pybridgecore.kernels.bits import count, highest, holding, lowest, suit_mask, suit_of
from pybridgecore.kernels.policy.holdings import below, masters, suits_held, top_cards
from pybridgecore.kernels.policy.sight import Sight

# The rounds of trumps that can be spared when no ruff is wanted.
ALL_ROUNDS = 13


def spare_trumps(sight: Sight, trump: int) -> int:
    """How many rounds of trumps can be drawn before the shorter holding has made its ruffs.

    A defender who wins a trick while a ruff is being prepared will draw one too.
    """
    short, long = by_trump_length(sight, trump)
    hidden, suits = sight.left | sight.right, (long | short) & ~suit_mask(trump)
    has_entry = top_cards(short, hidden) & suits_held(long) & suits != 0
    ruffs, gives_up_lead = 0, True
    # Were this a ``for``, LLVM would unroll it and then put branches in the loop over the leads.
    while suits:
        suit = suit_of(lowest(suits))
        losers, facing, theirs = holding(long, suit), holding(short, suit), holding(hidden, suit)
        wanted = ruffs_wanted(losers, facing, theirs)
        winners = count(masters(losers | facing, theirs))
        discards = max(0, min(winners, count(facing)) - count(losers)) * has_entry
        ruffs += wanted - discards
        gives_up_lead &= (wanted == 0) | (count(facing) > winners)
        suits &= ~suit_mask(suit)
    trumps = count(holding(short, trump))
    return trumps - ruffs - gives_up_lead if min(ruffs, trumps) > 0 else ALL_ROUNDS


def is_ruff_due(sight: Sight, trump: int, suit: int) -> bool:
    """Whether the hand with fewer trumps has a ruff to take in a suit, and no trump to spare."""
    short, long = by_trump_length(sight, trump)
    theirs = holding(sight.left | sight.right, suit)
    return (
        count(holding(short, trump)) < count(holding(long, trump))
        and ruffs_wanted(holding(long, suit), holding(short, suit), theirs) > 0
        and spare_trumps(sight, trump) <= 0
    )


def ruffs_wanted(losers: int, facing: int, theirs: int) -> int:
    """How many of a side suit's losers the hand that faces them is short enough to ruff."""
    winners = count(masters(losers | facing, theirs))
    high = count(masters(losers | facing, below(theirs, highest(theirs))))
    covered = max(count(facing), high if high > winners + 1 else winners)
    # Once the defenders are out of the suit, its long cards are winners.
    return max(0, min(count(losers), (count(theirs) + 1) // 2) - covered) * (count(facing) <= 2)


def needs_ruffs(long: int, short: int, theirs: int) -> bool:
    """Whether one hand has losers in a side suit that the other is short enough to ruff."""
    covered = max(count(short), count(masters(long | short, theirs)))
    return (count(short) <= 2) & (min(count(long), 4) > covered)


def by_trump_length(sight: Sight, trump: int) -> tuple[int, int]:
    """Declarer's hand with fewer trumps, and then the other."""
    if count(holding(sight.hand, trump)) < count(holding(sight.partner, trump)):
        return sight.hand, sight.partner
    return sight.partner, sight.hand
