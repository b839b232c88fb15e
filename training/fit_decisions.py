"""Fit what a penalty double, or a bid over their partscore, gains over a pass.

python -m training.fit_decisions [--deals 150000] [--seed 0]

A count of tricks does not show what follows a call: who runs, who bids on, and who doubles. So
``sayc`` bids random boards, and each close decision is also taken the other way and bid to the end.
The difference, in IMPs by estimated tricks, is fitted by least squares to what the player knows.
The weights are printed in units of the first. The tables round them, and share those that are
nearly alike. Their constants are set by matches, since other opponents punish differently.
"""

import argparse
from typing import NamedTuple

import numpy as np

import pybridgecore as pb
from pybridgecore.bidding import key_of
from pybridgecore.bidding.bulk.arrays import bid_boards, contracts_of
from pybridgecore.bidding.language.calls import DOUBLE, NOTRUMP, PASS, strain_of
from pybridgecore.bidding.language.compiler import Scope
from pybridgecore.bidding.system import opening_point
from pybridgecore.game.calls import NO_CALL
from pybridgecore.game.deal import sound_deal
from pybridgecore.game.deal_arrays import hand_bits
from pybridgecore.game.seats import SEATS
from pybridgecore.lab.gains import contract_chances, expected_gains
from training.fit_tricks import suits_of, value


class Decision(NamedTuple):
    #: The parameter that decides. A call is close if it changes when that is moved by `SHIFT`.
    threshold: str
    is_double: bool
    turns: str
    measures: str


SHIFT = 0.6
DEFENCE = (
    "undertricks(y) - undertricks_needed - penalty.margin(y); honours(y); length(y); aces;"
    " penalty.our_fit; lho.length(y) + rho.length(y); their_suits"
)
DECISIONS = {
    "doubling a partscore": Decision("undertricks_min", True, "not contract.game", DEFENCE),
    "doubling a game": Decision("undertricks_min", True, "contract.game", DEFENCE),
    "bidding over a partscore": Decision(
        "tricks.over_partscore",
        False,
        "not contract.game and cheapest(x) >= 3 and tricks.choice(x) and not theirs(x)",
        "tricks.spare(x, y); tricks.their_spare(y); likely_fit(x); major(x) + 0;"
        " (major(x) and cheapest(x) == 4) + 0; we.vulnerable + 0; they.vulnerable + 0;"
        " tricks.pushed + 0",
    ),
}


def close_calls(system, boards, usual, decision):
    """Boards with the calls before a close decision, and what acting there gains over a pass."""
    hands, dealers, vulnerable = boards
    for shift in (-SHIFT, SHIFT):
        moved = system.with_params(
            **{decision.threshold: system.params[decision.threshold] + shift}
        )
        other = bid_boards(*boards, (moved, moved)).calls
        width = min(usual.shape[1], other.shape[1])
        differs = usual[:, :width] != other[:, :width]
        rows = np.flatnonzero(differs.any(axis=1))
        turns = differs[rows].argmax(axis=1)
        low, high = np.sort([usual[rows, turns], other[rows, turns]], axis=0)
        wanted = (low == PASS) & ((high == DOUBLE) == decision.is_double)
        rows, turns = rows[wanted], turns[wanted]

        begun = np.where(np.arange(width) <= turns[:, None], other[rows, :width], NO_CALL)
        start = hands[rows], dealers[rows], vulnerable[rows]
        instead = bid_boards(*start, (system, system), begun=begun).calls
        contracts = np.stack([contracts_of(c, dealers[rows]) for c in (instead, usual[rows])], 1)
        chances = contract_chances(hands[rows], contracts)
        gains = expected_gains("imps", vulnerable[rows], contracts, chances)
        gains[(dealers[rows] + turns) % 2 == 1] *= -1
        gains[usual[rows, turns] != PASS] *= -1
        for row, turn, gain in zip(rows, turns, gains, strict=True):
            yield row, usual[row, :turn].tolist(), gain


def examples(system, boards, close, decision):
    """For each close decision against a suit contract, its measures and then its gain."""
    hands, dealers, vulnerable = boards
    by_index = {each.index: each for each in pb.Vulnerability}
    for row, calls, gain in close:
        at = opening_point(SEATS[dealers[row]], by_index[vulnerable[row]], (system, system))
        for call in calls:
            at = at.after(call)
        seat = SEATS[(dealers[row] + len(calls)) % len(SEATS)]
        hand = key_of(sound_deal(hands[row].tolist())[seat])
        x, y = suits_of(at, hand)
        language, scope = at.rulebook.places.language, Scope((("x", x), ("y", y)))
        if strain_of(at.last_bid) != NOTRUMP and (
            language.condition(decision.turns, scope).holds(hand, at)
        ):
            measures = decision.measures.split("; ")
            yield [*(value(language.number(m, scope), hand, at) for m in measures), 1, gain]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=150_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    system, numbers = pb.System.load("sayc"), np.arange(options.deals)
    hands = hand_bits(pb.deal_array(options.deals, seed=options.seed))
    boards = hands, numbers % 4, (numbers // 4 % 4).astype(np.uint8)
    usual = bid_boards(*boards, (system, system)).calls
    close = {}  # By threshold: both kinds of double come from the same auctions.
    for name, decision in DECISIONS.items():
        if decision.threshold not in close:
            close[decision.threshold] = list(close_calls(system, boards, usual, decision))
        rows = np.array(list(examples(system, boards, close[decision.threshold], decision)))
        weights, *_ = np.linalg.lstsq(rows[:, :-1], rows[:, -1], rcond=None)
        print(f"{name}: {len(rows):,} decisions, {weights[0]:.1f} IMPs a trick")
        for measure, weight in zip([*decision.measures.split("; "), "1"], weights, strict=True):
            print(f"  {weight / weights[0]:+.2f}  {measure}")


if __name__ == "__main__":
    main()
