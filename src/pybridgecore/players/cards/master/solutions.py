"""Layouts solved for the cards that a seat is choosing between, within a budget of nodes."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.workers import Answer, Job, Solvers
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.solver.engine import Solver, Stopped
from pybridgecore.players.cards.master.guesses import LineOfPlay
from pybridgecore.players.position.situation import Situation

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Layout = tuple[int, ...]

MEMORY_MB = 128
# What it costs to set a layout up, however easy, in the time of so many nodes.
_OVERHEAD = 150
# The most that one line of play may cost.
_LINE_NODES = 400_000


class Solutions:
    """Solves batches of layouts for one decision, and counts the work.

    Each layout starts from an empty table, so that its cost, and so whether it is finished, is
    the same on whichever thread it falls. Layouts share too few positions for that to lose much.
    """

    def __init__(self, situation: Situation, solvers: Solvers, budget: int) -> None:
        self._situation, self._solvers, self._budget = situation, solvers, budget
        self._known: dict[tuple[Layout, int], int] = {}
        self.nodes = 0

    @property
    def nodes_left(self) -> int:
        """What remains of the budget."""
        return max(0, self._budget - self.nodes)

    def of(self, layouts: Ints, expected: Ints, cards: Sequence[int]) -> Ints:
        """By card, the unfinished tricks that the side takes, on each layout that gets solved.

        The layouts share the nodes left equally. ``expected`` tricks save time.
        """
        rows = [tuple(dealt) for dealt in layouts.tolist()]
        guess_for = dict(zip(rows, expected.tolist(), strict=True))

        def solve(solver: Solver, dealt: Layout, stop: Ints) -> dict[tuple[Layout, int], int]:
            tricks = self._tricks(solver, dealt, cards, guess_for[dealt], stop)
            return {(dealt, card): tricks[card] for card in cards}

        for answer in self._within(self.nodes_left // len(guess_for), solve, list(guess_for)):
            self._known.update(answer or {})
        found = [[self._known.get((dealt, card)) for card in cards] for dealt in rows]
        solved = [tricks for tricks in found if None not in tricks]
        return np.array(solved, np.int64).reshape(-1, len(cards))

    def guesses(self, layouts: Ints, card: int, worth: Floats) -> float | None:
        """What declarer's guesses after a card cost on average, or None if that is too dear."""
        rows = [tuple(dealt) for dealt in layouts.tolist()]

        def follow(solver: Solver, card: int, stop: Ints) -> float:
            for dealt in rows:
                if (dealt, card) not in self._known:
                    self._known[dealt, card] = self._tricks(solver, dealt, [card], None, stop)[card]
            tricks = [self._known[dealt, card] for dealt in rows]
            line = LineOfPlay(self._situation, worth, solver, stop)
            return float(line.losses(rows, card, tricks).mean())

        return self._within(min(_LINE_NODES, self.nodes_left), follow, [card])[0]

    def _tricks(
        self, solver: Solver, dealt: Layout, cards: Sequence[int], guess: int | None, stop: Ints
    ) -> dict[int, int]:
        public = self._situation.public
        return solver.card_values(
            [hand & public.unplayed for hand in dealt],
            public.trump,
            sight.leader(public),
            self._situation.trick,
            candidates=sum(1 << card for card in cards),
            guess=guess,
            stop=stop,
        )

    def _within(
        self, share: int, solve: Callable[[Solver, Job, Ints], Answer], jobs: Sequence[Job]
    ) -> list[Answer | None]:
        """Each job's answer, or None where it needs more nodes than ``share``."""

        def limited(solver: Solver, job: Job, stop: Ints) -> tuple[Answer | None, int]:
            solver.forget()
            solver.limit_nodes(share)
            before = solver.nodes
            try:
                return solve(solver, job, stop), solver.nodes - before
            except Stopped:
                return None, solver.nodes - before

        answers = self._solvers.each(limited, jobs)
        self.nodes += sum(nodes + _OVERHEAD for _, nodes in answers)
        return [answer for answer, _ in answers]
