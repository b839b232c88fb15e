"""Reading PBN and LIN: speed beside endplay, and growth with the number of boards.

python -m benchmarks.formats RECORDS_FOLDER [--quick]
"""

import argparse
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from endplay.parsers import lin, pbn

import pybridgecore as pb

PEERS = {".pbn": pbn, ".lin": lin}


def best_times(jobs, repeats):
    """Each job's least CPU time. The jobs take turns, so that noise falls on all alike."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def ours(source):
    return list(pb.read_boards(source))


def theirs(path):
    with open(path, encoding="utf-8", errors="replace") as file:
        return PEERS[path.suffix].load(file)


def both_can_read(path):
    try:
        return len(ours(path)) == len(theirs(path))
    except Exception:  # The peer fails with errors of many kinds.
        return False


def compare(paths, repeats):
    """Time each file from its path, where we also detect the encoding, and from its text."""
    print(
        f"{'file':34}{'boards':>7}{'ours, ms':>10}{'endplay, ms':>13}{'speed-up':>10}{'on text':>9}"
    )
    rows = []
    for path in paths:
        if not both_can_read(path):
            print(f"{path.name:34}  not read whole by both")
            continue
        text = path.read_text(encoding="utf-8", errors="replace")
        jobs = [partial(ours, path), partial(theirs, path)]
        jobs += [partial(ours, text), partial(PEERS[path.suffix].loads, text)]
        rows.append(best_times(jobs, repeats))
        print_row(path.name, len(ours(path)), *rows[-1])
    if rows:
        print_row("all (target: speed-up 1 or more)", "", *map(sum, zip(*rows, strict=True)))


def print_row(name, count, mine, peer, my_text, peer_text):
    print(
        f"{name:34}{count:>7}{mine * 1e3:10.1f}{peer * 1e3:13.1f}"
        f"{peer / mine:10.2f}{peer_text / my_text:9.2f}"
    )


def count_boards(path):
    return sum(1 for _ in pb.read_boards(path))


def growth(paths, count, repeats):
    boards = [board for path in paths for board in pb.read_boards(path, on_error=lambda _: None)]
    sample = list(islice(cycle(boards[:: max(len(boards) // count, 1)]), count))
    with tempfile.TemporaryDirectory() as folder:
        for suffix in PEERS:
            files = {times: Path(folder, f"{times}{suffix}") for times in (1, 10)}
            for times, path in files.items():
                pb.write_boards(path, sample * times)
            few, many = best_times(
                [partial(count_boards, path) for path in files.values()], repeats
            )
            print(
                f"{suffix}: {10 * count:,} boards take {many / few:.1f} times as long as {count:,}"
                f" (target: about 10); {10 * count / many:,.0f} boards a second"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, help="a folder of .pbn and .lin files")
    parser.add_argument("--quick", action="store_true", help="fewer repeats and boards")
    options = parser.parse_args()
    paths = sorted(path for path in options.records.iterdir() if path.suffix in PEERS)
    if not paths:
        parser.error(f"{options.records} has no .pbn or .lin file")
    compare(paths, 2 if options.quick else 7)
    growth(paths, 200 if options.quick else 1000, 2 if options.quick else 3)


if __name__ == "__main__":
    main()
