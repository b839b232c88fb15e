"""Master's card play: likely layouts solved exactly, with the cards raced against each other."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.workers import Solvers, default_threads
from pybridgecore.players.cards.decision import Decision, Edge
from pybridgecore.players.cards.master.candidates import Candidates
from pybridgecore.players.cards.master.comparison import CardComparison
from pybridgecore.players.cards.master.keeping import Keeper, may_have_plan
from pybridgecore.players.cards.master.racing import Course
from pybridgecore.players.cards.master.solutions import MEMORY_MB, Solutions
from pybridgecore.players.cards.master.trick_values import succeeds, worth
from pybridgecore.players.cards.plans.assumptions import Odds
from pybridgecore.players.cards.signals import giving
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# For each of a computer's ``samples``: the most layouts raced, and the most nodes searched.
LAYOUTS_PER_SAMPLE, NODES_PER_SAMPLE = 8, 80_000
LEAST_NODES = 2_000_000
# How many layouts are dealt and weighed, to draw the samples from.
LEAST_POOL, MOST_POOL = 2048, 100_000
CONTINUATIONS = 192

# While declarer's contract is in doubt, a layout not yet solved may swing so much of its worth.
_UNSEEN_SWING = 0.4

# A card that seems to cost no more than this is free to carry a signal.
FREE = 0.01


def decide(
    situation: Situation, seed: int, samples: int, threads: int | None, *, nodes: int | None = None
) -> Decision:
    """The candidate with the best expected score, or one as good that carries a signal.

    ``nodes`` replaces the budget that ``samples`` sets.
    """
    nodes = nodes or max(LEAST_NODES, samples * NODES_PER_SAMPLE)
    count, draw = samples * LAYOUTS_PER_SAMPLE, situation.seed(seed)
    pool = min(max(LEAST_POOL, 4 * count), MOST_POOL)
    dealt = hidden_hands.sample(situation, pool, draw)
    weights = hidden_hands.likelihoods(situation, dealt)
    layouts = hidden_hands.drawn(situation, dealt, weights, max(count, CONTINUATIONS), draw)
    candidates, values = Candidates(situation, layouts, draw), worth(situation)
    cards = candidates.cards
    with Solvers(memory_mb=MEMORY_MB, threads=threads or default_threads()) as solvers:
        course = Course(Solutions(situation, solvers, nodes), layouts[:count], samples)
        unseen = _UNSEEN_SWING * float(np.diff(values).max()) if situation.calls_for_plan else 0
        race = course.race(candidates, values, max(unseen, 1.0))
        best, means = _best_safe(candidates, values, race)
        own, edge = _break_tie(situation, candidates, means, best, seed)
        chances, card, sure = race.means(succeeds(situation)), own, 0.0
        if may_have_plan(situation, course, max(chances)):
            keeper = Keeper(situation, Odds(situation, dealt, weights), course, candidates)
            card, sure = keeper.choose(own, means + candidates.bonus)
    return Decision(
        card,
        dict(zip(cards, race.means(np.arange(situation.tricks_left + 1.0)), strict=True)),
        dict(zip(cards, chances, strict=True)),
        dict(zip(cards, race.outcomes(), strict=True)),
        course.solutions.nodes,
        edge if card == own else Edge.PLAN,
        sure,
    )


def _best_safe(candidates: Candidates, values: Floats, race: CardComparison) -> tuple[int, Floats]:
    """The best candidate that is not risky, and the mean scores, with none for those that are."""
    risky = candidates.risky(race.outcomes())
    means = np.where(risky, -np.inf, race.means(values))
    return int((means + candidates.bonus).argmax()) if risky[race.leader] else race.leader, means


def _break_tie(
    situation: Situation, candidates: Candidates, means: Floats, best: int, seed: int
) -> tuple[int, Edge | None]:
    """Of the cards that cost nothing, the one whose equals hold the best signal, and its edge."""
    cards, scores = candidates.cards, means + candidates.practical
    free = {
        equal: card
        for card, score in zip(cards, scores, strict=True)
        if score >= scores[best] - FREE
        for equal in situation.equals(card)
    }
    card = free[giving.chosen(situation, cards[best], set(free), seed=seed)]
    if card != cards[best]:
        return card, Edge.SIGNAL
    return card, Edge.BLIND_PLAY if candidates.practical[best] > candidates.practical[0] else None
