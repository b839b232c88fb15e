"""Fit the weights of ``strength`` and ``notrump_strength`` in ``standard``.

python -m training.fit_strength [--deals 8000] [--seed 0]

On random deals, the stronger side's double-dummy tricks are fitted by least squares to what its
two hands hold. Each weight is printed in HCP, with its standard error. system.toml rounds them.
"""

import argparse

import numpy as np

import pybridgecore as pb
from pybridgecore import analysis

# The estimate decides between partscores, games and slams, so weak sides are left out.
LEAST_HCP, LEAST_FIT = 22, 8


def tricks(deal, strain, declarer):
    return analysis.contract_tricks(deal, f"1{strain} by {declarer}")


def examples(deal):
    """For notrump or the best trump suit: the kind of contract, its tricks, and the measures."""
    strongest = max(
        pb.Seat, key=lambda seat: (deal[seat].hcp + deal[seat.partner].hcp, deal[seat].hcp)
    )
    hands = deal[strongest], deal[strongest.partner]
    hcp, cards = sum(hand.hcp for hand in hands), [card for hand in hands for card in hand]
    if hcp < LEAST_HCP:
        return
    fits = {suit: sum(card.suit is suit for card in cards) for suit in pb.Suit}
    trump = max(fits, key=fits.get)
    if max(fits[pb.Suit.SPADES], fits[pb.Suit.HEARTS]) < LEAST_FIT:
        long_cards = sum(hand.length_points for hand in hands) - hcp
        yield "notrump", tricks(deal, "NT", strongest), {"hcp": hcp, "long_cards": long_cards}
    if fits[trump] >= LEAST_FIT:
        shortness = sum(hand.support_points(trump) for hand in hands) - hcp
        measures = {"hcp": hcp, "shortness": shortness, "trumps": fits[trump]}
        yield "suit", tricks(deal, str(trump), strongest), measures


def report(kind, rows):
    names = list(rows[0][1])
    measures = np.array([[*row.values(), 1] for _, row in rows], float)
    weights, (residue,), *_ = np.linalg.lstsq(measures, [taken for taken, _ in rows], rcond=None)
    errors = np.sqrt(np.diag(np.linalg.inv(measures.T @ measures)) * residue / len(rows))
    print(f"{kind}, {len(rows):,} deals: {weights[0]:.2f} tricks for each HCP")
    for place, name in enumerate(names[1:], 1):
        print(f"  {name:12}{weights[place] / weights[0]:+.2f} ({errors[place] / weights[0]:.2f})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=8000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    found = [each for deal in pb.deals(options.deals, seed=options.seed) for each in examples(deal)]
    for kind in ("suit", "notrump"):
        report(kind, [row for name, *row in found if name == kind])


if __name__ == "__main__":
    main()
