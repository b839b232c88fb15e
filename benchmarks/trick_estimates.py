"""The trick estimator's error, calibration and speed, against solved deals.

python -m benchmarks.trick_estimates SOLVED_DEALS.csv [--quick]
"""

import argparse
import time
from itertools import pairwise

import numpy as np

from benchmarks.matches.solved import read_solved
from pybridgecore.kernels.estimator.tricks import mean_tricks, trick_chances

STRAINS = {"In a suit": (slice(0, 4), 0.50), "At notrump": (slice(4, 5), 0.65)}
BANDS = (0, 0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.98, 1.01)
LAYOUTS = 200


def print_error(name, chances, tricks, target):
    errors = mean_tricks(chances) - tricks
    # A deal's results are not independent, so the standard error is taken over deals.
    squares = (errors**2).mean(axis=(1, 2))
    error = squares.mean() ** 0.5
    spread = squares.std() / len(squares) ** 0.5 / (2 * error)
    exact = (chances.argmax(axis=-1) == tricks).mean()
    print(
        f"{name}: root mean square error {error:.3f} (standard error {spread:.3f}), "
        f"target {target:.2f}; bias {errors.mean():+.3f}; likeliest count right {exact:.1%}"
    )


def print_calibration(chances, tricks):
    """Every contract from the one level to the seven, banded by its stated chance of making."""
    needed = np.arange(7, 14)
    stated = chances[..., ::-1].cumsum(axis=-1)[..., ::-1][..., needed]
    made = tricks[..., None] >= needed
    print("  contracts  stated    made")
    for low, high in pairwise(BANDS):
        if (band := (low <= stated) & (stated < high)).any():
            print(f"{band.sum():11,}{stated[band].mean():8.1%}{made[band].mean():8.1%}")
    for level in (6, 7):
        likely = stated[..., level - 1] >= 0.25
        said, did = (each[..., level - 1][likely].mean() for each in (stated, made))
        print(f"{likely.sum():11,}{said:8.1%}{did:8.1%}  at the {level} level, given 25% or more")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", help="the path of the solved deals")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    boards = read_solved(options.deals, last=1000 if options.quick else None)
    deals = np.array([[hand.bits for hand in board.deal.hands] for board in boards])
    tricks = np.array([board.table for board in boards]).reshape(-1, 4, 5)
    chances = trick_chances(deals)
    print(f"{len(boards):,} deals")
    for name, (strains, target) in STRAINS.items():
        print_error(name, chances[:, :, strains], tricks[:, :, strains], target)
        print_calibration(chances[:, :, strains], tricks[:, :, strains])
    start = time.process_time()
    for first in range(0, len(deals), LAYOUTS):
        trick_chances(deals[first : first + LAYOUTS])
    each = (time.process_time() - start) / len(deals)
    print(f"{1e6 * each:.1f} microseconds of CPU a deal for all 20 results, {LAYOUTS} at a time")


if __name__ == "__main__":
    main()
