"""How often each of a call's meanings is the one that its maker has."""

from __future__ import annotations

from functools import cache, lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.auction.options import Offer
from pybridgecore.bidding.auction.turn import Turn
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.bidding.handsets.cells import (
    HCP_TOTALS,
    Cells,
    all_cells,
    hand_counts,
    hands_by_cell,
    marks_of,
)
from pybridgecore.bidding.handsets.terms import SUITS, Term, by_shape

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The HCP, and the cards of each suit.
_IN_THE_PACK = (40, 13, 13, 13, 13)


class Share(NamedTuple):
    """The hands on which a rule makes a call, and a weight for how often they are held."""

    offer: Offer
    cells: Cells
    weight: float


@forgettable
@lru_cache(maxsize=64)
def weighed_shares(meaning: Meaning) -> list[Share]:
    """Each rule that explains a call, commonest first."""
    if len(meaning.shares) < 2:
        return [Share(offer, cells, 1.0) for offer, cells in meaning.shares]
    at, own = meaning.at, dict(meaning.shares)
    wanted = reduce(or_, own.values())
    found, left = [], _likely_hands(at)
    for offer in meaning.leading if meaning.kind is Kind.CHOSEN else own:
        possible = own.get(offer) or offer.hand.possible(wanted, at)
        if not possible:
            continue
        sure = offer.hand.certain(possible, at)
        # Where the honours decide, the rule is taken to have half of the hands.
        taken = left * marks_of(possible)
        if sure != possible:
            taken = (taken + left * marks_of(sure)) / 2
        left = left - taken if meaning.kind is Kind.CHOSEN else left
        if offer in own:
            found.append(Share(offer, possible, float(taken.sum())))
    # Honours are not tracked exactly, so rules that answer with every hand seem to leave some.
    if meaning.artificial:
        found = [share for share in found if share.offer is not at.rulebook.no_rule]
    return sorted(found, key=lambda share: -share.weight)


@forgettable
@lru_cache(maxsize=8)
def _likely_hands(at: Turn) -> NDArray[np.float64]:
    """The hands of each cell, by how likely the other seats are to leave its HCP and lengths."""
    import numpy as np

    others = [_spreads(seat.shown.cells) for seat in at.seats[1:]]
    theirs = [reduce(np.convolve, spreads) for spreads in zip(*others, strict=True)]
    anyones = [reduce(np.convolve, [spread] * 3) for spread in _spreads(all_cells())]
    # The floor keeps an order among the meanings of a call that the others' leave no room for.
    hcp, *lengths = (
        (these / these.sum())[total::-1] / (those / those.sum())[total::-1] + 1e-9
        for these, those, total in zip(theirs, anyones, _IN_THE_PACK, strict=True)
    )
    by_lengths = np.prod([odds[_lengths(suit)] for suit, odds in enumerate(lengths)], axis=0)
    # Three of the lengths settle the fourth.
    return np.asarray(hand_counts() * np.outer(hcp[:HCP_TOTALS], by_lengths**0.75))


@lru_cache(maxsize=256)
def _spreads(cells: Cells) -> list[NDArray[np.float64]]:
    """How many of a set's hands have each HCP total, and each length in each suit."""
    import numpy as np

    hands = hands_by_cell(cells)
    shapes = hands.sum(axis=0)
    return [hands.sum(axis=1), *(np.bincount(_lengths(s), shapes).astype(float) for s in SUITS)]


@cache
def _lengths(suit: int) -> NDArray[np.int64]:
    return by_shape(Term("length", suit))
