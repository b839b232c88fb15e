"""Bidding strength beside EPBot, scored double dummy in IMPs a board.

python -m benchmarks.bidding_strength SOLVED_DEALS.csv [--system NAME] [--by-rule N] [--quick]

The file is as matches/solved.py describes. EPBot's loss is shown if it also has the column
epbot_uncontested. bidding_match.py plays live matches.
"""

import argparse
from collections import defaultdict
from itertools import product

import pybridgecore as pb
from benchmarks.matches import teams
from benchmarks.matches.figures import mean
from benchmarks.matches.rooms import Room, results_of
from benchmarks.matches.solved import read_solved
from pybridgecore.scoring import imps

# Measured with EPBot held to roughly the same conventions as `standard`.
PEER_GAIN = 0.75


def stronger(board):
    return pb.Side.NS if board.deal["N"].hcp + board.deal["S"].hcp >= 20 else pb.Side.EW


def best_score(board, side):
    contracts = product(range(1, 8), pb.Strain, side.seats)
    return max(0, *(board.score(pb.Contract(*parts), side) for parts in contracts))


def opening_side(auction):
    bids = (index for index, call in enumerate(auction.calls) if call.is_bid)
    return next((auction.seat_of(index).side for index in bids), None)


class Uncompetitive:
    """A bidder made to pass throughout once its opponents have opened."""

    def __init__(self, bidder):
        self.name, self.system, self._bidder = "uncompetitive", bidder.system, bidder

    def choose_call(self, view):
        silenced = opening_side(view.auction) is view.seat.side.opponents
        return pb.Call.PASS if silenced else self._bidder.choose_call(view)


def bid_against_silence(board, side, bidder):
    """The auction when only one side bids, and the rule behind its last bid."""
    bidders = {side: bidder, side.opponents: lambda view: pb.Call.PASS}
    auction = board.bid(bidders, declared=bidder.system)
    if not (bids := [index for index, call in enumerate(auction.calls) if call.is_bid]):
        return auction, "passed out"
    return auction, Room(board, auction, str(side), bidder, bidder).rule(bids[-1])


def uncontested(boards, bidder, worst):
    with_peer = all("epbot_uncontested" in board.row for board in boards)
    ours, peers, by_rule = [], [], defaultdict(list)
    for board in boards:
        best = best_score(board, side := stronger(board))
        auction, rule = bid_against_silence(board, side, bidder)
        ours.append(imps(best - board.score(auction.contract, side)))
        if with_peer:
            peer = board.row["epbot_uncontested"]
            contract = pb.Contract.parse(peer) if peer[0].isdigit() else None
            peers.append(imps(best - board.score(contract, side)))
            by_rule[rule].append(ours[-1] - peers[-1])
    print(f"Uncontested loss: {mean(ours)}" + (f"; EPBot {mean(peers)}" if with_peer else ""))
    if not with_peer:
        return
    above = [mine - theirs for mine, theirs in zip(ours, peers, strict=True)]
    print(f"  above EPBot: {mean(above)}; target at most +0.20")
    for rule, losses in sorted(by_rule.items(), key=lambda item: -sum(item[1]))[:worst]:
        print(f"  {rule}: {sum(losses):+} IMPs above EPBot on {len(losses)} boards")


def contested(boards, bidder):
    """A match in which the opening side meets silence at one table, and not at the other."""
    other = Uncompetitive(bidder)
    results = results_of(teams.match(bidder, other, boards), boards, bidder, other)
    gains = [result.imps for result in results]
    rooms = (room for result in results for room in result.rooms)
    usual = (room for room in rooms if opening_side(room.auction) is not room.side)
    trumps = [count for room in usual if (count := room.board.trumps(room.contract)) is not None]
    print(f"Gain from competing: {mean(gains)}; EPBot {PEER_GAIN:+}; target at least +0.55")
    short = sum(count < 7 for count in trumps) / len(trumps)
    print(f"Suit contracts with fewer than seven trumps: {short:.2%}; target at most 3%")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", help="the path of the solved deals")
    parser.add_argument("--system", default="standard")
    parser.add_argument("--by-rule", type=int, default=0, help="list this many of the worst rules")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    boards = read_solved(options.deals, last=300 if options.quick else None)
    bidder = teams.our_bidder(options.system, "standard", 0)
    print(f"{bidder.system} on {len(boards):,} boards")
    uncontested(boards, bidder, options.by_rule)
    contested(boards, bidder)


if __name__ == "__main__":
    main()
