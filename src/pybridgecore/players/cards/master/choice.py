"""Master's card play: likely layouts solved exactly, with the cards raced against each other."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pybridgecore.analysis.workers import Solvers, default_threads
from pybridgecore.players.cards.decision import Decision, Edge
from pybridgecore.players.cards.master.comparison import CardComparison
from pybridgecore.players.cards.master.solutions import MEMORY_MB, Solutions
from pybridgecore.players.cards.master.trick_values import succeeds, worth
from pybridgecore.players.cards.signals import giving
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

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

# The solver sees every card, so to it no guess is ever wrong or urgent, and an honour thrown away
# often costs nothing. Continuations play blind, so they get a say; and so do the cards that
# partner can read, Standard's most of all. The units are tricks.
PRACTICAL_WEIGHT = 0.1
NATURAL_BONUS = 0.02
STANDARD_BONUS = 0.01
# A card that seems to cost no more than this is free to carry a signal.
FREE = 0.01

# A card stays in the race while doubling the work promises this many tricks for each node, at the
# usual 36 samples.
TRICKS_PER_NODE = 1.2e-8
_USUAL_SAMPLES, _NODES_TO_PREPARE = 36, 20_000

# From so many tricks left, declarer follows the lines of so many cards, on so many layouts.
LINE_TRICKS, LINE_CARDS, LINE_LAYOUTS = 9, 4, 40
# Few layouts measure a guess roughly, so it counts in part and must outweigh a margin.
GUESS_WEIGHT, GUESS_MARGIN = 0.6, 0.05

# Not every safe card can be proved so. One that the limit rules out may still be chosen if it gains
# so many tricks, never fails on so many layouts, and succeeds so often when played out blind.
UNPROVED_GAIN, UNPROVED_LAYOUTS, UNPROVED_BLIND = 0.15, 90, 0.9


def decide(
    situation: Situation,
    seed: int,
    samples: int,
    threads: int | None,
    *,
    nodes: int | None = None,
    lines: bool = True,
) -> Decision:
    """The candidate with the best expected score, or one as good that carries a signal.

    ``nodes`` replaces the budget that ``samples`` sets. Without ``lines`` no guess is paid for.
    """
    nodes = nodes or max(LEAST_NODES, samples * NODES_PER_SAMPLE)
    values, success = worth(situation), succeeds(situation)
    count, draw = samples * LAYOUTS_PER_SAMPLE, situation.seed(seed)
    pool = min(max(LEAST_POOL, 4 * count), MOST_POOL)
    layouts = hidden_hands.likely(situation, max(count, CONTINUATIONS), pool, draw)
    cards, unproved, blind = _entrants(situation, layouts, draw)
    practical = PRACTICAL_WEIGHT * values[blind].mean(axis=0) - UNPROVED_GAIN * unproved
    bonus = practical + NATURAL_BONUS * np.isin(cards, list(situation.natural_cards()))
    bonus[0] += STANDARD_BONUS

    race = CardComparison(values, bonus)
    with Solvers(memory_mb=MEMORY_MB, threads=threads or default_threads()) as solvers:
        solutions = Solutions(situation, solvers, nodes)
        _run(race, solutions, cards, layouts[:count], blind, samples, unproved)
        if race.run < FEWEST_SOLVED:
            race = CardComparison(values, bonus)
            race.add(blind, np.ones(len(blind)), 0)
        outcomes = race.outcomes()
        safe = [len(row) >= UNPROVED_LAYOUTS and success[list(row)].all() for row in outcomes]
        risky = unproved & ~np.array(safe)
        means = np.where(risky, -np.inf, race.means(values))
        best = int((means + bonus).argmax()) if risky[race.leader] else race.leader
        edge = None
        if lines and situation.declaring and situation.tricks_left <= LINE_TRICKS:
            few = layouts[: min(count, LINE_LAYOUTS)]
            best, edge = _surest(
                means + bonus, best, lambda at: solutions.guesses(few, cards[at], values)
            )
    scores = dict(zip(cards, means + practical, strict=True))
    card = _signalling(situation, scores, cards[best], seed)
    if card != cards[best]:
        edge = Edge.SIGNAL
    elif edge is None and practical[best] > practical[0]:
        edge = Edge.BLIND_PLAY
    return Decision(
        card,
        dict(zip(cards, race.means(np.arange(situation.tricks_left + 1.0)), strict=True)),
        dict(zip(cards, race.means(success), strict=True)),
        dict(zip(cards, outcomes, strict=True)),
        solutions.nodes,
        edge,
    )


def _entrants(situation: Situation, layouts: Ints, seed: int) -> tuple[list[int], Flags, Ints]:
    """The cards to race, which of them are unproved, and their tricks when played out blind."""
    allowed = situation.candidates()
    cards = np.array([*allowed, *situation.unproved_cards()])
    unproved = np.arange(len(cards)) >= len(allowed)
    blind = hidden_hands.continuations(situation, layouts, cards.tolist(), seed)
    kept = ~unproved | (succeeds(situation)[blind].mean(axis=0) >= UNPROVED_BLIND)
    return cards[kept].tolist(), unproved[kept], blind[:, kept]


def _run(
    race: CardComparison,
    solutions: Solutions,
    cards: list[int],
    layouts: Ints,
    blind: Ints,
    samples: int,
    unproved: Flags,
) -> None:
    """Solve batches, each half as many layouts again, while the race and the budget last."""
    expected = np.rint((blind.mean(axis=1) + blind.mean()) / 2).astype(np.int64)
    tried, size = 0, min(FIRST_BATCH, len(layouts))
    while size:
        batch, tried = slice(tried, tried + size), tried + size
        running = [cards[column] for column in race.running]
        solved = solutions.of(layouts[batch], expected[batch], running)
        price = TRICKS_PER_NODE * (solutions.nodes + _NODES_TO_PREPARE)
        race.add(solved.tricks, solved.weights, price * (_USUAL_SAMPLES / samples) ** 2)
        if len(race.running) == 1 and (tried >= UNPROVED_LAYOUTS or not unproved[race.leader]):
            return
        affordable = solutions.nodes_left * tried // (_HEADROOM * solutions.nodes)
        size = min(tried // 2, len(layouts) - tried, affordable)


def _surest(
    scores: Floats, leader: int, guesses: Callable[[int], float | None]
) -> tuple[int, Edge | None]:
    """The best candidate once its guesses are paid for, and whether Standard's has more of them.

    They only ever lower a score.
    """
    others = [at for at in np.argsort(-scores, kind="stable").tolist() if at != leader]
    best, bar, costs = leader, -np.inf, {}
    for at in [leader, *others][:LINE_CARDS] if others else ():
        if scores[at] <= bar or (cost := guesses(at)) is None:
            break
        costs[at] = cost
        if (score := scores[at] - GUESS_WEIGHT * cost) > bar:
            best, bar = at, score + GUESS_MARGIN * (at == leader)
    return best, Edge.FEWER_GUESSES if 0 in costs and costs[best] < costs[0] else None


def _signalling(situation: Situation, scores: dict[int, float], best: int, seed: int) -> int:
    """The candidate whose equals hold the best signal, of those that cost nothing."""
    free = {
        card: candidate
        for run in situation.runs()
        for candidate in scores.keys() & run
        if scores[candidate] >= scores[best] - FREE
        for card in run
    }
    return free[giving.chosen(situation, best, set(free), seed=seed)]
