"""Self-play: are the explanations true, plain and tight, and is every call dealt with?

python benchmarks/bidding_truth.py [--system NAME] [--deals N] [--quick]

Each hand is tested against the explanation's own sets, which are worked out from the calls alone.
`admits` would prove nothing here, since it asks the same rules that chose the call.
"""

import argparse
import statistics
from collections import Counter
from itertools import cycle, product

import pybridgecore as pb
from pybridgecore.bidding import SHAPES, cells_array, honour_tests, meaning_of, shown_cells
from pybridgecore.bidding.checker.claims import claims_in
from pybridgecore.bidding.checker.gaps import mishandled
from pybridgecore.bidding.checker.survey import Step
from pybridgecore.bidding.hands import key_of

POSITIONS = 200
# Words and honours cost far more to work out than sets, so they are read on the first deals only.
DEALS_READ = 5000
TESTS = {
    "set": "the set of shapes and HCP",
    "ranges": "the bare ranges, which cannot say 'balanced' or count support points",
}
SHAPE_INDEX = {shape: index for index, shape in enumerate(SHAPES)}


def within(ranges, hand):
    lengths = all(hand.length(suit) in allowed for suit, allowed in ranges.lengths.items())
    return lengths and hand.hcp in ranges.hcp


def has_honours_shown(told, key):
    return all(
        sum(test.by_holding[suit, held] for suit, held in enumerate(key.holdings)) in test.allowed
        for test in honour_tests(meaning_of(told))
    )


def self_play(system, deals):
    """Counts of the faults, of the bids by how many meanings they list, and of the positions."""
    faults, meanings, positions = Counter(), Counter(), Counter()
    for seed, (vulnerable, dealer) in zip(range(deals), cycle(product(pb.Vulnerability, pb.Seat))):
        deal = pb.Deal.random(seed=seed)
        auction = pb.bid_deal(deal, dealer=dealer, vulnerable=vulnerable, system=system)
        keys = {seat: key_of(deal[seat]) for seat in pb.Seat}
        for turn, told in enumerate(pb.explain(auction, vulnerable=vulnerable, system=system)):
            key, at = keys[told.seat], meaning_of(told).at
            cell, option = 1 << key.hcp * len(SHAPES) + key.shape, at.choose(key)
            faults["hands outside their explanation's set"] += not shown_cells(told) & cell
            faults["calls said to be off the system"] += told.contradicts or not told.in_system
            faults["forces passed"] += told.passes_force
            faults["artificial bids passed or raised"] += bool(mishandled(Step(at, key, option)))
            if system.name == "standard":
                faults["penalty doubles"] += told.call == pb.Call.DOUBLE and not told.artificial
            if turn < 8:
                positions[auction.calls[: turn + 1]] += 1
            if seed < DEALS_READ:
                claims = claims_in(option.sentence.text(at))
                faults["hands without the honours shown*"] += not has_honours_shown(told, key)
                faults["sentences with a false number*"] += any(c.exceptions(cell) for c in claims)
                if told.call.is_bid:
                    meanings[" Or: " in told.text] += 1
        faults["calls in all"] += len(auction.calls)
    return faults, meanings, positions


def tightness(system, calls, hands):
    """Of the hands that fit the seat's earlier calls and this one, the share that make it."""
    *earlier, last = pb.explain(pb.Auction(calls), system=system)[(len(calls) - 1) % 4 :: 4]
    cells, shown = cells_array(shown_cells(last)), last.shown
    fitting, making = Counter(), Counter()
    for hand in hands:
        if not within(shown, hand) or not all(call.admits(hand) for call in earlier):
            continue
        in_set = cells[SHAPE_INDEX[hand.shape], hand.hcp]
        for test, fits in (("set", in_set), ("ranges", True)):
            fitting[test] += bool(fits)
            making[test] += bool(fits and last.admits(hand))
        if fitting["ranges"] == 150:
            break
    return {test: making[test] / count for test, count in fitting.items() if count}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", default="standard")
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--no-tightness", action="store_true")
    options = parser.parse_args()
    system, deals = pb.System.load(options.system), 1000 if options.quick else options.deals

    faults, meanings, positions = self_play(system, deals)
    print(f"{system}: {faults.pop('calls in all'):,} calls in {deals:,} deals")
    for fault, count in faults.items():
        print(f"  {fault}: {count}; target 0")
    share = meanings[True] / meanings.total()
    print(f"  bids that list several meanings*: {share:.1%}; target at most 10%")
    print(f"  * in the first {min(deals, DEALS_READ):,} deals")
    if options.no_tightness:
        return
    hands = [hand for seed in range(2000) for hand in pb.Deal.random(seed=deals + seed).hands]
    shares = [tightness(system, calls, hands) for calls, _ in positions.most_common(POSITIONS)]
    print(f"Tightness over the {POSITIONS} commonest positions")
    for test, label in TESTS.items():
        print(f"  by {label}: {statistics.fmean(s[test] for s in shares if test in s):.1%}")


if __name__ == "__main__":
    main()
