"""Does another checkout make the same calls, and explain them in the same way?

python -m benchmarks.same_bidding FOLDER [--deals 100000] [--auctions 2500] [--quick]

For each shipped system, the deals are bid in self-play: in bulk, where a checkout can. In the
auctions, one call in seven is random, and every suggestion and explanation is compared in full.
Run it after any change to the engine that should leave the bidding as it was.
"""

import argparse
import hashlib
import json
import random
from itertools import product

import pybridgecore as pb
from benchmarks.options import OUR_SOURCE, SHIPPED, ask, checkout

CONDITIONS = list(product(pb.Seat, pb.Vulnerability))
STRAY = 1 / 7


def board(seed):
    dealer, vulnerable = CONDITIONS[seed % len(CONDITIONS)]
    return pb.Board(deal=pb.Deal.random(seed=seed), dealer=dealer, vulnerable=vulnerable)


def self_play(system, count):
    boards = map(board, range(count))
    if hasattr(pb, "bid_deals"):
        return list(map(str, pb.bid_deals(boards, system=system)))
    return [
        str(pb.bid_deal(each.deal, dealer=each.dealer, vulnerable=each.vulnerable, system=system))
        for each in boards
    ]


def with_random_calls(system, seed):
    """An auction, with a digest of all that was said in it."""
    dealt, rng, said = board(-seed - 1), random.Random(seed), []
    auction, terms = pb.Auction(dealer=dealt.dealer), {"vulnerable": dealt.vulnerable}
    while not auction.is_over:
        hand = dealt.deal[auction.seat_of(len(auction.calls))]
        own = pb.suggest_call(hand, auction, system=system, **terms)
        stray = rng.choice(auction.legal_calls[: rng.choice((4, 8, 14, 38))])
        auction = auction.after(stray if rng.random() < STRAY else own.call)
        told = pb.explain(auction, system=system, **terms)[-1]
        said += own.rule, own.reason, told.to_dict(), told.why_not(hand)
    return f"{auction} {hashlib.sha256(json.dumps(said).encode()).hexdigest()[:12]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=checkout, metavar="FOLDER")
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--auctions", type=int, default=2500)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", help=argparse.SUPPRESS)
    options = parser.parse_args()
    deals, auctions = (500, 20) if options.quick else (options.deals, options.auctions)
    if options.only:
        system = pb.System.load(options.only)
        strayed = [with_random_calls(system, seed) for seed in range(auctions)]
        print(json.dumps({"deals": self_play(system, deals), "auctions": strayed}))
        return
    differences = 0
    for name in SHIPPED:
        asked = options.checkout.parent, "--only", name, "--deals", deals, "--auctions", auctions
        ours, theirs = (ask(each, __spec__.name, *asked) for each in (OUR_SOURCE, options.checkout))
        for kind in ours:
            pairs = [
                pair for pair in zip(ours[kind], theirs[kind], strict=True) if len({*pair}) > 1
            ]
            print(f"{name}: {len(pairs)} of {len(ours[kind]):,} {kind} differ", flush=True)
            print(*(f"  {one} | {other}\n" for one, other in pairs[:3]), sep="", end="")
            differences += len(pairs)
    raise SystemExit(bool(differences))


if __name__ == "__main__":
    main()
