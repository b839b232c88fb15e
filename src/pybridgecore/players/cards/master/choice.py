"""Master's card play: likely layouts solved exactly, with the cards raced against each other."""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.workers import Solvers, default_threads
from pybridgecore.players.cards.decision import Decision, Edge
from pybridgecore.players.cards.master.candidates import UNPROVED_LAYOUTS, Candidates
from pybridgecore.players.cards.master.comparison import CardComparison
from pybridgecore.players.cards.master.solutions import MEMORY_MB, Solutions
from pybridgecore.players.cards.master.trick_values import succeeds, worth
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
FIRST_BATCH = 12
# Layouts vary so much that each is given this many times the nodes of the average one so far.
_HEADROOM = 4
# With fewer layouts solved than this, the continuations are the better guide.
FEWEST_SOLVED = 4

# A card that seems to cost no more than this is free to carry a signal.
FREE = 0.01

# A card stays in the race while doubling the work promises this many tricks for each node, at the
# usual 36 samples.
TRICKS_PER_NODE = 1.2e-8
_USUAL_SAMPLES, _NODES_TO_PREPARE = 36, 20_000


def decide(
    situation: Situation, seed: int, samples: int, threads: int | None, *, nodes: int | None = None
) -> Decision:
    """The candidate with the best expected score, or one as good that carries a signal.

    ``nodes`` replaces the budget that ``samples`` sets.
    """
    nodes = nodes or max(LEAST_NODES, samples * NODES_PER_SAMPLE)
    count, draw = samples * LAYOUTS_PER_SAMPLE, situation.seed(seed)
    pool = min(max(LEAST_POOL, 4 * count), MOST_POOL)
    layouts = hidden_hands.likely(situation, max(count, CONTINUATIONS), pool, draw)
    candidates, values = Candidates(situation, layouts, draw), worth(situation)
    cards = candidates.cards
    with Solvers(memory_mb=MEMORY_MB, threads=threads or default_threads()) as solvers:
        solutions = Solutions(situation, solvers, nodes)
        race = _race(candidates, values, solutions, layouts[:count], samples)
    best, means = _best_safe(candidates, values, race)
    card, edge = _break_tie(situation, candidates, means, best, seed)
    return Decision(
        card,
        dict(zip(cards, race.means(np.arange(situation.tricks_left + 1.0)), strict=True)),
        dict(zip(cards, race.means(succeeds(situation)), strict=True)),
        dict(zip(cards, race.outcomes(), strict=True)),
        solutions.nodes,
        edge,
    )


def _race(
    candidates: Candidates, values: Floats, solutions: Solutions, layouts: Ints, samples: int
) -> CardComparison:
    """Solve batches, each half as many layouts again, while the race and the budget last."""
    race, blind = CardComparison(values, candidates.bonus), candidates.blind
    expected = np.rint((blind.mean(axis=1) + blind.mean()) / 2).astype(np.int64)
    tried, size = 0, min(FIRST_BATCH, len(layouts))
    while size:
        batch, tried = slice(tried, tried + size), tried + size
        running = [candidates.cards[at] for at in race.running]
        tricks = solutions.of(layouts[batch], expected[batch], running)
        price = TRICKS_PER_NODE * (solutions.nodes + _NODES_TO_PREPARE)
        race.add(tricks, price * (_USUAL_SAMPLES / samples) ** 2)
        on_trial = candidates.unproved[race.leader] and tried < UNPROVED_LAYOUTS
        if len(race.running) == 1 and not on_trial:
            break
        affordable = solutions.nodes_left * tried // (_HEADROOM * solutions.nodes)
        size = min(tried // 2, len(layouts) - tried, affordable)
    if race.run < FEWEST_SOLVED:
        race = CardComparison(values, candidates.bonus)
        race.add(blind, 0)
    return race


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
