"""Explain an auction call by call, then show what the next player could say.

python examples/explain_auction.py ["1NT P 2C P 2H P"]
"""

import argparse

import pybridgecore as pb

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("auction", nargs="?", default="1NT P 2C P 2H P")
auction = pb.Auction.parse(parser.parse_args().auction)

for explanation in pb.explain(auction):
    print(f"{explanation.seat} {explanation}")
    print(f"    Shown so far: {explanation.shown.text}")

for choice in pb.explain_choices(auction):
    if choice.in_system:
        print(f"{choice.seat} could call {choice}")
