"""A place with its suits settled, and those of its rules whose calls are legal."""

from __future__ import annotations

from collections.abc import Sequence

from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.runs import Runs
from pybridgecore.bidding.files.schema import Kind, Order, Place, Rule
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.language.notation import (
    Binding,
    CallSpec,
    Room,
    bindings,
    strain_named,
    variables_among,
)
from pybridgecore.bidding.language.predicates import NEVER
from pybridgecore.bidding.language.sentences import names_in_gaps
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.bidding.lazy import Memo, lazy

CHOSEN, BARRED = frozenset({Kind.CHOSEN}), frozenset({Kind.BARRED})
#: The kinds of rule that the computer only reads.
READINGS = frozenset({Kind.EXPLAIN_ONLY, Kind.NO_AGREEMENT})


class Block:
    """A place with the suits of its own variables settled."""

    def __init__(
        self,
        rank: int,
        places: Sequence[Place],
        binding: Binding,
        language: Language,
        followed_passes: frozenset[str],
    ) -> None:
        """``places`` is the place itself, and then any whose rules it reuses."""
        self.rank = rank
        self.place = places[0]
        self.anchored = bool(self.place.auction or self.place.follows)
        self.binding = binding
        self.language = language
        self.followed_passes = followed_passes
        self.when = language.public(self.place.when, Scope(binding))
        self.rules = [(place.id, rule) for place in places for rule in place.rule]
        kinds = {rule.kind for _, rule in self.rules}
        self.chooses = self.place.final or Kind.CHOSEN in kinds
        self.explains = bool(kinds & READINGS)
        self.bars = Kind.BARRED in kinds
        self._options: dict[tuple[int, int], Option] = {}
        self._legal: dict[tuple[Room, frozenset[Kind]], Runs] = {}
        self._alike: Memo[tuple[Option, ...], Runs] = Memo(Runs)

    @lazy
    def _rows(self) -> list[tuple[str, Rule, CallSpec, Binding]]:
        rows = []
        for home, rule in self.rules:
            call = CallSpec.parse(rule.call)
            conditions = map(names_in, (rule.when, rule.hand, rule.status_when))
            names = names_in_gaps(rule.text).union(*conditions)
            variables = variables_among({call.strain, rule.agrees, *names})
            for binding in bindings(self.binding, variables, upward=rule.order is Order.UP):
                rows.append((home, rule, call, binding))
        return rows

    def legal(self, room: Room, kinds: frozenset[Kind]) -> Runs:
        """The rules of some kinds whose calls are legal."""
        found = self._legal.get((room, kinds))
        if found is None:
            options = [
                self._option(row, call)
                for row, (_, rule, spec, binding) in enumerate(self._rows)
                if rule.kind in kinds
                for call in spec.calls(strain_named(spec.strain, binding), room)
            ]
            left = tuple([option for option in options if option.when is not NEVER])
            found = self._legal[room, kinds] = self._alike[left]
        return found

    def _option(self, row: int, call: int) -> Option:
        if (row, call) not in self._options:
            home, rule, _, binding = self._rows[row]
            self._options[row, call] = Option(self, home, rule, binding, call)
        return self._options[row, call]
