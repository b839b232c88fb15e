"""Solve random deals into a CSV file, carrying on from the rows that it already holds.

python -m training.solve_deals FILE --deals N [--seed S] [--tuning FILE] [--threads N]

A row depends only on the seed and its board number. ``tricks`` is 20 hex digits: declarer N, E, S,
W, each over C, D, H, S, NT. The bidding benchmarks read the same format.
"""

import argparse
from pathlib import Path

import pybridgecore as pb
from pybridgecore.analysis import trick_tables
from pybridgecore.game.seeds import derive_seed

HEADER = "board,dealer,vulnerable,deal,tricks"
BATCH = 100
TUNING_DEALS = 12_000
VULNERABLE = ("None", "NS", "EW", "All")


def deal_of(seed, board):
    return pb.Deal.random(seed=derive_seed(seed, "solved", board))


def row_of(board, deal, table):
    lap, dealer = divmod(board - 1, 4)
    tricks = "".join(f"{count:x}" for row in table.rows for count in row)
    return f"{board},{'NESW'[dealer]},{VULNERABLE[(lap + dealer) % 4]},{deal},{tricks}"


def saved_rows(path, seed):
    if not path.exists():
        return []
    rows = path.read_text(encoding="utf-8-sig").splitlines()
    if rows[:1] != [HEADER] or any(f",{deal_of(seed, 1)}," not in row for row in rows[1:2]):
        raise SystemExit(f"{path} does not hold the deals of seed {seed}: name another file")
    return rows[1:]


def save(path, rows):
    """Replace the file in one step, since others may be reading it."""
    draft = path.with_name(path.name + ".part")
    draft.write_text("\n".join([HEADER, *rows, ""]), encoding="utf-8")
    draft.replace(path)


def solved_rows(path, count, seed, *, threads=1, tuning=None):
    """The first ``count`` rows, solving and saving those that the file lacks."""
    rows = saved_rows(path, seed)
    while len(rows) < count:
        boards = range(len(rows) + 1, min(len(rows) + BATCH, count) + 1)
        deals = [deal_of(seed, board) for board in boards]
        rows += map(row_of, boards, deals, trick_tables(deals, threads=threads))
        save(path, rows)
        if tuning and boards[0] <= TUNING_DEALS:
            save(tuning, rows[:TUNING_DEALS])
    if tuning:
        save(tuning, rows[:TUNING_DEALS])
    return rows[:count]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--deals", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--tuning", type=Path, help=f"keep the first {TUNING_DEALS} rows here too")
    options = parser.parse_args()
    rows = solved_rows(
        options.file, options.deals, options.seed, threads=options.threads, tuning=options.tuning
    )
    print(f"{options.file} holds {len(rows):,} solved deals or more")


if __name__ == "__main__":
    main()
