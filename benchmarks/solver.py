"""The double-dummy solver's speed beside DDS, its use of threads, and its start-up.

python -m benchmarks.solver [tables | leads | threads | start | interrupt] [--quick]
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import threading
import time

import pybridgecore as pb
from benchmarks.options import OUR_SOURCE, uncompiled
from benchmarks.solver_peer import dds_tables, dds_values, random_lead
from pybridgecore import analysis

ENDING = "N:A... K... Q... J..."
HARD = "N:AJ962.KT74..Q853 Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962"
TURN = 20  # deals that each solver takes in turn, so that both meet the same load


def random_deals(count):
    return [pb.Deal.random(seed=seed) for seed in range(1, count + 1)]


def timed(clock, function, *arguments, **options):
    start = clock()
    result = function(*arguments, **options)
    return clock() - start, result


def race(name, problems, ours, theirs, target):
    our_time = their_time = 0
    for start in range(0, len(problems), TURN):
        mine, answers = timed(time.process_time, ours, problems[start : start + TURN])
        peers, expected = timed(time.process_time, theirs, problems[start : start + TURN])
        if answers != expected:
            sys.exit(f"{name}: the solvers disagree between deals {start + 1} and {start + TURN}")
        our_time, their_time = our_time + mine, their_time + peers
    each = 1000 / len(problems)
    print(
        f"{name}, {len(problems)} deals: {our_time * each:.1f} ms of CPU a deal, "
        f"DDS {their_time * each:.1f}; ratio {our_time / their_time:.2f} (target {target})"
    )


def tables(count):
    race("Full tables", random_deals(count), analysis.trick_tables, dds_tables, "0.50, goal 0.33")


def leads(count):
    rng = random.Random(1)
    race(
        "Values of all opening leads",
        [random_lead(rng) for _ in range(count)],
        lambda positions: [analysis.card_values(position) for position in positions],
        lambda positions: [dds_values(position) for position in positions],
        "0.60",
    )


def threads(count):
    deals = random_deals(count)
    one, two = (
        timed(time.perf_counter, analysis.trick_tables, deals, threads=n)[0] for n in (1, 2)
    )
    print(f"Two threads: {one / two:.2f} times as fast as one (target 1.8)")


def start(_):
    script = f"from pybridgecore import analysis; analysis.trick_table({ENDING!r})"
    with uncompiled(OUR_SOURCE) as source:
        command = [sys.executable, "-c", script]
        options = {"env": os.environ | {"PYTHONPATH": str(source)}, "check": True}
        first, cached = (
            timed(time.perf_counter, subprocess.run, command, **options)[0] for _ in range(2)
        )
    print(f"First start {first:.1f} s (target 30); cached start {cached:.2f} s (target 1.5)")


def interrupt(_):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sent = []

    def press():
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(1, press).start()
    try:
        analysis.trick_tables([HARD] * 9)
    except KeyboardInterrupt:
        while any(thread.name == "pybridgecore-solver" for thread in threading.enumerate()):
            time.sleep(0.001)
        print(f"Ctrl-C to stopped: {time.perf_counter() - sent[0]:.3f} s (target 0.5)")


def main():
    parts = {part.__name__: part for part in (tables, leads, threads, start, interrupt)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--quick", action="store_true", help="20 deals, not 300")
    options = parser.parse_args()
    analysis.trick_table(ENDING)
    for name in [options.part] if options.part else parts:
        parts[name](20 if options.quick else 300)


if __name__ == "__main__":
    main()
