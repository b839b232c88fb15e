"""High cards that a failing side need not try.

Wasting a high card in place of a low one can help only by changing who wins a trick: this one, or
a later one that the high card would have won by beating another of its suit. So each answer also
leaves two sets in the workspace, gathered over all the lines that prove it:

``KEEPERS``, the failing side's cards that win a trick by rank. It fails as surely with any of its
other cards made lower. A claim from ``bounds`` has none.

``TAKERS``, the cards that win the trick in progress.
"""

from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.ranks import whole_suit
from pybridgecore.kernels.solver.workspace import KEEPERS, TAKERS, Words


@inline
def wasted_cards(work: Words, hand: int, card: int) -> int:
    """The hand's cards above ``card``, which has just failed, that must fail in the same way."""
    higher = whole_suit(card) & -(2 << card)
    limits = (work[TAKERS] | work[KEEPERS] & hand) & higher
    return hand & higher & ((limits & -limits) - 1)


@inline
def keepers_after(work: Words, run: int, wasted: int) -> int:
    """The keepers, counting the cards that a failed one stood for: its run, and ``wasted``.

    Played in its place, any of those would win by rank wherever it does.
    """
    return work[KEEPERS] | (run | wasted if work[KEEPERS] & run else 0)
