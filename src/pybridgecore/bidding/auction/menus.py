"""The list of rules in force at a point. Most points share theirs with many others."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from pybridgecore.bidding.auction.options import Offer
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.lazy import lazy


class Leading(NamedTuple):
    """The rules as far as the last that makes some call."""

    offers: tuple[Offer, ...]
    #: Whose sets of hands their conditions read.
    sources: tuple[int, ...]


class Menu:
    """The rules that the computer tries, in order."""

    def __init__(self, offers: tuple[Offer, ...]) -> None:
        self.offers = offers
        #: For each rule, the cells outside which no hand meets it, to pass over it quickly.
        self.screens = tuple([asked.screen for _, asked in offers])
        self._leading: dict[int, Leading] = {}

    def up_to(self, call: int) -> Leading:
        """The rules that decide which hands make a call."""
        found = self._leading.get(call)
        if found is None:
            ends = [end for end, (option, _) in enumerate(self.offers, 1) if option.call == call]
            offers = self.offers[: max(ends, default=0)]
            sources = frozenset[int]().union(*[asked.sources for _, asked in offers])
            found = self._leading[call] = Leading(offers, tuple(sources))
        return found

    @lazy
    def pass_tells(self) -> bool:
        """Whether a rule that passes is artificial, forcing, tagged or followed."""
        return any(option.labels for option, _ in self.offers if option.call == PASS)


@lru_cache(maxsize=5000)
def menu_of(*offers: Offer) -> Menu:
    """The one menu with these rules."""
    return Menu(offers)
