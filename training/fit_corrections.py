"""Fit what Master allows for when it bids, and install it as corrections.json.

python -m training.fit_corrections DEALS.csv [--boards FIRST-LAST] [--seed S] [--save LOG]
python -m training.fit_corrections --load LOG ...

The table bids each deal against EPBot, sitting each way. At each of its turns Master races its
calls, with no corrections, and every promising one is then bid out against EPBot on the true deal.
The models are fitted to those records, with the estimator's tricks, which are less noisy than the
solver's. The solver's are used for the closing report, which is thus not one on fresh deals.
DEALS.csv comes from solve_deals.py. The shipped numbers are from 1,300 of its deals.
"""

import gc
import json
import pickle
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

import pybridgecore as pb
from benchmarks.matches import figures
from benchmarks.matches.epbot import EPBot
from benchmarks.matches.solved import read_solved
from benchmarks.options import add_epbot, board_range, parser_for
from pybridgecore.game.calls import CALLS
from pybridgecore.players.calls.master import corrections as correct
from pybridgecore.players.calls.master.candidates import Turn
from pybridgecore.players.calls.master.comparison import BATCHES, CallComparison
from pybridgecore.players.calls.master.prospects import Prospect, goes_on
from pybridgecore.players.calls.master.results import Results
from pybridgecore.players.race import mean
from pybridgecore.players.view import view_to_call
from pybridgecore.scoring import imps

FILE = Path(correct.__file__).with_name("corrections.json")
SYSTEM, CARD = "sayc", "BBA-Sayc"
EXPOSURE = ("short", "level", "notrump", "their hcp", "contested")
# For each measure, a first guess and how far the truth may be expected to lie from it.
GUESSES = {
    correct.SANITY: {"short": (0, 0.3), "short, by level": (0, 0.3)},
    correct.DOUBLING: {"always": (-3, 2), **dict.fromkeys(EXPOSURE, (0, 1))},
    correct.REDOUBLING: {
        "always": (-3, 2),
        **dict.fromkeys(EXPOSURE, (0, 0.3)),
        "short": (-1, 0.5),
    },
    correct.PROMISE: {
        "gain": (1, 0.15),
        "always": (-0.2, 0.25),
        "unsettled": (0, 0.6),
        "double": (0, 1),
    },
    correct.WAITING: {"turn": (0, 1), "turn, by gain": (0, 1)},
}
FIRST = {model: {name: guess for name, (guess, _) in GUESSES[model].items()} for model in GUESSES}
# The least gain on the layouts at which a call is bid out on the true deal, and enters the fit.
BID_OUT, FITTED = -0.3, 0.2
TRUE_DRAWS = 4


class Record(NamedTuple):
    """One turn. Each dict is by call, the table's first."""

    board: int
    hands: list
    auction: pb.Auction
    vulnerable: pb.Vulnerability
    layouts: np.ndarray
    endings: dict
    true_endings: dict
    true_scores: dict


def turn_at(hand, auction, vulnerable):
    return Turn(view_to_call(hand, auction, vulnerable, (pb.System.load(SYSTEM),) * 2, None, None))


