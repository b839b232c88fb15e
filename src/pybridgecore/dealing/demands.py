"""What each seat's hand must be: its condition, its calls and its known cards together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import Any

import attrs

from pybridgecore.bidding import (
    HandFilter,
    Systems,
    auction_filters,
    condition_filter,
    systems_by_side,
)
from pybridgecore.bidding.cells import all_cells
from pybridgecore.errors import InputError, ParseError
from pybridgecore.game import Auction, Card, Deal, Hand, Seat, Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.game.cards import cards_in
from pybridgecore.game.deal import known_hands

Known = Mapping[Any, Hand | str | Iterable[Card | str]] | Deal | str


@attrs.frozen(repr=False)
class Demand:
    """One seat's hands, as sets of cells and the tests that settle the doubtful ones."""

    seat: Seat
    known: int
    possible: int
    certain: int
    wording: str
    """Completes "North must ..."."""
    tests: tuple[Callable[[int], bool], ...] = attrs.field(eq=False)

    def holds(self, bits: int) -> bool:
        """Whether a hand passes every test."""
        return all(test(bits) for test in self.tests)


def demands_of(
    conditions: Sequence[str | None],
    known: Known | None,
    fitting: Auction | str | None,
    vulnerable: Vulnerability | str,
    system: Systems,
) -> tuple[Demand, ...]:
    """The demands on North, East, South and West."""
    cards, at_risk = _known_cards(known), Vulnerability.parse(vulnerable)
    filters: dict[Seat, dict[str, HandFilter]] = {seat: {} for seat in Seat}
    for seat, text in zip(Seat, conditions, strict=True):
        if text is not None:
            own = systems_by_side(system)[seat.side.index]
            try:
                filters[seat][f"meet {quoted(text)}"] = condition_filter(text, system=own)
            except InputError as error:
                raise ParseError(f"{seat.full_name}'s condition: {error}") from None
    if fitting is not None:
        auction = Auction.parse(fitting)
        for seat, hands in auction_filters(auction, vulnerable=at_risk, system=system).items():
            calls = [
                str(call) for at, call in enumerate(auction.calls) if auction.seat_of(at) is seat
            ]
            if calls:
                filters[seat][f"call {', '.join(calls)} by the system"] = hands
    return tuple(
        Demand(
            seat,
            cards.get(seat, 0),
            reduce(and_, (each.cells for each in filters[seat].values()), all_cells()),
            reduce(and_, (each.certain for each in filters[seat].values()), all_cells()),
            " and ".join(filters[seat]),
            tuple(each.holds for each in filters[seat].values()),
        )
        for seat in Seat
    )


def _known_cards(known: Known | None) -> dict[Seat, int]:
    if known is None:
        return {}
    if isinstance(known, Deal | str):
        known = known_hands(Deal.parse(known))
    if not isinstance(known, Mapping):
        raise InputError(f"known must map seats to cards, as in {{'S': hand}}, not {quoted(known)}")
    cards = {
        Seat.parse(seat): (Hand.parse(held) if isinstance(held, str) else Hand(held)).bits
        for seat, held in known.items()
    }
    if len(cards) < len(known):
        raise InputError("known names a seat twice")
    for one, other in combinations(cards, 2):
        if both := cards_in(cards[one] & cards[other]):
            raise InputError(f"{both[0]} is known to both {one.full_name} and {other.full_name}")
    return cards
