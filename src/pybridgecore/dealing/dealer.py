"""Runs the compiled dealer, and explains why when no deal can be found."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from pybridgecore.bidding import HandFilter
from pybridgecore.bidding.handsets.cells import cells_array
from pybridgecore.dealing.conditions.tables import Ints
from pybridgecore.dealing.conditions.trial import Dice, Marks, Sieve, Trial
from pybridgecore.dealing.orders import Order
from pybridgecore.dealing.plans import count_deals, plan_for
from pybridgecore.errors import InputError
from pybridgecore.game import Hand
from pybridgecore.game.seeds import seed_digest
from pybridgecore.kernels.dealer.draw import draw

#: The shuffles that the `dealer` program makes unless a script says otherwise.
USUAL_GENERATE = 10_000_000

# Patience is counted in tries and not in seconds, so that a seed succeeds or fails everywhere.
_PATIENCE = 5_000_000
_PATIENCE_PER_DEAL = 200_000
_MOST_PATIENCE = 200_000_000
_TRIES_PER_TEST = 25
_STEPS_PER_TRY = 500
# So many contracts may be solved in vain, and so many more for each deal found.
_SOLVER_PATIENCE = 2_000
# However steadily the deals come, an order that would take hours is refused at once.
_MOST_TRIES = 20_000_000_000
# Rounds are short enough for Ctrl-C to be prompt.
_ROUND_TRIES = 200_000
_FIRST_ROUND_DEALS, _ROUND_DEALS = 256, 16_384
_SOLVED_AT_ONCE = 32
# Planning a script in pairs costs about so many tries, and pays only if most of them fail.
_TRIES_BEFORE_PAIRS, _SHARE_WORTH_PAIRS = 400_000, 0.4


class _Hands(NamedTuple):
    """A `HandFilter` whose cells are looked up by their places."""

    possible: Marks
    certain: Marks
    filter: HandFilter

    @classmethod
    def of(cls, hands: HandFilter) -> _Hands:
        return cls(cells_array(hands.cells).ravel(), cells_array(hands.certain).ravel(), hands)


class Dealer:
    """One seed's endless sequence of deals that meet an order."""

    def __init__(self, order: Order, seed: int) -> None:
        self._order, self._plan = order, plan_for(order.demands, order.where)
        self._sieve = None if order.where is None else Sieve(order.where.test)
        self._hands = [
            _Hands.of(HandFilter(each.possible, each.certain, each.holds)) for each in order.demands
        ]
        self._ways = [[*map(_Hands.of, way)] for way in order.ways]
        self._state = np.frombuffer(seed_digest(seed, "deals")[:32], "<u8").astype(np.uint64)
        self._dice = Dice(seed)
        self._all_deals = count_deals(order.predealt, order.script.lengths if order.script else ())
        #: How many plain shuffles the tries so far stand for, up to the last deal wanted.
        self.generated = 0
        self._shuffles = 0.0
        self._tries = self._drawn = self._made = self._tests = self._solved = 0
        # By seat: the tries that it spoilt, and of its hands with the right shape and HCP, how many
        # were tested and how many passed.
        self._misses, self._tested, self._passed = np.zeros((3, len(order.demands)), np.int64)
        # How many deals failed the condition on the whole deal, and how many fitted no auction.
        self._refused = self._unfit = 0

    def rounds(self, count: int, *, endless: bool = False) -> Iterator[Ints]:
        """The first ``count`` deals, in arrays whose rows hold the bits of N, E, S and W.

        If ``endless``, more follow for as long as they are read.
        """
        return (trial.deals for trial in self.trials(count, endless=endless))

    def trials(
        self, count: int | None, generate: int | None = None, *, endless: bool = False
    ) -> Iterator[Trial]:
        """The same, but no more than ``generate`` plain shuffles would have found."""
        size, wanted = _FIRST_ROUND_DEALS, inf if endless or count is None else count
        while self._made < wanted and (tries := self._tries_to_make(generate)):
            self._check_patience(count, generate)
            before, first = self._shuffles, self._drawn
            for trial in self._passing(self._round(size, tries), wanted):
                if self._made == wanted:
                    used = (trial.places[-1] + 1 - first) / (self._drawn - first)
                    self.generated = round(before + used * (self._shuffles - before))
                yield trial
            size = min(size + size // 4, _ROUND_DEALS)
        if self._made < wanted:
            self.generated = generate or 0

    def _tries_to_make(self, generate: int | None) -> int:
        """The most for the next round. The plan changes at a fixed try, whatever the rounds."""
        tries, (demands, where) = _ROUND_TRIES, (self._order.demands, self._order.where)
        if self._order.script is not None:
            if self._tries < _TRIES_BEFORE_PAIRS:
                tries = min(tries, _TRIES_BEFORE_PAIRS - self._tries)
            elif (
                self._tries == _TRIES_BEFORE_PAIRS and self._made < _SHARE_WORTH_PAIRS * self._tries
            ):
                in_pairs = plan_for(demands, where, in_pairs=True)
                self._plan = min(self._plan, in_pairs, key=lambda plan: plan.deals)
        if generate is None:
            return tries
        left = (generate - self._shuffles) * self._plan.deals / self._all_deals
        return max(min(tries, round(left)), 0)

    def _round(self, size: int, tries: int) -> Trial:
        """The deals of a round that pass every test but the solver's."""
        order, tables, deals_in_plan = self._plan
        deals, cells = np.empty((2, size, len(order)), np.int64)
        misses = np.zeros(len(order), np.int64)
        made = draw(deals, cells, misses, tries, self._state, *tables)
        tried, places = made + int(misses.sum()), np.argsort(order)
        trial = Trial(deals[:made].take(places, 1), self._drawn + np.arange(made), self._dice)
        self._misses[order] += misses
        self._tries, self._drawn = self._tries + tried, self._drawn + made
        self._shuffles += tried * self._all_deals / deals_in_plan

        kept = np.ones(made, np.bool_) if self._sieve is None else self._sieve.hopeful(trial)
        self._refused += made - int(np.count_nonzero(kept))
        for hand, seat in enumerate(order):
            tested = np.count_nonzero(kept)
            if self._order.demands[seat].tests:
                self._sift(kept, self._hands[seat], deals[:made, hand], cells[:made, hand])
            self._tested[seat] += tested
            self._passed[seat] += (passed := np.count_nonzero(kept))
            self._misses[seat] += tested - passed
        if self._ways:
            kept = self._fitting(kept, trial.deals, cells[:made, places])
        return trial if kept.all() else trial.take(kept)

    def _sift(self, kept: Marks, wanted: _Hands, hands: Ints, cells: Ints) -> None:
        """Shape and HCP do not settle a demand that looks at particular cards."""
        doubtful = kept & ~wanted.certain[cells]
        kept[doubtful] = verdicts = [*map(wanted.filter.holds, hands[doubtful].tolist())]
        self._tests += len(verdicts)

    def _fitting(self, kept: Marks, deals: Ints, cells: Ints) -> Marks:
        """Those of the deals kept in which all four hands fit the same auction."""
        found = np.zeros_like(kept)
        for way in self._ways:
            fits = kept & ~found
            for seat, hands in enumerate(way):
                fits &= hands.possible[cells[:, seat]]
            for seat, hands in enumerate(way):
                self._sift(fits, hands, deals[:, seat], cells[:, seat])
            found |= fits
        self._unfit += int(np.count_nonzero(kept & ~found))
        return found

    def _passing(self, hopeful: Trial, wanted: float) -> Iterator[Trial]:
        """The deals that are still wanted. The solver sees no more than could be."""
        sieve = self._sieve
        if sieve is None or not sieve.contracts:
            found = hopeful.take(slice(int(min(wanted - self._made, len(hopeful)))))
            self._made += len(found)
            yield found
            return
        while len(hopeful) and self._made < wanted:
            if self._solved > _SOLVER_PATIENCE * (1 + self._made):
                raise self._too_rare("impossible or too rare")
            size = int(min(wanted - self._made, _SOLVED_AT_ONCE))
            some, hopeful = hopeful.take(slice(size)), hopeful.take(slice(size, None))
            found = some.take(sieve.passing(some))
            self._made, self._solved = self._made + len(found), self._solved + some.solved
            self._refused += len(some) - len(found)
            yield found

    def _check_patience(self, count: int | None, generate: int | None) -> None:
        spent = int(self._misses.sum()) + _TRIES_PER_TEST * self._tests + self._unfit
        if self._sieve is not None:
            spent += self._refused * (1 + self._sieve.steps // _STEPS_PER_TRY)
        patience, per_deal = _PATIENCE, _PATIENCE_PER_DEAL
        if (script := self._order.script) is not None:
            patience = per_deal = min(max(script.generate or 0, USUAL_GENERATE), _MOST_PATIENCE)
        if spent > patience + per_deal * self._made:
            raise self._too_rare("impossible or too rare")
        if count and not generate and spent > patience and spent * count > _MOST_TRIES * self._made:
            raise self._too_rare(f"too rare to find {count:,} of")

    def _too_rare(self, verdict: str) -> InputError:
        # A seat that never passed is the obstacle, however often another had to be dealt again.
        never = np.flatnonzero((self._tested > 0) & (self._passed == 0))
        worst = self._order.demands[int(never[0] if len(never) else self._misses.argmax())]
        known = f", holding {Hand.from_bits(worst.known)}," if worst.known else ""
        obstacle = f"{worst.seat.full_name}{known} must {worst.wording}"
        if not len(never) and self._unfit > self._refused:
            obstacle = "all four hands must fit the same auction"
        elif not len(never) and (where := self._order.where) is not None:
            always = 0 < self._refused == self._drawn
            if always or self._refused > self._misses.max() or not worst.wording:
                obstacle = f"the deal must meet {where.wording}"
        tries = self._made + int(self._misses.sum()) + self._refused + self._unfit
        return InputError(
            f"such deals are {verdict}: {tries:,} tries gave {self._made:,}. The obstacle is that"
            f" {obstacle}; loosen a condition, or name particular cards as known"
        )