def records(board, side, table, epbot, seed):
    bidders = {side: table, side.opponents: epbot}
    whole = board.bid(bidders)
    for index in range(len(whole.calls)):
        auction = pb.Auction(whole.calls[:index], dealer=board.dealer)
        if auction.turn.side is not side:
            continue
        turn = turn_at(board.deal[auction.turn], auction, board.vulnerable)
        if turn.is_free:
            race = CallComparison(turn, seed, FIRST)
            gains = {turn.system_call: 0} | race.standings()
            promising = [call for call, gain in gains.items() if gain > BID_OUT]
            reached = {
                call: board.bid(bidders, auction.after(CALLS[call])).contract for call in promising
            }
            yield Record(
                board.number,
                [board.deal[seat].bits for seat in pb.Seat],
                auction,
                board.vulnerable,
                np.concatenate([batch.layouts for batch in race.batches]),
                {call: race.endings(call) for call in promising},
                {call: ending_of(contract) for call, contract in reached.items()},
                {call: board.score(contract, side) for call, contract in reached.items()},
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
        hand = pb.Hand.from_bits(record.hands[record.auction.turn.index])
        self.turn = turn_at(hand, record.auction, record.vulnerable)
        self.truth = Results(self.turn, np.array([record.hands] * TRUE_DRAWS), corrections)
        self.system_call = next(iter(record.endings))
        self.room = record.board, self.turn.seat.side

    def results(self, count):
        return Results(self.turn, self.record.layouts[:count], self._corrections)

    def best(self):
        """The prospect of the call that gained most on the layouts, or else of the table's."""
        count, endings = len(self.record.layouts), self.record.endings
        results = self.results(count)
        weights, by_system = results.weights(), results.points(endings[self.system_call])
        # A call that left the race early was bid out on the first layouts only.
        bids_on = {
            call: mean(goes_on(self.turn, call, ends), weights[: len(ends)])
            for call, ends in endings.items()
        }
        gains = {
            call: mean(results.gains(results.points(ends), by_system), weights)
            for call, ends in endings.items()
            if len(ends) == count
        }
        call = max(gains, key=gains.get)
        return Prospect(call, gains[call], bids_on[call], bids_on[self.system_call])

    def true_gain(self, call):
        ends = (np.array(self.record.true_endings[each]) for each in (call, self.system_call))
        return self.truth.gains(*(self.truth.points_if(end, end[1]) for end in ends)).mean()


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


def fit_doubles(cases, model, stage):
    """Whether each contract that was reached was doubled (stage 0) or redoubled (stage 1)."""
    seen = {}
    for case in cases:
        for end in case.record.true_endings.values():
            if case.truth.open_to(np.array(end))[stage]:
                seen[case.room, end] = matrix(model, case.truth.exposure(np.array(end)))[0]
    rows, signs = np.array(list(seen.values())), [1 if end[1] > stage else -1 for _, end in seen]
    return fitted(model, lambda x: -special.log_expit(signs * (rows @ x)).sum())


def fit_line(model, pairs):
    """Least squares, on pairs of measures and a value."""
    rows = np.vstack([matrix(model, measures) for measures, _ in pairs])
    values = np.array([value for _, value in pairs])
    return fitted(model, lambda x: ((values - rows @ x) ** 2).sum() / (2 * values.var()))


def later_gains(rooms, corrections):
    """For each turn, its measures of waiting, and what the next departure was expected to gain."""
    for turns in rooms:
        later = 0
        for _, best in reversed(turns):
            yield best._replace(goes_on=0).waiting(), later
            if best.gain > FITTED and best.expected(corrections) > 0:
                later = float(correct.total(corrections[correct.PROMISE], best.promise()))


def report(rooms, corrections):
    """The first departure in each room, as expected and as solved."""
    boards, doubles, expected = defaultdict(int), [], 0
    for turns in rooms:
        boards[turns[0][0].record.board] += 0
        for case, best in turns:
            if best.gain > FITTED and best.expected(corrections) > 0:
                scores = case.record.true_scores
                gain = imps(scores[best.call] - scores[case.system_call])
                boards[case.record.board] += gain
                doubles += [gain] * (best.call == pb.Call.DOUBLE.index)
                expected += correct.total(corrections[correct.PROMISE], best.promise())
                break
    gains = list(boards.values())
    print(f"IMPs a board: {figures.mean(gains)}; expected {expected / len(gains):+.2f}")
    print(f"Doubles: {len(doubles)}, IMPs each: {figures.mean(doubles) if doubles else 'none'}")


def fit(log):
    corrections = dict(FIRST)
    cases = [Case(record, corrections) for record in log]
    corrections[correct.SANITY] = fit_sanity(cases)
    for stage, model in enumerate((correct.DOUBLING, correct.REDOUBLING)):
        corrections[model] = fit_doubles(cases, model, stage)
    turns = [(case, case.best()) for case in cases]
    tried = [
        (best.promise(), case.true_gain(best.call)) for case, best in turns if best.gain > FITTED
    ]
    corrections[correct.PROMISE] = fit_line(correct.PROMISE, tried)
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
    if options.deals:
        table = pb.computer("standard", system=SYSTEM, seed=0)
        bidders = table, EPBot(options.epbot, CARD, table.system)
        for board in read_solved(options.deals, *options.boards):
            log += [
                each for side in pb.Side for each in records(board, side, *bidders, options.seed)
            ]
    if options.save:
        options.save.write_bytes(pickle.dumps(list(map(tuple, log))))
    options.output.write_text(json.dumps(fit(log), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("deals", nargs="?", help="solved deals that the estimator was not fitted on")
    source("--load", nargs="+", type=Path, metavar="LOG", help="pickles that --save has written")
    add = parser.add_argument
    add("--boards", type=board_range, default=(9601, 10900), help="a count, or FIRST-LAST")
    add("--seed", type=int, default=0)
    add("--save", type=Path, metavar="LOG", help="keep the records, to fit them again")
    add("--output", type=Path, default=FILE)
    add_epbot(parser)
    gc.set_threshold(200_000, 50, 100)
    main(parser.parse_args())
