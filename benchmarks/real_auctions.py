"""How much of real auctions a system understands, and whether the hands fit what it says.

python -m benchmarks.real_auctions FOLDER [--system NAME] [--half even|odd] [--list N] [--quick]

FOLDER holds PBN and LIN files. The players had systems of their own, so many hands fit no reading.
Beside them stands the share of random hands that fit, which says how much a reading narrows.
A deal falls in the even or the odd half by its cards, with every table that played it.
"""

import argparse
import zlib
from collections import Counter
from itertools import islice
from pathlib import Path

import pybridgecore as pb

STRETCH = 2
HALVES = ("even", "odd")
GROUPS = ("made by the computer too", "understood only", "no agreement")


def boards_in(folder, skipped):
    for path in sorted(Path(folder).iterdir()):
        if path.suffix in (".pbn", ".lin", ".txt") and path.name not in skipped:
            yield from pb.read_boards(path, on_error=lambda error: None)


def bids_in(boards, system):
    """Each bid's explanation, with the board's half, the bidder's hand and the calls so far."""
    for board in boards:
        if board.auction and board.deal and board.deal.is_complete:
            half = HALVES[zlib.crc32(str(board.deal).encode()) % 2]
            told = pb.explain(board.auction, vulnerable=board.vulnerable, system=system)
            for end, call in enumerate(told, start=1):
                if call.call.level:
                    yield half, board.deal[call.seat], told[:end]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--system", default="sayc")
    parser.add_argument("--skip", nargs="*", default=[], help="names of files to leave out")
    parser.add_argument("--half", choices=HALVES, help="report this half alone")
    parser.add_argument("--list", type=int, default=0, help="show this many with no agreement")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    system = pb.System.load(options.system)
    places = system.to_dict()["place"]
    only_read = {f"{p['id']}.{r['id']}" for p in places for r in p.get("rule", ()) if "kind" in r}

    bids, fitting, by_chance, listed = Counter(), Counter(), Counter(), 0
    boards = islice(boards_in(options.folder, options.skip), 100 if options.quick else None)
    for half, hand, told in bids_in(boards, system):
        if options.half not in (None, half):
            continue
        last = told[-1]
        group = GROUPS[last.alternatives[0].rule in only_read if last.in_system else -1]
        bids[half, group] += 1
        fitting[half, group] += last.admits(hand, stretch=STRETCH)
        by_chance[half, group] += last.admits(
            pb.Deal.random(seed=bids.total()).north, stretch=STRETCH
        )
        if not last.in_system and (listed := listed + 1) <= options.list:
            print(f"{hand!s:17} {' '.join(str(each.call) for each in told)}")
    for half in [options.half] if options.half else HALVES:
        total = sum(bids[half, group] for group in GROUPS)
        print(f"{system.name}, {half} deals: {total:,} bids; target at most 3% with no agreement")
        for group in GROUPS:
            count = bids[half, group]
            real, random = (fits[half, group] / max(count, 1) for fits in (fitting, by_chance))
            print(
                f"  {group}: {count / max(total, 1):.1%}; within {STRETCH} points,",
                f"{real:.0%} of the real hands fit and {random:.0%} of random ones",
            )


if __name__ == "__main__":
    main()
