"""Layouts solved for the cards that a seat is choosing between, within a budget of nodes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.workers import Answer, Job, Solvers
from pybridgecore.kernels.solver.engine import Solver, Stopped
from pybridgecore.players.cards.master.declarer_errors import Slips
from pybridgecore.players.cards.master.guesses import Lines
from pybridgecore.players.position.situation import Situation

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

MEMORY_MB = 128
# What it costs to set a layout up, however easy, in the time of so many nodes.
_OVERHEAD = 150
# The most that one line of play may cost.
_LINE_NODES = 400_000


class Solved(NamedTuple):
    """The layouts of a batch that were finished, a row for each."""

    tricks: Ints
    """By card, the unfinished tricks that the side takes with best play."""
    weights: Floats
    """How well the other players' latest cards suit the layout, where the choice matters."""


class Solutions:
    """Solves batches of layouts for one decision, and counts the work.

    Each layout starts from an empty table, so that its cost, and so whether it is finished, is
    the same on whichever thread it falls. Layouts share too few positions for that to lose much.
    """

    def __init__(self, situation: Situation, solvers: Solvers, budget: int) -> None:
        self._situation, self._solvers, self._budget = situation, solvers, budget
        self._slips = Slips(situation)
        self.nodes = 0

    @property
    def nodes_left(self) -> int:
        """What remains of the budget."""
        return max(0, self._budget - self.nodes)

    def of(self, layouts: Ints, expected: Ints, cards: Sequence[int]) -> Solved:
        """Solve layouts, which share the nodes left equally. ``expected`` tricks save time."""
        rows = [tuple(dealt) for dealt in layouts.tolist()]
        guess_for = dict(zip(rows, expected.tolist(), strict=True))
        share = self.nodes_left // len(guess_for)

        def solve(solver: Solver, dealt: Sequence[int], stop: Ints) -> tuple[list[int], float]:
            tricks = self._tricks(solver, dealt, cards, guess_for[tuple(dealt)], stop)
            # Most layouts favour no card, and their weight could change no choice.
            matters = len(set(tricks)) > 1
            return tricks, self._slips.weight(solver, dealt, stop) if matters else np.nan

        answers = dict(zip(guess_for, self._within(share, solve, list(guess_for)), strict=True))
        solved = [answer for dealt in rows if (answer := answers[dealt])]
        tricks = np.array([tricks for tricks, _ in solved], np.int64).reshape(-1, len(cards))
        return Solved(tricks, np.array([weight for _, weight in solved]))

    def guesses(self, layouts: Ints, card: int, worth: Floats) -> float | None:
        """What declarer's guesses after a card cost on average, or None if that is too dear."""

        def follow(solver: Solver, card: int, stop: Ints) -> float:
            tricks = [self._tricks(solver, row, [card], None, stop)[0] for row in layouts.tolist()]
            lines = Lines(self._situation, worth, solver, stop)
            return float(lines.losses(layouts, card, tricks).mean())

        return self._within(min(_LINE_NODES, self.nodes_left), follow, [card])[0]

    def _tricks(
        self,
        solver: Solver,
        dealt: Sequence[int],
        cards: Sequence[int],
        guess: int | None,
        stop: Ints,
    ) -> list[int]:
        public = self._situation.public
        tricks = solver.card_values(
            [hand & public.unplayed for hand in dealt],
            public.trump,
            (public.turn - public.place) % 4,
            self._situation.trick,
            candidates=sum(1 << card for card in cards),
            guess=guess,
            stop=stop,
        )
        return [tricks[card] for card in cards]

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
