"""What Master gains at rubber by heeding its side's partscore.

python -m benchmarks.partscores [--boards 1000 | FIRST-LAST] [--quick]

A pair of Masters, with 40 to 90 below the line, bids each seeded deal against the table. It bids
the deal again blind to the partscore, but still knowing the vulnerability and bidding for the
rubber. Results are by the estimator's chances, and count the change in the rubber's prospects.
"""

import gc

import attrs

import pybridgecore as pb
from benchmarks.matches import figures, teams
from benchmarks.options import board_range, parser_for
from pybridgecore.game.deal_state import DealState
from pybridgecore.kernels.estimator.tricks import trick_chances
from pybridgecore.players import play_on, seated
from pybridgecore.scoring import Rubber
from pybridgecore.scoring.values import RUBBER, Valuation

PARTSCORES = ("1NT", "2H", "2NT", "2S", "3H")


def holder_of(number):
    return tuple(pb.Side)[number // 4 % 2]


def sheet_for(number):
    """A rubber in which a side has just made a partscore."""
    vulnerable, holder = tuple(pb.Vulnerability)[number % 4], holder_of(number)
    games = [("3NT", side) for side in pb.Side if vulnerable.includes(side)]
    sheet = Rubber()
    for bid, side in [*games, (PARTSCORES[number % len(PARTSCORES)], holder)]:
        contract = pb.Contract.parse(f"{bid} by {side.seats[0]}")
        sheet = sheet.after(contract, contract.tricks_needed)
    return sheet


def gain(number, master, table):
    """The points that heeding gains on one deal."""
    deal, sheet, holder = pb.Deal.random(seed=number), sheet_for(number), holder_of(number)
    valuation = Valuation.of(RUBBER, sheet.vulnerable, sheet)
    (chances,) = trick_chances([[deal[seat].bits for seat in pb.Seat]])

    def blind(view):
        return master.choose_call(attrs.evolve(view, score=None))

    def points(bidder):
        players = {seat: seated(bidder if seat.side is holder else table) for seat in pb.Seat}
        start = DealState.dealt(deal, sheet.dealer, sheet.vulnerable)
        end, _ = play_on(start, players, (master.system,) * 2, cards=False, score=sheet)
        if (contract := end.contract) is None:
            return 0
        by_tricks = enumerate(chances[contract.declarer.index, contract.strain.index])
        earned = sum(chance * valuation.points(contract, tricks) for tricks, chance in by_tricks)
        return round(earned if contract.declarer.side is holder else -earned)

    return points(master) - points(blind)


def main(options):
    bidders = [teams.our_bidder(options.system, level, 0) for level in ("master", "standard")]
    first, last = options.boards
    gains = [gain(number, *bidders) for number in range(first, last + 1)]
    print(f"Heeding the partscore changed {sum(map(bool, gains))} results in {len(gains):,} deals")
    print(f"Points a deal: {figures.mean(gains)} (target above 0)")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    add = parser.add_argument
    add("--boards", type=board_range, default=(1, 1000), help="a count, or FIRST-LAST")
    add("--quick", action="store_const", dest="boards", const=(1, 20))
    add("--system", default="sayc", help="a name or file, or a stored system as .json")
    gc.set_threshold(200_000, 50, 100)
    main(parser.parse_args())
