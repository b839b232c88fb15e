"""Sets of hands for a dealer to draw from: those that meet a condition, or that fit an auction."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.explanation import Context
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.handsets.cells import all_cells
from pybridgecore.bidding.handsets.terms import hand_key
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.system import System, Systems, table_of
from pybridgecore.errors import ParseError
from pybridgecore.files import FilePath
from pybridgecore.game import Auction, Seat, Vulnerability
from pybridgecore.game.arguments import quoted


class HandFilter(NamedTuple):
    """Some hands: the cells that they lie in, and the test that picks them out."""

    #: Every cell that may hold such a hand. With none, there is no such hand.
    cells: int
    #: The cells in which every hand passes, so that the test can be skipped.
    certain: int
    #: Takes the ``bits`` of a hand of 13 cards.
    holds: Callable[[int], bool]


def condition_filter(text: str, *, system: System | FilePath = "standard") -> HandFilter:
    """The hands that meet a condition, which may use the system's parameters and definitions."""
    if not isinstance(text, str):
        raise ParseError(f"{quoted(text)} is not a condition: write one as in 'hcp >= 12'")
    at = Context("", Vulnerability.NONE, system).point
    table = table_of(System.load(system))
    test = Language(table.params, table.define, None).condition(lower_case(text), Scope())
    cells = test.possible(all_cells(), at)
    return HandFilter(cells, test.certain(cells, at), lambda bits: test.holds(hand_key(bits), at))


def lower_case(text: str) -> str:
    """A condition as the compiler reads it: case tells only one-letter names apart."""
    return re.sub(r"\b(?!NT\b)\w\w+", lambda word: word[0].lower(), text.strip())


def auction_filters(
    auction: Auction | str,
    *,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> dict[Seat, HandFilter]:
    """For each seat, the hands on which the computer makes exactly that seat's calls.

    A call that the table only understands stands for the hands that its rules describe.
    """
    context = Context(auction, vulnerable, system)
    return {
        context.auction.seat_of(turn): _making(context.meanings[turn :: len(Seat)])
        for turn in range(len(Seat))
    }


def _making(calls: list[Meaning]) -> HandFilter:
    def holds(bits: int) -> bool:
        hand = hand_key(bits)
        return all(made.admits(hand) for made in calls)

    if any(made.off_table or made.reading.contradicts for made in calls):
        return HandFilter(0, 0, holds)
    cells = certain = calls[-1].shown.cells if calls else all_cells()
    for made in calls:
        certain &= call_cells(made)[1]
    return HandFilter(cells, certain, holds)


def call_cells(made: Meaning) -> tuple[int, int]:
    """The cells that may fit one call, and those that surely do, apart from earlier calls."""
    at, possible, certain = made.at, 0, 0
    left = undecided = all_cells()
    if made.kind is not Kind.CHOSEN:
        for offer in made.reading.offers:
            possible |= offer.hand.possible(left, at)
            certain |= offer.hand.certain(left, at)
        return (possible, certain) if possible else (left, left)
    for offer in made.leading:
        maybe = offer.hand.possible(left, at)
        surely = maybe and offer.hand.certain(maybe, at)
        if offer.call == made.call:
            possible |= maybe
            certain |= surely & undecided
        else:
            undecided ^= undecided & maybe
        left ^= surely
    return (possible, certain) if possible else (all_cells(), all_cells())
