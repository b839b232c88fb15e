"""Fit the solver's move-ordering weights to examples from collect.py, and install them.

The network learns to put first the card with the least expected logarithm of cost. Judge a fit
by ``Solver.nodes`` on fresh deals, not by its regret. Each example is searched with an empty table,
so it cannot show what consistent choices save; a fit therefore also leans towards the installed
weights' choices, which wins even though it fits worse.
"""

import argparse
from pathlib import Path

import numba
import numpy as np
from scipy.sparse import csr_array

from pybridgecore.kernels.bits import count, lowest
from pybridgecore.kernels.jit import kernel
from pybridgecore.kernels.solver import features, ordering, workspace
from pybridgecore.kernels.solver.engine import Solver
from pybridgecore.kernels.solver.frames import choices, frame_at, turn_at
from pybridgecore.kernels.solver.vectors import UNITS, pointer
from training.collect import NODES_SHIFT, OUTCOMES, restore

CONTEXT_ROWS, CARD_ROWS = 18, 7
SCALE = 64  # of the stored integers
DAMPING = 0.05
MOST_DEPARTURE = 6
WEIGHTS_FILE = Path(ordering.__file__).with_suffix(".npz")

# The groups of rows in a model, as features.py lays them out: how many, and their bit fields.
OWNERS, PAIR, COUNTS = (64, (9, 18, 36, 54)), (64, (7, 56)), (256, (3, 12, 48, 192))
GROUPS = [OWNERS, OWNERS, PAIR, PAIR] * 4 + [COUNTS, COUNTS, (256, (39, 24, 96, 160))]
GROUPS += [PAIR, PAIR, OWNERS, PAIR, PAIR, COUNTS]


@kernel(
    "void(int64[::1], int64[:, ::1], uint16[:, ::1], uint16[:, ::1])",
    purpose="the features",
    uses=["pybridgecore.kernels.solver"],
)
def find_rows(words, examples, contexts, cards):
    """The rows of weights that each example, and each of its choices, selects."""
    work, move = pointer(words), 0
    for number in range(len(examples)):
        left, seat = restore(work, examples[number], count(0))
        frame, turn = frame_at(left), turn_at(left, seat)
        model = features.model_for(work, frame, turn, seat)
        for i, row in enumerate(features.context_rows(work, frame, turn, seat, left, model)):
            contexts[number, i] = (row - workspace.WEIGHTS) // workspace.ROW_SIZE
        options = choices(work, left, seat)
        for _ in range(count(options)):
            rows = features.card_rows(work, frame, turn, seat, model, lowest(options))
            for i, row in enumerate(rows):
                cards[move, i] = (row - workspace.WEIGHTS) // workspace.ROW_SIZE
            options &= options - 1
            move += 1


def regrets(outcomes, rank_cost, failure_cost):
    """For each choice, the logarithm of its cost over the best one's.

    A proof that rests on more ranks is reused less; a failure still leaves the proof to find.
    """
    nodes = (outcomes >> NODES_SHIFT).astype(np.float32) + 2
    won = outcomes & 1 == 1
    proof = np.where(
        won, nodes * np.exp(rank_cost * (outcomes >> 1 & 63), dtype=np.float32), np.inf
    )
    best = proof.min(axis=1, keepdims=True)
    best_nodes = np.take_along_axis(nodes, proof.argmin(axis=1)[:, None], axis=1)
    regret = np.where(won, np.log(proof / best), np.log(failure_cost + nodes / best_nodes))
    return regret[outcomes > 0].astype(np.float32)


