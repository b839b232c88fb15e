"""Testing deals: by the kernel first, and by the solver only where that leaves a doubt."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.workers import solve_each
from pybridgecore.bidding.language.junctions import AllOf, Junction, all_of, any_of
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, Predicate
from pybridgecore.dealing.conditions.facts import Chance, Node, Tricks, nodes_in, parts_of
from pybridgecore.dealing.conditions.program import Program
from pybridgecore.dealing.conditions.tables import Ints
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seeds import derive_seed

if TYPE_CHECKING:
    from pybridgecore.analysis.workers import Flag
    from pybridgecore.kernels.solver.engine import Solver

Marks = NDArray[np.bool_]

_UNSOLVED = -1
_MEMORY_MB = 64


class Dice:
    """One seed's random numbers. A deal's depend only on its place among the deals tried."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def roll(self, chance: Chance, places: Ints) -> Ints:
        """The numbers at some places, which are in order and near together."""
        if not len(places):
            return places
        stream = np.random.PCG64(derive_seed(self._seed, "rnd", chance.number))
        words = stream.advance(int(places[0])).random_raw(places[-1] - places[0] + 1)
        return np.asarray(words[places - places[0]] >> np.uint64(64 - chance.BITS), np.int64)


class Trial:
    """Some deals, as rows of the bits of N, E, S and W, with what the solver has found of them."""

    def __init__(self, deals: Ints, places: Ints, dice: Dice) -> None:
        self.deals, self.places, self._dice = deals, places, dice
        self._tricks: dict[Tricks, Ints] = {}

    def __len__(self) -> int:
        return len(self.deals)

    def take(self, rows: Marks | slice) -> Trial:
        """Some of the deals."""
        taken = Trial(self.deals[rows], self.places[rows], self._dice)
        taken._tricks = {fact: tricks[rows] for fact, tricks in self._tricks.items()}
        return taken

    def values(self, program: Program) -> NDArray[np.int32]:
        """Each of the program's outputs, for every deal."""
        for fact in program.given:
            if isinstance(fact, Tricks):
                self.solve(fact, np.ones(len(self), np.bool_))
        return self.values_so_far(program)

    def values_so_far(self, program: Program) -> NDArray[np.int32]:
        """The same, but for the deals whose tricks it needs and which are not solved."""
        given = [
            self._tricks[fact] if isinstance(fact, Tricks) else self._dice.roll(fact, self.places)
            for fact in program.given
        ]
        return program.run(self.deals, given)

    def solve(self, fact: Tricks, wanted: Marks) -> None:
        """Find the tricks in the deals marked."""

        def taken(solver: Solver, hands: Any, stop: Flag) -> int:
            return HAND_SIZE - solver.tricks(hands, fact.strain, (fact.declarer + 1) % 4, stop=stop)

        tricks = self._tricks.setdefault(fact, np.full(len(self), _UNSOLVED))
        if (rows := wanted & (tricks == _UNSOLVED)).any():
            tricks[rows] = solve_each(taken, self.deals[rows].tolist(), memory_mb=_MEMORY_MB)

    @property
    def solved(self) -> int:
        """How many contracts the solver has been asked about."""
        return sum(int((tricks != _UNSOLVED).sum()) for tricks in self._tricks.values())


class Sieve:
    """A condition, as a stage before the solver is asked, and one after each contract."""

    def __init__(self, test: Predicate) -> None:
        self.contracts = [node for node in nodes_in(test) if isinstance(node, Tricks)]
        self._stages = [
            Program(_supposing(test, self.contracts[solved:]))
            for solved in range(len(self.contracts) + 1)
        ]
        self.steps = len(self._stages[0])

    def hopeful(self, trial: Trial) -> Marks:
        """Which deals pass all the tests that need no solver."""
        return np.asarray(trial.values_so_far(self._stages[0])[0], np.bool_)

    def passing(self, trial: Trial) -> Marks:
        """Which deals meet the condition."""
        for contract, stage in zip(self.contracts, self._stages, strict=False):
            at_best, at_worst = trial.values_so_far(stage)
            # Where these agree, no number of tricks can change the answer.
            trial.solve(contract, at_best != at_worst)
        return np.asarray(trial.values_so_far(self._stages[-1])[0], np.bool_)


def _supposing(test: Predicate, unsolved: Iterable[Tricks]) -> tuple[Predicate, Predicate]:
    """The condition if every comparison that reads unsolved tricks holds, and if none does."""
    doubtful = set[Node](unsolved)
    for node in nodes_in(test):
        if not doubtful.isdisjoint(parts_of(node)):
            doubtful.add(node)

    @cache
    def settled(part: Predicate, answer: Predicate) -> Predicate:
        if part not in doubtful:
            return part
        if not isinstance(part, Junction):
            return answer
        join = all_of if isinstance(part, AllOf) else any_of
        return join([settled(each, answer) for each in part.parts])

    return settled(test, ALWAYS), settled(test, NEVER)
