"""Merits: scores with a column for each stage of the play, side by side in one int.

Adding two merits adds every column at once, so the rules need not ask which stage it is.
"""

from collections.abc import Callable

from pybridgecore.kernels.bits import lowest, suit_mask, suit_of
from pybridgecore.kernels.policy.sight import Public, Sight

Rating = Callable[[Public, Sight, int], tuple[int, int]]
"""Gives a suit's score, and the choice of card from it."""

# For declarer, trumps are "out" while the defenders have any; for a defender, while dummy has
# any. The last column is for declarer's play of the trump suit itself.
NO_TRUMPS, TRUMPS_OUT, TRUMPS_GONE, TRUMP_SUIT = range(4)

_WIDTH = 14
_LIMIT = 1 << (_WIDTH - 1)
# Lifts every column above zero, so that none borrows from its neighbour.
_LIFT = sum(_LIMIT << _WIDTH * stage for stage in range(4))
_CHOICE_BITS = 12
_MOST_NOISE = 63


def merit(no_trumps: int, trumps_out: int, trumps_gone: int = 0, trump_suit: int = 0) -> int:
    """Pack a score for each stage."""
    columns = (no_trumps, trumps_out, trumps_gone, trump_suit)
    return sum(score << _WIDTH * stage for stage, score in enumerate(columns))


def column(packed: int, stage: int) -> int:
    """A merit's score at one stage."""
    return ((packed + _LIFT) >> _WIDTH * stage & (2 * _LIMIT - 1)) - _LIMIT


def best_suit(rate: Rating, public: Public, sight: Sight, cards: int, noise: int) -> int:
    """The choice from whichever suit of the cards scores most, each with a few bits of noise."""
    best = 0
    while cards:
        suit = suit_of(lowest(cards))
        cards &= ~suit_mask(suit)
        score, chosen = rate(public, sight, suit)
        score += noise >> (8 * suit + 1) & _MOST_NOISE
        best = max(best, (score + _LIMIT) << _CHOICE_BITS | chosen)
    return best & ((1 << _CHOICE_BITS) - 1)
