"""How far play="estimated" agrees with double dummy, on the same boards, in ten experiments.

python -m benchmarks.estimated_play SOLVED_DEALS.csv [--joints] [--quick]

The first 2,000 deals are kept for --joints, which compares ways to pair the two tables' tricks.
The experiments are on the rest. Each deal is played with all four dealers, or with one where a
player is slow, and standard errors are taken over deals.
"""

from pathlib import Path
from unittest import mock

import numpy as np

import pybridgecore as pb
from benchmarks.matches.solved import read_solved, solved_set
from benchmarks.options import parser_for
from pybridgecore import lab
from pybridgecore.lab import gains

KEPT_FOR_JOINTS, MASTERS_DEALS = 2000, 1500
EXAMPLES = Path(__file__).parents[1] / "examples"
STANDARD, SAYC = pb.System.load("standard"), pb.System.load("sayc")
# The two players, and the scoring.
EXPERIMENTS = {
    "sayc against two-over-one": ("sayc", "two-over-one", "imps"),
    "Precision against standard": (EXAMPLES / "precision.toml", STANDARD, "imps"),
    "A 14-16 notrump": (STANDARD.with_params(nt_min=14, nt_max=16), STANDARD, "imps"),
    "Game on 23 points": (STANDARD.with_params(game=23), STANDARD, "imps"),
    "Slam on 31 points": (SAYC.with_params(small_slam=31), SAYC, "imps"),
    "Michaels and the unusual notrump": (
        STANDARD.with_conventions("michaels", "unusual-nt"),
        STANDARD,
        "imps",
    ),
    "acol against sayc, matchpoints": ("acol", SAYC, "matchpoints"),
    "two-over-one against standard, rubber": ("two-over-one", STANDARD, "rubber"),
    "Standard against Easy": ("standard", "easy", "imps"),
    "Master against Standard": ("master", "standard", "imps"),
}


def independent(one, other):
    return one[:, :, None] * other[:, None, :]


def opposed(one, other):
    return gains.in_step(one, other[:, ::-1])[:, :, ::-1]


def half(pairing):
    return lambda one, other: (pairing(one, other) + independent(one, other)) / 2


PAIRINGS = {
    "independent": independent,
    "in step": gains.in_step,
    "half in step": half(gains.in_step),
    "opposed": opposed,
    "half opposed": half(opposed),
}


def played(name, boards, play, dealers):
    first, second, scoring = EXPERIMENTS[name]
    data = solved_set(boards, dealers)
    return lab.match(first, second, boards=data, play=play, scoring=scoring, seed=1, workers=1)


def mean_text(values, dealers):
    by_deal = values.reshape(dealers, -1).mean(axis=0)
    return f"{by_deal.mean():+.3f} ({by_deal.std(ddof=1) / len(by_deal) ** 0.5:.3f})"


def compare(boards):
    print("Mean gain a board (standard error): double dummy; estimated; the difference")
    for name, (first, second, _) in EXPERIMENTS.items():
        some = boards[:MASTERS_DEALS] if first == "master" else boards
        dealers = 1 if first == "master" or second == "easy" else 4
        solved, guessed = (
            played(name, some, play, dealers).boards.gains for play in ("double-dummy", "estimated")
        )
        means = (mean_text(each, dealers) for each in (solved, guessed, guessed - solved))
        print(
            f"{name}, {len(solved):,} boards: {'; '.join(means)};"
            f" correlation {np.corrcoef(solved, guessed)[0, 1]:.2f},"
            f" spread {guessed.std() / solved.std():.2f} of double dummy's",
            flush=True,
        )


def compare_joints(boards):
    """For each way in which two contracts can be related, the error of each pairing."""
    names = "sayc against two-over-one", "Precision against standard", "Game on 23 points"
    parts = [played(name, boards, "double-dummy", 4).boards for name in names]
    pool = type(parts[0]).joined(parts)
    contracts = pool.rooms.contracts(pool.fixtures.dealers)
    bids, declarers = contracts[..., 0], contracts[..., 2]
    swung = (contracts[:, 0] != contracts[:, 1]).any(axis=1) & bids.all(axis=1)
    same_strain = (bids[:, 0] - bids[:, 1]) % len(pb.Strain) == 0
    apart = (declarers[:, 0] - declarers[:, 1]) % len(pb.Seat)
    relations = {
        "One declarer and strain": same_strain & (apart == 0),
        "Partners, one strain": same_strain & (apart == 2),
        "One side, two strains": ~same_strain & (apart % 2 == 0),
        "Opponents": apart % 2 == 1,
    }
    forms = "imps", "matchpoints"
    print("Root mean square error a board, in IMPs and in percent of a top")
    for relation, related in relations.items():
        fixtures, pairs = pool.fixtures.take(swung & related), contracts[swung & related]
        truth = gains.counted_gains(forms, fixtures, pairs, pool.rooms.tricks[swung & related])
        print(f"{relation}, {len(pairs):,} boards")
        for name, pairing in PAIRINGS.items():

            def joint(chances, *_, pairing=pairing):
                return pairing(chances[:, 0], chances[:, 1])

            with mock.patch.object(gains, "joint_chances", joint):
                guess = gains.estimated_gains(forms, fixtures, pairs)
            errors = (((guess[form] - truth[form]) ** 2).mean() ** 0.5 for form in forms)
            print("  {:14}{:7.3f}{:7.2f}".format(name, *errors))


def main():
    parser = parser_for(__doc__)
    parser.add_argument("deals", help="a CSV file of solved deals")
    parser.add_argument("--joints", action="store_true")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    boards, most = read_solved(options.deals), 100 if options.quick else None
    if options.joints:
        compare_joints(boards[:KEPT_FOR_JOINTS][:most])
    else:
        compare(boards[KEPT_FOR_JOINTS:][:most])


if __name__ == "__main__":
    main()
