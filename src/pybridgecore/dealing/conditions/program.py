"""Conditions and numbers as the steps that the kernel runs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.handsets.terms import POINT_COUNTS, Term
from pybridgecore.bidding.language.amounts import Amount
from pybridgecore.bidding.language.choices import Choice
from pybridgecore.bidding.language.junctions import AllOf, Junction
from pybridgecore.bidding.language.predicates import ALWAYS, Known, Predicate
from pybridgecore.dealing.conditions.facts import (
    Chance,
    Held,
    Measure,
    Node,
    Operation,
    Shapes,
    Tricks,
    Worth,
    nodes_in,
)
from pybridgecore.dealing.conditions.tables import Ints, as_worth, holding_table, shape_table
from pybridgecore.dealing.odds import LENGTHS
from pybridgecore.game import Card
from pybridgecore.kernels.bits import RANKS, suit_mask
from pybridgecore.kernels.dealer import evaluate as kernel

_SHAPE_PLACES = np.ravel_multi_index(tuple(LENGTHS.T[:3]), (kernel.LENGTHS,) * 3)


class Program:
    """Works out some conditions and whole numbers for many deals.

    It has only the steps that they need, and none twice.
    """

    def __init__(self, outputs: Sequence[Predicate | Amount]) -> None:
        #: What the caller must work out for each deal.
        self.given: list[Tricks | Chance] = []
        self._steps: dict[tuple[int, int, int, int, float], int] = {}
        self._tables: dict[object, tuple[int, Ints]] = {}
        self._registers: dict[Node, int] = {}
        roots = (each.public if isinstance(each, Amount) else [each] for each in outputs)
        for node in nodes_in(*(node for nodes in roots for node in nodes)):
            self._registers[node] = self._node(node)
        answers = [
            self._sum(each) if isinstance(each, Amount) else self._registers[each]
            for each in outputs
        ]
        self._arrays = (
            np.array([step[:-1] for step in self._steps], np.int64).reshape(-1, 4),
            np.array([step[-1] for step in self._steps], np.float64),
            np.array([row for _, row in self._tables.values()], np.int32).reshape(-1, RANKS + 1),
            np.array(answers, np.int64),
        )

    def __len__(self) -> int:
        return len(self._steps)

    def run(self, deals: Ints, given: Sequence[Ints]) -> NDArray[np.int32]:
        """Each output's value in each deal. The deals are rows of the bits of N, E, S and W."""
        answers = np.empty((len(self._arrays[-1]), len(deals)), np.int32)
        rows = np.array(given, np.int64).reshape(len(given), len(deals))
        kernel.evaluate(answers, np.ascontiguousarray(deals), rows, *self._arrays)
        return answers

    def _step(self, operation: int, a: int = 0, b: int = 0, c: int = 0, weight: float = 0) -> int:
        return self._steps.setdefault((operation, a, b, c, weight), len(self._steps))

    def _node(self, node: Node) -> int:
        if isinstance(node, Held):
            return self._measure(node.seat, node.what)
        if isinstance(node, Known):
            return self._comparison(node)
        if isinstance(node, Junction):
            join = partial(self._step, kernel.BOTH if isinstance(node, AllOf) else kernel.EITHER)
            return reduce(join, (self._registers[part] for part in node.parts))
        if isinstance(node, Choice):
            test = self._registers[node.test]
            if (node.yes.key, node.no.key) == (Amount(1).key, Amount(0).key):
                return test
            return self._step(kernel.CHOOSE, test, self._sum(node.yes), self._sum(node.no))
        if isinstance(node, Operation):
            return self._step(node.code, self._sum(node.a), self._sum(node.b))
        if isinstance(node, Tricks | Chance):
            self.given.append(node)
            return self._step(kernel.GIVEN, len(self.given) - 1)
        return self._step(kernel.CONSTANT, weight=node is ALWAYS)

    def _comparison(self, test: Known) -> int:
        # With the first weight made positive, a sum's upper and lower limits share its steps.
        sign = 1 if next(iter(test.amount.public.values())) > 0 else -1
        total = self._sum(test.amount._replace(constant=0).times(sign))
        operation = kernel.AT_LEAST if sign > 0 else kernel.AT_MOST
        return self._step(operation, total, weight=sign * test.needed)

    def _sum(self, amount: Amount) -> int:
        terms = [(self._registers[fact], weight) for fact, weight in amount.public.items()]
        if terms and terms[0][1] == 1 and not amount.constant:
            total = terms.pop(0)[0]
        else:
            total = self._step(kernel.CONSTANT, weight=amount.constant)
        for register, weight in terms:
            total = self._step(kernel.ADD, total, register, weight=weight)
        return total

    def _measure(self, seat: int, what: Measure) -> int:
        if isinstance(what, Card):
            return self._step(kernel.CARDS, seat, 1 << what.index)
        if worth := as_worth(what):
            table = self._table(worth.scale, holding_table(worth.scale))
            if worth.suit is None:
                return self._step(kernel.HAND, seat, table)
            return self._step(kernel.SUIT, seat, table, worth.suit)
        assert isinstance(what, Term | Shapes)
        if isinstance(what, Term) and what.name == "length":
            return self._step(kernel.CARDS, seat, suit_mask(int(what.argument or 0)))
        by_lengths = np.zeros(RANKS + 1, np.int64)
        by_lengths[_SHAPE_PLACES] = shape_table(what)
        total = self._step(kernel.SHAPE, seat, self._table(what, by_lengths))
        if isinstance(what, Term) and what.name in POINT_COUNTS:
            return self._step(kernel.ADD, total, self._measure(seat, Worth("hcp")), weight=1)
        return total

    def _table(self, name: object, values: Ints) -> int:
        return self._tables.setdefault(name, (len(self._tables), values))[0]
