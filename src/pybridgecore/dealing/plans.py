"""Prepares the compiled dealer for some demands, or says why no deal can meet them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, islice
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np

from pybridgecore.bidding.handsets.cells import cells_array
from pybridgecore.bidding.language.junctions import all_of
from pybridgecore.bidding.language.predicates import Predicate
from pybridgecore.dealing.conditions.facts import Node, conjuncts, nodes_in, seats_by_node
from pybridgecore.dealing.demands import Demand, Where
from pybridgecore.dealing.joint_odds import best_odds
from pybridgecore.dealing.odds import (
    HONOUR_VALUES,
    LENGTHS,
    PACK_HCP,
    Cells,
    Hands,
    Odds,
    count_hands,
    shape_odds,
)
from pybridgecore.dealing.outlook import Outlook
from pybridgecore.dealing.scripts.script import Length
from pybridgecore.errors import InputError
from pybridgecore.game import Suit
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.kernels.bits import DECK, NORTH, SOUTH, holding

# A hand that has the right HCP this often by chance gains little from being dealt first.
_COMMON = 0.9
# However large a script is, only so much of it is studied, to bound the time and the memory.
_MOST_PARTS, _MOST_NODES_ALONE, _MOST_NODES_IN_PAIRS = 200, 2000, 600


class Plan(NamedTuple):
    """The kernel's tables, with the hands in the order of dealing."""

    order: list[int]
    """The index of each hand's seat."""
    tables: tuple[Any, ...]
    """The kernel's arguments from ``free`` on."""
    deals: float
    """How many different deals a try may give, or throw away."""


@lru_cache(maxsize=2)
def plan_for(demands: tuple[Demand, ...], where: Where | None, *, in_pairs: bool = False) -> Plan:
    """The way to deal that wastes fewest tries.

    A script has many more parts than ``where``, and most concern one hand. So it is planned hand by
    hand, which is quick, unless ``in_pairs``.
    """
    known = [demand.known for demand in demands]
    free = DECK & ~sum(known)
    counted = {cards: count_hands(cards, free) for cards in set(known)}
    hands = [counted[cards] for cards in known]
    allowed = np.array([cells_array(demand.possible) for demand in demands])
    allowed &= np.array([hand.by_cell > 0 for hand in hands])
    _check_each(demands, allowed)
    _check_hcp(demands, allowed)
    if where is not None:
        _narrow(allowed, known, where)

    # Only the first hand's HCP are dealt outright, so it is the one whose HCP are rarest.
    chances = list(map(_hcp_chance, hands, allowed))
    order = sorted(range(len(demands)), key=chances.__getitem__)
    if where is None or (where.is_scripted and not in_pairs):
        odds = shape_odds(allowed[order], [known[seat] for seat in order], hands[order[0]])
    else:
        test, pairs = _pairings(where, order)
        rarest = order[0] if chances[order[0]] < _COMMON else None
        order, odds = best_odds(test, pairs, allowed, known, rarest)
    if not odds.first[-1]:
        if where is None:
            raise InputError(f"no deal is possible: {_clash_of_shapes(allowed)}")
        # The seats' own demands may be at fault, and then that is the thing to say.
        plan_for(demands, None)
        raise where.impossible()
    cards = np.array(known, np.int64)[order]
    tables = free, cards, allowed[order], *odds, LENGTHS, HONOUR_VALUES
    return Plan(order, tables, _deals_in(odds, free))


def count_deals(known: Sequence[int], lengths: Sequence[Length]) -> float:
    """How many deals give the seats these cards, and these lengths."""
    if not lengths:
        room = [HAND_SIZE - cards.bit_count() for cards in known]
        return factorial(sum(room)) // prod(map(factorial, room))
    free = DECK & ~sum(known)
    hands = [count_hands(cards, free) for cards in known]
    allowed = np.array([hand.by_cell > 0 for hand in hands])
    for seat, suit, cards in lengths:
        allowed[seat.index, LENGTHS[:, suit.index] != cards] = False
    return _deals_in(shape_odds(allowed, known, hands[0]), free)


