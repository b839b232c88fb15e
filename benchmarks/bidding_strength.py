"""Bidding strength beside EPBot, scored double dummy in IMPs a board.

python benchmarks/bidding_strength.py SOLVED_DEALS.csv [--system NAME] [--by-rule N] [--quick]

The file has the columns dealer, vulnerable, deal, tricks (20 hex digits: declarer N, E, S, W, each
over C, D, H, S, NT) and epbot_uncontested.
"""

import argparse
import csv
import statistics
from collections import defaultdict
from itertools import islice, product
from pathlib import Path

import pybridgecore as pb
from pybridgecore.scoring import imps

# Measured with EPBot held to roughly the same conventions as `standard`.
PEER_GAIN = 0.75
ROUGH_OPPONENTS = Path(__file__).parent / "rough-opponents.toml"


class SolvedBoard:
    def __init__(self, row):
        self.deal = pb.Deal.parse(row["deal"])
        self.dealer = pb.Seat.parse(row["dealer"])
        self.vulnerable = pb.Vulnerability.parse(row["vulnerable"])
        self.tricks = row["tricks"]
        peer = row["epbot_uncontested"]
        self.peer_contract = pb.Contract.parse(peer) if peer[:1].isdigit() else None
        ns_hcp = self.deal["N"].hcp + self.deal["S"].hcp
        self.stronger = pb.Side.NS if ns_hcp >= 20 else pb.Side.EW

    def score(self, contract, side):
        if contract is None:
            return 0
        tricks = int(self.tricks[5 * contract.declarer.index + contract.strain.index], 16)
        points = contract.score(tricks, vulnerable=self.vulnerable)
        return points if contract.declarer.side is side else -points

    def best(self, side):
        contracts = product(range(1, 8), pb.Strain, side.seats)
        return max(0, *(self.score(pb.Contract(*parts), side) for parts in contracts))

    def bid(self, system):
        return pb.bid_deal(self.deal, dealer=self.dealer, vulnerable=self.vulnerable, system=system)

    def bid_against_silence(self, side, system):
        """The auction when only one side bids, and the rule behind its last bid."""
        auction, rule = pb.Auction(dealer=self.dealer), "passed out"
        while (seat := auction.turn) is not None:
            call = pb.Call.PASS
            if seat.side is side:
                hand = self.deal[seat]
                made = pb.suggest_call(hand, auction, vulnerable=self.vulnerable, system=system)
                call, rule = made.call, made.rule if made.call.is_bid else rule
            auction = auction.after(call)
        return auction, rule


def mean(values):
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):+.3f} (standard error {error:.3f})"


def uncontested(boards, system, worst):
    ours, peers, by_rule = [], [], defaultdict(list)
    for board in boards:
        side, best = board.stronger, board.best(board.stronger)
        auction, rule = board.bid_against_silence(side, system)
        ours.append(imps(best - board.score(auction.contract, side)))
        peers.append(imps(best - board.score(board.peer_contract, side)))
        by_rule[rule].append(ours[-1] - peers[-1])
    print(f"Uncontested loss: {mean(ours)}; EPBot {mean(peers)}")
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
        alone, _ = board.bid_against_silence(opener.side, system)
        defenders = opener.side.opponents
        gains.append(
            imps(board.score(contract, defenders) - board.score(alone.contract, defenders))
        )
        if suit := contract.strain.suit:
            trumps.append(
                sum(board.deal[seat].length(suit) for seat in contract.declarer.side.seats)
            )
    print(f"Gain from competing: {mean(gains)}; EPBot {PEER_GAIN:+}; target at least +0.55")
    short = sum(count < 7 for count in trumps) / len(trumps)
    print(f"Suit contracts with fewer than seven trumps: {short:.2%}; target at most 3%")


def against_rough_opponents(boards, system):
    rough = pb.System.load(ROUGH_OPPONENTS)
    swings, penalties = [], 0
    for board in boards:
        points = 0
        for side in pb.Side:
            contract = board.bid({side: system, side.opponents: rough}).contract
            score = board.score(contract, side)
            points += score
            penalties += bool(score <= -800 and contract.doubled and contract.declarer.side is side)
        swings.append(imps(points))
    print(f"Against opponents who preempt, cue-bid and double for penalties: {mean(swings)}")
    print(f"  doubled for 800 or more: {penalties / len(boards) / 2:.2%} of hands")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", help="the path of the solved deals")
    parser.add_argument("--system", default="standard")
    parser.add_argument("--by-rule", type=int, default=0, help="list this many of the worst rules")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    with open(options.deals, encoding="utf-8", newline="") as file:
        boards = list(
            map(SolvedBoard, islice(csv.DictReader(file), 300 if options.quick else None))
        )
    system = pb.System.load(options.system)
    print(f"{system} on {len(boards):,} boards")
    uncontested(boards, system, options.by_rule)
    contested(boards, system)
    against_rough_opponents(boards, system)


if __name__ == "__main__":
    main()
