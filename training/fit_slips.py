"""Fit how much less likely a layout is for each trick that declarer would have thrown away on it.

python -m training.fit_slips --championship FOLDER [--positions 600] [--seed 0]

At a defender's turn in a real deal, the true layout is set among others that Master's sampler
deals. The odds are those that best pick it out. They are written to declarer_errors.json.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

import pybridgecore as pb
from benchmarks import real_play
from pybridgecore.kernels.solver.engine import Solver
from pybridgecore.players.cards.master import declarer_errors
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands

RIVALS, POOL = 11, 1024
FIRST_CARD, LAST_CARD = 4, 36


def defenders_turns(boards, rng):
    """One turn from each board, in a random order."""
    for board in rng.sample(boards, len(boards)):
        if len(board.played) > FIRST_CARD:
            cut = board.up_to(cards=rng.randrange(FIRST_CARD, min(LAST_CARD, len(board.played))))
            for seat in (board.contract.leader, board.contract.leader.partner):
                if (view := pb.View.of(cut, seat)).legal_cards:
                    yield board, Situation(view)


def slips_by_layout(board, situation, solver, seed):
    """The slips of each kind on the true layout, and then on its rivals."""
    layouts = hidden_hands.likely(situation, RIVALS, POOL, seed).tolist()
    recalled, never = declarer_errors.Slips(situation), np.zeros(1, np.int64)
    solver.forget()
    true = [board.deal[seat].bits for seat in pb.Seat]
    return [recalled.counts(solver, dealt, never) for dealt in (true, *layouts)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    real_play.add_arguments(parser)
    parser.add_argument("--positions", type=int, default=600, help="the most that are used")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    boards = [board for board in real_play.boards(options) if board.auction]
    turns, solver = defenders_turns(boards, random.Random(options.seed)), Solver()
    counts = np.array(
        [
            slips_by_layout(*turn, solver, options.seed)
            for _, turn in zip(range(options.positions), turns, strict=False)
        ]
    )

    def surprise(log_odds):
        scores = counts @ log_odds
        return (logsumexp(scores, axis=1) - scores[:, 0]).mean() - np.log(1 + RIVALS)

    fit = minimize(surprise, np.zeros(len(declarer_errors.KINDS)))
    odds = dict(zip(declarer_errors.KINDS, np.exp(fit.x).round(2).tolist(), strict=True))
    print(f"{len(counts)} positions: {odds}, worth {-fit.fun:.3f} nats a position")
    Path(declarer_errors.__file__).with_suffix(".json").write_text(json.dumps(odds) + "\n")


if __name__ == "__main__":
    main()
