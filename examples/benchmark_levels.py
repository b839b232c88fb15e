"""How does a player of your own compare with the built-in levels?

python examples/benchmark_levels.py [BOARDS]
"""

import argparse

import pybridgecore as pb
from pybridgecore import lab


class Greedy:
    """Bids as Standard does, and always plays its highest card."""

    name = "greedy"
    system = pb.System.load("standard")

    def choose_call(self, view):
        return pb.suggest_call(view.hand, view.auction, vulnerable=view.vulnerable).call

    def choose_card(self, view):
        return max(view.legal_cards, key=lambda card: card.rank.index)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", nargs="?", type=int, default=200)
boards = parser.parse_args().boards

for level in ("easy", "standard", "expert"):
    result = lab.match(Greedy(), level, boards=boards, seed=1)
    low, high = result.interval
    print(f"Against {level}: {result.imps_per_board:+.2f} IMPs a board ({low:+.2f} to {high:+.2f})")
