"""Self-play: are the calls lawful, the explanations true and tight, and the rules all used?

python benchmarks/bidding_truth.py [--system NAME] [--quick]
"""

import argparse
import random
import statistics
from collections import Counter
from itertools import cycle, product

import pybridgecore as pb
from pybridgecore.bidding import SHAPES, cells_array, shown_cells

POSITIONS = 200
FORCES = ("forcing", "game-forcing")
TESTS = {
    "set": "the set of shapes and HCP",
    "admits": "admits(), which is exact by construction",
    "ranges": "the bare ranges, which cannot say 'balanced' or count support points",
}
SHAPE_INDEX = {shape: index for index, shape in enumerate(SHAPES)}


def rules_of(system):
    for place in system.to_dict()["place"]:
        yield from ((f"{place['id']}.{rule['id']}", rule) for rule in place.get("rule", ()))


def within(ranges, hand):
    lengths = all(hand.length(suit) in allowed for suit, allowed in ranges.lengths.items())
    return lengths and hand.hcp in ranges.hcp


def self_play(system, deals):
    """Counts of the faults, of the rules used, and of the positions met."""
    faults, rules, positions = Counter(), Counter(), Counter()
    forcing = {id for id, rule in rules_of(system) if rule.get("status") in FORCES}
    for seed, (vulnerable, dealer) in zip(range(deals), cycle(product(pb.Vulnerability, pb.Seat))):
        deal, auction = pb.Deal.random(seed=seed), pb.Auction(dealer=dealer)
        while (seat := auction.turn) is not None:
            hand = deal[seat]
            made = pb.suggest_call(hand, auction, vulnerable=vulnerable, system=system)
            if made.call not in auction.legal_calls:
                faults["illegal calls"] += 1
                break
            auction, told = auction.after(made.call), made.explanation
            cell = hand.hcp * len(SHAPES) + SHAPE_INDEX[hand.shape]
            faults["forces passed"] += told.passes_force
            if system.name == "standard":
                faults["penalty doubles"] += made.call == pb.Call.DOUBLE and not told.artificial
            unmeant = told.status is pb.Status.FORCING and made.rule not in forcing
            faults["calls said to be forcing when their rule is not"] += unmeant
            faults["hands not admitted"] += not told.admits(hand)
            faults["hands outside what their seat has shown"] += not shown_cells(told) >> cell & 1
            faults["calls said to be off the system"] += told.contradicts or not told.in_system
            rules[made.rule] += 1
            if len(auction.calls) <= 8:
                positions[auction.calls] += 1
    return {"illegal calls": 0, **faults}, rules, positions


def rules_after_strays(system, deals):
    """The rules used when one call in five is replaced by a low one at random, as people might."""
    rng, rules = random.Random(1), set()
    for seed in range(deals):
        deal, auction = pb.Deal.random(seed=seed), pb.Auction()
        while (seat := auction.turn) is not None:
            made = pb.suggest_call(deal[seat], auction, system=system)
            rules.add(made.rule)
            strays = rng.random() < 0.2
            auction = auction.after(rng.choice(auction.legal_calls[:10]) if strays else made.call)
    return rules


def tightness(system, calls, hands):
    """Of the hands that fit the seat's earlier calls and this one, the share that make it.

    A hand fits this call by three tests, from the finest to the coarsest: `admits`, the set of
    shapes and HCP that samplers use, and the bare ranges.
    """
    *earlier, last = pb.explain(pb.Auction(calls), system=system)[(len(calls) - 1) % 4 :: 4]
    before, cells = pb.Auction(calls[:-1]), cells_array(shown_cells(last))
    shown, fitting, making = last.shown, Counter(), Counter()
    for hand in hands:
        if not within(shown, hand) or not all(call.admits(hand) for call in earlier):
            continue
        makes = pb.suggest_call(hand, before, system=system).call == last.call
        in_set = cells[SHAPE_INDEX[hand.shape], hand.hcp]
        for test, fits in (("admits", last.admits(hand)), ("set", in_set), ("ranges", True)):
            fitting[test] += bool(fits)
            making[test] += bool(fits and makes)
        if fitting["ranges"] == 150:
            break
    return {test: making[test] / count for test, count in fitting.items() if count}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", default="standard")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    system, deals = pb.System.load(options.system), 2000 if options.quick else 100_000

    faults, rules, positions = self_play(system, deals)
    print(f"{system}: {rules.total():,} calls in {deals:,} deals")
    for fault, count in faults.items():
        print(f"  {fault}: {count}; target 0")

    hands = [hand for seed in range(2000) for hand in pb.Deal.random(seed=deals + seed).hands]
    shares = [tightness(system, calls, hands) for calls, _ in positions.most_common(POSITIONS)]
    print(f"Tightness over the {POSITIONS} commonest positions; target at least 85%")
    for test, label in TESTS.items():
        print(f"  by {label}: {statistics.fmean(s[test] for s in shares if test in s):.1%}")

    chosen = [id for id, rule in rules_of(system) if "kind" not in rule]
    unused = [rule for rule in chosen if rule not in rules]
    print(f"Rules that the computer can choose, but never did: {len(unused)} of {len(chosen)}")
    reached = rules_after_strays(system, deals // 5)
    for rule in unused:
        print(f"  {rule}: {'used once somebody strays' if rule in reached else 'not reached'}")


if __name__ == "__main__":
    main()
