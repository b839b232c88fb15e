"""Contracts, or opening leads, compared double dummy on the same likely deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

import attrs

from pybridgecore.game import Call, Card, Contract, Seat, Strain
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling.odds import Z_95, Odds, Sample, declarer_tricks, sample_of
from pybridgecore.players.view import View, valuation_of
from pybridgecore.scoring.values import Valuation

# Solving is slow, so the trick estimator first picks so many strains, and contracts in them.
_STRAINS_SOLVED, _CONTRACTS_LISTED = 3, 6
_SLAM_LEVELS = (6, 7)


class Ranked(NamedTuple):
    """One choice of a seat, and what it is worth to that seat's side."""

    choice: Contract | Card
    odds: Odds
    points: float
    """The mean score."""
    gain: float
    """The mean swing against the first choice in the ranking, by the view's form of scoring."""
    margin: float
    """How far the 95% interval of ``gain`` reaches each way."""

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain data for JSON."""
        return {
            **({"card": str(self.choice)} if isinstance(self.choice, Card) else {}),
            **self.odds.to_dict(),
            "points": self.points,
            "gain": self.gain,
            "gain_interval": [self.gain - self.margin, self.gain + self.margin],
        }


def rank_leads(view: View, samples: int, seed: int | None, threads: int | None) -> list[Ranked]:
    """Every card of the opening leader, best first."""
    situation = Situation(view)
    sample, contract = sample_of(situation, samples, seed), situation.contract
    trump, leader = contract.strain.index, view.seat.index
    values = sample.solved(
        lambda solver, hands, stop: solver.card_values(hands, trump, leader, stop=stop), threads
    )
    # Of cards that do equally well, the one that partner would expect comes first.
    natural = situation.natural_cards()
    cards = sorted(view.legal_cards, key=lambda card: card.index not in natural)
    return _ranked(
        view,
        sample,
        {card: (contract, [HAND_SIZE - each[card.index] for each in values]) for card in cards},
    )


def rank_contracts(
    view: View, contracts: Sequence[Contract], samples: int, seed: int | None, threads: int | None
) -> list[Ranked]:
    """The contracts given, best first; or if none is, the likeliest ones and the last bid."""
    seen = Seen(view)
    sample = sample_of(seen, samples, seed)
    contracts = contracts or [*_promising(view, sample), *_standing(view)]
    alike = {(contract.strain, contract.declarer): contract for contract in contracts}
    tricks = {key: declarer_tricks(seen, sample, each, threads) for key, each in alike.items()}
    return _ranked(view, sample, {c: (c, tricks[c.strain, c.declarer]) for c in contracts})


def declarer_of(view: View, strain: Strain) -> Seat:
    """Whichever of the seat and its partner first bid the strain, or else the seat."""
    callers = (
        view.auction.seat_of(at)
        for at, call in enumerate(view.auction.calls)
        if call.strain is strain
    )
    return next((seat for seat in callers if seat.side is view.seat.side), view.seat)


def _ranked(
    view: View, sample: Sample, results: Mapping[Contract | Card, tuple[Contract, list[int]]]
) -> list[Ranked]:
    valuation = valuation_of(view)
    scores = {}
    for choice, (contract, tricks) in results.items():
        sign = 1 if contract.declarer.side is view.seat.side else -1
        points = {taken: sign * valuation.points(contract, taken) for taken in set(tricks)}
        scores[choice] = [points[taken] for taken in tricks]

    def swings(choice: Contract | Card, other: Contract | Card) -> list[float]:
        return [valuation.swing(a - b) for a, b in zip(scores[choice], scores[other], strict=True)]

    # IMPs and matchpoints compare two results, so the best is the one that no other beats by much.
    best = max(scores, key=lambda one: min(fmean(swings(one, other)) for other in scores))
    ranking = []
    for choice, (contract, tricks) in results.items():
        gains = swings(choice, best)
        margin = Z_95 * stdev(gains) / sqrt(sample.worth)
        odds = sample.odds(contract, tricks)
        ranking.append(Ranked(choice, odds, fmean(scores[choice]), fmean(gains), margin))
    return sorted(ranking, key=lambda row: (row.choice != best, -row.gain))


def _standing(view: View) -> list[Contract]:
    """The contract if everyone now passes; and doubled, if this seat may double it."""
    auction = view.auction
    while not auction.is_over:
        auction = auction.after(Call.PASS)
    if (contract := auction.contract) is None:
        return []
    if Call.DOUBLE not in view.legal_calls:
        return [contract]
    return [contract, attrs.evolve(contract, doubled=1)]


def _promising(view: View, sample: Sample) -> list[Contract]:
    """The side's best contracts by estimated tricks, among those that it can still bid."""
    from pybridgecore.kernels.estimator.tricks import trick_chances

    chances, valuation = trick_chances(sample.deals).mean(axis=0).tolist(), valuation_of(view)
    contested = any(
        told.call.is_bid and told.seat.side is not view.seat.side for told in view.explanations
    )
    worth = {}
    for strain in Strain:
        declarer = declarer_of(view, strain)
        shares = list(enumerate(chances[declarer.index][strain.index]))
        for contract in _landmarks(view, valuation, strain, declarer):
            # Undoubled, every sacrifice would look cheap.
            fails = sum(tricks * share for tricks, share in shares) <= contract.tricks_needed - 1
            bid = attrs.evolve(contract, doubled=int(contested and fails))
            worth[bid] = sum(valuation.points(bid, tricks) * share for tricks, share in shares)
    best = sorted(worth, key=worth.__getitem__, reverse=True)
    strains = list(dict.fromkeys(contract.strain for contract in best))[:_STRAINS_SOLVED]
    return [contract for contract in best if contract.strain in strains][:_CONTRACTS_LISTED]


def _landmarks(view: View, valuation: Valuation, strain: Strain, declarer: Seat) -> list[Contract]:
    """The cheapest bid in a strain, the cheapest game and the slams. In hindsight all are open."""
    calls = view.auction.legal_calls
    levels = [call.level for call in calls if call.level and call.strain is strain]
    bids = [Contract(level, strain, declarer) for level in (levels if calls else range(1, 8))]
    games = [contract for contract in bids if valuation.makes_game(contract)]
    return [*bids[:1], *games[:1], *(bid for bid in bids if bid.level in _SLAM_LEVELS)]
