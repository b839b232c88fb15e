"""Teach a small network to copy Standard's calls, with numpy alone, and match the two.

python examples/train_a_bidder.py [BOARDS]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from pybridgecore import env, lab

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", nargs="?", type=int, default=6000)
boards = parser.parse_args().boards
HIDDEN, BATCH, EPOCHS = 192, 128, 10

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "standard.npz")
    lab.dataset(path, boards=boards, seed=1, explanations=False, tricks=False)
    with np.load(path) as data:
        seen, legal, calls = data["observations"], data["action_masks"], data["calls"]
        held_back = data["call_boards"] >= 0.9 * boards


def features(observations):
    """The observations, with each hand's shape and points counted, which saves many examples."""
    cards = observations[:, -52:].reshape(-1, 13, 4)
    lengths = cards.sum(axis=1)[:, :, None] >= np.arange(1, 8)
    points = (cards[:, -4:].sum(axis=2) @ [1, 2, 3, 4])[:, None] >= np.arange(3, 25)
    # The cards themselves are turned down, or a network this small would learn hands by heart.
    parts = observations[:, :-52], 0.2 * observations[:, -52:], lengths.reshape(-1, 28), points
    return np.hstack(parts, dtype=np.float32)


random = np.random.default_rng(1)
inputs = features(seen)
shapes = (inputs.shape[1], HIDDEN), (HIDDEN,), (HIDDEN, 38), (38,)
weights = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]


def forward(x):
    hidden = np.maximum(x @ weights[0] + weights[1], 0)
    return hidden, hidden @ weights[2] + weights[3]


def gradients(rows):
    """Those of the cross-entropy among the legal calls."""
    x = inputs[rows]
    hidden, scores = forward(x)
    scores = np.where(legal[rows], scores, -np.inf)
    error = np.exp(scores - scores.max(axis=1, keepdims=True))
    error /= error.sum(axis=1, keepdims=True)
    error[np.arange(len(rows)), calls[rows]] -= 1
    back = (error @ weights[2].T) * (hidden > 0)
    return x.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)


# RMSprop, with a rate that falls to nothing.
squares = [np.ones_like(each) for each in weights]
for epoch in range(EPOCHS):
    order = random.permutation(np.flatnonzero(~held_back))
    for rows in np.array_split(order, len(order) // BATCH + 1):
        for weight, square, gradient in zip(weights, squares, gradients(rows), strict=True):
            square += 0.01 * (gradient**2 + 1e-4 - square)
            weight -= 0.004 * (1 - epoch / EPOCHS) * gradient / np.sqrt(square)

guesses = np.where(legal[held_back], forward(inputs[held_back])[1], -np.inf).argmax(axis=1)
agreement = (guesses == calls[held_back]).mean()
print(f"On boards held back, it makes {agreement:.0%} of Standard's calls.\n")

learner = env.player(lambda observation: forward(features(observation[None]))[1], name="learner")
print(lab.match(learner, "standard", boards=boards // 12, seed=2, play="double-dummy", workers=1))
