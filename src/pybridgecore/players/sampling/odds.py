"""The deals that one seat should expect, and a contract's chances on them.

numpy and numba are imported by the first call.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf, sqrt
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import attrs

from pybridgecore.analysis.workers import DEFAULT_MEMORY_MB, default_threads, solve_each
from pybridgecore.errors import InputError
from pybridgecore.game import Contract, Deal, Hand
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.drawable import Drawable, Picture
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.kernels.policy import sight
from pybridgecore.plain import OddsDict
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.view import View, checked

if TYPE_CHECKING:
    from pybridgecore.analysis.workers import Flag
    from pybridgecore.kernels.solver.engine import Solver

Answer = TypeVar("Answer")
Hands = tuple[int, ...]

MAX_SAMPLES, MAX_THREADS = 100_000, 256
Z_95 = 1.96
"""How many standard errors a 95% interval reaches each way."""

# Once cards are played, the deals are drawn from a larger pool by how well they explain them.
_POOL_PER_DEAL, _LEAST_POOL, _MOST_POOL = 32, 4096, 400_000


@attrs.frozen
class Odds(Drawable):
    """How a contract fares, double dummy, on the deals that fit what one seat has seen."""

    contract: Contract
    makes: float
    """The share of the deals on which it makes, from 0 to 1."""
    tricks: float
    """Declarer's mean tricks, with any already won."""
    interval: tuple[float, float]
    """A 95% interval for ``makes``. It allows for the size of the sample, and for nothing else."""
    distribution: tuple[float, ...]
    """The share of the deals on which declarer takes each number of tricks, from 0 to 13."""
    samples: int

    def to_dict(self) -> OddsDict:
        """The odds as plain data for JSON."""
        return {
            "contract": str(self.contract),
            "makes": self.makes,
            "tricks": self.tricks,
            "interval": list(self.interval),
            "distribution": list(self.distribution),
            "samples": self.samples,
        }

    def _picture(self) -> Picture:
        from pybridgecore.render import Grid, Stack

        taken = [tricks for tricks, share in enumerate(self.distribution) if share]
        rows = [
            (str(tricks), f"{share:.0%}", f"{sum(self.distribution[tricks:]):.0%}", _bar(share))
            for tricks, share in reversed([*enumerate(self.distribution)])
            if taken[0] <= tricks <= taken[-1]
        ]
        # The line parts the results that make from those that fail.
        ruled = frozenset({taken[-1] - self.contract.tricks_needed + 1}.intersection(range(1, 14)))
        header, numeric = ("Tricks", "Exactly", "At least", ""), frozenset(range(3))
        return Stack([Grid([(str(self),)], prose=True), Grid(rows, header, "", ruled, numeric)])

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.contract} makes on {self.makes:.0%} of the deals that fit ({low:.0%} to"
            f" {high:.0%}), and averages {self.tricks:.1f} tricks, double dummy."
        )


def _bar(share: float) -> str:
    return "█" * round(40 * share)


class Sample(NamedTuple):
    """Whole deals for one view, as the bits of four hands."""

    deals: list[Hands]
    worth: float
    """How many independent deals they are as good as; infinite if only one deal is possible."""

    def odds(self, contract: Contract, tricks: Sequence[int]) -> Odds:
        """A contract's odds, from declarer's tricks on each deal."""
        count, times = len(tricks), Counter(tricks)
        makes = sum(taken >= contract.tricks_needed for taken in tricks) / count
        # Wilson's interval, which is honest about a contract that always or never made.
        pull = Z_95**2 / self.worth
        reach = sqrt(pull * makes * (1 - makes) + pull**2 / 4)
        low, high = ((makes + pull / 2 + way * reach) / (1 + pull) for way in (-1, 1))
        interval = min(max(low, 0.0), makes), max(min(high, 1.0), makes)
        shares = tuple(times[taken] / count for taken in range(HAND_SIZE + 1))
        return Odds(contract, makes, sum(tricks) / count, interval, shares, count)

    def solved(
        self,
        solve: Callable[[Solver, Hands, Flag], Answer],
        threads: int | None,
        cards: int = -1,
    ) -> list[Answer]:
        """The solver's answer for each deal, given what each hand holds of ``cards``."""

        def afresh(solver: Solver, hands: Hands, stop: Flag) -> Answer:
            solver.forget()
            return solve(solver, hands, stop)

        if threads is not None:
            threads = whole_number(threads, "threads", 1, MAX_THREADS)
        held = [tuple(hand & cards for hand in hands) for hands in self.deals]
        distinct = list(dict.fromkeys(held))
        answers = solve_each(
            afresh, distinct, memory_mb=DEFAULT_MEMORY_MB, threads=threads or default_threads()
        )
        return list(map(dict(zip(distinct, answers, strict=True)).__getitem__, held))


