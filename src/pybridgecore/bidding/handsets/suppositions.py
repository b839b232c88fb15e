"""Counts and tests of the honours that calls can tell of, and the ways that each comes about."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, reduce
from itertools import product, starmap
from operator import and_

from pybridgecore.bidding.handsets.sums import Supposed, Way, cells_given
from pybridgecore.bidding.handsets.terms import SUITS, Term
from pybridgecore.kernels.records import Given, lazy

_MOST = {"aces": 4, "kings": 4, "key_cards": 5, "losers": 12, "control": 2}
_ACES = Term("aces")


class Honour(Given):
    """A term of the honours, such as the aces or a stopper in hearts."""

    term_number: int
    #: The values that it can have before anything is known, a bit each.
    any_value: int
    #: A rule tells nothing of it without asking about one of these topics.
    topics: int
    is_stopper: bool

    def __init__(self, term: Term) -> None:
        self._term = term
        self.term_number, self.is_stopper = term.number, term.name == "stopper"
        self.any_value = (2 << _MOST.get(term.name, 1)) - 1
        self.topics = term.topic | (_ACES.topic if term.name == "key_cards" else 0)

    @lazy
    def ways(self) -> Sequence[Way]:
        """Each thing to suppose of a hand that gives it a value."""
        term, values = self._term, range(self.any_value.bit_length())
        cases: list[tuple[int, Supposed]] = [(value, ((term, value),)) for value in values]
        if term.name == "key_cards":
            king, counts = Term("kings", term.argument), product(range(_MOST["aces"] + 1), (0, 1))
            cases = [(aces + held, ((_ACES, aces), (king, held))) for aces, held in counts]
        return [Way(n, case, reduce(and_, starmap(cells_given, case))) for n, case in cases]


honour_of = cache(Honour)


@cache
def stoppers() -> Sequence[Honour]:
    """A stopper in each suit, from clubs up."""
    return [honour_of(Term("stopper", suit)) for suit in SUITS]
