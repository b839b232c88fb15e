"""Solve random endings, on which the trick estimator learns tempo, entries and ruffs cheaply.

python -m training.endings FILE.npz [--endings N] [--seed S]
"""

import argparse
import random
from pathlib import Path

import numpy as np

from pybridgecore.kernels.bits import DECK, NOTRUMP
from pybridgecore.kernels.solver.engine import Solver

# Cards in a hand, in rotation. Each card more costs about twice as much to solve.
SIZES = (8, 9, 9, 10, 10)
PACK = [1 << card for card in range(64) if DECK >> card & 1]


def solved_endings(path, count, seed):
    """Hands by ending and seat, and tricks by ending, declarer and strain. ``path`` keeps them."""
    hands, tricks = [], []
    if path.exists():
        with np.load(path) as saved:
            if saved["seed"] != seed:
                raise SystemExit(f"{path} does not hold the endings of seed {seed}")
            hands, tricks = saved["hands"].tolist(), saved["tricks"].tolist()
    if len(hands) < count:
        solver = Solver(16)
        for number in range(len(hands), count):
            shuffler = random.Random(f"{seed} {number}")
            cards = sorted(PACK, key=lambda _: shuffler.random())[: 4 * SIZES[number % len(SIZES)]]
            hands.append([sum(cards[seat::4]) for seat in range(4)])
            by_strain = (solver.declarers(hands[-1], strain) for strain in range(NOTRUMP + 1))
            tricks.append(list(zip(*by_strain, strict=True)))
        np.savez(path, seed=seed, hands=np.array(hands, np.int64), tricks=np.array(tricks, np.int8))
    return np.array(hands[:count], np.int64), np.array(tricks[:count], np.int8)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--endings", type=int, default=90_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    solved_endings(options.file, options.endings, options.seed)