def departures(contexts, cards, starts):
    """For each choice, how far the installed weights score it below their favourite."""
    with np.load(WEIGHTS_FILE) as archive:
        weights = archive["weights"].astype(np.int16)
    moves = np.diff(starts)
    sums = np.repeat(sum(weights[rows] for rows in contexts.T), moves, axis=0)
    for rows in cards.T:
        sums += weights[rows]
    halves = np.maximum(sums, 0).reshape(-1, 2, UNITS // 2).sum(axis=2)
    scores = (halves[:, 0] - halves[:, 1]) / SCALE
    gaps = np.repeat(np.maximum.reduceat(scores, starts[:-1]), moves) - scores
    return np.minimum(gaps, MOST_DEPARTURE).astype(np.float32)


@numba.njit(fastmath=True, cache=True)
def slopes(weights, batch, contexts, cards, starts, regret, stress, heat, imitate):
    """The gradient of the loss over a batch, and the summed regret of the cards put first.

    With ``imitate`` the loss is cross-entropy to a softmax of the regrets, which starts well.
    Without, it is the expected regret less ``heat`` times the entropy, which ends better.
    """
    gradient = np.zeros_like(weights)
    shared, pull = np.empty(UNITS, np.float32), np.empty(UNITS, np.float32)
    sums, step = np.empty((13, UNITS), np.float32), np.empty(UNITS, np.float32)
    scores, chance, goal = np.empty(13), np.empty(13), np.empty(13)
    signs = np.ones(UNITS, np.float32)
    signs[UNITS // 2 :] = -1
    total = 0.0
    for number in batch:
        first, moves = starts[number], starts[number + 1] - starts[number]
        shared[:] = 0
        gather(weights, contexts, number, shared)
        best = 0
        for move in range(moves):
            for unit in range(UNITS):
                step[unit] = shared[unit]
            gather(weights, cards, first + move, step)
            score = np.float32(0)
            for unit in range(UNITS):
                sums[move, unit] = step[unit]
                score += max(step[unit], np.float32(0)) * signs[unit]
            scores[move] = score
            best = move if score > scores[best] else best
        total += stress[number] * regret[first + best]

        chances = goals = mean = 0.0
        for move in range(moves):
            chance[move] = np.exp(scores[move] - scores[best])
            chances += chance[move]
            if imitate:
                goal[move] = np.exp(-regret[first + move] / heat)
                goals += goal[move]
            else:
                goal[move] = regret[first + move] + heat * scores[move]
                mean += chance[move] * goal[move]
        pull[:] = 0
        for move in range(moves):
            if imitate:
                slope = chance[move] / chances - goal[move] / goals
            else:
                slope = chance[move] / chances * (goal[move] - mean / chances)
            push = np.float32(slope * stress[number])
            for unit in range(UNITS):
                step[unit] = push * signs[unit] * np.float32(sums[move, unit] > 0)
                pull[unit] += step[unit]
            scatter(gradient, cards, first + move, step)
        scatter(gradient, contexts, number, pull)
    return gradient, total


@numba.njit(fastmath=True, forceinline=True, _nrt=False)
def gather(weights, rows, number, total):
    for i in range(rows.shape[1]):
        row = rows[number, i]
        for unit in range(UNITS):
            total[unit] += weights[row, unit]


@numba.njit(fastmath=True, forceinline=True, _nrt=False)
def scatter(gradient, rows, number, step):
    for i in range(rows.shape[1]):
        row = rows[number, i]
        for unit in range(UNITS):
            gradient[row, unit] += step[unit]


def factors():
    """A matrix that builds a model's rows from a few shared ones: one per value of each field.

    Without this sharing, rare rows would need far more examples.
    """
    columns = []
    start = 0
    for size, fields in GROUPS:
        for mask in fields:
            for value in np.unique(np.arange(size) & mask):
                column = np.zeros(workspace.MODEL_ROWS, np.float32)
                column[start : start + size] = np.arange(size) & mask == value
                columns.append(column)
        start += size
    return csr_array(np.stack(columns, axis=1))


class Adam:
    """Parameters, and the Adam optimiser's state for them.

    torch's does not serve: it scales each weight's step apart, and here a row's units share one.
    """

    def __init__(self, values, decay):
        self.values, self.decay = values.astype(np.float32), decay
        self.mean, self.square = np.zeros_like(self.values), np.zeros((len(values), 1), np.float32)
        self.steps = 0

    def descend(self, gradient, rate):
        self.steps += 1
        self.mean += 0.2 * (gradient - self.mean)
        size = np.einsum("ij,ij->i", gradient, gradient)[:, None] / UNITS
        self.square += max(0.01, 1 / self.steps) * (size - self.square)
        self.values *= 1 - rate * self.decay
        self.values -= self.mean * (rate / (np.sqrt(self.square) + DAMPING))


def fit_model(numbers, held_out, data, options):
    """One model's weights, and its summed regret on seen and unseen examples."""
    rng = np.random.default_rng(options.seed)
    expand = factors()
    contract = expand.T.tocsr()
    common = Adam(rng.normal(0, 0.03, (expand.shape[1], UNITS)), options.decay)
    seen, unseen = numbers[~held_out[numbers]], numbers[held_out[numbers]]
    size = max(64, int(2 * len(seen) ** 0.5))
    steps = options.epochs * len(seen) // size
    order = np.concatenate([rng.permutation(seen) for _ in range(options.epochs)])
    for step, batch in enumerate(np.array_split(order, steps)):
        imitate = step < steps * options.imitate
        rate = options.rate * min(1, 1.5 * (1 - step / steps))
        weights = expand @ common.values
        gradient, _ = slopes(weights, batch, *data, 0.2 if imitate else options.heat, imitate)
        common.descend(contract @ gradient, rate)
    weights = expand @ common.values
    return weights, [slopes(weights, part, *data, 1.0, False)[1] for part in (seen, unseen)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", nargs="+", help=".npy files")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--decay", type=float, default=0.2, help="of the weights")
    parser.add_argument("--imitate", type=float, default=0.1, help="share of the steps")
    parser.add_argument("--heat", type=float, default=0.2)
    parser.add_argument("--rank-cost", type=float, default=0.05)
    parser.add_argument("--failure-cost", type=float, default=1.7)
    parser.add_argument("--stress", type=float, default=1.05, help="extra weight per trick left")
    parser.add_argument("--anchor", type=float, default=0.25, help="0 after changing the features")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    examples = np.concatenate([np.load(name) for name in options.examples])
    examples = examples[(examples[:, OUTCOMES:] & 1).any(axis=1)]
    outcomes = examples[:, OUTCOMES:]
    starts = np.concatenate([[0], np.cumsum((outcomes > 0).sum(axis=1))])
    regret = regrets(outcomes, options.rank_cost, options.failure_cost)
    contexts = np.empty((len(examples), CONTEXT_ROWS), np.uint16)
    cards = np.empty((len(regret), CARD_ROWS), np.uint16)
    find_rows(Solver().work, examples, contexts, cards)
    if options.anchor:
        regret += options.anchor * departures(contexts, cards, starts)
    models = contexts[:, 0] // workspace.MODEL_ROWS
    stress = options.stress ** (np.bitwise_count(examples[:, :2]).min(axis=1) - 6.0)
    data = contexts % workspace.MODEL_ROWS, cards % workspace.MODEL_ROWS, starts, regret, stress
    # Neighbouring examples come from one deal, so whole stretches are held out.
    held_out = np.arange(len(examples)) // 500 % 20 == 0

    fits = [
        fit_model(np.flatnonzero(models == model), held_out, data, options)
        for model in range(workspace.MODELS)
    ]
    seen, unseen = np.sum([totals for _, totals in fits], axis=0)
    seen, unseen = seen / stress[~held_out].sum(), unseen / stress[held_out].sum()
    print(f"mean regret {seen:.4f}, and {unseen:.4f} on examples held out")
    weights = np.concatenate([weights for weights, _ in fits])
    stored = np.clip(np.rint(weights * SCALE), -127, 127).astype(np.int8)
    np.savez_compressed(WEIGHTS_FILE, weights=stored)


if __name__ == "__main__":
    main()
