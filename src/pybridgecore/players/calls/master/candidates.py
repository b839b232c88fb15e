"""The two ways in which Master may leave the system, and the calls that each allows."""

from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import Context, key_of, systems_by_side
from pybridgecore.bidding.auction.departures import is_asked, may_depart, places_contract
from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.language.calls import (
    DOUBLE,
    FIRST_BID,
    LAST_BID,
    PASS,
    SLAM_LEVEL,
    STRAINS,
    bid,
    cheapest_level,
    is_game,
    level_of,
)
from pybridgecore.bidding.language.names import tag_label
from pybridgecore.bidding.language.signature import label_number
from pybridgecore.bidding.system import start_of
from pybridgecore.players.calls.master.stretches import stretched_calls
from pybridgecore.players.partscores import is_enough, makes_game
from pybridgecore.players.view import View, valuation_of


class Departure(StrEnum):
    """A way of leaving the system, as a suggestion's ``rule`` names it."""

    STRETCH = "judgement.stretch"
    PLACEMENT = "judgement.placement"


class Turn:
    """One hand's turn to call: what the system says, and what else would be honest."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.context = Context(view.auction, view.vulnerable, view.systems)
        self.seat, self.at, self.valuation = view.seat, self.context.point, valuation_of(view)
        self.start = start_of(view.auction.dealer, view.vulnerable, systems_by_side(view.systems))
        self.calls, self.key = [call.index for call in view.auction.calls], key_of(view.hand)
        self.system_call = self.at.choose(self.key).call

    @property
    def is_free(self) -> bool:
        """Whether judgement has any say. The opening bid and answers belong to the system, as does
        a contract that partner has placed.
        """
        is_bound = not self.at.length or is_asked(self.at) or self._is_placed
        return not is_bound and (self.may_place or bool(self.stretches))

    @property
    def may_place(self) -> bool:
        """Whether there is something to go by: partner has acted, or they have bid a game."""
        return self.at.partner.actions > 0 or (self.at.game and not self.at.ours)

    @cached_property
    def stretches(self) -> list[int]:
        """The calls that the hand only just fails to fit."""
        return stretched_calls(self.at, self.view.hand.bits)

    def from_dealer(self, layouts: NDArray[np.int64]) -> NDArray[np.int64]:
        """Layouts with their hands in the order in which they call."""
        return layouts[:, (np.arange(4) + self.view.auction.dealer.index) % 4]

    def final_calls(self) -> list[int]:
        """The calls that might end the auction. :meth:`departure` has yet to allow each."""
        if not self.may_place:
            return []
        last_bid, double = self.at.last_bid, self.at.double
        calls = {PASS, DOUBLE} if double == DOUBLE else {PASS}
        for strain in STRAINS.values():
            bids = range(bid(cheapest_level(last_bid, strain), strain), LAST_BID + 1, len(STRAINS))
            games = [call for call in bids if makes_game(call, self.seat, self.valuation)]
            calls.update(bids[:1], games[:1], (b for b in bids if level_of(b) >= SLAM_LEVEL))
        return sorted(calls - {self.system_call})

    def departure(self, call: int) -> Departure | None:
        """How a legal call other than the system's could be made, if at all."""
        if call in self.stretches:
            return Departure.STRETCH
        if not may_depart(self.at, self.key, call):
            return None
        is_plenty = call >= FIRST_BID and makes_game(call, self.seat, self.valuation)
        places = self.may_place and places_contract(self.at, call, is_plenty)
        return Departure.PLACEMENT if places else None

    def settles(self, call: int) -> bool:
        """Whether a call stops below the system's, in what a partscore makes a game."""
        if call >= self.system_call or not (call >= FIRST_BID or (call == PASS and self.at.ours)):
            return False
        return is_enough(call or self.at.last_bid, self.seat, self.valuation)

    @cached_property
    def is_adrift(self) -> bool:
        """Whether this side has, or may well have, left the system already."""
        mine, partners = (self.context.meanings[start::-4] for start in (-4, -2))
        if any(made.menu.choose(self.key).call != made.call for made in mine):
            return True
        if any(map(_is_strange, partners)):
            return True
        last = self.at.partner
        # A game bid over the opponents' may be a sacrifice, whatever the system takes it for.
        may_save = is_game(last.call) and last.at.game and not last.at.ours
        return not last.artificial and (may_save or level_of(last.call) >= SLAM_LEVEL)

    @cached_property
    def may_misread(self) -> bool:
        """Whether an opponent has made a call that the system declared for them never would."""
        return any(map(_is_strange, self.context.meanings[::-2]))

    @property
    def _is_placed(self) -> bool:
        """Whether partner has chosen the contract knowing more: a slam, or one after asking."""
        at = self.at
        knows = at.level >= SLAM_LEVEL or at.partner.has_said(label_number(tag_label("ace-ask")))
        return at.ours and not at.partner.passed and knows


def _is_strange(made: Meaning) -> bool:
    return made.kind is not Kind.CHOSEN or made.reading.contradicts
