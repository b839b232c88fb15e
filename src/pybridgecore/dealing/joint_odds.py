"""Counts the deals that a condition on several hands may allow, as `odds` does for single hands.

The hands are dealt as two pairs, and a pair's two shapes are kept only if the condition may hold
with them. A *group*, which is the first hand or the first pair, has its HCP drawn outright. Given
the shapes, its cards in a suit are a uniform choice of that many, so it is counted as one hand.

Each way of ordering and grouping the hands is sound. The best is the one that leaves fewest deals.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.language.predicates import Predicate
from pybridgecore.dealing.odds import (
    LENGTHS,
    PACK_HCP,
    PAIR_LENGTHS,
    Cells,
    Odds,
    count_hands,
    remainders,
    shape_factors,
)
from pybridgecore.dealing.outlook import Outlook
from pybridgecore.kernels.bits import DECK

Pairs = list[tuple[int, int]]

_SEATS = range(4)
_SHAPES = np.arange(len(LENGTHS))


def best_odds(
    test: Predicate, pairs: Pairs, allowed: Cells, known: list[int], rarest: int | None
) -> tuple[list[int], Odds]:
    """The order of dealing and its odds, with one of the ``pairs`` of seats dealt together.

    ``rarest`` is the seat whose own HCP are hardest to meet, if any seat's are limited.
    """
    plans = (
        (order, _odds(test, allowed, known, order, grouped))
        for order, grouped in dict.fromkeys(_arrangements(pairs, rarest))
    )
    order, odds = min(plans, key=lambda plan: plan[1].first[-1])
    return list(order), odds


def _arrangements(pairs: Pairs, rarest: int | None) -> Iterator[tuple[tuple[int, ...], int]]:
    """Orders of dealing that are worth counting, each with the size of its group."""
    for pair in pairs:
        rest = tuple(seat for seat in _SEATS if seat not in pair)
        yield pair + rest, 2
        if rarest is not None:
            own, other = (pair, rest) if rarest in pair else (rest, pair)
            yield (rarest, sum(own) - rarest, *other), 1


def _odds(
    test: Predicate, allowed: Cells, known: list[int], order: tuple[int, ...], grouped: int
) -> Odds:
    remainder, fourth = remainders()
    factors = [shape_factors(allowed[seat], known[seat]) for seat in order]

    def span(one: int, other: int, group: tuple[int, ...]) -> NDArray[np.int8]:
        """By two seats' shapes, the group's least and most HCP."""
        rows, columns = np.ix_(*(allowed[seat].any(axis=1) for seat in (one, other)))
        outlook = Outlook(allowed, known, {one: rows, other: columns}, list(group))
        spans = np.full((*remainder.shape, 2), (0, -1), np.int8)
        spans[rows, columns, 0], spans[rows, columns, 1] = outlook.span(test)
        return spans

    others = span(order[2], order[3], order[2:])
    fitting = others[..., 0] <= others[..., 1]
    # The zeros appended are where the index -1, "no such lengths", lands.
    last = np.zeros((len(_SHAPES), len(_SHAPES) + 1))
    last[:, :-1] = np.outer(*factors[2:]) * fitting
    third = np.cumsum(last[_SHAPES, fourth], axis=1)

    group = list(order[:grouped])
    lengths, kind = (LENGTHS, _SHAPES[:, None]) if grouped == 1 else (PAIR_LENGTHS, remainder)
    held = sum(known[seat] for seat in group)
    counted = count_hands(held, DECK & ~sum(known), lengths, PACK_HCP + 1)
    by_hcp = counted.by_cell.copy()
    if grouped == 1:
        by_hcp[:, : allowed.shape[2]] *= allowed[order[0]]
    # Whole numbers below 2**53, so their differences are exact.
    below = np.cumsum(np.pad(by_hcp, ((0, 0), (1, 0))), axis=1)
    spans = span(order[0], order[1], order[:grouped])
    within = np.maximum(below[kind, spans[..., 1] + 1] - below[kind, spans[..., 0]], 0)
    share = within / np.maximum(counted.by_cell.sum(axis=1), 1)[kind]

    second = np.cumsum(share * factors[1] * np.append(third[:, -1], 0)[remainder], axis=1)
    first = np.cumsum(factors[0] * second[:, -1])
    return Odds(first, second, third, fourth, *counted, lengths, grouped, spans, below)
