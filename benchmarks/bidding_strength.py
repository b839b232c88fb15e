"""Bidding strength beside EPBot, scored double dummy in IMPs a board.

python benchmarks/bidding_strength.py SOLVED_DEALS.csv [--system NAME] [--by-rule N] [--quick]

The file is as matches/solved.py describes. EPBot's loss is shown if it also has the column
epbot_uncontested. bidding_match.py plays live matches.
"""

import argparse
from collections import defaultdict
from itertools import product

from matches.figures import mean
from matches.solved import read_solved

import pybridgecore as pb
from pybridgecore.scoring import imps

# Measured with EPBot held to roughly the same conventions as `standard`.
PEER_GAIN = 0.75


def stronger(board):
    return pb.Side.NS if board.deal["N"].hcp + board.deal["S"].hcp >= 20 else pb.Side.EW


def best_score(board, side):
    contracts = product(range(1, 8), pb.Strain, side.seats)
    return max(0, *(board.score(pb.Contract(*parts), side) for parts in contracts))


def bid_against_silence(board, side, system):
    """The auction when only one side bids, and the rule behind its last bid."""
    auction, rule = pb.Auction(dealer=board.dealer), "passed out"
    while (seat := auction.turn) is not None:
        call = pb.Call.PASS
        if seat.side is side:
            hand = board.deal[seat]
            made = pb.suggest_call(hand, auction, vulnerable=board.vulnerable, system=system)
            call, rule = made.call, made.rule if made.call.is_bid else rule
        auction = auction.after(call)
    return auction, rule


def uncontested(boards, system, worst):
    with_peer = all("epbot_uncontested" in board.row for board in boards)
    ours, peers, by_rule = [], [], defaultdict(list)
    for board in boards:
        best = best_score(board, side := stronger(board))
        auction, rule = bid_against_silence(board, side, system)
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


def contested(boards, system):
    """A match against the same system made to pass throughout once its opponents have opened.

    At one table the opening side meets silence, and at the other the auction is the usual one.
    """
    gains, trumps = [], []
    for board in boards:
        auction = board.bid(system)
        if (contract := auction.contract) is None:
            gains.append(0)
            continue
        opener = auction.seat_of(next(i for i, call in enumerate(auction.calls) if call.is_bid))
        alone, _ = bid_against_silence(board, opener.side, system)
        defenders = opener.side.opponents
        gains.append(
            imps(board.score(contract, defenders) - board.score(alone.contract, defenders))
        )
        if (count := board.trumps(contract)) is not None:
            trumps.append(count)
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
    system = pb.System.load(options.system)
    print(f"{system} on {len(boards):,} boards")
    uncontested(boards, system, options.by_rule)
    contested(boards, system)


if __name__ == "__main__":
    main()
