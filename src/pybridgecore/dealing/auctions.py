"""The auctions that ``fitting`` stands for, when it has suit variables such as ``1M P 2M``."""

import re

from pybridgecore.bidding.language.notation import (
    OTHERS,
    VARIABLES,
    Binding,
    bindings,
    strain_named,
    variables_among,
)
from pybridgecore.errors import IllegalCallError
from pybridgecore.game import Auction, Seat
from pybridgecore.game.cards import STRAINS

_VARIABLE = re.compile(rf"(?<=[1-7])(?:{'|'.join([*OTHERS, *VARIABLES])})(?![A-Za-z])")


def auctions_of(fitting: Auction | str, dealer: Seat | None) -> list[Auction]:
    """Every legal auction that gives each variable a suit of its own."""
    if not isinstance(fitting, str):
        return [Auction.parse(fitting, dealer=dealer)]
    auctions, faults = [], []
    for binding in bindings((), variables_among(_VARIABLE.findall(fitting)), upward=True):
        try:
            auctions.append(Auction.parse(_filled_in(fitting, binding), dealer=dealer))
        except IllegalCallError as fault:
            faults.append(fault)
    if not auctions:
        raise faults[0] if faults else IllegalCallError(f"{fitting!r} names too many suits")
    return auctions


def names_dealer(fitting: Auction | str | None) -> bool:
    """Whether the auction says who dealt."""
    return isinstance(fitting, Auction) or ":" in str(fitting)


def _filled_in(text: str, binding: Binding) -> str:
    return _VARIABLE.sub(lambda name: str(STRAINS[strain_named(name[0], binding) or 0]), text)
