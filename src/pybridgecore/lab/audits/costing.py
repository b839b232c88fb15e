"""From the boards that were kept for costing, each rule's regret; and the disasters, by rule."""

from __future__ import annotations

import math
from itertools import repeat
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import System
from pybridgecore.bidding.files.schema import RETIRED, Kind
from pybridgecore.bidding.jobs.alternatives import RETIRING
from pybridgecore.bidding.system import rule_ids, table_of
from pybridgecore.game.calls import NO_CALL
from pybridgecore.lab.audits.advice import advised, examples
from pybridgecore.lab.audits.census import KINDS, USE, Sightings
from pybridgecore.lab.audits.report import Disaster, RuleRegret
from pybridgecore.lab.audits.tables import ANY_RULE
from pybridgecore.lab.audits.trials import Changes, Trials
from pybridgecore.lab.results.tallies import Tally
from pybridgecore.lab.rows import groups_of
from pybridgecore.scoring.values import IMPS

# A few boards may all miss the rare large loss. So the interval allows for one more swing of this.
_UNSEEN_SWING = 10
# A change gains more in some auctions than in others, by about this share of its gain. Without the
# allowance, rare rules' intervals miss twice too often (benchmarks/laboratory.py).
_BETWEEN_AUCTIONS = 0.5
# Unless an earlier rule gains this many times as much as a later one, it is only steering round it.
_STEERING = 1.4


def regrets_of(
    system: System, boards: int, seen: Sightings, changes: Changes, costed: Trials, among: Sightings
) -> tuple[RuleRegret, ...]:
    """Every rule that was used, the costliest first. ``among`` is the costing boards' census."""
    ids, found = rule_ids(system), []
    uses, dealt = (seen.uses(len(ids), dealt=each).tolist() for each in (False, True))
    # A retirement is not tried on dealt boards, which have none of the calls that it would sharpen.
    on_dealt = changes.moves != 1 << RETIRING
    chances = among.uses(len(ids)) + on_dealt * among.uses(len(ids), dealt=True)
    clear_costs = np.zeros(len(ids), np.float32)
    for rule, alone in _by_rule(costed).items():
        if (tally := _tally(alone, chances)).interval[0] > 0:
            # Where a rule blurs a call, its going is the mend and any other change steers round it.
            priority = _STEERING if changes.moves[rule] == 1 << RETIRING else 1
            clear_costs[rule] = priority * tally.imps_per_board * uses[rule]
    trials = _by_rule(costed.take(~_are_echoes(costed, clear_costs[costed.rules])))
    assert changes.limits is not None
    for rule in np.flatnonzero(np.add(uses, dealt)).tolist():
        regret = RuleRegret(rule=ids[rule], uses=uses[rule], dealt=dealt[rule])
        if (own := trials.get(rule)) is not None:
            tally = _tally(own, chances)
            gain, cost = tally.imps_per_board, tally.imps_per_board * uses[rule] / boards
            regret = attrs.evolve(regret, regret=gain, interval=tally.interval, cost=cost)
            if gain > 0:
                regret = advised(regret, own, changes.limits[:, rule], ids)
        found.append(regret)
    return tuple(sorted(found, key=lambda each: (-each.cost, -each.regret, -each.uses)))


def unused_rules(system: System, seen: Sightings) -> tuple[str, ...]:
    """Those that were never met, apart from any that only explain or bar, or are retired."""
    ids, met = rule_ids(system), set(seen.rules.tolist())
    rules = ((place, rule) for place in table_of(system).place for rule in place.rule)
    return tuple(
        ids[number]
        for number, (place, rule) in enumerate(rules, 1)
        if number not in met and rule.kind is Kind.CHOSEN and RETIRED not in (place.when, rule.when)
    )


def _by_rule(trials: Trials) -> dict[int, Trials]:
    return {int(each.rules[0]): each for each in map(trials.take, groups_of(trials.rules))}


def _are_echoes(trials: Trials, costs: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Whether each gain comes of another rule's clear mistake, whose ``costs`` are above nought.

    Steering round partner's bad rule gains about as much as mending it, and punishing the other
    side's may gain more. But neither gain is left once that rule is mended.
    """
    # A deal has one place, however it is turned and at whatever vulnerability.
    facts = np.column_stack([trials.places, trials.dealers, trials.vulnerable, trials.hands[:, 0]])
    tables = np.unique(facts, axis=0, return_inverse=True)[1].ravel()
    by_turn = np.zeros(trials.calls.shape, costs.dtype)
    np.maximum.at(by_turn, (tables, trials.turns), costs)
    others, own = by_turn[tables], costs[:, None]
    ago = trials.turns[:, None] - np.arange(trials.calls.shape[-1])
    outweighs = np.where(ago > 0, others > _STEERING * own, _STEERING * others > own)
    echoes = np.where(ago % 2, (ago > 0) & (others > 0), outweighs & (others != own))
    return np.asarray(echoes.any(axis=1))


def _tally(trials: Trials, uses: NDArray[np.int64]) -> Tally:
    """The gains over all a rule's uses, against whichever opponents concede less."""
    both = trials.gains * trials.weights[:, None]
    gains, is_dealt = both[:, both.sum(axis=0).argmin()], trials.focus != ANY_RULE
    # A rule may be used twice on one board, and its dealt boards share a few auctions.
    said = np.where(
        np.arange(trials.calls.shape[-1]) < trials.turns[:, None], trials.calls, NO_CALL
    )
    auctions = np.column_stack([trials.dealers, trials.vulnerable, said])
    squares = _squares(gains, trials.places) + _UNSEEN_SWING**2
    squares += _BETWEEN_AUCTIONS**2 * _squares(gains[is_dealt], auctions[is_dealt])
    total = math.fsum(gains)
    return Tally(int(uses[trials.rules[0]]), total, total, squares, IMPS, is_estimated=True)


def _squares(gains: NDArray[np.float64], keys: NDArray[Any]) -> float:
    """The sum of the squares of each key's total."""
    groups = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
    return math.fsum(np.bincount(groups, gains) ** 2)


def disasters_of(system: System, seen: Sightings) -> tuple[Disaster, ...]:
    """Each kind of disaster under each rule, the commonest first."""
    ids, found = rule_ids(system), []
    seen = seen.take(seen.kinds != USE)
    for each in map(seen.take, groups_of(seen.rules * np.int64(len(KINDS)) + seen.kinds)):
        kind, is_dealt = KINDS[each.kinds[0]], each.focus != ANY_RULE
        rule = ids[each.rules[0]]
        found.append(
            Disaster(
                kind=kind,
                rule=rule,
                count=round(each.weights[~is_dealt].sum()),
                dealt=round(each.weights[is_dealt].sum()),
                examples=examples(each, repeat(f"{rule}: {kind}")),
            )
        )
    return tuple(sorted(found, key=lambda each: (-each.count, -each.dealt)))
