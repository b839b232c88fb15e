"""What a script says."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from pybridgecore.bidding.language.amounts import Amount
from pybridgecore.bidding.language.predicates import ALWAYS, Predicate
from pybridgecore.game import Seat, Suit, Vulnerability


class Print(NamedTuple):
    """Print each deal in a layout, if there is one, and then some texts and numbers."""

    layout: str | None
    items: tuple[str | Amount, ...] = ()


class Pages(NamedTuple):
    """Print all of each seat's hands, on a page of its own."""

    seats: tuple[Seat, ...]


class Axis(NamedTuple):
    """A number, and the values of it that are counted one by one."""

    number: Amount
    low: int
    high: int


class Mean(NamedTuple):
    """Average a number."""

    label: str
    number: Amount


class Histogram(NamedTuple):
    """Count the values of one number, or of two together."""

    label: str
    axes: tuple[Axis, ...]


Action = Print | Pages | Mean | Histogram


class Length(NamedTuple):
    """How many cards of a suit are predealt to a seat."""

    seat: Seat
    suit: Suit
    cards: int


@attrs.frozen(eq=False)
class Script:
    """A compiled script. What it does not state is None."""

    name: str
    """For messages, such as "the script jacoby.dlr"."""
    test: Predicate = ALWAYS
    """Its condition, and all that it predeals."""
    predealt: tuple[int, ...] = (0, 0, 0, 0)
    """The bits of each seat's cards."""
    lengths: tuple[Length, ...] = ()
    produce: int | None = None
    generate: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    actions: tuple[Action, ...] = (Print("printall"),)
