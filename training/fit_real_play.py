"""Fit how the tricks really taken differ from the estimator's, and install it as real_play.json.

python -m training.fit_real_play [--contracts 200] [--samples 160]

The table bids seeded deals, and Expert plays so many contracts of each kind, in all four seats:
partscores, games and slams, in a suit and at notrump.
"""

import json
from collections import Counter
from itertools import count
from pathlib import Path

import numpy as np
from scipy import optimize

import pybridgecore as pb
from benchmarks.options import parser_for
from pybridgecore import lab
from pybridgecore.bidding.language.calls import SLAM_LEVEL, is_game
from pybridgecore.kernels.estimator.tricks import mean_tricks, trick_chances
from pybridgecore.players.calls.master import real_play

FILE = Path(real_play.__file__).with_name("real_play.json")
SYSTEM, FIRST_SEED, AT_ONCE = "sayc", 8_000_000, 1000
KINDS = [(zone, strain) for zone in ("partscore", "game", "slam") for strain in ("suit", "notrump")]


def kind_of(contract):
    game = is_game(pb.Call.bid(contract.level, contract.strain).index)
    zone = "slam" if contract.level >= SLAM_LEVEL else "game" if game else "partscore"
    return zone, "notrump" if contract.strain.suit is None else "suit"


def boards_of_each_kind(wanted):
    found = Counter()
    for first in count(FIRST_SEED, AT_ONCE):
        deals = [pb.Deal.random(seed=seed) for seed in range(first, first + AT_ONCE)]
        for deal, auction in zip(deals, pb.bid_deals(deals, system=SYSTEM), strict=True):
            if auction.contract and found[kind := kind_of(auction.contract)] < wanted:
                found[kind] += 1
                yield pb.Board(deal=deal, auction=auction)
        if found.total() == wanted * len(KINDS):
            return


def main(options):
    expert = pb.computer("expert", system=SYSTEM, seed=0, samples=options.samples)
    boards = list(boards_of_each_kind(options.contracts))
    played = [lab.play_out(board, declarer=expert, defenders=expert) for board in boards]
    taken = np.array([board.declarer_tricks for board in played])
    strains = [board.contract.strain.index for board in boards]
    chances = trick_chances([[board.deal[seat].bits for seat in pb.Seat] for board in boards])
    chances = chances[range(len(boards)), [b.contract.declarer.index for b in boards], strains]
    names = list(real_play.measures())

    def outcomes(x):
        return real_play.outcomes(dict(zip(names, x, strict=True)))[strains]

    def loss(x):
        likelihoods = (chances * outcomes(x)[range(len(boards)), :, taken]).sum(axis=1)
        return -np.log(likelihoods + 1e-12).sum()

    # The weights are rounded, which a slope over a tiny step would take for the whole change.
    start, bounds = np.zeros(len(names)), [(-2, 2)] * len(names)
    found = optimize.minimize(loss, start, method="SLSQP", bounds=bounds, options={"eps": 1e-3})
    numbers = dict(zip(names, found.x.round(2).tolist(), strict=True))
    options.output.write_text(json.dumps(numbers, indent=2) + "\n", encoding="utf-8")
    print(f"{numbers}\nTricks more than the estimator's, as played and as fitted:")
    fitted = mean_tricks((chances[..., None] * outcomes(found.x)).sum(axis=1))
    more = np.array([taken, fitted]) - mean_tricks(chances)
    for kind in KINDS:
        print(*kind, more[:, [kind_of(b.contract) == kind for b in boards]].mean(axis=1).round(2))


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--contracts", type=int, default=200, help="of each kind")
    parser.add_argument("--samples", type=int, default=160, help="Expert's effort")
    parser.add_argument("--output", type=Path, default=FILE)
    main(parser.parse_args())
