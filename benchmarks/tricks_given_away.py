"""Tricks given away a deal, beside the players in a record and beside another version.

python -m benchmarks.tricks_given_away RECORD_FILE [--release SRC] [--cache FOLDER] [--quick]

"recorded" asks for a card before each recorded one, and goes on with the recorded card. "whole"
keeps the auction and plays all four seats. The targets are for the 315 played boards of
bridgecomposer-robot-match.pbn (WBridge5 against BEN).
"""

import argparse
import hashlib
import json
import os
import queue
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pybridgecore as pb
from benchmarks import replays
from benchmarks.replays import PARTS
from pybridgecore.players import LEVELS

TARGET_SECONDS = 4


class Version:
    """A source folder's answers, each kept under a hash of the source and of the question."""

    def __init__(self, source, options):
        self.source, self.options = Path(source).resolve(), options
        self.digest = hashlib.sha256(Path(options.records).read_bytes())
        for file in sorted(self.source.glob("pybridgecore/**/*.*")):
            if "__pycache__" not in file.parts and file.is_file():
                self.digest.update(file.read_bytes())

    def rows(self, count, *question):
        name = "-".join([self.digest.hexdigest()[:12], *map(str, question)])
        folder = Path(self.options.cache, name)
        folder.mkdir(parents=True, exist_ok=True)
        waiting = queue.SimpleQueue()
        for place in range(count):
            if not (folder / str(place)).exists():
                waiting.put(place)
        workers = min(self.options.workers, waiting.qsize())
        with ThreadPoolExecutor() as pool:
            for _ in range(workers):
                waiting.put(None)
            for done in [pool.submit(self.work, waiting, folder, question) for _ in range(workers)]:
                done.result()
        return [json.loads((folder / str(place)).read_text()) for place in range(count)]

    def work(self, waiting, folder, question):
        command = [sys.executable, replays.__file__]
        paths = os.environ | {"PYTHONPATH": str(self.source)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=paths, **pipes) as worker:
            for place in iter(waiting.get, None):
                job = [self.options.records, place, *question]
                print(json.dumps(job), file=worker.stdin, flush=True)
                row = json.loads(worker.stdout.readline())
                (folder / str(place)).write_text(json.dumps(row))


def report(name, boards, rows, note=""):
    """Boards with the same cards are not independent, so the interval is taken over deals."""
    parts = [statistics.fmean(row[part] for row in rows) for part in range(len(PARTS))]
    surplus = dict.fromkeys((board.deal for board in boards), 0.0)
    for board, row in zip(boards * (len(rows) // len(boards)), rows, strict=True):
        surplus[board.deal] += sum(row[: len(PARTS)]) - sum(parts)
    margin = 1.96 * statistics.stdev(surplus.values()) * len(surplus) ** 0.5 / len(rows)
    figures = "".join(f"{part:10.2f}" for part in parts)
    print(f"{name:34}{figures}{sum(parts):7.2f} ± {margin:.2f}  {note}", flush=True)


def fewer(ours, theirs):
    return [[b - a for a, b in zip(*pair, strict=True)] for pair in zip(ours, theirs, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records")
    parser.add_argument("--release", help="the src folder of a version to compare with")
    parser.add_argument("--measures", nargs="+", default=["recorded", "whole"])
    parser.add_argument("--levels", nargs="+", default=list(LEVELS))
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--cache", help="a folder that keeps answers, so that a run can resume")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as passing:
        options.cache = options.cache or passing
        compare(options)


def compare(options):
    boards = replays.played_boards(options.records)[: 3 if options.quick else None]
    seeds = options.seeds[: 1 if options.quick else None]
    today = Version(Path(pb.__file__).parents[1], options)

    def measured(version, name, measure, level):
        rows = [row for seed in seeds for row in version.rows(len(boards), measure, level, seed)]
        note = ""
        if measure == "whole" and level == "master":
            seconds = statistics.fmean(row[-1] for row in rows)
            note = f"{seconds:.2f} CPU-s a deal (target at most {TARGET_SECONDS})"
        report(f"{measure}: {name}", boards, rows, note)
        return rows

    print(f"{len(boards)} boards, seeds {seeds}; 95% intervals")
    print(f"{'':34}{''.join(f'{part:>10}' for part in PARTS)}{'sum':>7}")
    in_file = today.rows(len(boards), "file", None, None)
    report("as played in the file", boards, in_file)
    for measure in options.measures:
        for level in options.levels:
            ours = measured(today, level, measure, level)
            if level != "master":
                continue
            if measure == "recorded":
                report("  fewer than the file", boards, fewer(ours, in_file * len(seeds)))
            if options.release:
                theirs = measured(Version(options.release, options), "other", measure, level)
                report("  fewer than that version", boards, fewer(ours, theirs))


if __name__ == "__main__":
    main()
