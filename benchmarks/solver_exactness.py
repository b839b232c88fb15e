"""Check the solver against published tables and par scores, and its card values against DDS.

python -m benchmarks.solver_exactness DATA [positions | tables | freaks] [--quick]

DATA holds solved-deals.csv (deal, dealer, vulnerable, tricks, par_ns) and a folder of records.
"""

import argparse
import csv
import itertools
import random
import sys
import time
from pathlib import Path

import pybridgecore as pb
from benchmarks.solver_peer import dds_values, random_play
from pybridgecore import analysis

BATCH = 500
FREAK = pb.Deal.parse("N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962")
FREAK_TRICKS = {
    "C": (8, 4, 7, 4),
    "D": (4, 8, 4, 7),
    "H": (7, 4, 8, 4),
    "S": (4, 7, 4, 8),
    "NT": (5, 5, 5, 5),
}


def tables(options):
    with (options.data / "solved-deals.csv").open() as file:
        rows = list(csv.DictReader(file))[: 40 if options.quick else None]
    wrong = 0
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        solved = analysis.trick_tables([row["deal"] for row in batch], threads=options.threads)
        for row, table in zip(batch, solved, strict=True):
            digits = "".join(f"{tricks:x}" for seat in table.rows for tricks in seat)
            par = analysis.par(table, dealer=row["dealer"], vulnerable=row["vulnerable"])
            if (digits, par.score_ns) != (row["tricks"], int(row["par_ns"])):
                wrong += 1
                print(f"{row['deal']}: found {digits} and {par}")
        print(f"Tables and par: {wrong} wrong of {start + len(batch)} (target 0)", flush=True)
    return wrong


def real_play(folder, rng):
    """The position before each card of recorded boards, the boards in random order."""
    boards = [
        board
        for path in sorted(folder.iterdir())
        if path.suffix in (".pbn", ".lin")
        for board in pb.read_boards(path, on_error=lambda error: None)
        if board.played and board.deal and board.deal.is_complete
    ]
    for board in rng.sample(boards, len(boards)):
        position = pb.Position(
            board.deal, strain=board.contract.strain, leader=board.contract.leader
        )
        for card in board.played:
            yield position
            position = position.after(card)


def positions(options):
    rng = random.Random(1)
    sources = {
        "real": real_play(options.data / "records", rng),
        "random": itertools.chain.from_iterable(random_play(rng) for _ in itertools.count()),
    }
    all_wrong = 0
    for name, source in sources.items():
        wrong = checked = 0
        for position in itertools.islice(source, 200 if options.quick else 10_000):
            checked += 1
            if analysis.card_values(position) != dds_values(position):
                wrong += 1
                print(repr(position))
        print(
            f"Card values, {name} play: {wrong} of {checked} differ from DDS (target 0)", flush=True
        )
        all_wrong += wrong
    return all_wrong


def freaks(options):
    """Deals with four voids and no touching cards, which overflow the default table."""
    north, east, south, west = FREAK.hands
    exchanged = pb.Deal(south, east, north, west)
    cases = [(FREAK, strain, tricks) for strain, tricks in FREAK_TRICKS.items()]
    cases.append((exchanged, "NT", (7, 7, 7, 7)))
    wrong = 0
    for deal, strain, expected in cases[: 1 if options.quick else None]:
        start = time.process_time()
        found = tuple(analysis.contract_tricks(deal, f"1{strain} by {seat}") for seat in "NESW")
        seconds = time.process_time() - start
        print(f"{deal} in {strain}: {found}, published {expected}; {seconds:.0f} s", flush=True)
        wrong += found != expected
    return wrong


def main():
    parts = {part.__name__: part for part in (positions, tables, freaks)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    wrong = sum(parts[name](options) for name in ([options.part] if options.part else parts))
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