def sample_of(seen: Seen, count: int, seed: int | None) -> Sample:
    """Deals, at least one, as likely as the calls and the cards played make them."""
    from pybridgecore.players.sampling import hidden_hands

    count, seed = whole_number(count, "samples", 1, MAX_SAMPLES), seed_or_random(seed)
    if not seen.played:
        return Sample(
            list(map(tuple, hidden_hands.layouts_for(seen.view, count, seed).tolist())), count
        )
    pool = hidden_hands.sample(
        seen, min(max(_POOL_PER_DEAL * count, _LEAST_POOL), _MOST_POOL), seed
    )
    weights = hidden_hands.likelihoods(seen, pool)
    deals = list(map(tuple, hidden_hands.drawn(seen, pool, weights, count, seed).tolist()))
    if (pool == pool[0]).all():
        return Sample(deals, inf)
    return Sample(deals, 1 / (1 / count + float(((weights / weights.sum()) ** 2).sum())))


def likely_deals(view: View, count: int, *, seed: int | None = None) -> list[Deal]:
    """Whole deals, as they were dealt, that fit all that the view's seat has seen.

    Each keeps to the cards seen and the suits shown out of. The calls, and the choice of the cards
    played, make some deals likelier than others but rule none out, so no auction is refused.
    A deal can come more than once, as it must when few are left.
    """
    seen, wanted = Seen(checked(view)), whole_number(count, "the number of deals", 0, MAX_SAMPLES)
    found = sample_of(seen, max(wanted, 1), seed).deals[:wanted]
    return [Deal(*map(Hand.from_bits, hands)) for hands in found]


def odds(
    view: View,
    contract: Contract | str | None = None,
    *,
    samples: int = 400,
    seed: int | None = None,
    threads: int | None = None,
) -> Odds:
    """A contract's chances on :func:`likely_deals`, each solved double dummy.

    Double dummy means that both sides play perfectly with all the cards on view, so every two-way
    finesse comes right and the best lead is always found.

    :param contract: as in ``"4S by S"``; by default the view's own. If its strain and declarer are
        those being played, the cards played so far stand. Any other starts from the opening lead.
    :param threads: limits the solver's threads, which change no figure.
    """
    seen = Seen(checked(view))
    asked = view.contract if contract is None else Contract.parse(contract)
    if asked is None:
        raise InputError("the view has no contract, so name one, as in '4S by S'")
    sample = sample_of(seen, samples, seed)
    return sample.odds(asked, declarer_tricks(seen, sample, asked, threads))


def declarer_tricks(
    seen: Seen, sample: Sample, contract: Contract, threads: int | None
) -> list[int]:
    """On each deal, the tricks that declarer ends with."""
    table, won, trump = seen.public, seen.declarer_won, contract.strain.index
    if (table.trump, table.declarer) != (trump, contract.declarer.index):
        table, won = sight.start(trump, contract.declarer.index, contract.level, 0), 0
    if not table.unplayed:
        return [won] * len(sample.deals)
    trick = seen.played[len(seen.played) - table.place :]
    leader, left = sight.leader(table), (table.unplayed.bit_count() + table.place) // 4
    taken = sample.solved(
        lambda solver, hands, stop: solver.tricks(hands, trump, leader, trick, stop=stop),
        threads,
        table.unplayed,
    )
    declaring = sight.declarer_to_play(table)
    return [won + (tricks if declaring else left - tricks) for tricks in taken]
