"""Deals with their trick tables, from a CSV file.

The columns are dealer, vulnerable, deal and tricks (20 hex digits: declarer N, E, S, W, each over
C, D, H, S, NT). training/solve_deals.py writes such a file.
"""

import csv
import re
from itertools import islice

import numpy as np

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.seats import SEATS
from pybridgecore.players import partnerships, play_on, seated

COLUMNS = ("dealer", "vulnerable", "deal", "tricks")


class SolvedBoard:
    def __init__(self, number, row):
        self.number, self.row = number, row
        if missing := [column for column in COLUMNS if not row.get(column)]:
            raise ValueError(
                f"no {missing[0]}: the first line must name the columns, between commas"
            )
        self.deal = pb.Deal.parse(row["deal"])
        self.dealer = pb.Seat.parse(row["dealer"])
        self.vulnerable = pb.Vulnerability.parse(row["vulnerable"])
        if not self.deal.is_complete:
            raise ValueError("the deal must have all 52 cards")
        if not re.fullmatch("[0-9a-dA-D]{20}", row["tricks"]):
            raise ValueError(f"tricks must be 20 hex digits, not {row['tricks']!r}")
        self.table = [int(digit, 16) for digit in row["tricks"]]

    @property
    def unbid(self):
        return self.after(pb.Auction(dealer=self.dealer))

    def after(self, auction):
        """The `pb.Board` with these calls made."""
        return pb.Board(
            number=self.number, vulnerable=self.vulnerable, deal=self.deal, auction=auction
        )

    def tricks_of(self, declarer):
        return self.table[5 * declarer.index :][:5]

    def tricks(self, contract):
        return self.tricks_of(contract.declarer)[contract.strain.index]

    def score(self, contract, side):
        if contract is None:
            return 0
        points = contract.score(self.tricks(contract), vulnerable=self.vulnerable)
        return points if contract.declarer.side is side else -points

    def trumps(self, contract):
        """How many trumps declarer and dummy hold; None unless there is a trump suit."""
        if contract is None or contract.strain.suit is None:
            return None
        seats = contract.declarer.side.seats
        return sum(self.deal[seat].length(contract.strain.suit) for seat in seats)

    def bid(self, bidders, auction=None, declared=None):
        """The auction as each side's bidder finishes it.

        A bidder reads its opponents by their own system, unless another is ``declared``.
        """
        sides = [seated(bidders[side]) for side in pb.Side]
        systems = tuple(declared or each.system for each in sides)
        start = DealState.of(self.unbid if auction is None else self.after(auction))
        end, _ = play_on(start, partnerships(*sides), systems, cards=False, board=self.number)
        return end.auction


def read_solved(path, first=1, last=None):
    """The boards from ``first`` to ``last``, numbered by their place in the file."""
    boards = []
    with open(path, encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        rows = (
            {name.strip().lower(): text.strip() for name, text in row.items() if name and text}
            for row in reader
        )
        filled = (row for row in rows if any(row.values()))
        for number, row in enumerate(islice(filled, first - 1, last), first):
            try:
                boards.append(SolvedBoard(number, row))
            except ValueError as error:
                raise ValueError(f"{path}, line {reader.line_num}: {error}") from None
    if not boards:
        raise ValueError(f"{path} has no board {first}")
    return boards


def solved_set(boards, dealers=1):
    """The boards as a data set, each with its own dealer and then with the next ones in turn."""
    tables = np.reshape([board.table for board in boards], (-1, len(pb.Seat), len(pb.Strain)))
    turned = [
        pb.Board(dealer=SEATS[(b.dealer.index + turn) % 4], vulnerable=b.vulnerable, deal=b.deal)
        for turn in range(dealers)
        for b in boards
    ]
    return lab.Dataset.of(turned, np.tile(tables, (dealers, 1, 1)))
