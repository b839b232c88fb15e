"""What each seat's hand must be, by its condition, calls and known cards; and the whole deal."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations
from operator import and_, or_
from typing import Any

import attrs

from pybridgecore.bidding import (
    HandFilter,
    Systems,
    auction_filters,
    condition_filter,
    explain,
    suggest_call,
    systems_by_side,
)
from pybridgecore.bidding.handsets.cells import all_cells
from pybridgecore.bidding.language.junctions import all_of
from pybridgecore.bidding.language.predicates import Predicate
from pybridgecore.dealing.conditions.facts import cards_required
from pybridgecore.dealing.conditions.words import deal_condition
from pybridgecore.dealing.scripts.script import Script
from pybridgecore.errors import InputError, ParseError
from pybridgecore.game import Auction, Card, Deal, Hand, Seat, Suit, Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.game.cards import PACK_BITS, cards_in, suit_bits
from pybridgecore.game.deal import DealLike, is_array, known_hands
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.sketches import (
    Sketch,
    hand_to_bid,
    has_small_cards,
    sketches_of,
    small_cards,
)

Known = Mapping[Any, Hand | str | Iterable[Card | str]] | DealLike
#: What each seat's hand must be, and what the deal must, by their wording.
Filters = dict[Seat, dict[str, HandFilter]]
Tests = dict[str, Predicate]
Ways = dict[Auction, list[HandFilter]]

_OF_A_DEAL = re.compile(r"\b(north|east|south|west)\b", re.IGNORECASE)
_USE_WHERE = " (seats belong in where, as in: north.hcp + south.hcp > 24)"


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


@attrs.frozen(repr=False)
class Where:
    """What is asked of the whole deal."""

    wording: str
    """Completes "the deal must meet ..."."""
    test: Predicate
    is_scripted: bool

    @classmethod
    def of(
        cls,
        text: str | None,
        system: Systems,
        script: Script | None,
        others: Mapping[str, Predicate],
    ) -> Where | None:
        """The text's condition, the script's and some others, together; None if there are none."""
        parts = dict(others)
        if text is not None and (not isinstance(text, str) or text.strip()):
            systems_by_side(system)
            try:
                parts[quoted(text)] = deal_condition(text, system=system)
            except InputError as error:
                raise ParseError(f"where: {error}") from None
        if script is not None:
            parts[script.name] = script.test
        return cls(" and ".join(parts), all_of(parts.values()), bool(script)) if parts else None

    def impossible(self) -> InputError:
        """The error for a condition that cannot be met."""
        return InputError(
            f"no deal is possible: {self.wording} asks what the pack, or another condition,"
            " does not allow"
        )


def seat_filters(conditions: Sequence[str | None], system: Systems) -> tuple[Filters, Tests]:
    """The seats' own conditions: as sets of hands, or failing that as tests of the deal."""
    filters: Filters = {seat: {} for seat in Seat}
    tests: Tests = {}
    for seat, text in zip(Seat, conditions, strict=True):
        if text is None:
            continue
        own = systems_by_side(system)[seat.side.index]
        with suppress(InputError):
            filters[seat][f"meet {quoted(text)}"] = condition_filter(text, system=own)
            continue
        try:
            test = deal_condition(text, system=own, seat=seat)
        except InputError as error:
            advice = _USE_WHERE if _OF_A_DEAL.search(str(text)) else ""
            raise ParseError(f"{seat.full_name}'s condition: {error}{advice}") from None
        tests[f"{seat.full_name}'s {quoted(text)}"] = test
    return filters, tests


def ways_to_bid(auctions: Sequence[Auction], vulnerable: Vulnerability, system: Systems) -> Ways:
    """The four hands that would bid each auction, from North round. Some may be none at all."""
    ways: Ways = {}
    for auction in auctions:
        hands = auction_filters(auction, vulnerable=vulnerable, system=system)
        ways[auction] = [hands[seat] for seat in Seat]
    possible = {auction: way for auction, way in ways.items() if all(each.cells for each in way)}
    return possible or dict([*ways.items()][:1])


