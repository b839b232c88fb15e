"""Fit what Master allows for when it bids, and install it as corrections.json.

python -m training.fit_corrections [--boards FIRST-LAST] [--save LOG]
python -m training.fit_corrections --load LOG ...

The table bids seeded deals against EPBot, sitting each way. At each of its turns Master races its
calls, with no corrections. The promising ones are then bid out against EPBot, on the true deal and
on its *twins*: other deals on which this hand would have heard the same calls. Twins, and the
estimator's tricks, take most of the luck out of what a call really gains. The closing report is on
the deals that were fitted to.
"""

import gc
import json
import pickle
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

import pybridgecore as pb
from benchmarks.matches import figures
from benchmarks.matches.epbot import EPBot
from benchmarks.options import add_epbot, board_range, parser_for
from pybridgecore.bidding.jobs.bids import bid_on
from pybridgecore.bidding.system import start_of
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal import sound_deal
from pybridgecore.game.seats import SEATS
from pybridgecore.players.calls.master import corrections as correct
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.comparison import BATCHES, CallComparison
from pybridgecore.players.calls.master.continuations import Auctions
from pybridgecore.players.calls.master.prospects import Prospect, goes_on
from pybridgecore.players.calls.master.results import Results
from pybridgecore.players.race import mean
from pybridgecore.players.sampling.hidden_hands import layouts_for
from pybridgecore.players.view import view_to_call

FILE = Path(correct.__file__).with_name("corrections.json")
SYSTEM, CARD = "sayc", "BBA-Sayc"
EXPOSURE = ("short", "level", "notrump", "their hcp", "contested", "by our rules")
# For each measure, a first guess and how far the truth may be expected to lie from it.
GUESSES = {
    correct.SANITY: {"short": (0, 0.3), "short, by level": (0, 0.3)},
    correct.SELLING: {"always": (-1, 1), "short": (0.5, 1), "doubled": (0.5, 1)},
    correct.DOUBLING: {
        "always": (-4, 2),
        **dict.fromkeys(EXPOSURE, (1, 1)),
        "short": (0.5, 1),
        "notrump": (0, 1),
    },
    correct.REDOUBLING: {
        "always": (-3, 2),
        **dict.fromkeys(EXPOSURE, (0, 0.3)),
        "short": (-1, 0.5),
    },
    correct.PROMISE: {
        "gain": (1, 0.15),
        "always": (-0.2, 0.25),
        "unsettled, by gain": (0, 0.2),
        "contested, by gain": (0, 0.2),
        "misread, by gain": (0, 0.2),
        "over a double, by gain": (0, 0.2),
        "no bid, by gain": (0, 0.2),
    },
    correct.WAITING: {"turn": (0, 1), "turn, by gain": (0, 1)},
}
FIRST = {model: {name: guess for name, (guess, _) in GUESSES[model].items()} for model in GUESSES}
# The least gain on the layouts at which a call is bid out, and enters the fit.
BID_OUT, FITTED = 0.1, 0.3
MOST_BID_OUT = 2
# Twins are sought among so many layouts, each a few steps of the sampler from the last.
SOUGHT, STEPS = 24, 3
# The variance of a call's gain, in IMPs squared: between turns that look alike, and between twins.
BY_TURN, BY_TWIN = 4, 20
FIRST_SEED = 9_000_000


class Record(NamedTuple):
    """One turn. Each dict is by call, the table's first."""

    board: int
    auction: pb.Auction
    vulnerable: pb.Vulnerability
    layouts: np.ndarray
    continuations: dict
    twins: np.ndarray
    """The true deal comes first."""
    true_endings: dict


def view_at(hand, auction, vulnerable):
    return view_to_call(hand, auction, vulnerable, (pb.System.load(SYSTEM),) * 2, None, None)


class Room(NamedTuple):
    """The table holds one side's cards, and EPBot the other's."""

    side: pb.Side
    vulnerable: pb.Vulnerability
    epbot: EPBot

    def call(self, deal, auction):
        hand = deal[auction.turn]
        if auction.turn.side is not self.side:
            return pb.Call.parse(self.epbot.choose_call(view_at(hand, auction, self.vulnerable)))
        start = start_of(auction.dealer, self.vulnerable, (self.epbot.system,) * 2)
        made = [call.index for call in auction.calls]
        return CALLS[bid_on(start, made, np.full((1, len(SEATS)), hand.bits), turns=1).calls[0, -1]]

    def finished(self, deal, auction):
        while auction.turn is not None:
            auction = auction.after(self.call(deal, auction))
        return auction

    def twins(self, view):
        made = list(steps_of(view.auction))
        deals = map(sound_deal, layouts_for(view, SOUGHT * STEPS, 0)[::STEPS].tolist())
        return [deal for deal in deals if all(self.call(deal, at) == call for at, call in made)]


