"""Continuations a second, and how long Expert and Master take over a card.

python benchmarks/card_speed.py [continuations | expert | master] [--quick]
"""

import argparse
import itertools
import statistics
import time

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.kernels.simulation.compiled import continue_play
from pybridgecore.players import hidden
from pybridgecore.players.situation import Situation


def bid_boards(count):
    deals = (pb.Deal.random(seed=seed) for seed in itertools.count(1))
    boards = (pb.Board(deal=deal, auction=pb.bid_deal(deal)) for deal in deals)
    return list(itertools.islice((board for board in boards if board.contract), count))


def continuations(boards):
    """Whole deals from the opening lead, each layout played once; sampling is not timed."""
    jobs = []
    for board in bid_boards(boards):
        situation = Situation(pb.View.of(board, board.contract.leader))
        lead = situation.view.legal_cards[0].index
        jobs.append((situation, hidden.sample(situation, 2000, seed=1), [lead]))

    def rate(jobs):
        start = time.process_time()
        played = sum(hidden.continuations(*job, seed=1).size for job in jobs)
        return played / (time.process_time() - start)

    continue_play.load()
    compiled = statistics.median(rate(jobs) for _ in range(5))
    print(f"52-card continuations: {compiled:,.0f} a second on one core (target 500,000)")


class Timed:
    """A computer that records how long each card takes when there is more than one to pick."""

    def __init__(self, level, threads):
        self.bot = pb.computer(level, seed=1, threads=threads)
        self.name, self.system, self.choose_call = level, self.bot.system, self.bot.choose_call
        self.seconds = []

    def choose_card(self, view):
        start = time.perf_counter()
        card = self.bot.choose_card(view)
        if len(view.legal_cards) > 1:
            self.seconds.append(time.perf_counter() - start)
        return card


def play(level, boards, threads):
    """Percentiles of the seconds a card, and CPU-seconds a deal, with the level in every seat."""
    warm_up, *timed = bid_boards(boards + 1)
    player = Timed(level, threads)
    lab.play_out(warm_up, declarer=player, defenders=player)
    player.seconds.clear()
    start = time.process_time()
    for board in timed:
        lab.play_out(board, declarer=player, defenders=player)
    return statistics.quantiles(player.seconds, n=100), (time.process_time() - start) / boards


def expert(boards):
    percentiles, _ = play("expert", boards, threads=1)
    print(f"Expert: 95% of cards within {percentiles[94] * 1000:.0f} ms on one core (target 100)")


def master(boards):
    percentiles, seconds = play("master", boards // 4, threads=2)
    print(f"Master: 99% of cards within {percentiles[98]:.2f} s on two cores (target 3)")
    print(f"Master: {seconds:.1f} CPU-seconds a deal (target 15)")


def main():
    measures = {measure.__name__: measure for measure in (continuations, expert, master)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", nargs="?", choices=measures)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    for name in [options.measure] if options.measure else measures:
        measures[name](12 if options.quick else 120)


if __name__ == "__main__":
    main()
