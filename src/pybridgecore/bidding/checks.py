"""Refusing a faulty table when it is loaded, and not in the middle of an auction."""

from __future__ import annotations

import keyword
import re
from collections.abc import Collection, Mapping

from pybridgecore.bidding.conditions import RESERVED, Language, Scope, did_you_mean, heading
from pybridgecore.bidding.notation import CallSpec, Pattern, strain_named
from pybridgecore.bidding.predicates import ALWAYS
from pybridgecore.bidding.schema import FORCES, Kind, Place, Rule, Table, blaming
from pybridgecore.bidding.sentences import Sentence
from pybridgecore.bidding.syntax import names_in
from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted

# Whether a condition compiles does not depend on which suits its variables stand for.
_ANY_SUITS = Scope((("M", 3), ("m", 1), ("x", 2), ("y", 0), ("z", 1)))


def checked_language(table: Table, files: Mapping[str, str]) -> Language:
    """The language of a table in which every name, call, condition and sentence makes sense."""
    ids = table.ids() | set(table.removed)
    language = Language(table.params, table.define, ids)
    taken = set(RESERVED)
    for key in (*table.params, *table.define):
        with blaming(files.get(key), f"the name {quoted(key)}"):
            name = key if key in table.params else heading(key)[0]
            if not re.fullmatch("[a-z][a-z0-9_]*", name):
                raise InputError("use lower-case letters, digits and underscores")
            if name in taken or keyword.iskeyword(name):
                raise InputError("it already has a meaning")
            taken.add(name)
    for key, text in table.define.items():
        with blaming(files.get(key), f"definition {quoted(key)}"):
            variables = heading(key)[1]
            language.value(text, Scope(tuple(p for p in _ANY_SUITS.binding if p[0] in variables)))
    for text in table.requires:
        with blaming(files.get(text), "requires"):
            if language.condition(text, Scope()) is not ALWAYS:
                used = [f"{n} = {v}" for n, v in table.params.items() if n in names_in(text)]
                found = f", but {', '.join(used)}" if used else ""
                raise InputError(f"the parameters must satisfy {text}{found}")
    for place in table.place:
        with blaming(files.get(place.id), f"place {place.id!r}"):
            _check_place(place, language, ids)
        first_to_make: dict[tuple[CallSpec, str, Kind], Rule] = {}
        for rule in place.rule:
            id = f"{place.id}.{rule.id}"
            with blaming(files.get(id), f"rule {id!r}"):
                call = _check_rule(rule, language)
                first = first_to_make.setdefault((call, rule.when, rule.kind), rule)
                if (first.status, first.artificial) != (rule.status, rule.artificial):
                    raise InputError(
                        f"it makes the same call as {first.id!r}, "
                        "so the two must agree on status and artificial"
                    )
    return language


def _check_place(place: Place, language: Language, ids: Collection[str]) -> None:
    if place.auction and place.follows:
        raise InputError("give 'auction' or 'follows', not both")
    for text in place.auction:
        Pattern.parse(text)
    for id in place.follows:
        if id not in ids:
            raise InputError(f"follows: no rule or place is {quoted(id)}{did_you_mean(id, ids)}")
    language.public(place.when, _ANY_SUITS)


def _check_rule(rule: Rule, language: Language) -> CallSpec:
    call = CallSpec.parse(rule.call)
    if call.height == "any" and rule.kind is Kind.CHOSEN:
        raise InputError(f"the computer cannot choose {rule.call!r}: give a level")
    if rule.agrees and strain_named(rule.agrees, _ANY_SUITS.binding) not in range(4):
        raise InputError(f"agrees: {quoted(rule.agrees)} is not a suit")
    if call.height == "Pass" and (rule.artificial or rule.status in FORCES):
        raise InputError("a pass cannot be forcing or artificial")
    if not rule.text:
        raise InputError("text: say what the call shows")
    scope = _ANY_SUITS._replace(level=1)
    language.public(rule.when, scope)
    language.public(rule.status_when, scope)
    language.condition(rule.hand, scope)
    Sentence(rule.text, language, scope)
    return call
