"""Fit how far to trust each kind of call, and install the numbers as call_weights.json.

python -m training.fit_call_weights RECORDS... --championship FOLDER --epbot FOLDER
    [--boards N] [--seed S]

For each view, the true deal is hidden among layouts that the sampler deals by first guesses at
the numbers. The fit makes the true deal the likeliest one to pick, which estimates the numbers of
greatest likelihood without summing over all deals. Each kind of call is drawn towards the others,
so that rare kinds borrow from common ones. benchmarks/auction_samples.py says which auctions are
used, and benchmarks/hidden_hands.py tests the result on the rest.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

import pybridgecore as pb
from benchmarks import auction_samples
from pybridgecore.bidding.handsets.terms import hand_key
from pybridgecore.bidding.language.calls import NOTRUMP, strain_of
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.sampling import call_measures, from_calls, hidden_hands
from pybridgecore.players.sampling.call_measures import (
    BY_DEVIATION,
    BY_HCP,
    BY_SHAPE,
    BY_SIDE,
    CALL_KINDS,
    SIDE_KINDS,
)
from pybridgecore.players.sampling.from_calls import (
    ANSWER,
    FAITH_KINDS,
    HONOUR_KINDS,
    WHOSE,
    CallWeights,
)

WEIGHTS_FILE = Path(from_calls.__file__).with_name("call_weights.json")
LAYOUTS, SWAPS = 48, 4
WITHOUT_AUCTION_EVERY = 5
# The one number that is set and not fitted. In the records a partner's answer often seems false
# because the pair plays another ace-ask than ours; our own partner has agreed which is played.
PARTNERS_FALSE_ANSWER = -7.0

# For each measure: a first guess, how far one kind may be expected to lie from the others, and the
# most that it can be. No deviation ever makes a hand likelier.
MEASURES = {
    "doubtful": (-0.4, 0.3, 0),
    "outside": (-0.5, 0.4, 0),
    "rare": (-0.4, 0.2, 0),
    "off shape": (-0.3, 0.4, 0),
    "cards": (-0.7, 0.3, 0),
    "too weak": (-0.4, 0.2, 0),
    "much too weak": (-0.3, 0.35, 0),
    "too strong": (-0.4, 0.2, 0),
    "far": (-1.0, 0.5, -0.1),
    "hcp": (0, 0.03, None),
    "under 10 hcp": (0, 0.1, 0),
    "suit named": (0, 0.15, None),
    "two suits": (0, 0.08, None),
    "under 8 trumps": (-0.5, 0.5, 0),
    "under 7 trumps": (-0.8, 0.5, 0),
    "under the level": (0, 0.3, 0),
    "major fit": (-0.4, 0.4, 0),
    **{f"short: {zone}": (-0.1, 0.15, 0) for zone in call_measures.ZONES},
    **{f"very short: {zone}": (-0.1, 0.15, 0) for zone in call_measures.ZONES},
    **{f"to spare: {zone}": (0, 0.15, 0) for zone in ("partscore", "game")},
    **{f"to spare: {zone}": (0, 0.15, None) for zone in ("slam", "notrump")},
    "keeps to all": (0.3, 0.5, None),
    "belied": (-2.0, 1.5, 0),
    "false answer": (-5.0, 0.6, 0),
}
FAMILIES = (
    (CALL_KINDS, BY_DEVIATION + BY_HCP + BY_SHAPE),
    (SIDE_KINDS, BY_SIDE),
    (FAITH_KINDS, ("keeps to all",)),
    (HONOUR_KINDS, ("belied",)),
    ((ANSWER,), ("false answer",)),
)
COLUMNS = [
    (whose, kind, measure)
    for kinds, measures in FAMILIES
    for whose in WHOSE
    for kind in kinds
    for measure in measures
]
PLACES = {}
for column, (whose, kind, _) in enumerate(COLUMNS):
    PLACES.setdefault((whose, kind), []).append(column)
GUESS, SPREAD, MOST = zip(*(MEASURES[measure] for _, _, measure in COLUMNS), strict=True)
GUESS, SPREAD, MOST = np.array(GUESS, float), np.array(SPREAD), list(MOST)
# In the records a raise is often part of another system. Our own partner's is limited, as agreed,
# so a deviation of twice the distance is at most half as likely.
MOST[COLUMNS.index(("partner", "raise", "far"))] = -1.0


def as_numbers(values):
    numbers = {whose: {} for whose in WHOSE}
    for (whose, kind), columns in PLACES.items():
        numbers[whose][kind] = (values[columns].round(3) + 0.0).tolist()
    return numbers


def measured(view, layouts):
    """A row for each layout and a column for each number, which together give its log weight."""
    rows = np.zeros((len(layouts), len(COLUMNS)))
    keys = [[hand_key(hand) for hand in hands] for hands in layouts.T.tolist()]
    hcps, shapes = (np.array([[key[part] for key in seat] for seat in keys]) for part in (0, 1))
    for seat, whose, made, faith in from_calls.seat_readings(view):
        hcp, shape = hcps[seat], shapes[seat]
        for reading in map(call_measures.reading_of, made):
            by_deviation = reading.by_deviation()[reading.deviation[shape, hcp]]
            parts = by_deviation, call_measures.HCP_MEASURES[hcp], reading.by_shape()[shape]
            rows[:, PLACES[whose, reading.kind]] += np.column_stack(parts)
        rows[:, PLACES[whose, faith][0]] += from_calls.keeps_to(made)[shape, hcp]
        for kind, test in from_calls.honours_shown(made):
            counts = test.by_holding[range(4), [key.holdings for key in keys[seat]]].sum(axis=1)
            rows[:, PLACES[whose, kind][0]] += ~np.isin(counts, test.allowed)
    for side, whose, kind, bid, overstated in from_calls.side_readings(view):
        lengths, strain = call_measures.LENGTHS[shapes[side::2]].sum(axis=0), strain_of(bid)
        length = lengths[:, 2:].max(axis=1) if strain == NOTRUMP else lengths[:, strain]
        measures = call_measures.by_side(bid, overstated)
        rows[:, PLACES[whose, kind]] += measures[length, hcps[side::2].sum(axis=0)]
    return rows


def weight_of(source, view):
    """How much a view counts. Real auctions are few, so they count for more."""
    if source != "championship":
        return 3 if source == "real auctions" else 1
    # Many of its pairs play systems unlike the one by which they are read, and would teach only
    # distrust. Half of their 2C openings are not meant to be strong.
    made = [each for seat in from_calls.seat_readings(view) for each in seat.made]
    return 0 if "strong opening" in {call_measures.reading_of(each).kind for each in made} else 0.1


def examples(args):
    """How the measures of each view's layouts differ from the true deal's, and its weight."""
    guess, blocks, weights = CallWeights(as_numbers(GUESS)), [], []
    for number, (source, deal, seen) in enumerate(auction_samples.views(args, held_back=False)):
        views = [seen]
        if seen.contract and number % WITHOUT_AUCTION_EVERY == 0:
            views.append(pb.View.of(pb.Board(deal=deal, contract=seen.contract), seen.seat))
        for view in views:
            expected = from_calls.expectations_of(view, guess)
            dealt = hidden_hands.sample(Seen(view), LAYOUTS, args.seed + number, SWAPS, expected)
            rows = measured(view, np.vstack([[hand.bits for hand in deal.hands], dealt]))
            blocks.append(sparse.csr_array(rows - rows[0]))
            weights.append(weight_of(source, view))
    return sparse.vstack(blocks, format="csr"), np.array(weights)


def prior():
    """The inverse covariance of the numbers about their first guesses, in units of SPREAD."""
    whose, kind, measure = (np.equal.outer(part, part) for part in np.array(COLUMNS).T)
    return np.linalg.inv(measure * (4 + 2 * whose + 0.7 * kind + 0.3 * (whose & kind)))


def fit(differences, weights):
    scaled, inverse = (differences * SPREAD).tocsr(), prior()

    def loss(change):
        scores = (scaled @ change).reshape(-1, LAYOUTS + 1)
        totals = special.logsumexp(scores, axis=1, keepdims=True)
        pull = inverse @ change
        slope = (np.exp(scores - totals) * weights[:, None]).ravel() @ scaled + pull
        return weights @ totals.ravel() + change @ pull / 2, slope

    limits = zip(MOST, GUESS, SPREAD, strict=True)
    bounds = [(None, None if most is None else (most - at) / unit) for most, at, unit in limits]
    start = np.zeros(len(COLUMNS))
    found = optimize.minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-7})
    gain = (loss(start)[0] - found.fun) / weights.sum()
    print(f"{len(weights):,} views; {gain:.3f} nats each above the guess")
    return GUESS + SPREAD * found.x


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    auction_samples.add_arguments(parser, boards=20_000)
    numbers = as_numbers(fit(*examples(parser.parse_args())))
    numbers["partner"][ANSWER] = [PARTNERS_FALSE_ANSWER]
    lines = json.dumps(numbers).replace("], ", "],\n  ").replace(': {"', ': {\n  "')
    WEIGHTS_FILE.write_text(lines.replace("}, ", "},\n ") + "\n", "utf-8")


if __name__ == "__main__":
    main()
