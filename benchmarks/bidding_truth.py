"""Self-play: are the explanations true, plain and tight, and is every call dealt with?

python -m benchmarks.bidding_truth [--system NAME] [--deals N] [--quick]

Each hand is tested against the explanation's own sets, which are worked out from the calls alone.
`admits` would prove nothing here, since it asks the same rules that chose the call.
"""

import argparse
import statistics
from collections import Counter
from itertools import cycle

import pybridgecore as pb
from pybridgecore.bidding import SHAPES, cells_array, hand_key, honour_tests, meaning_of
from pybridgecore.bidding.jobs.gap_notes import NO_FAULT, mishandling
from pybridgecore.bidding.language.stated_limits import claims_in
from pybridgecore.bidding.system import opening_point
from pybridgecore.bidding.wording.statements import statements
from pybridgecore.game.calls import CALLS

VULNERABILITIES = [pb.Vulnerability.parse(each) for each in ("None", "EW", "NS", "All")]
POSITIONS = 200
# Words and honours cost far more to work out than sets, so they are read on the first deals only.
DEALS_READ = 3000
TESTS = {
    "set": "the set of shapes and HCP",
    "ranges": "the bare ranges, which cannot say 'balanced' or count support points",
}
SHAPE_INDEX = {shape: index for index, shape in enumerate(SHAPES)}


def within(ranges, hand):
    lengths = all(hand.length(suit) in allowed for suit, allowed in ranges.lengths.items())
    return lengths and hand.hcp in ranges.hcp


def has_honours_shown(meaning, hand):
    tests = honour_tests(meaning)
    return all(table[range(4), hand.holdings].sum() in allowed for table, allowed in tests)


def turns(system, seed):
    """For each call of a deal in self-play: the point, the hand and the rule."""
    hands = cycle([hand_key(hand.bits) for hand in pb.Deal.random(seed=seed).hands])
    at = opening_point(pb.Seat.NORTH, VULNERABILITIES[seed % 4], (system, system))
    while not at.over:
        yield at, (hand := next(hands)), (option := at.choose(hand))
        at = at.after(option.call)


def self_play(system, deals):
    """Counts of the faults, of the bids by how many meanings they list, and of the positions."""
    faults, meanings, positions = Counter(), Counter(), Counter()
    for seed in range(deals):
        steps = list(turns(system, seed))
        for turn, step in enumerate(steps):
            at, hand, option = step
            # An explanation reports this meaning, which is read from the calls alone.
            made, cell = at.after(option.call).rho, 1 << hand.hcp * len(SHAPES) + hand.shape
            faults["hands outside their explanation's set"] += not made.shown.cells & cell
            faults["calls said to be off the system"] += made.off_table or made.reading.contradicts
            faults["forces passed, or artificial bids passed or raised"] += (
                mishandling(*step) != NO_FAULT
            )
            if seed < DEALS_READ:
                claims = claims_in(option.sentence.text(at))
                faults["hands without the honours shown*"] += not has_honours_shown(made, hand)
                faults["sentences with a false number*"] += any(c.false_of & cell for c in claims)
                if CALLS[option.call].is_bid:
                    meanings[len(statements(made)) > 1] += 1
                if turn < 8:
                    positions[tuple(CALLS[each.call] for _, _, each in steps[: turn + 1])] += 1
        faults["calls in all"] += len(steps)
    return faults, meanings, positions


def tightness(system, calls, hands):
    """Of the hands that fit the seat's earlier calls and this one, the share that make it."""
    *earlier, last = pb.explain(pb.Auction(calls), system=system)[(len(calls) - 1) % 4 :: 4]
    cells, shown = cells_array(meaning_of(last).shown.cells), last.shown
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
