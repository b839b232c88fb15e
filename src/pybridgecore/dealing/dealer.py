"""Runs the compiled dealer, and explains why when no deal can be found."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.handsets.cells import cells_array
from pybridgecore.dealing.demands import Demand
from pybridgecore.dealing.odds import (
    HONOUR_VALUES,
    LENGTHS,
    Cells,
    Hands,
    ShapeOdds,
    count_hands,
    shape_odds,
)
from pybridgecore.errors import InputError
from pybridgecore.game import Hand, Suit
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seeds import seed_digest
from pybridgecore.kernels.bits import DECK
from pybridgecore.kernels.dealer.draw import draw

Ints = NDArray[np.int64]

_PACK_HCP = 40
# Patience is counted in tries and not in seconds, so that a seed succeeds or fails everywhere.
_PATIENCE = 5_000_000
_PATIENCE_PER_DEAL = 200_000
_TRIES_PER_TEST = 25
# However steadily the deals come, an order that would take hours is refused at once.
_MOST_TRIES = 20_000_000_000
# Rounds are short enough for Ctrl-C to be prompt.
_ROUND_TRIES = 200_000
_FIRST_ROUND_DEALS, _ROUND_DEALS = 256, 16_384


class _Plan(NamedTuple):
    """What the kernel needs, with the hands in the order of dealing."""

    order: list[int]
    """The index of each hand's seat."""
    free: int
    known: Ints
    allowed: Cells
    odds: ShapeOdds
    first: Hands


class Dealer:
    """One seed's endless sequence of deals that meet four seats' demands."""

    def __init__(self, demands: tuple[Demand, ...], seed: int) -> None:
        self._plan = _plan(demands)
        self._demands = [demands[seat] for seat in self._plan.order]
        self._certain = [cells_array(demand.certain).ravel() for demand in self._demands]
        self._state = np.frombuffer(seed_digest(seed, "deals")[:32], "<u8").astype(np.uint64)
        self._misses = np.zeros(len(demands), np.int64)
        self._tests = 0
        # Of the hands that had the right shape and HCP, how many were tested and how many passed.
        self._tested, self._passed = np.zeros((2, len(demands)), np.int64)

    def rounds(self, count: int) -> Iterator[Ints]:
        """The first ``count`` deals, in arrays whose rows hold the bits of N, E, S and W."""
        made, size = 0, _FIRST_ROUND_DEALS
        while made < count:
            spent = int(self._misses.sum()) + _TRIES_PER_TEST * self._tests
            if spent > _PATIENCE + _PATIENCE_PER_DEAL * made:
                raise self._too_rare(made, "impossible or too rare")
            if spent > _PATIENCE and spent * count > _MOST_TRIES * made:
                raise self._too_rare(made, f"too rare to find {count:,} of")
            deals = self._round(size)[: count - made]
            yield deals[:, np.argsort(self._plan.order)]
            made, size = made + len(deals), min(size + size // 4, _ROUND_DEALS)

    def _round(self, size: int) -> Ints:
        _, free, known, allowed, odds, first = self._plan
        deals, cells = np.empty((2, size, len(known)), np.int64)
        made = draw(
            deals, cells, self._misses, _ROUND_TRIES, self._state,
            free, known, allowed, *odds, *first, LENGTHS, HONOUR_VALUES,
        )  # fmt: skip
        kept = np.ones(made, np.bool_)
        for hand, demand in enumerate(self._demands):
            # Shape and HCP do not settle a demand that looks at particular cards.
            doubtful = kept & ~self._certain[hand][cells[:made, hand]]
            verdicts = [demand.holds(bits) for bits in deals[:made, hand][doubtful].tolist()]
            self._tested[hand] += kept.sum()
            kept[doubtful] = verdicts
            self._passed[hand] += kept.sum()
            self._misses[hand] += verdicts.count(False)
            self._tests += len(verdicts)
        return deals[:made][kept]

    def _too_rare(self, made: int, verdict: str) -> InputError:
        # A seat that never passed is the obstacle, however often another had to be dealt again.
        never = np.flatnonzero((self._tested > 0) & (self._passed == 0))
        worst = self._demands[int(never[0] if len(never) else self._misses.argmax())]
        known = f", holding {Hand.from_bits(worst.known)}," if worst.known else ""
        return InputError(
            f"such deals are {verdict}: {made + int(self._misses.sum()):,} tries gave"
            f" {made:,}. The obstacle is that {worst.seat.full_name}{known} must {worst.wording};"
            " loosen a condition, or name particular cards as known"
        )


@lru_cache(maxsize=2)
def _plan(demands: tuple[Demand, ...]) -> _Plan:
    free = DECK & ~sum(demand.known for demand in demands)
    counted = {known: count_hands(known, free) for known in {demand.known for demand in demands}}
    hands = [counted[demand.known] for demand in demands]
    allowed = np.array([cells_array(demand.possible) for demand in demands])
    allowed &= np.array([hand.by_cell > 0 for hand in hands])
    _check_each(demands, allowed)
    _check_hcp(demands, allowed)

    # Only the first hand's HCP are dealt outright, so it is the one whose HCP are rarest.
    order = sorted(range(len(demands)), key=lambda seat: _hcp_chance(hands[seat], allowed[seat]))
    known = [demands[seat].known for seat in order]
    odds = shape_odds(allowed[order], known, hands[order[0]])
    if not odds.first[-1]:
        raise InputError(f"no deal is possible: {_clash_of_shapes(allowed)}")
    return _Plan(order, free, np.array(known, np.int64), allowed[order], odds, hands[order[0]])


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
    if _PACK_HCP not in totals:
        ranges = ", ".join(
            f"{demand.seat.full_name} {counts[0]} to {counts[-1]}"
            for demand, counts in zip(demands, each, strict=True)
        )
        raise InputError(f"no deal is possible: the HCP cannot add up to {_PACK_HCP} ({ranges})")


def _clash_of_shapes(allowed: Cells) -> str:
    lengths = [LENGTHS[cells.any(axis=1)] for cells in allowed]
    for suit in Suit:
        least = sum(int(each[:, suit.index].min()) for each in lengths)
        most = sum(int(each[:, suit.index].max()) for each in lengths)
        if not least <= HAND_SIZE <= most:
            held = f"at least {least}" if least > HAND_SIZE else f"at most {most}"
            return f"the hands would hold {held} {suit.name.lower()}, and the pack has 13"
    return "the shapes asked of the four hands cannot add up to 13 cards in every suit"
