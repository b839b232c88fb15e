"""The CPU time of sayc's matches and of the environment's seated systems, and a million boards.

python -m benchmarks.match_speed SOLVED_DEALS.csv [--only PART] [--checkout FOLDER] [--quick]

A match is against two-over-one, double dummy, on the solved deals: once each, and then with each of
the four dealers. It includes the report. A cold one is timed from the start of its process, and a
warm one after 5,000 other boards. With --checkout, that checkout's library takes turns with this.
"""

import argparse
import json
import random
import resource
import tempfile
import time
from pathlib import Path

import numpy as np

import pybridgecore as pb
from benchmarks.experiments import peak_megabytes
from benchmarks.options import OUR_SOURCE, ask, checkout
from pybridgecore import env, lab

PLAYERS, WORKERS = ("sayc", "two-over-one"), 2
WARM_UP, EPISODES, MILLION = 5000, 5000, 1_000_000


def cold(boards):
    result = lab.match(*PLAYERS, boards=boards, play="double-dummy", seed=1, workers=1)
    str(result)
    return time.process_time(), f"{result.imps:+,} IMPs"


def warm(boards):
    count = min(WARM_UP, len(lab.Dataset.load(boards)))
    # Their tricks play no part in warming up.
    start, _ = cold(lab.Dataset.of(pb.deal_array(count, seed=1), np.zeros((count, 4, 5), int)))
    end, outcome = cold(boards)
    return end - start, outcome


def seated(boards):
    """North makes one of its four lowest calls, and mostly passes. The second half is timed."""
    data, chance, total = lab.Dataset.load(boards), random.Random(1), 0
    game = env.bidding_env(seed=1, boards=data, partner=PLAYERS[0], opponents=PLAYERS[1])
    for _ in range(2):
        start = time.process_time()
        for _ in range(min(EPISODES, len(data))):
            game.reset()
            for _ in game.agent_iter():
                seen, reward, over, _, _ = game.last()
                calls = [0] * 8 + np.flatnonzero(seen["action_mask"])[:4].tolist()
                game.step(None if over else chance.choice(calls))
            total += reward
    return time.process_time() - start, f"{total:+,.0f} points"


JOBS = {job.__name__: job for job in (cold, warm, seated)}


def compare(job, boards, title, other):
    """Run a job in a new process for each library."""
    figures = []
    for source in filter(None, (OUR_SOURCE, other)):
        seconds, outcome = ask(source, __spec__.name, boards, "--job", job.__name__)
        name = f", in {source.parent}" if figures else ""
        ratio = f", {seconds / figures[0]:.1f} times as long" if figures else ""
        print(f"{title}{name}: {seconds:.2f} s, for {outcome}{ratio}", flush=True)
        figures.append(seconds)


def estimated(boards):
    start, peaks = time.perf_counter(), []

    def note_peak(done, total):
        peaks.append(peak_megabytes(resource.RUSAGE_SELF))

    options = {"play": "estimated", "seed": 1, "workers": WORKERS, "progress": note_peak}
    result = lab.match(*PLAYERS, boards=boards, **options)
    str(result)
    taken, who = time.perf_counter() - start, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    cpu = sum(used.ru_utime + used.ru_stime for used in map(resource.getrusage, who))
    alone, worker = map(peak_megabytes, who)
    print(f"{result!r}\n  {taken:.0f} s on {WORKERS} workers (target 300), and {cpu:.0f} s of CPU")
    print(
        f"  peak memory {peaks[-1]:.0f} MB here and {worker:.0f} MB in the other worker, or"
        f" {peaks[-1] + worker:.0f} MB together (target under 1,024); then {alone:.0f} MB here,"
        " once that worker has gone and the batches are joined"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", help="a CSV file of solved deals")
    parser.add_argument("--only", choices=["estimated", "solved", "seated"])
    parser.add_argument("--checkout", type=checkout, metavar="FOLDER", help="measure this one too")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--job", choices=JOBS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        print(json.dumps(JOBS[options.job](options.deals)))
        return
    # Another checkout may lack what this imports.
    from benchmarks.matches.solved import read_solved, solved_set

    # This comes first, since the system counts the peak of every child that there has been.
    if options.only in (None, "estimated"):
        estimated(MILLION // 50 if options.quick else MILLION)
    solved = read_solved(options.deals, last=200 if options.quick else None)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.npz")
        for dealers in 1, 4:
            data = solved_set(solved, dealers)
            names = "deals", "dealers", "vulnerable", "tricks"
            np.savez(path, **{name: getattr(data, name) for name in names})
            if options.only in (None, "solved"):
                for job in cold, warm:
                    compare(job, path, f"{len(data):,} boards, {job.__name__}", options.checkout)
        if options.only in (None, "seated"):
            compare(seated, path, f"{min(EPISODES, len(data)):,} episodes", options.checkout)


if __name__ == "__main__":
    main()
