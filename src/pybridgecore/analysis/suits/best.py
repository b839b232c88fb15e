"""The line that fails on the fewest deals, by branch and bound over the first round.

The first round's front can hold millions of sets, since declarer may guess one way or the other
after each spot card. The fronts of later rounds are small, and are what this chooses among.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.suits.losses import Lead, Losses
from pybridgecore.analysis.suits.rounds import Holdings

Floats = NDArray[np.float64]


class _Choice(NamedTuple):
    """One of declarer's decisions. Each option fails on some layouts, and leads to more choices."""

    options: list[tuple[int, list[_Choice]]]
    matrix: Floats
    """By option and layout, 1 if it fails."""


class BestLine:
    """The layouts on which the best line for so many tricks fails, and how many deals they are."""

    def __init__(self, losses: Losses, start: Holdings, tricks: int, deals: list[int]) -> None:
        self._losses, self._tricks, self._deals = losses, tricks, np.array(deals, np.float64)
        self.lost, self.failures = losses.suit.layouts(start.out), sum(deals)
        leads = [(losses.lost_by_lead(lead, tricks), lead) for lead in losses.leads(start)]
        for lost, lead in sorted(leads, key=lambda each: self._count(each[0])):
            if self._count(lost) < self.failures:
                self._search(lost, self._choices(lead))

    def _row(self, layouts: int) -> Floats:
        packed = np.frombuffer(layouts.to_bytes(len(self._deals) // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=len(self._deals), bitorder="little").astype(np.float64)

    def _count(self, layouts: int) -> int:
        return int(self._row(layouts) @ self._deals)

    def _choice(self, options: list[tuple[int, list[_Choice]]]) -> _Choice:
        return _Choice(options, np.array([self._row(lost) for lost, _ in options]))

    def _choices(self, lead: Lead) -> list[_Choice]:
        """Third hand's card after each of second hand's, and the line after each of fourth's."""
        choices = []
        for replies in lead:
            options = []
            for reply in replies:
                lost, later = self._losses.lost_by(reply, self._tricks), []
                for front in self._losses.guesses(reply, self._tricks):
                    if len(front) == 1:
                        lost |= front[0]
                    else:
                        later.append(self._choice([(each, []) for each in front]))
                options.append((lost, later))
            choices.append(self._choice(options))
        return choices

    def _search(self, lost: int, choices: list[_Choice]) -> None:
        failures = self._count(lost)
        if failures >= self.failures:
            return
        open_ = [each for each in choices if all(more & ~lost or on for more, on in each.options)]
        if not open_:
            self.lost, self.failures = lost, failures
            return
        left = self._deals * (1 - self._row(lost))
        # Third hand's cards come first, since they settle what the later choices are.
        open_.sort(key=lambda c: (any(on for _, on in c.options), (c.matrix @ left).min()))
        # Counts are whole, so a better line has at least one failure fewer.
        if failures + _least_cost(open_[::-1], left) > self.failures - 0.5:
            return
        choice = open_.pop()
        for option in np.argsort(choice.matrix @ left, kind="stable"):
            more, later = choice.options[option]
            self._search(lost | more, open_ + later)


def _least_cost(choices: list[_Choice], deals: Floats) -> float:
    """A lower bound on the deals that the choices lose between them.

    Each is charged its cheapest option, out of a share of the deals that no later one may use.
    """
    total = 0.0
    for choice in choices:
        costs = choice.matrix @ deals
        if (least := costs.min()) > 0:
            total += least
            deals = deals * (1 - (choice.matrix * (least / costs)[:, None]).max(axis=0))
    return total
