"""Explain an auction call by call, then show what the next player could say.

python examples/explain_auction.py ["1NT P 2C P 2H P"]
"""

import sys

import pybridgecore as pb

auction = pb.Auction.parse(sys.argv[1] if len(sys.argv) > 1 else "1NT P 2C P 2H P")

for explanation in pb.explain(auction):
    print(f"{explanation.seat} {explanation}")
    print(f"    Shown so far: {explanation.shown.text}")

for choice in pb.explain_choices(auction):
    if choice.in_system:
        print(f"{choice.seat} could call {choice}")