def _deals_in(odds: Odds, free: int) -> float:
    orders = prod(factorial(holding(free, suit).bit_count()) for suit in range(len(Suit)))
    return float(odds.first[-1]) * orders


def _narrow(allowed: Cells, known: list[int], where: Where) -> None:
    """Take from each seat the cells that the condition rules out, whatever the others hold."""
    totals = np.arange(allowed.shape[2])
    for seat, cells in enumerate(allowed):
        test = where.test
        if where.is_scripted:
            parts = (part for part, seats in _seats_by_part(test) if seat in seats or not seats)
            test = _affordable(parts, _MOST_NODES_ALONE)
        outlook = Outlook(allowed, known, {seat: np.arange(len(LENGTHS))[:, None]}, [seat])
        least, most = outlook.span(test)
        cells &= (least <= totals) & (totals <= most)
        if not cells.any():
            raise where.impossible()


def _pairings(where: Where, by_rarity: list[int]) -> tuple[Predicate, list[tuple[int, int]]]:
    """What to foresee of two hands together, and the pairs that are worth trying."""
    if not where.is_scripted:
        seats = sorted(seats_by_node(where.test)[where.test])
        lone = min(seats, default=0)
        return where.test, list(combinations(seats, 2)) or [(lone, lone ^ 2)]
    shared = [(part, seats) for part, seats in _seats_by_part(where.test) if len(seats) > 1]
    named = [by_rarity[:2], *(seats for _, seats in shared if len(seats) == 2)]
    pairs = [(min(pair), max(pair)) for pair in named] + [(NORTH, SOUTH)]
    return _affordable((part for part, _ in shared), _MOST_NODES_IN_PAIRS), pairs


@lru_cache(maxsize=1)
def _seats_by_part(test: Predicate) -> list[tuple[Predicate, frozenset[int]]]:
    seats = seats_by_node(test)
    return [(part, seats[part]) for part in conjuncts(test)]


def _affordable(parts: Iterable[Predicate], most: int) -> Predicate:
    """Those of the parts that come to no more than so many nodes. The kernel tests them all."""
    kept, nodes = [], set[Node]()
    for part in islice(parts, _MOST_PARTS):
        if len(more := nodes.union(nodes_in(part))) <= most:
            kept.append(part)
            nodes = more
    return all_of(kept)


def _hcp_chance(hands: Hands, allowed: Cells) -> float:
    """The chance that a hand of an allowed shape also has allowed HCP."""
    return float(hands.by_cell[allowed].sum() / hands.by_cell[allowed.any(axis=1)].sum())


def _check_each(demands: tuple[Demand, ...], allowed: Cells) -> None:
    for demand, cells in zip(demands, allowed, strict=True):
        if not cells.any():
            given = ", given the known cards," if demand.possible else ""
            raise InputError(
                f"no deal is possible: {demand.seat.full_name} must {demand.wording},"
                f" and{given} no hand does"
            )


def _check_hcp(demands: tuple[Demand, ...], allowed: Cells) -> None:
    each = [np.flatnonzero(cells.any(axis=0)).tolist() for cells in allowed]
    totals = {0}
    for counts in each:
        totals = {total + hcp for total in totals for hcp in counts}
    if PACK_HCP not in totals:
        ranges = ", ".join(
            f"{demand.seat.full_name} {counts[0]} to {counts[-1]}"
            for demand, counts in zip(demands, each, strict=True)
        )
        raise InputError(f"no deal is possible: the HCP cannot add up to {PACK_HCP} ({ranges})")


def _clash_of_shapes(allowed: Cells) -> str:
    lengths = [LENGTHS[cells.any(axis=1)] for cells in allowed]
    for suit in Suit:
        least = sum(int(each[:, suit.index].min()) for each in lengths)
        most = sum(int(each[:, suit.index].max()) for each in lengths)
        if not least <= HAND_SIZE <= most:
            held = f"at least {least}" if least > HAND_SIZE else f"at most {most}"
            return f"the hands would hold {held} {suit.name.lower()}, and the pack has 13"
    return "the shapes asked of the four hands cannot add up to 13 cards in every suit"
