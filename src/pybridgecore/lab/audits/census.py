"""A worker's first job: how often each rule is used, and the disasters that it leads to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, get_args

import attrs
import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.bulk.arrays import contracts_of
from pybridgecore.bidding.jobs.alternatives import FORCED
from pybridgecore.bidding.language.calls import (
    GAME_LEVELS,
    NOTRUMP,
    PASS,
    SLAM_LEVEL,
    STRAINS,
    bid,
)
from pybridgecore.game.contract import BOOK
from pybridgecore.game.seats import SEATS
from pybridgecore.lab.audits.holdings import by_suit
from pybridgecore.lab.audits.tables import ANY_RULE, Auctions, Sides, Tables, Turns
from pybridgecore.lab.gains import contract_chances
from pybridgecore.plain.words import DisasterKind
from pybridgecore.scoring.arrays import LEVEL_OF, STRAIN_OF, scores_ns
from pybridgecore.scoring.values import IMPS

KINDS = ("use", *get_args(DisasterKind))
USE, ABSURD, FORCE_PASSED, PENALTY, ACELESS_SLAM, GAME_PASSED_OUT = range(len(KINDS))
#: How many boards of each rule and kind are kept.
EXAMPLES = 4

_FEWEST_TRUMPS, _FOUR_FIGURES, _MAKEABLE = 6, 1000, 0.75
_GAMES = np.array([[bid(GAME_LEVELS[strain], strain), PASS] for strain in STRAINS.values()])

#: A kind, with the table and the turn of each call that is to blame.
_Blamed = tuple[int, NDArray[np.intp], NDArray[Any]]


@attrs.frozen(eq=False, kw_only=True)
class Sightings(Turns):
    """A few calls of each rule, for each of `KINDS`. Their weights add up to the true count."""

    kinds: NDArray[np.int64]

    def uses(self, rules: int, *, dealt: bool = False) -> NDArray[np.int64]:
        """By rule, its uses on the random boards, or else on those that were dealt for it."""
        weights = self.weights * ((self.kinds == USE) & ((self.focus != ANY_RULE) == dealt))
        return np.rint(np.bincount(self.rules, weights, rules)).astype(np.int64)


def census(sides: Sides, tables: Tables) -> Sightings:
    """The uses and the disasters at these tables."""
    auctions = sides.bid(tables)
    rows, turns = np.nonzero(auctions.is_audited)
    found = [np.stack([np.full(len(rows), USE), rows, turns])]
    for kind, rows, turns in _disasters(auctions):
        blamed = np.stack([np.full(len(rows), kind), rows, turns])
        found.append(np.unique(blamed[:, auctions.is_ours[rows, turns]], axis=1))
    kinds, rows, turns = np.hstack(found)
    sample, kept = auctions.sample(rows, turns, kinds, EXAMPLES)
    return sample.widened(Sightings, kinds=kinds[kept])


def _disasters(auctions: Auctions) -> Iterator[_Blamed]:
    calls, tables = auctions.calls, auctions.tables
    contracts = contracts_of(calls, tables.dealers)
    bids, _, declarers = contracts.T
    pairs = np.take_along_axis(tables.hands, declarers[:, None] % 2 + np.array([0, 2]), axis=1)
    for kind, happened in (
        (ABSURD, _lacks_trumps(pairs, bids)),
        (ACELESS_SLAM, _lacks_aces(pairs, bids)),
        (PENALTY, _is_costly(tables, contracts)),
    ):
        rows = np.flatnonzero(happened)
        yield kind, rows, calls[rows].argmax(axis=1)
    rows, turns = np.nonzero((calls == PASS) & (auctions.notes[..., FORCED] == 1))
    # A pass for want of any rule is the fault of the call that it had to answer.
    yield FORCE_PASSED, rows, np.where(auctions.rules[rows, turns] == 0, turns - 2, turns)
    yield GAME_PASSED_OUT, *_games_missed(tables, np.flatnonzero(bids == PASS))


def _lacks_trumps(pairs: NDArray[np.int64], bids: NDArray[np.int64]) -> NDArray[Any]:
    strains = STRAIN_OF[bids]
    trumps = by_suit(pairs).sum(axis=1)[np.arange(len(bids)), strains % NOTRUMP]
    return np.asarray((bids != PASS) & (strains != NOTRUMP) & (trumps < _FEWEST_TRUMPS))


def _lacks_aces(pairs: NDArray[np.int64], bids: NDArray[np.int64]) -> NDArray[Any]:
    """A void makes up for the ace of a side suit."""
    strains = STRAIN_OF[bids][:, None]
    ruffed = (by_suit(pairs) == 0).any(axis=1) & (strains != NOTRUMP) & (strains != range(NOTRUMP))
    missing = (~by_suit(pairs, "aces").any(axis=1) & ~ruffed).sum(axis=1)
    return np.asarray((LEVEL_OF[bids] >= SLAM_LEVEL) & (missing >= 2))


def _is_costly(tables: Tables, contracts: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether the contract is doubled, and more likely than not to cost four figures."""
    costly, rows = np.zeros(len(tables), np.bool_), np.flatnonzero(contracts[:, 1])
    chances = contract_chances(tables.hands[rows], contracts[rows, None])[:, 0]
    scores = scores_ns(IMPS, contracts[rows], tables.vulnerable[rows])
    lost = np.where(contracts[rows, 2:] % 2, scores, -scores)
    costly[rows] = (chances * (lost >= _FOUR_FIGURES)).sum(axis=1) > 0.5
    return costly


def _games_missed(tables: Tables, rows: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """Among some tables, each side that could make a game, by the turn of its stronger hand."""
    games = np.array([[*game, seat] for seat in range(len(SEATS)) for game in _GAMES])
    chances = contract_chances(tables.hands[rows], np.tile(games, (len(rows), 1, 1)))
    makes = np.arange(chances.shape[-1]) >= LEVEL_OF[games[:, :1]] + BOOK
    best = (chances * makes).sum(axis=-1).reshape(len(rows), 2, 2, len(_GAMES)).max(axis=(1, 3))
    among, sides = np.nonzero(best >= _MAKEABLE)
    rows, hcp = rows[among], by_suit(tables.hands, "hcp").sum(axis=-1)
    seats = sides + 2 * (hcp[rows, sides + 2] > hcp[rows, sides])
    return rows, (seats - tables.dealers[rows]) % len(SEATS)
