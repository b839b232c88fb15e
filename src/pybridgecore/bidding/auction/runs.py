"""A place's legal rules, simplified and gathered into runs that can be offered in one step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from pybridgecore.bidding.auction.options import Offer, Option
from pybridgecore.bidding.language.calls import LAST_BID
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, Predicate
from pybridgecore.bidding.lazy import Memo

_FORMS_KEPT = 256
# A set of calls has a bit for each, and one integer holds three: the calls that plain rules have
# made, those of artificial or forcing rules, and those that are barred.
_SPECIAL, _BARRED = LAST_BID + 1, 2 * (LAST_BID + 1)

#: A rule, what is left of its ``when``, and what is left of its ``hand``.
_Row = tuple[Option, Predicate, Predicate]


def barring(call: int) -> int:
    """The mark that makes every run with this call clash."""
    return 1 << _BARRED + call


class Run:
    """Neighbouring rules that share what is left of their ``when``."""

    def __init__(self, rows: Sequence[_Row]) -> None:
        self.when = rows[0][1]
        self.options = tuple([option for option, _, _ in rows])
        self.offers: tuple[Offer, ...] = tuple(
            [(option, hand) for option, _, hand in rows if hand is not NEVER]
        )
        #: Whether the last rule fits any hand, and so ends the list.
        self.ends = self.options[-1].hand is ALWAYS
        #: The marks that it leaves, and those that make its rules need a look one by one.
        self.marks = self.clashes = 0
        for option in self.options:
            call = 1 << option.call
            self.marks |= call if option.plain else call << _SPECIAL
            self.clashes |= call << _BARRED | call << _SPECIAL | (0 if option.plain else call)
        self._rows = rows

    def singly(self) -> list[Run]:
        """A run for each rule."""
        return [_run(row) for row in self._rows] if len(self._rows) > 1 else [self]


class Runs(Memo[int, tuple[Run, ...]]):
    """Some rules as runs, for each pattern of the bits of a signature that they read."""

    def __init__(self, options: Sequence[Option]) -> None:
        super().__init__(self._runs, _FORMS_KEPT)
        self.options = options
        self.mask = 0
        for option in options:
            self.mask |= option.when.mask | option.hand.mask

    def _runs(self, bits: int) -> tuple[Run, ...]:
        rows = [
            (option, when, option.hand.forms[bits & option.hand.mask])
            for option in self.options
            if (when := option.when.forms[bits & option.when.mask]) is not NEVER
        ]
        return tuple([_run(*run) for _, run in groupby(rows, _kin)])


@lru_cache(maxsize=8192)
def _run(*rows: _Row) -> Run:
    return Run(rows)


def _kin(row: _Row) -> object:
    """A rule that could shut out another, or that ends the list, runs alone."""
    option, when, _ = row
    return when if option.plain and option.hand is not ALWAYS else option
