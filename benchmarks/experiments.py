"""Matches: the time of the notrump experiment, and the memory of a very long match.

python -m benchmarks.experiments [time | memory] [--quick]
"""

import argparse
import resource
import sys
import tempfile
import time
from pathlib import Path

import pybridgecore as pb
from pybridgecore import lab

WORKERS = 2
STANDARD = pb.System.load("standard")


def peak_megabytes(who):
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run(system, boards, **options):
    start = time.perf_counter()
    result = lab.match(
        system, STANDARD, boards=boards, seed=1, play="double-dummy", workers=WORKERS, **options
    )
    print(f"{result!r}, {result.differed:,} differed")
    return result, time.perf_counter() - start


def measure_time(boards):
    _, taken = run(STANDARD.with_params(nt_min=14, nt_max=16), boards)
    print(f"  {taken:.0f} s on {WORKERS} workers (target under 300 s for 20,000 boards)")


def measure_memory(boards):
    # A change that seldom matters keeps the solver's time down, though not its memory.
    with tempfile.TemporaryDirectory() as folder:
        checkpoint = Path(folder, "match.checkpoint")
        result, taken = run(STANDARD.with_params(grand_slam=36), boards, checkpoint=checkpoint)
        result.to_csv(Path(folder, "match.csv"))
        saved = checkpoint.stat().st_size / 2**20
    own, worker = map(peak_megabytes, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"  {taken:.0f} s, with a checkpoint of {saved:.0f} MB")
    print(
        f"  peak memory {own:.0f} MB here and {worker:.0f} MB in the largest worker:"
        f" at most {own + WORKERS * worker:.0f} MB in all (target under 1,024 for 200,000 boards)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=["time", "memory"])
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    share = 100 if options.quick else 1
    if options.only != "time":
        measure_memory(200_000 // share)
    if options.only != "memory":
        measure_time(20_000 // share)


if __name__ == "__main__":
    main()
