"""The tricks that declarer would lately have thrown away, were a layout the real one.

Declarers seldom do, so such a layout is less likely: one who could have cashed the rest would
not have taken a finesse. training/fit_slips.py fits how much less.
"""

import importlib.resources
import json
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.solver.engine import Solver
from pybridgecore.players.position.seen import Seen

# Each trick further back costs twice as much to solve.
CARDS_RECALLED = 8
KINDS = ("lead", "other card")


@cache
def fitted_odds() -> list[float]:
    """By kind of card, what a slip multiplies a layout's chance by."""
    odds = json.loads(
        (importlib.resources.files(__package__) / "declarer_errors.json").read_text("utf-8")
    )
    return [odds[kind] for kind in KINDS]


class Moment(NamedTuple):
    """The table before a card."""

    public: sight.Public
    trick: Sequence[int]
    declarer_won: int
    kind: int | None
    """A place in ``KINDS``, or None if the card is not judged."""

    def declarer_total(
        self, solver: Solver, dealt: Sequence[int], later: int | None, stop: NDArray[np.int64]
    ) -> int:
        """Declarer's tricks in all with best play, given those after the card if known."""
        public, won = self.public, self.declarer_won
        hands = [hand & public.unplayed for hand in dealt]
        declaring = (public.turn ^ public.declarer) & 1 == 0
        most = won + hands[public.turn].bit_count()
        # The side to play can do at least as well as it did.
        least = 0 if later is None else later - won if declaring else most - later
        leader = (public.turn - public.place) % 4
        guess = None if later is None else least
        taken = solver.tricks(
            hands, public.trump, leader, self.trick, guess=guess, low=least, stop=stop
        )
        return won + taken if declaring else most - taken


class Slips:
    """The latest cards that a seat has seen, ready to be judged on any layout."""

    def __init__(self, seen: Seen) -> None:
        public, won, moments = seen.opening, 0, []
        for number, card in enumerate(seen.played):
            trick = seen.played[number - public.place : number]
            moments.append(Moment(public, trick, won, _kind(public, seen.view.seat.index)))
            public = sight.after(public, card)
            won += public.place == sight.FIRST and (public.turn ^ public.declarer) & 1 == 0
        self._now = Moment(public, seen.played[len(seen.played) - public.place :], won, None)
        # The opening lead is made blind, and is the dearest of all to judge.
        self._recalled = moments[1:][-CARDS_RECALLED:]
        while self._recalled and self._recalled[0].kind is None:
            del self._recalled[0]

    def counts(self, solver: Solver, dealt: Sequence[int], stop: NDArray[np.int64]) -> list[int]:
        """How many cards of each kind gave a trick away."""
        counts = [0] * len(KINDS)
        later = self._now.declarer_total(solver, dealt, None, stop) if self._recalled else 0
        for moment in reversed(self._recalled):
            total = moment.declarer_total(solver, dealt, later, stop)
            if moment.kind is not None:
                counts[moment.kind] += total != later
            later = total
        return counts

    def weight(self, solver: Solver, dealt: Sequence[int], stop: NDArray[np.int64]) -> float:
        """The layout's chance, against one on which declarer did not slip."""
        by_kind = zip(fitted_odds(), self.counts(solver, dealt, stop), strict=True)
        return prod(odds for odds, count in by_kind for _ in range(count))


def _kind(public: sight.Public, viewer: int) -> int | None:
    # A defender's slips tell too little to pay for the solving, and a seat's own tell it nothing.
    if (public.turn ^ public.declarer) & 1 or viewer == public.declarer:
        return None
    return int(public.place != sight.FIRST)
