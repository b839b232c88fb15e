"""How well, and how fast, the sampler guesses hidden hands on auctions that it was not fitted to.

python benchmarks/hidden_hands.py DEALS.csv RECORDS... [--epbot FOLDER] [--boards N]

The error is the root mean square gap between a hidden hand's true count and its mean in the
layouts. "Surprise" is minus the logarithm of the share of layouts with the true HCP, plus the same
for each suit's length. "Outside" is the share of true counts beyond the middle 98% of the layouts.
"""

import argparse
import time
from collections import defaultdict

import auction_samples
import numpy as np

import pybridgecore as pb
from pybridgecore.bidding import SHAPES
from pybridgecore.bidding.handsets.terms import hand_key
from pybridgecore.players.sampling import hidden_hands

LAYOUTS = 200
TAIL = 0.01


def counts(hands):
    """A row for each hand: its HCP and its four lengths."""
    return np.array([(key.hcp, *SHAPES[key.shape]) for key in map(hand_key, hands)])


def marks(view, deal, layouts):
    """For each hidden hand: whose it is; its squared errors, surprise and share outside."""
    for seat in pb.Seat:
        if seat is not view.seat:
            dealt, true = counts(layouts[:, seat.index].tolist()), counts([deal[seat].bits])[0]
            errors = (dealt.mean(axis=0) - true) ** 2
            surprise = -np.log(((dealt == true).sum(axis=0) + 0.5) / len(dealt)).sum()
            outside = np.minimum((dealt <= true).mean(axis=0), (dealt >= true).mean(axis=0)) < TAIL
            whose = "partner" if seat is view.seat.partner else "opponents"
            yield whose, (errors[0], errors[1:].mean(), surprise, outside.mean())


def report(found):
    print(f"{'':32}{'hands':>6}{'HCP error':>11}{'length error':>14}{'surprise':>10}{'outside':>9}")
    for (source, whose), rows in sorted(found.items()):
        hcp, length, surprise, outside = np.mean(rows, axis=0)
        errors = f"{hcp**0.5:11.2f}{length**0.5:14.3f}"
        print(f"{f'{source}: {whose}':32}{len(rows):6}{errors}{surprise:10.3f}{outside:9.1%}")


def leaders_served(paths):
    """On how many boards the leader gets deals with the true hand, of how many."""
    served = []
    for board in auction_samples.real_boards(paths):
        leader = board.contract.leader
        deals = pb.likely_deals(pb.View.of(board, leader, system="sayc"), 1, seed=1)
        served.append(deals[0][leader] == board.deal[leader])
    return sum(served), len(served)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    auction_samples.add_arguments(parser, boards=500)
    parser.add_argument("--leaders", action="store_true", help="deal for every real leader too")
    args = parser.parse_args()
    found, seconds = defaultdict(list), []
    for source, deal, view in auction_samples.views(args, held_back=True):
        start = time.process_time()
        layouts = hidden_hands.layouts_for(view, LAYOUTS, args.seed + len(seconds))
        seconds.append(time.process_time() - start)
        for whose, row in marks(view, deal, layouts):
            found[source, whose].append(row)
    report(found)
    print(f"{LAYOUTS} layouts with the set-up: median {np.median(seconds) * 1e3:.1f} ms")
    if args.leaders:
        print("leaders given deals: {:,} of {:,}".format(*leaders_served(args.records)))


if __name__ == "__main__":
    main()
