"""Tricks given away a deal by each level in all four seats, beside the play in the file.

python benchmarks/tricks_given_away.py RECORD_FILE [--levels LEVEL ...] [--seeds N ...] [--quick]

The targets are for the 315 played boards of bridgecomposer-robot-match.pbn (WBridge5 against BEN).
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pybridgecore as pb
from pybridgecore import analysis, lab

TARGETS = {"standard": 2.8, "expert": 2.0, "master": 1.15}
PARTS = ("declarer", "lead", "defence")


def given_away(board):
    """The tricks lost by declarer, by the opening lead and by the rest of the defence."""
    lost = [0, 0, 0]
    for number, card in enumerate(analysis.review_play(board)):
        declaring = card.seat.side is board.contract.declarer.side
        lost[0 if declaring else 1 if number == 0 else 2] += card.given_away
    return lost


def replay(level, seed, board):
    bot = pb.computer(level, seed=seed, threads=1)
    start = time.process_time()
    played = lab.play_out(board, declarer=bot, defenders=bot)
    seconds = time.process_time() - start
    if any(note.card is not None for note in played.notes):
        raise RuntimeError(f"{level} failed on board {board.number}: {played.notes[-1].text}")
    return [*given_away(played), seconds]


def report(name, boards, runs, note=""):
    """Boards with the same cards are not independent, so the interval is taken over deals."""
    rows = [row for run in runs for row in run]
    parts = [statistics.fmean(row[part] for row in rows) for part in range(len(PARTS))]
    surplus = dict.fromkeys((board.deal for board in boards), 0.0)
    for board, row in zip(boards * len(runs), rows, strict=True):
        surplus[board.deal] += sum(row[: len(PARTS)]) - sum(parts)
    margin = 1.96 * statistics.stdev(surplus.values()) * len(surplus) ** 0.5 / len(rows)
    figures = "".join(f"{part:10.2f}" for part in parts)
    print(f"{name:22}{figures}{sum(parts):7.2f} ± {margin:.2f}  {note}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records")
    parser.add_argument("--levels", nargs="+", default=["easy", *TARGETS])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    boards = [board for board in pb.read_boards(options.records) if len(board.played) == 52]
    boards = boards[:6] if options.quick else boards

    print(f"{len(boards)} boards; 95% intervals")
    print(f"{'':22}{''.join(f'{part:>10}' for part in PARTS)}{'sum':>7}")
    with ProcessPoolExecutor(options.workers) as pool:
        report("as played in the file", boards, [list(pool.map(given_away, boards))])
        for level in options.levels:
            runs = []
            for seed in options.seeds:
                runs.append(list(pool.map(partial(replay, level, seed), boards)))
                seconds = statistics.fmean(row[-1] for row in runs[-1])
                report(f"  {level}, seed {seed}", boards, runs[-1:], f"{seconds:.2f} CPU-s a deal")
            target = f"target at most {TARGETS[level]}" if level in TARGETS else ""
            report(level, boards, runs, target)


if __name__ == "__main__":
    main()
