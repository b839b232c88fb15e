"""How well, and how fast, the sampler guesses hidden hands on auctions that it was not fitted to.

python -m benchmarks.hidden_hands RECORDS... [--championship FOLDER] [--epbot FOLDER] [--boards N]

The error is the root mean square gap between a hidden hand's true count and its mean in the
layouts. "Surprise" is minus the logarithm of the share of layouts with the true HCP, plus the same
for each suit's length. "Outside" is the share of true counts beyond the middle 98% of the layouts.

Averages hide faults, so a second table takes the side that bid last, by the kind of its auction,
for all viewers and for the fifth of them with the fewest HCP and with the most. "Bias" is the HCP
dealt to that side less those that it held. "Light" is how often it has fewer than the kind's LIGHT.
"Low" and "high" are how often the truth is in the lowest and highest tenth of the layouts.
"""

import argparse
import time
from collections import defaultdict

import numpy as np

import pybridgecore as pb
from benchmarks import auction_samples
from pybridgecore.bidding import SHAPES, meaning_of
from pybridgecore.bidding.files.schema import Status
from pybridgecore.bidding.handsets.terms import hand_key
from pybridgecore.bidding.language.calls import is_game
from pybridgecore.players.sampling import hidden_hands

LAYOUTS = 200
TAIL = 0.01
LIGHT = {
    "notrump slam": 30,
    "suit slam": 26,
    "strong opening": 22,
    "contested game": 19,
    "invitation accepted": 23,
    "notrump game": 24,
    "suit game": 22,
    "partscore": 18,
}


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


def kind_of(bids):
    """The first kind in LIGHT that describes these bids, which are explanations."""
    last = bids[-1]
    contract = pb.Contract(last.call.level, last.call.strain, last.seat)
    strain = "suit" if contract.strain.suit else "notrump"
    if contract.level >= 6:
        return f"{strain} slam"
    if bids[0].seat.side is last.seat.side and str(bids[0].call) in auction_samples.STRONG_OPENINGS:
        return "strong opening"
    if not is_game(last.call.index):
        return "partscore"
    if any(bid.seat.side is not last.seat.side for bid in bids):
        return "contested game"
    if len(bids) > 1 and meaning_of(bids[-2]).status is Status.INVITATIONAL:
        return "invitation accepted"
    return f"{strain} game"


def side_marks(view, deal, layouts):
    """If any has bid: whose the last bid is, its kind, and the viewer's HCP with the marks."""
    if bids := [each for each in view.explanations if each.call.is_bid]:
        side, kind = bids[-1].seat.side, kind_of(bids)
        dealt = sum(counts(layouts[:, seat.index].tolist())[:, 0] for seat in side.seats)
        true = sum(deal[seat].hcp for seat in side.seats)
        # Layouts that tie with the truth are spread evenly on either side of it.
        places = np.linspace((dealt < true).mean(), (dealt <= true).mean(), 50)
        light = (dealt < LIGHT[kind]).mean(), true < LIGHT[kind]
        tails = (places < 0.1).mean(), (places > 0.9).mean()
        whose = "ours" if side is view.seat.side else "theirs"
        yield whose, kind, (view.hand.hcp, dealt.mean() - true, *light, *tails)


def report_sides(found):
    print(f"{'':52}{'views':>6}{'bias':>7}{'light: dealt':>14}{'true':>7}{'low':>7}{'high':>7}")
    for group, rows in sorted(found.items()):
        hcp, *_ = columns = np.array(rows).T
        weak, strong = hcp <= np.quantile(hcp, 0.2), hcp >= np.quantile(hcp, 0.8)
        for viewers, among in (("all", hcp >= 0), ("weak", weak), ("strong", strong)):
            _, bias, dealt, true, low, high = columns[:, among].mean(axis=1)
            shares = f"{dealt:14.1%}{true:7.1%}{low:7.1%}{high:7.1%}"
            print(f"{', '.join([*group, viewers]):52}{among.sum():6}{bias:+7.2f}{shares}")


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
    auction_samples.add_arguments(parser, boards=8000)
    parser.add_argument("--leaders", action="store_true", help="deal for every real leader too")
    args = parser.parse_args()
    found, sides, seconds = defaultdict(list), defaultdict(list), []
    for source, deal, view in auction_samples.views(args, held_back=True):
        start = time.process_time()
        layouts = hidden_hands.layouts_for(view, LAYOUTS, args.seed + len(seconds))
        seconds.append(time.process_time() - start)
        for whose, row in marks(view, deal, layouts):
            found[source, whose].append(row)
        origin = "bid here" if source in auction_samples.SEATINGS else source
        for whose, kind, row in side_marks(view, deal, layouts):
            sides[origin, whose, kind].append(row)
    report(found)
    report_sides(sides)
    print(f"{LAYOUTS} layouts with the set-up: median {np.median(seconds) * 1e3:.1f} ms")
    if args.leaders:
        print("leaders given deals: {:,} of {:,}".format(*leaders_served(args.records)))


if __name__ == "__main__":
    main()
