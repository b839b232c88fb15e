"""Card play by people, for the scripts that fit numbers to it.

python -m benchmarks.real_play [--dds-list FILE] [--championship FOLDER]

FILE is hands/list1000.txt of github.com/dds-bridge/dds, whose records have no auctions. FOLDER is
bridge_data_1 of github.com/oriyanh/Bridge-AI: the European Team Championships of 1997, put into PBN
by Tis Veugen. Neither is part of this project. Run by itself, this counts what the two hold.
"""

import argparse
import re
import zlib
from pathlib import Path

import attrs

import pybridgecore as pb
from pybridgecore.files import read_text

HELD_BACK_EVERY = 5

# DDS numbers the seats from North, and its strains and vulnerabilities in these orders.
_STRAINS = ("S", "H", "D", "C", "NT")
_VULNERABLE = ("None", "Both", "NS", "EW")
_RECORD = re.compile(
    r'^PBN (\d) (\d) (\d) (\d) "([^"]+)"(?:\n(?!PBN|PLAY).*|.)*\nPLAY \d+ "(\w*)"', re.MULTILINE
)
_BOOK = 6
_MOST_BYTES = 100_000_000


def add_arguments(parser):
    """The options that name the records."""
    parser.add_argument("--dds-list", type=Path, metavar="FILE", help="DDS's hands/list1000.txt")
    parser.add_argument(
        "--championship", type=Path, metavar="FOLDER", help="Bridge-AI's bridge_data_1"
    )


def boards(args, *, held_back=None):
    """The named boards with an opening lead at least: the held-back ones, the others, or all."""
    if not (args.dds_list or args.championship):
        raise SystemExit("name the records with --dds-list, --championship or both")
    found = [
        *(championship(args.championship) if args.championship else ()),
        *(dds_list(args.dds_list) if args.dds_list else ()),
    ]
    return [board for board in dict.fromkeys(found) if held_back in (None, is_held_back(board))]


def is_held_back(board):
    """Whether a board is kept for testing. All the tables that played a deal go together."""
    return zlib.crc32(str(board.deal).encode()) % HELD_BACK_EVERY == 0


def championship(folder):
    """The lawful boards of a folder of PBN files. One whose auction was not noted has none."""
    paths = sorted(Path(folder).glob("*.pbn"))
    if not paths:
        raise SystemExit(f"there is no PBN file in {folder}")
    for path in paths:
        for board in pb.read_boards(path, on_error=lambda fault: None):
            if board.played and board.deal and sum(map(len, board.deal.hands)) == 52:
                yield attrs.evolve(board, auction=None) if _is_stand_in(board) else board


def _is_stand_in(board):
    """Where only the contract and the lead were noted, the auction is that one bid."""
    bids = sum(call.is_bid for call in board.auction.calls) if board.auction else 0
    return bids == 1 and len(board.played) == 1


def dds_list(path):
    """The boards of a DDS test list.

    It gives no level, so each contract is taken to be for as many tricks as its trace first shows.
    """
    text = read_text(path, limit=_MOST_BYTES)
    traces = re.findall(r"^TRACE \d+ (\d+)", text, re.MULTILINE)
    records = _RECORD.findall(text)
    if not records or len(records) != len(traces):
        raise SystemExit(f"{path} is not a DDS list with a PLAY and a TRACE for each deal")
    for (dealer, vulnerable, strain, leader, deal, play), tricks in zip(
        records, traces, strict=True
    ):
        level, declarer = max(1, int(tricks) - _BOOK), "NESW"[int(leader) - 1]
        if play:
            yield pb.Board(
                dealer="NESW"[int(dealer)],
                vulnerable=_VULNERABLE[int(vulnerable)],
                deal=deal,
                contract=f"{level}{_STRAINS[int(strain)]} by {declarer}",
                played=re.findall("..", play),
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add_arguments(parser)
    found = boards(parser.parse_args())
    print(f"{len(found):,} boards of {len({board.deal for board in found}):,} deals")
    print(f"{sum(board.auction is not None for board in found):,} with an auction")
    print(f"{sum(len(board.played) > 1 for board in found):,} with more than the opening lead")
    print(f"{sum(len(board.played) for board in found):,} cards")
    print(f"{sum(map(is_held_back, found)):,} boards held back")


if __name__ == "__main__":
    main()
