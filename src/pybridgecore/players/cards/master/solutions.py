"""Layouts solved for the cards that a seat is choosing between, within a budget of nodes."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.workers import Solvers
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.solver.engine import Solver, Stopped
from pybridgecore.players.position.situation import Situation

Ints = NDArray[np.int64]
Layout = tuple[int, ...]

MEMORY_MB = 128
# What it costs to set a layout up, however easy, in the time of so many nodes.
_OVERHEAD = 150


class Solutions:
    """Solves batches of layouts for one decision, and counts the work.

    Each layout starts from an empty table, so that its cost, and so whether it is finished, is
    the same on whichever thread it falls. Layouts share too few positions for that to lose much.
    """

    def __init__(self, situation: Situation, solvers: Solvers, budget: int) -> None:
        self._situation, self._solvers, self._budget = situation, solvers, budget
        self._known: dict[Layout, dict[int, int]] = {}
        self.nodes = 0

    @property
    def nodes_left(self) -> int:
        """What remains of the budget."""
        return max(0, self._budget - self.nodes)

    @property
    def count(self) -> int:
        """How many different layouts have been solved."""
        return len(self._known)

    def lost(self, cards: Sequence[int]) -> Ints:
        """The layouts solved so far on which every one of these cards fails."""
        wanted = self._situation.tricks_wanted
        rows = [
            dealt
            for dealt, tricks in self._known.items()
            if all(tricks.get(card, wanted) < wanted for card in cards)
        ]
        return np.array(rows, np.int64).reshape(-1, 4)

    def of(self, layouts: Ints, expected: Ints, cards: Sequence[int]) -> Ints:
        """By card, the unfinished tricks that the side takes, on each layout that gets solved.

        The layouts share the nodes left equally. ``expected`` tricks save time.
        """
        rows, public = [tuple(dealt) for dealt in layouts.tolist()], self._situation.public
        guess_for = dict(zip(rows, expected.tolist(), strict=True))
        share = self.nodes_left // len(guess_for)

        def solve(solver: Solver, dealt: Layout, stop: Ints) -> int:
            """The nodes spent, whether or not they were enough."""
            if self._knows(dealt, cards):
                return _OVERHEAD
            solver.forget()
            solver.limit_nodes(share)
            before = solver.nodes
            with suppress(Stopped):
                tricks = solver.card_values(
                    [hand & public.unplayed for hand in dealt],
                    public.trump,
                    sight.leader(public),
                    self._situation.trick,
                    candidates=sum(1 << card for card in cards),
                    guess=guess_for[dealt],
                    stop=stop,
                )
                self._known[dealt] = self._known.get(dealt, {}) | tricks
            return solver.nodes - before + _OVERHEAD

        self.nodes += sum(self._solvers.each(solve, list(guess_for)))
        solved = (self._known[dealt] for dealt in rows if self._knows(dealt, cards))
        found = [[tricks[card] for card in cards] for tricks in solved]
        return np.array(found, np.int64).reshape(-1, len(cards))

    def _knows(self, dealt: Layout, cards: Sequence[int]) -> bool:
        return self._known.get(dealt, {}).keys() >= set(cards)
