"""How well the cards played place the hidden ones, on real play that nothing was fitted to.

python -m benchmarks.card_reading [--dds-list FILE] [--championship FOLDER] [--boards N] [--quick]

benchmarks/real_play.py describes the records. At a few points of each, the player to choose deals
layouts by the auction alone, and then weighs them by the play. "Honours" is minus the logarithm of
the weight on the true holder of an unseen ace, king, queen or jack; "lengths" is the same for a
hidden hand's length in a suit. Lower is better. "Worth" is the median effective number of layouts.
"""

import argparse
import time
from collections import defaultdict

import attrs
import numpy as np

import pybridgecore as pb
from benchmarks import real_play
from pybridgecore.kernels.bits import JACK, rank_of
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.sampling import from_play, hidden_hands

TRICKS = (1, 3, 5, 7)
# No sample is so sure of itself as to give the truth no chance at all.
LEAST_CHANCE = 0.005
_LENGTHS = np.array([holding.bit_count() for holding in range(1 << 13)])


def positions(boards):
    """After so many tricks and a few cards, what the chooser has seen, and the true deal."""
    for number, board in enumerate(boards):
        for tricks in TRICKS:
            cards = 4 * tricks + number % 4
            if cards < len(board.played):
                cut = attrs.evolve(board, played=board.played[:cards], claimed=None, notes=())
                turn, contract = pb.View.of(cut, "N").turn, board.contract
                seat = contract.declarer if turn is contract.dummy else turn
                seen = Seen(pb.View.of(cut, seat, system="sayc"))
                yield tricks, seen, np.array([hand.bits for hand in board.deal.hands])


def surprises(seen, truth, layouts, weights):
    """The sums for honours and for lengths, each with its count."""
    held = np.bitwise_or.reduce(layouts & truth, axis=1)
    honours = [c for c in range(64) if seen.unseen >> c & 1 and rank_of(c) >= JACK]
    seat = seen.lacking.index(max(seen.lacking))
    lengths = [
        _LENGTHS[hands[:, None] >> np.arange(0, 64, 16) & 0x1FFF]
        for hands in (layouts[:, seat], truth[[seat]])
    ]
    found = []
    for right in (held[:, None] >> np.array(honours, np.int64) & 1, lengths[0] == lengths[1]):
        chances = np.maximum(weights @ right / weights.sum(), LEAST_CHANCE)
        found += [-np.log(chances).sum(), len(chances)]
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    real_play.add_arguments(parser)
    parser.add_argument("--boards", type=int)
    parser.add_argument("--layouts", type=int, default=1536)
    parser.add_argument("--quick", action="store_true")
    args = parser.parse_args()
    boards = real_play.boards(args, held_back=True)[: 10 if args.quick else args.boards]
    rows, seconds = defaultdict(list), []
    for tricks, seen, truth in positions(boards):
        layouts = hidden_hands.sample(seen, args.layouts, len(seconds))
        start = time.process_time()
        weights = hidden_hands.likelihoods(seen, layouts)
        seconds.append(time.process_time() - start)
        both = (surprises(seen, truth, layouts, each) for each in (np.ones(len(weights)), weights))
        row = [*next(both), *next(both), from_play.worth(weights)]
        declaring = seen.view.seat is seen.view.contract.declarer
        for name in ("declarer" if declaring else "defender", f"after trick {tricks}", "all"):
            rows[name].append(row)
    print(f"{len(boards)} boards{'':13}{'auction alone':>20}{'with the play':>20}")
    print(f"{'':16}{'views':>7}" + f"{'honours':>10}{'lengths':>10}" * 2 + f"{'worth':>8}")
    for name, found in sorted(rows.items()):
        sums, worth = np.sum(found, axis=0), np.median(found, axis=0)[-1]
        means = "".join(f"{mean:10.4f}" for mean in sums[0:-1:2] / sums[1::2])
        print(f"{name:16}{len(found):7}{means}{worth:8.0f}")
    print(f"weighing {args.layouts:,} layouts: median {np.median(seconds) * 1e3:.1f} CPU-ms")


if __name__ == "__main__":
    main()
