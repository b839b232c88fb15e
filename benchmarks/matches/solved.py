"""Deals with their trick tables, from a CSV file.

The columns are dealer, vulnerable, deal and tricks (20 hex digits: declarer N, E, S, W, each over
C, D, H, S, NT). training/solve_deals.py writes such a file.
"""

import csv
import re
from itertools import islice

import pybridgecore as pb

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

    def tricks(self, contract):
        return self.table[5 * contract.declarer.index + contract.strain.index]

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

    def bid(self, system):
        return pb.bid_deal(self.deal, dealer=self.dealer, vulnerable=self.vulnerable, system=system)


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