def demands_of(
    filters: Filters,
    where: Where | None,
    cards: Mapping[Seat, Sketch],
    ways: Ways,
    vulnerable: Vulnerability,
    system: Systems,
) -> tuple[Demand, ...]:
    """The demands on North, East, South and West."""
    for seat, sketch in _whole_hands(cards).items():
        hand = hand_to_bid(str(sketch))
        unmet = (f"does not {w}" for w, each in filters[seat].items() if not each.holds(hand.bits))
        departures = [_other_call(hand, seat, auction, vulnerable, system) for auction in ways]
        if fault := next(unmet, None) or (departures and all(departures) and departures[0]):
            raise InputError(f"no deal is possible: {seat.full_name}'s known hand {sketch} {fault}")
    small = small_cards(cards.values())
    for seat, sketch in cards.items():
        if any(sketch.small):
            filters[seat][f"hold {sketch}"] = _holding(sketch, small)
    for seat in Seat:
        if calls := " or ".join(dict.fromkeys(_calls_of(seat, auction) for auction in ways)):
            hands = _any_of([way[seat.index] for way in ways.values()])
            filters[seat][f"call {calls} by the system"] = hands
    held = _held(cards, where)
    return tuple(
        Demand(
            seat,
            held[seat.index],
            reduce(and_, (each.cells for each in filters[seat].values()), all_cells()),
            reduce(and_, (each.certain for each in filters[seat].values()), all_cells()),
            " and ".join(filters[seat]),
            tuple(each.holds for each in filters[seat].values()),
        )
        for seat in Seat
    )


def _calls_of(seat: Seat, auction: Auction) -> str:
    turns = enumerate(auction.calls)
    return ", ".join(str(call) for at, call in turns if auction.seat_of(at) is seat)


def _any_of(ways: Sequence[HandFilter]) -> HandFilter:
    """Of several auctions, only the cells: the dealer tests the four hands together."""
    if len(ways) == 1:
        return ways[0]
    cells = reduce(or_, (each.cells for each in ways))
    return HandFilter(cells, cells, lambda _: True)


def _held(cards: Mapping[Seat, Sketch], where: Where | None) -> list[int]:
    """Each seat's known cards, with those that ``where`` insists on, to be dealt outright."""
    held = [cards[seat].named.bits if seat in cards else 0 for seat in Seat]
    if where is not None:
        for seat, card in cards_required(where.test):
            held[seat] |= 1 << card.index
        counts = [bits.bit_count() for bits in held]
        if max(counts) > HAND_SIZE or sum(counts) > reduce(or_, held).bit_count():
            raise where.impossible()
    return held


def known_cards(known: Known | None) -> Mapping[Seat, Sketch]:
    """The option ``known``, in any of its forms, by seat."""
    if known is None:
        return {}
    if isinstance(known, str) and has_small_cards(known):
        known = {seat: str(sketch) for seat, sketch in sketches_of(known).items()}
    elif isinstance(known, Deal | str) or is_array(known):
        known = known_hands(Deal.parse(known))
    if not isinstance(known, Mapping):
        raise InputError(f"known must map seats to cards, as in {{'S': hand}}, not {quoted(known)}")
    cards = {
        Seat.parse(seat): Sketch.parse(held if isinstance(held, str) else Hand(held))
        for seat, held in known.items()
    }
    if len(cards) < len(known):
        raise InputError("known names a seat twice")
    for one, other in combinations(cards, 2):
        if both := cards_in(cards[one].named.bits & cards[other].named.bits):
            raise InputError(f"{both[0]} is known to both {one.full_name} and {other.full_name}")
    return cards


def _holding(sketch: Sketch, small: int) -> HandFilter:
    """The hands that have the sketch's count of small cards, drawn from ``small``."""
    lengths = [f"{s.name} >= {sketch.named.length(s) + sketch.small[s.index]}" for s in Suit]
    # Saying all that is known of shape and HCP lets the dealer draw them outright.
    hcp = f"hcp {'==' if sketch.size == HAND_SIZE else '>='} {sketch.named.hcp}"
    wanted = [(small & suit_bits(suit), sketch.small[suit.index]) for suit in Suit]
    return HandFilter(
        condition_filter(" and ".join([*lengths, hcp])).cells,
        0,
        lambda bits: all((bits & cards).bit_count() >= count for cards, count in wanted),
    )


def _whole_hands(cards: Mapping[Seat, Sketch]) -> dict[Seat, Sketch]:
    """The hands that the known cards settle: three settle the fourth."""
    whole = {seat: sketch for seat, sketch in cards.items() if sketch.size == HAND_SIZE}
    rest = PACK_BITS & ~sum(sketch.named.bits for sketch in whole.values())
    if rest.bit_count() == HAND_SIZE:
        whole |= {seat: Sketch(Hand.from_bits(rest)) for seat in Seat if seat not in whole}
    return whole


def _other_call(
    hand: Hand, seat: Seat, auction: Auction, vulnerable: Vulnerability, system: Systems
) -> str | None:
    """Where the hand would depart from the auction, if it would."""
    for at, told in enumerate(explain(auction, vulnerable=vulnerable, system=system)):
        if told.seat is seat and not (told.in_system and told.admits(hand)):
            before = Auction(auction.calls[:at], dealer=auction.dealer)
            made = suggest_call(hand, before, vulnerable=vulnerable, system=system).call
            if made != told.call:
                when = f"after {' '.join(map(str, before.calls))}" if at else "as dealer"
                return f"would call {made}, not {told.call}, {when}"
    return None
