"""The deals on which choices are ranked: likely ones, a user's own, or those of a condition."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress, islice

from pybridgecore import dealing
from pybridgecore.errors import InputError
from pybridgecore.game import Board, Deal
from pybridgecore.game.arguments import quoted, whole_number
from pybridgecore.game.board import as_board
from pybridgecore.game.deal import DealLike, all_hands
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.sampling.odds import MAX_SAMPLES, Hands, Sample, sample_of
from pybridgecore.players.view import View

Deals = Iterable[DealLike | Board]

# A margin of error needs two deals.
_FEWEST, _USUAL = 2, 200


def chosen_sample(
    seen: Seen, deals: Deals | None, where: str | None, samples: int | None, seed: int | None
) -> tuple[Sample, str]:
    """The deals, and the words that follow "on 200 deals"."""
    view, where = seen.view, where or None
    count = None if samples is None else whole_number(samples, "samples", _FEWEST, MAX_SAMPLES)
    if deals is None and where is None:
        return sample_of(seen, count or _USUAL, seed), "that fit the calls"
    if view.played:
        raise InputError("deals and where need a view from before the opening lead")
    if deals is None:
        known = {view.seat: view.hand}
        dealt = dealing.deals(
            count or _USUAL, seed=seed, where=where, known=known, system=view.systems
        )
        hands = _checked(view, dealt)
    else:
        hands = _meeting(view, _checked(view, deals), where)[:count]
    source = "that were given" if where is None else f"where {where}"
    if (distinct := len(set(hands))) < _FEWEST:
        raise InputError(f"a ranking needs two different deals or more {source}, not {distinct}")
    return Sample(hands, distinct), source


def _checked(view: View, deals: Deals) -> list[Hands]:
    if isinstance(deals, str | bytes | Deal) or not isinstance(deals, Iterable):
        raise InputError(f"deals must be a list or an array of deals, not {quoted(deals)}")
    hands = []
    for place, given in enumerate(islice(deals, MAX_SAMPLES + 1)):
        deal = as_board(given).deal
        if deal is None or not deal.is_complete:
            raise InputError(f"deals[{place}] does not give all 52 cards")
        if deal[view.seat] != view.hand:
            raise InputError(
                f"deals[{place}] gives {view.seat.full_name} {deal[view.seat]}, and not the view's"
                f" {view.hand}: deal with known={{'{view.seat}': '{view.hand}'}}"
            )
        hands.append(tuple(hand.bits for hand in all_hands(deal)))
    if len(hands) > MAX_SAMPLES:
        raise InputError(f"a ranking takes at most {MAX_SAMPLES:,} deals")
    return hands


def _meeting(view: View, hands: list[Hands], where: str | None) -> list[Hands]:
    import numpy as np

    if where is None:
        return hands
    order = dealing.order_of(where=where, system=view.systems)
    return [*compress(hands, dealing.meeting(order, np.array(hands, np.int64)))]
