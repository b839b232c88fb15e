"""A value's text for plain data, typed as one of the few that it can be."""

from typing import overload

from pybridgecore.game.arguments import text_or_none
from pybridgecore.game.calls import Call
from pybridgecore.game.cards import Card, Strain, Suit
from pybridgecore.game.seats import Seat, Side, Vulnerability
from pybridgecore.plain import (
    CallText,
    CardText,
    SeatText,
    SideText,
    StrainText,
    SuitText,
    VulnerabilityText,
)


@overload
def text_of(value: Seat) -> SeatText: ...
@overload
def text_of(value: Side) -> SideText: ...
@overload
def text_of(value: Vulnerability) -> VulnerabilityText: ...
@overload
def text_of(value: Suit) -> SuitText: ...
@overload
def text_of(value: Strain) -> StrainText: ...
@overload
def text_of(value: Call) -> CallText: ...
@overload
def text_of(value: Card) -> CardText: ...
@overload
def text_of(value: None) -> None: ...
def text_of(value: object) -> str | None:
    """As ``str``, but what is not known stays None."""
    return text_or_none(value)
