"""Counts the deals that a condition on several hands may allow, as `odds` does for single hands.

The hands are dealt as two pairs, and a pair's two shapes are kept only if the condition may hold
with them. A *group*, which is the first hand or the first pair, has its HCP drawn outright. Given
the shapes, its cards in a suit are a uniform choice of that many, so it is counted as one hand.

Each way of ordering and grouping the hands is sound. The best is the one that leaves fewest deals.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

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
from pybridgecore.dealing.where import Outlook
from pybridgecore.kernels.bits import DECK

_SEATS = range(4)
_SHAPES = np.arange(len(LENGTHS))


def best_odds(
    test: Predicate, seats: frozenset[int], allowed: Cells, known: list[int], rarest: int | None
) -> tuple[list[int], Odds]:
    """The order of dealing and its odds, for a condition that is about ``seats``.

    ``rarest`` is the seat whose own HCP are hardest to meet, if any seat's are limited.
    """
    plans = (
        (order, _odds(test, allowed, known, order, grouped))
        for order, grouped in dict.fromkeys(_arrangements(seats, rarest))
    )
    order, odds = min(plans, key=lambda plan: plan[1].first[-1])
    return list(order), odds


def _arrangements(
    seats: frozenset[int], rarest: int | None
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Orders of dealing that are worth counting, each with the size of its group."""
    lone = min(seats, default=0)
    for pair in list(combinations(sorted(seats), 2)) or [(lone, lone ^ 2)]:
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

    def outlook(one: int, other: int, group: list[int]) -> Outlook:
        return Outlook(allowed, known, {one: _SHAPES[:, None], other: _SHAPES}, group)

    fitting = outlook(order[2], order[3], list(order[2:])).allows(test)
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
    spans = np.empty((*remainder.shape, 2), np.int8)
    spans[..., 0], spans[..., 1] = outlook(order[0], order[1], group).span(test)
    within = np.maximum(below[kind, spans[..., 1] + 1] - below[kind, spans[..., 0]], 0)
    share = within / np.maximum(counted.by_cell.sum(axis=1), 1)[kind]

    second = np.cumsum(share * factors[1] * np.append(third[:, -1], 0)[remainder], axis=1)
    first = np.cumsum(factors[0] * second[:, -1])
    return Odds(first, second, third, fourth, *counted, lengths, grouped, spans, below)
