"""Continuations a second, and how long Expert and Master take over a card.

python -m benchmarks.card_speed [continuations | expert | master | freaks] [--quick]
"""

import argparse
import itertools
import random
import statistics
import time

import pybridgecore as pb
from pybridgecore import lab
from pybridgecore.kernels.simulation.compiled import continue_play
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands

FREAK = "N:Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962 AJ962.KT74..Q853"


def bid_boards(count, dealer=lambda seed: pb.Deal.random(seed=seed)):
    deals = map(dealer, itertools.count(1))
    boards = (pb.Board(deal=deal, auction=pb.bid_deal(deal)) for deal in deals)
    return list(itertools.islice((board for board in boards if board.contract), count))


def continuations(boards):
    """Whole deals from the opening lead, each layout played once; the best of nine runs."""
    jobs = []
    for board in bid_boards(boards):
        situation = Situation(pb.View.of(board, board.contract.leader))
        lead = situation.view.legal_cards[0].index
        jobs.append((situation, hidden_hands.sample(situation, 2000, seed=1), [lead]))

    def rate(jobs):
        start = time.process_time()
        played = sum(hidden_hands.continuations(*job, seed=1).size for job in jobs)
        return played / (time.process_time() - start)

    continue_play.load()
    compiled = max(rate(jobs) for _ in range(9))
    print(f"52-card continuations: {compiled:,.0f} a second on one core (target 500,000)")


class Timed:
    """A computer that records each card's CPU time, when there is more than one to pick."""

    def __init__(self, level):
        self.bot = pb.computer(level, seed=1, threads=1)
        self.name, self.system, self.choose_call = level, self.bot.system, self.bot.choose_call
        self.seconds = []

    def choose_card(self, view):
        start = time.process_time()
        card = self.bot.choose_card(view)
        if len(view.legal_cards) > 1:
            self.seconds.append(time.process_time() - start)
        return card


def play(level, boards):
    """Each card's CPU-seconds, and a deal's, with the level in every seat."""
    player = Timed(level)
    lab.play_out(bid_boards(1)[0], declarer=player, defenders=player)
    player.seconds.clear()
    start = time.process_time()
    for board in boards:
        lab.play_out(board, declarer=player, defenders=player)
    return player.seconds, (time.process_time() - start) / len(boards)


def expert(boards):
    seconds, _ = play("expert", bid_boards(boards))
    most = statistics.quantiles(seconds, n=100)[94]
    print(f"Expert: 95% of cards within {most * 1000:.0f} ms (target 100)")


def report_master(name, boards):
    seconds, a_deal = play("master", boards)
    most = statistics.quantiles(seconds, n=100, method="inclusive")[98]
    print(
        f"Master, {name}: {a_deal:.1f} CPU-seconds a deal; 99% of cards within"
        f" {most:.2f}, and the slowest {max(seconds):.2f} (target 5)",
        flush=True,
    )


def master(boards):
    report_master(f"{boards // 4} random deals (target 4)", bid_boards(boards // 4))


def goulash(seed):
    """Four sorted hands are stacked, cut, and dealt in packets of five, five and three."""
    rng = random.Random(seed)
    pack = [card for seat in pb.Seat for card in pb.Deal.random(seed=seed)[seat]]
    cut = rng.randrange(len(pack))
    cards = iter(pack[cut:] + pack[:cut])
    hands = [[] for _ in pb.Seat]
    for packet, hand in itertools.product((5, 5, 3), hands):
        hand += itertools.islice(cards, packet)
    return pb.Deal.parse("N:" + " ".join(str(pb.Hand(hand)) for hand in hands))


def freaks(boards):
    report_master("a void in every hand", [pb.Board(deal=FREAK, auction="1H 2D 3C 3S 3NT AP")])
    count = boards * 5 // 3
    report_master(f"{count} goulash deals", bid_boards(count, goulash))


def main():
    measures = {measure.__name__: measure for measure in (continuations, expert, master, freaks)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", nargs="?", choices=measures)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    for name in [options.measure] if options.measure else measures:
        measures[name](6 if options.quick else 120)


if __name__ == "__main__":
    main()
