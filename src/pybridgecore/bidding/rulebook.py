"""A compiled table: which rules are in force at a point of an auction."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from pybridgecore.bidding.calls import PASS, level_of
from pybridgecore.bidding.conditions import Language, Scope
from pybridgecore.bidding.lazy import lazy
from pybridgecore.bidding.notation import (
    Binding,
    CallSpec,
    Pattern,
    bindings,
    strain_named,
    variables_among,
)
from pybridgecore.bidding.predicates import ALWAYS, NEVER, Known, Predicate, Public
from pybridgecore.bidding.schema import FORCES, Kind, Order, Place, Rule, Status, Table
from pybridgecore.bidding.sentences import Sentence, names_in_gaps
from pybridgecore.bidding.syntax import names_in

if TYPE_CHECKING:
    from pybridgecore.bidding.situation import Situation

# What a player does when no rule fits, so that an auction ends under any table.
_NO_RULE = Rule(id="pass", call="Pass", text="No rule of the system fits this hand")


class Option:
    """A rule with its suits and its call settled."""

    def __init__(
        self, place: str, rule: Rule, binding: Binding, call: int, language: Language
    ) -> None:
        self.id = f"{place}.{rule.id}"
        self.place = place
        self.rule = rule
        self.binding = binding
        self.call = call
        self._language = language
        self._scope = Scope(binding, level_of(call))
        # Rules that are alike in this agree on forcing and artificial wherever they meet.
        self._manner = rule.artificial, rule.status in FORCES and (rule.status, rule.status_when)
        self.when = language.public(rule.when, self._scope)

    @lazy
    def hand(self) -> Predicate:
        """What the hand must hold."""
        return self._language.condition(self.rule.hand, self._scope)

    @lazy
    def _status_applies(self) -> Public:
        return self._language.public(self.rule.status_when, self._scope).test

    def status(self, at: Situation) -> Status:
        """What the rule asks of partner at this point."""
        return self.rule.status if self._status_applies(at) else Status.NON_FORCING

    def shuts_out(self, later: Option, at: Situation) -> bool:
        """Whether this rule keeps a later one from making the same call.

        A call cannot be both artificial and natural, or both forcing and not. But a natural rule
        that the seat's earlier calls rule out has no claim on it.
        """
        if self._manner == later._manner:
            return False
        forces = [at.would_force(self.call, option.status(at)) for option in (self, later)]
        if self.rule.artificial == later.rule.artificial and forces[0] == forces[1]:
            return False
        return self.rule.artificial or bool(self.hand.possible(at.me.shown.cells, at))

    @lazy
    def sentence(self) -> Sentence:
        """What the call says."""
        return Sentence(self.rule.text, self._language, self._scope)


# An option with its test of the auction, if it has one.
_Guarded = tuple[Option, Public | None]


def _test(condition: Known) -> Public | None:
    return None if condition is ALWAYS else condition.test


class _Block:
    """A place with the suits of its own variables settled."""

    def __init__(self, rank: int, place: Place, binding: Binding, language: Language) -> None:
        self.rank = rank
        self.place = place
        self.binding = binding
        self.when = _test(language.public(place.when, Scope(binding)))
        self.chooses = place.final or any(rule.kind is Kind.CHOSEN for rule in place.rule)
        self.explains = any(rule.kind is not Kind.CHOSEN for rule in place.rule)
        self._language = language
        self._options: dict[tuple[int, int], Option] = {}
        self._legal: dict[tuple[int, int, bool], list[_Guarded]] = {}

    @lazy
    def _rows(self) -> list[tuple[Rule, CallSpec, Binding]]:
        rows = []
        for rule in self.place.rule:
            call = CallSpec.parse(rule.call)
            conditions = map(names_in, (rule.when, rule.hand, rule.status_when))
            names = names_in_gaps(rule.text).union(*conditions)
            variables = variables_among({call.strain, rule.agrees, *names})
            for binding in bindings(self.binding, variables, upward=rule.order is Order.UP):
                rows.append((rule, call, binding))
        return rows

    def legal(self, at: Situation, *, chosen: bool) -> list[_Guarded]:
        """The rules whose calls are legal: those that the computer chooses, or the others."""
        key = at.last_bid, at.legal_double, chosen
        found = self._legal.get(key)
        if found is None:
            options = [
                self._option(row, call)
                for row, (rule, spec, binding) in enumerate(self._rows)
                if (rule.kind is Kind.CHOSEN) == chosen
                for call in spec.calls(strain_named(spec.strain, binding), *key[:2])
            ]
            found = self._legal[key] = [(o, _test(o.when)) for o in options if o.when is not NEVER]
        return found

    def _option(self, row: int, call: int) -> Option:
        if (row, call) not in self._options:
            rule, _, binding = self._rows[row]
            self._options[row, call] = Option(self.place.id, rule, binding, call, self._language)
        return self._options[row, call]


class Rulebook:
    """The places of a table, indexed by what leads to them."""

    def __init__(self, table: Table, language: Language) -> None:
        self._language = language
        self._places = table.place
        self._bound: dict[tuple[int, Binding], list[_Block]] = {}
        self._patterns: defaultdict[tuple[int, int], list[tuple[int, Pattern]]] = defaultdict(list)
        self._followers: defaultdict[str, list[int]] = defaultdict(list)
        self._anywhere: list[_Block] = []
        self.no_rule = Option("default", _NO_RULE, (), PASS, language)
        for rank, place in enumerate(table.place):
            for pattern in map(Pattern.parse, place.auction):
                for opening in pattern.first_calls() if pattern.steps else [PASS]:
                    self._patterns[len(pattern.steps), opening].append((rank, pattern))
            for id in place.follows:
                self._followers[id].append(rank)
            if not place.auction and not place.follows:
                self._anywhere += self._blocks(rank, ())

    def options(self, at: Situation) -> list[Option]:
        """The rules that the computer tries here, in order. The last one fits any hand."""
        found = []
        # While partner's call is forcing, a rule that passes is not in force.
        barred = PASS if at.forced else None
        by_call: dict[int, list[Option]] = {}
        for block in self._candidates(at):
            if block.chooses and (block.when is None or block.when(at)):
                for option, when in block.legal(at, chosen=True):
                    if option.call == barred or (when is not None and not when(at)):
                        continue
                    rivals = by_call.setdefault(option.call, [])
                    if rivals and any(rival.shuts_out(option, at) for rival in rivals):
                        continue
                    rivals.append(option)
                    found.append(option)
                    if option.hand is ALWAYS:
                        return found
                if block.place.final:
                    break
        found.append(self.no_rule)
        return found

    def readings(self, at: Situation, call: int) -> Iterator[list[Option]]:
        """For each place in order, its rules that explain this call but never choose it."""
        for block in self._candidates(at):
            if block.explains and (block.when is None or block.when(at)):
                legal = block.legal(at, chosen=False)
                found = [o for o, when in legal if o.call == call and (when is None or when(at))]
                if found:
                    yield found

    def _candidates(self, at: Situation) -> list[_Block]:
        matched: dict[int, Binding] = {}
        calls = at.calls
        for rank, pattern in self._patterns.get((len(calls), calls[0] if calls else PASS), ()):
            if rank not in matched and (binding := pattern.match(calls)) is not None:
                matched[rank] = binding
        if at.partner.call > PASS:
            for option in at.partner.options:
                for id in (option.id, option.place):
                    for rank in self._followers.get(id, ()):
                        matched.setdefault(rank, option.binding)
        if not matched:
            return self._anywhere
        blocks = [block for pair in matched.items() for block in self._blocks(*pair)]
        return sorted(blocks + self._anywhere, key=attrgetter("rank"))

    def _blocks(self, rank: int, base: Binding) -> list[_Block]:
        found = self._bound.get((rank, base))
        if found is None:
            place = self._places[rank]
            found = self._bound[rank, base] = [
                _Block(rank, place, binding, self._language)
                for binding in bindings(base, variables_among(names_in(place.when)), upward=False)
                if self._language.public(place.when, Scope(binding)) is not NEVER
            ]
        return found
