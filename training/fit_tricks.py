"""Fit the counts of tricks in tricks.toml, and what the honours add to ``strength``.

python -m training.fit_tricks [--deals 20000] [--seed 0]

``sayc`` bids random deals. At each turn of the kind that a count serves, the estimated tricks are
fitted by least squares to what the player knows, in the tables' own words. The tables round the
weights. Those of ``worth`` are to be divided by that of ``strength``, which makes them points.
"""

import argparse

import numpy as np

import pybridgecore as pb
from pybridgecore.bidding import key_of
from pybridgecore.bidding.handsets.sums import count_of
from pybridgecore.bidding.language.calls import strain_of
from pybridgecore.bidding.language.compiler import Scope
from pybridgecore.bidding.system import opening_point
from pybridgecore.game.deal_arrays import hand_bits
from pybridgecore.kernels.estimator.tricks import mean_tricks, trick_chances

SUITS = range(4)
CONTEST = "contract.level in (2, 3, 4, 5) and their_contract(y) and strength.their_hcp < 27"
# By count: the turns that it serves, whose tricks it counts, and its measures.
COUNTS = {
    "worth": (
        "partner.actions > 0 and me.actions > 0 and fit(x) >= 8 and 22 <= strength(x) <= 30",
        "ours",
        "combined_hcp + strength.shape(x); strength.unheard; aces; queens; jacks; tens;"
        " hand.bare_hcp",
    ),
    "tricks.ours": (
        f"{CONTEST} and not theirs(x) and likely_fit(x) >= 7.7",
        "ours",
        "combined_hcp; strength.their_hcp; strength.shape(x); honour_quality; tricks.wasted(y);"
        " compete.their_fit(y)",
    ),
    "tricks.theirs": (
        CONTEST,
        "theirs",
        "combined_hcp - strength.their_hcp; honour_quality; likely_fit(y); honours(y);"
        " compete.their_fit(y); shortest_length",
    ),
}


def value(cases, hand, at):
    """What an expression comes to, for one hand at one point of an auction."""
    amount = next(amount for test, amount in cases if test.holds(hand, at))
    held = sum(weight * count_of(term).value(hand) for term, weight in amount.hand.items())
    return amount.constant + held + sum(w * fact.read(at) for fact, w in amount.public.items())


def turns(system, count, seed):
    """Each turn's point and hand, and the tricks in each strain for its side and the other."""
    deals = pb.deal_array(count, seed=seed)
    tricks = mean_tricks(trick_chances(hand_bits(deals)))
    by_side = (tricks[:, :2] + tricks[:, 2:]) / 2
    auctions = pb.bid_deals(deals, system=system)
    for deal, auction, sides in zip(pb.deals(count, seed=seed), auctions, by_side, strict=True):
        at = opening_point(auction.dealer, pb.Vulnerability.NONE, (system, system))
        for turn, call in enumerate(auction.calls):
            hand = key_of(deal[auction.seat_of(turn)])
            yield at, hand, {"ours": sides[turn % 2], "theirs": sides[1 - turn % 2]}
            at = at.after(call.index)


def suits_of(at, hand):
    """Our likeliest fit, and the suit of the last bid."""
    shown = at.partner.shown
    x = max(SUITS, key=lambda suit: (hand.holdings[suit] >> 5) + shown.likely_length(suit))
    return x, strain_of(at.last_bid) % len(SUITS)  # In notrump no count asks for it.


def examples(at, hand, tricks):
    """The counts that a turn serves, each with its measures and then the tricks."""
    x, y = suits_of(at, hand)
    language, scope = at.rulebook.places.language, Scope((("x", x), ("y", y)))
    for name, (turn, side, measures) in COUNTS.items():
        if language.condition(turn, scope).holds(hand, at):
            row = [value(language.number(m, scope), hand, at) for m in measures.split("; ")]
            yield name, [*row, 1, tricks[side][x if side == "ours" else y]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    system = pb.System.load("sayc")
    found = [row for turn in turns(system, options.deals, options.seed) for row in examples(*turn)]
    for name, (_, _, measures) in COUNTS.items():
        rows = np.array([row for count, row in found if count == name])
        weights, (residue,), *_ = np.linalg.lstsq(rows[:, :-1], rows[:, -1], rcond=None)
        print(f"{name}: {len(rows):,} turns, out by {(residue / len(rows)) ** 0.5:.2f} tricks")
        for measure, weight in zip([*measures.split("; "), "1"], weights, strict=True):
            print(f"  {weight:+.3f}  {measure}")


if __name__ == "__main__":
    main()
