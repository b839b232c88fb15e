"""Cards raced on layouts that are solved a batch at a time."""

from typing import NamedTuple

import numpy as np

from pybridgecore.players.cards.master.candidates import UNPROVED_LAYOUTS, Candidates
from pybridgecore.players.cards.master.comparison import CardComparison, Ints
from pybridgecore.players.cards.master.solutions import Solutions
from pybridgecore.players.race import Floats

FIRST_BATCH = 12
# Layouts vary so much that each is given this many times the nodes of the average one so far.
_HEADROOM = 4
# With fewer layouts solved than this, the continuations are the better guide.
FEWEST_SOLVED = 4

# A card stays in the race while doubling the work promises this many tricks for each node, at the
# usual number of samples.
TRICKS_PER_NODE = 1.2e-8
USUAL_SAMPLES, _NODES_TO_PREPARE = 36, 20_000


class Course(NamedTuple):
    """The layouts of one decision, on which any of its cards can be raced."""

    solutions: Solutions
    layouts: Ints
    samples: int

    def race(self, candidates: Candidates, values: Floats, unseen: float = 1.0) -> CardComparison:
        """Solve batches, each half as many layouts again, while the race and the budget last."""
        solutions, layouts, samples = self
        race, blind = CardComparison(values, candidates.bonus, unseen), candidates.blind
        expected = np.rint((blind.mean(axis=1) + blind.mean()) / 2).astype(np.int64)
        tried, size = 0, min(FIRST_BATCH, len(layouts))
        while size:
            batch, tried = slice(tried, tried + size), tried + size
            running = [candidates.cards[at] for at in race.running]
            tricks = solutions.of(layouts[batch], expected[batch], running)
            price = TRICKS_PER_NODE * (solutions.nodes + _NODES_TO_PREPARE)
            race.add(tricks, price * (USUAL_SAMPLES / samples) ** 2)
            on_trial = candidates.unproved[race.leader] and tried < UNPROVED_LAYOUTS
            if len(race.running) == 1 and not on_trial:
                break
            affordable = solutions.nodes_left * tried // (_HEADROOM * solutions.nodes)
            size = min(tried // 2, len(layouts) - tried, affordable)
        if race.run < FEWEST_SOLVED:
            race = CardComparison(values, candidates.bonus)
            race.add(blind, 0)
        return race