def steps_of(auction):
    """Each call, after the auction before it."""
    for index, call in enumerate(auction.calls):
        yield pb.Auction(auction.calls[:index], dealer=auction.dealer), call


def records(number, side, epbot):
    deal, start = pb.Deal.random(seed=FIRST_SEED + number), pb.Auction(dealer=SEATS[number % 4])
    room = Room(side, tuple(pb.Vulnerability)[number // 4 % 4], epbot)
    for auction, _ in steps_of(room.finished(deal, start)):
        if auction.turn.side is not side:
            continue
        turn = Turn(view_at(deal[auction.turn], auction, room.vulnerable))
        if not turn.is_free:
            continue
        race = CallComparison(turn, 0, FIRST)
        promising = [call for call, gain in race.standings().items() if gain > BID_OUT]
        calls = [turn.system_call, *promising[:MOST_BID_OUT]]
        twins = [deal, *(room.twins(turn.view) if promising else ())]
        auctions = {
            call: [room.finished(twin, auction.after(CALLS[call])) for twin in twins]
            for call in calls
        }
        yield Record(
            number,
            auction,
            room.vulnerable,
            np.concatenate([batch.layouts for batch in race.batches]),
            {call: race.continuation(call) for call in calls},
            np.array([[twin[seat].bits for seat in SEATS] for twin in twins]),
            {call: np.array([ending_of(a.contract) for a in auctions[call]]) for call in calls},
        )


def ending_of(contract):
    if contract is None:
        return 0, 0, 0
    bid = pb.Call.bid(contract.level, contract.strain)
    return bid.index, contract.doubled, contract.declarer.index


class Case:
    """A record, ready to be valued under corrections that are still being fitted."""

    def __init__(self, record, corrections):
        self.record, self._corrections = record, corrections
        hand = pb.Hand.from_bits(int(record.twins[0, record.auction.turn.index]))
        self.turn = Turn(view_at(hand, record.auction, record.vulnerable))
        self.truth = Results(self.turn, record.twins, corrections)
        self.system_call = next(iter(record.continuations))
        auctions = Auctions(self.turn, record.twins)
        self.by_our_rules = {call: auctions.after(call) for call in record.true_endings}
        self.room = record.board, self.turn.seat.side

    def results(self, count):
        return Results(self.turn, self.record.layouts[:count], self._corrections)

    def best(self):
        """The prospect of the call that gained most on the layouts, or else of the table's."""
        count, after = len(self.record.layouts), self.record.continuations
        results = self.results(count)
        weights, by_system = results.weights(), results.points_after(after[self.system_call])
        # A call that left the race early was bid out on the first layouts only.
        bids_on = {
            call: mean(goes_on(self.turn, call, each), weights[: len(each.endings)])
            for call, each in after.items()
        }
        gains = {
            call: mean(results.gains(results.points_after(each), by_system), weights)
            for call, each in after.items()
            if len(each.endings) == count
        }
        call = max(gains, key=gains.get)
        return Prospect(self.turn, call, gains[call], bids_on[call], bids_on[self.system_call])

    def true_gain(self, call):
        ends = (self.record.true_endings[each] for each in (call, self.system_call))
        return self.truth.gains(*(self.truth.points_if(end, end[:, 1:2]) for end in ends)).mean()


def matrix(model, measures):
    """A row for each layout, and a column for each of the model's measures."""
    return np.column_stack(np.broadcast_arrays(*(measures[name] for name in GUESSES[model])))


def fitted(model, loss):
    """The likeliest numbers, given minus the logarithm of the records' likelihood."""
    guesses, spreads = np.array(list(GUESSES[model].values())).T
    found = optimize.minimize(
        lambda x: loss(x) + (((x - guesses) / spreads) ** 2).sum() / 2, guesses
    )
    numbers = dict(zip(GUESSES[model], found.x.round(2).tolist(), strict=True))
    print(f"{model}: {numbers}", flush=True)
    return numbers


def fit_sanity(cases):
    """Make the true deal the likeliest to be picked from among the layouts."""
    groups = []
    for case in cases:
        if truth := case.truth.overboard():
            dealt = matrix(correct.SANITY, case.results(BATCHES[0]).overboard())
            groups.append(dealt - matrix(correct.SANITY, truth)[0])
    gaps = np.array(groups)
    return fitted(correct.SANITY, lambda x: np.log1p(np.exp(gaps @ x).sum(axis=1)).sum())


def fit_odds(model, seen):
    """A logistic regression, on pairs of a row of measures and whether the thing happened."""
    rows, happened = map(np.array, zip(*seen, strict=True))
    return fitted(model, lambda x: -special.log_expit((2 * happened - 1) * (rows @ x)).sum())


def fit_selling(cases):
    """Whether we bought the contract, where our rules would have had the opponents outbid us."""
    seen = {}
    for case in cases:
        for call, (ends, if_sold) in case.by_our_rules.items():
            rows = matrix(correct.SELLING, case.truth.risk(ends))
            bought = case.record.true_endings[call][:, 2] % 2 == case.turn.seat.side.index
            for twin in np.flatnonzero(ends[:, 0] != if_sold[:, 0]):
                seen[*case.record.twins[twin], *if_sold[twin]] = rows[twin], bought[twin]
    return fit_odds(correct.SELLING, seen.values())


def fit_doubles(cases, model, stage):
    """Whether each contract that our rules foresaw was doubled (stage 0) or redoubled (stage 1)."""
    seen = {}
    for case in cases:
        for call, ends in case.record.true_endings.items():
            expected, if_sold = case.by_our_rules[call]
            expected = np.where(expected[:, :1] == ends[:, :1], expected, if_sold)
            rows = matrix(model, case.truth.exposure(expected))
            foreseen = expected[:, 0] == ends[:, 0]
            for twin in np.flatnonzero(foreseen & case.truth.open_to(ends)[stage]):
                seen[*case.record.twins[twin], *ends[twin]] = rows[twin], ends[twin, 1] > stage
    return fit_odds(model, seen.values())


def fit_line(model, pairs, variances=None):
    """Least squares, on pairs of measures and a value."""
    rows = np.vstack([matrix(model, measures) for measures, _ in pairs])
    values = np.array([value for _, value in pairs])
    variances = values.var() if variances is None else variances
    return fitted(model, lambda x: ((values - rows @ x) ** 2 / (2 * variances)).sum())


def fit_promise(turns):
    tried = [(case, best) for case, best in turns if best.gain > FITTED]
    pairs = [(best.promise(), case.true_gain(best.call)) for case, best in tried]
    twins = np.array([len(case.record.twins) for case, _ in tried])
    return fit_line(correct.PROMISE, pairs, BY_TURN + BY_TWIN / twins)


def later_gains(rooms, corrections):
    """For each turn, its measures of waiting, and what the next departure was expected to gain."""
    for turns in rooms:
        later = 0
        for _, best in reversed(turns):
            yield best._replace(goes_on=0).waiting(), later
            if best.gain > FITTED and best.expected(corrections) > 0:
                later = float(correct.total(corrections[correct.PROMISE], best.promise()))


def report(rooms, corrections):
    """The first departure in each room, as expected and as it turned out."""
    boards, expected = {turns[0][0].record.board: 0 for turns in rooms}, 0
    for turns in rooms:
        for case, best in turns:
            if best.gain > FITTED and best.expected(corrections) > 0:
                boards[case.record.board] += case.true_gain(best.call)
                expected += correct.total(corrections[correct.PROMISE], best.promise())
                break
    gains = list(boards.values())
    print(f"IMPs a board: {figures.mean(gains)}; expected {expected / len(gains):+.2f}")


def fit(log):
    corrections = dict(FIRST)
    cases = [Case(record, corrections) for record in log]
    corrections[correct.SANITY] = fit_sanity(cases)
    corrections[correct.SELLING] = fit_selling(cases)
    for stage, model in enumerate((correct.DOUBLING, correct.REDOUBLING)):
        corrections[model] = fit_doubles(cases, model, stage)
    turns = [(case, case.best()) for case in cases]
    corrections[correct.PROMISE] = fit_promise(turns)
    rooms = [list(room) for _, room in groupby(turns, key=lambda turn: turn[0].room)]
    # What waiting is worth depends on when it is done, so the fit is repeated until it settles.
    for _ in range(3):
        corrections[correct.WAITING] = fit_line(
            correct.WAITING, list(later_gains(rooms, corrections))
        )
    report(rooms, corrections)
    return corrections


def main(options):
    log = [Record(*each) for path in options.load or () for each in pickle.loads(path.read_bytes())]
    if not options.load:
        epbot, (first, last) = EPBot(options.epbot, CARD, pb.System.load(SYSTEM)), options.boards
        for number, side in product(range(first, last + 1), pb.Side):
            log += records(number, side, epbot)
    if options.save:
        options.save.write_bytes(pickle.dumps(list(map(tuple, log))))
    options.output.write_text(json.dumps(fit(log), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    add = parser.add_argument
    add("--boards", type=board_range, default=(1, 2400), help="a count, or FIRST-LAST")
    add("--load", nargs="+", type=Path, metavar="LOG", help="pickles that --save has written")
    add("--save", type=Path, metavar="LOG", help="keep the records, to fit them again")
    add("--output", type=Path, default=FILE)
    add_epbot(parser)
    gc.set_threshold(200_000, 50, 100)
    main(parser.parse_args())
