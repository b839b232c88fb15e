"""The half of a computer that calls."""

import random
from typing import Protocol

import attrs

from pybridgecore.bidding import (
    CallSuggestion,
    System,
    explain,
    must_bid,
    suggest_call,
    systems_by_side,
)
from pybridgecore.errors import StateError
from pybridgecore.game import Call, Side
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players.view import View, checked

EASY_PASS_RATE = 0.2


class Bidder(Protocol):
    """Chooses calls from a view alone. A failure is left to the caller."""

    def suggest(self, view: View) -> CallSuggestion:
        """The call for the view's seat, which must be the one to call, and why."""


@attrs.frozen
class SystemBidder:
    """Makes the call of the first rule that the hand meets."""

    system: System

    def suggest(self, view: View) -> CallSuggestion:
        systems = _systems(view, self.system)
        return suggest_call(view.hand, view.auction, vulnerable=view.vulnerable, system=systems)


@attrs.frozen
class EasyBidder:
    """Counts HCP alone, starts no slam, and sometimes passes instead of bidding."""

    system: System
    seed: int = attrs.field(repr=False)

    def suggest(self, view: View) -> CallSuggestion:
        systems = _systems(view, self.system)
        hand, auction, vulnerable = view.hand, view.auction, view.vulnerable
        draw = random.Random(derive_seed(self.seed, "call", hand, auction)).random()
        if draw >= EASY_PASS_RATE or must_bid(
            auction, hand=hand, vulnerable=vulnerable, system=systems
        ):
            return suggest_call(hand, auction, vulnerable=vulnerable, system=systems, easy=True)
        told = explain(auction.after(Call.PASS), vulnerable=vulnerable, system=systems)[-1]
        return CallSuggestion(Call.PASS, "", "Easy sometimes passes, whatever it holds.", told)


@attrs.frozen
class MasterBidder:
    """Tries the system's call and its rivals on hands that fit the auction."""

    system: System
    seed: int = attrs.field(repr=False)

    def suggest(self, view: View) -> CallSuggestion:
        routine = SystemBidder(self.system).suggest(view)
        # Only this imports numba.
        from pybridgecore.players.calls.master.choice import judged

        systems = systems_by_side(_systems(view, self.system))
        return judged(attrs.evolve(view, systems=systems), routine, self.seed)


def _systems(view: View, own: System) -> System | dict[Side, System]:
    """The bidder's own system for its side, and the declared one for the other."""
    if not checked(view).legal_calls:
        raise StateError(f"it is not {view.seat.full_name}'s turn to call")
    side = view.seat.side
    theirs = view._systems[side.opponents.index]
    return own if theirs is own else {side: own, side.opponents: theirs}
