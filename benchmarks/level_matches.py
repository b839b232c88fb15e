"""Each level against the one below, in duplicate matches on random boards.

python -m benchmarks.level_matches [LEVEL ...] [--share F] [--workers N] [--quick]
"""

import argparse

import pybridgecore as pb
from pybridgecore import lab

# The level beaten, the boards, and the least IMPs a board.
MATCHES = {
    "standard": ("easy", 2000, 3.0),
    "expert": ("standard", 2000, 1.0),
    "master": ("expert", 300, 0.7),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=list(MATCHES))
    parser.add_argument("--share", type=float, default=1, help="of the usual boards")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    for level in options.levels:
        weaker, boards, target = MATCHES[level]
        result = lab.match(
            pb.computer(level, seed=1, threads=1),
            pb.computer(weaker, seed=2, threads=1),
            boards=round(boards * (0.02 if options.quick else options.share)),
            seed=2024,
            workers=options.workers,
        )
        low, high = result.interval
        print(
            f"{level} against {weaker}, {len(result.boards):,} boards: "
            f"{result.imps_per_board:+.2f} IMPs a board, 95% interval {low:+.2f} to {high:+.2f}, "
            f"{len(result.failures)} failures (target at least {target}, interval above 0)",
            flush=True,
        )


if __name__ == "__main__":
    main()
