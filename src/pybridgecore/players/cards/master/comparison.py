"""Cards compared on the same layouts, and dropped once more layouts are not worth solving."""

from math import erfc, exp, hypot, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from pybridgecore.players.race import Floats, Race

Ints = NDArray[np.int64]


def _promise(behind: float, error: float) -> float:
    """What knowing the truth would gain, on average, for a card that seems so far behind."""
    z = behind / error
    return error * (exp(-z * z / 2) / sqrt(2 * pi) - z * erfc(z / sqrt(2)) / 2)


class CardComparison:
    """``values`` are the worth of each number of tricks, and ``bonus`` each card's start.

    Layouts can agree by chance, so cards are taken to differ by ``unseen`` on one more.
    """

    def __init__(self, values: Floats, bonus: Floats, unseen: float = 1.0) -> None:
        self._unseen = unseen
        self._values, self._bonus, self._race = values, bonus, Race()
        self.running: list[int] = list(range(len(bonus)))
        self.leader = 0

    @property
    def run(self) -> int:
        """How many layouts have counted."""
        return len(self._race.weights)

    def add(self, tricks: Ints, price: float) -> None:
        """Take further layouts: a row for each, and a column for each card that is running.

        A card goes on only if the hope that it is the best is worth more than ``price``.
        """
        if not len(tricks):
            return
        race = self._race
        race.add_layouts(np.ones(len(tricks)))
        for card, taken in zip(self.running, tricks.T, strict=True):
            race.add_results(card, taken)
        scores = {at: self._values[self._tricks(at)] + self._bonus[at] for at in self.running}
        self.leader = max(scores, key=lambda card: race.mean(scores[card]))

        def has_hope(card: int) -> bool:
            behind = scores[self.leader] - scores[card]
            error = hypot(race.standard_error(behind), self._unseen / self.run)
            return _promise(race.mean(behind), error) > price

        self.running = [card for card in self.running if card == self.leader or has_hope(card)]

    def means(self, by_tricks: Floats) -> list[float]:
        """Each card's mean of a measure, as the leader's plus the gap on the layouts shared."""
        best, mean = by_tricks[self._tricks(self.leader)], self._race.mean
        results = (by_tricks[self._tricks(card)] for card in range(len(self._bonus)))
        means = [mean(best) + mean(each - best[: len(each)]) for each in results]
        clipped: list[float] = np.clip(means, min(by_tricks), max(by_tricks)).round(9).tolist()
        return clipped

    def outcomes(self) -> list[tuple[int, ...]]:
        """Each card's tricks on the layouts that it ran on."""
        return [tuple(self._tricks(card).tolist()) for card in range(len(self._bonus))]

    def _tricks(self, card: int) -> Ints:
        return self._race.results[card].astype(np.int64)
