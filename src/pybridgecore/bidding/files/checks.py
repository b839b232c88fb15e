"""Refusing a faulty table when it is loaded, and not in the middle of an auction."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from functools import cache, partial
from itertools import product
from pathlib import Path

from pybridgecore.bidding.files.faults import Faults, KeyFault, Source, key_at_fault
from pybridgecore.bidding.files.loader import read
from pybridgecore.bidding.files.schema import (
    FORCES,
    MAX_RULES,
    POSITIONS,
    RETIRED,
    Agreements,
    Kind,
    Place,
    Rule,
)
from pybridgecore.bidding.language.compiler import Language, Scope, labels_in
from pybridgecore.bidding.language.names import BUILT_IN, NAME, TAG, did_you_mean, heading
from pybridgecore.bidding.language.notation import CallSpec, Pattern, strain_named
from pybridgecore.bidding.language.predicates import ALWAYS
from pybridgecore.bidding.language.sentences import Sentence
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted

AGREES, CUE_BID = "call.agrees(x)", "call.cue_bid(x)"
# Whether a condition compiles does not depend on which suits its variables stand for.
ANY_SUITS = Scope((("M", 3), ("m", 1), ("x", 2), ("y", 0), ("z", 1)))


@cache
def _defaults() -> Mapping[str, str]:
    return read(Path(__file__).with_name("defaults.toml"), "utf-8").document.define


def language_of(table: Agreements) -> Language:
    """The language of a table that is known to be sound."""
    ids, definitions = table.ids() | set(table.removed), {**_defaults(), **table.define}
    language = Language(table.params, definitions, ids, table.phrases, table.variations())
    texts = [*definitions.values(), *table.phrases.values()]
    for place in table.place:
        texts.append(place.when)
        for rule in place.rule:
            texts += rule.when, rule.status_when, rule.hand, rule.text
    language.labels |= labels_in(" ".join(texts))
    return language


def checked_language(table: Agreements, sources: Mapping[str, Source], faults: Faults) -> Language:
    """The language of a table in which every name, call, condition and sentence makes sense."""
    ids = table.ids() | set(table.removed)
    definitions = {**_defaults(), **table.define}
    language = Language(table.params, definitions, ids, table.phrases, table.variations())

    def source(name: str) -> Source:
        return sources.get(name, Source())

    _check_names(table, sources, faults)
    for key, text in (*table.define.items(), *table.phrases.items()):
        with faults.within(source(key), f"definition {quoted(key)}", key, passed_on=True):
            name, variables = heading(key)
            scope = Scope(tuple(pair for pair in ANY_SUITS.binding if pair[0] in variables))
            if key in table.phrases:
                Sentence(text, language, scope, in_phrase=True)
            elif f"{name}(x)" in (AGREES, CUE_BID):
                language.public(f"{name}(x)", ANY_SUITS)
            else:
                language.value(text, scope)
    for text in table.requires:
        with faults.within(source(text), "requires", "requires"):
            _check_requirement(text, table, definitions, ids)
    sizes = dict.fromkeys(table.removed, 0) | {place.id: len(place.rule) for place in table.place}
    reused = 0
    for place in table.place:
        with faults.within(source(place.id), f"place {place.id!r}", place.id, passed_on=True):
            reused += sum(sizes.get(id, 0) for id in place.reuses)
            if place.reuses and reused > MAX_RULES:
                raise KeyFault(f"reuses: a system may reuse at most {MAX_RULES:,} rules", "reuses")
        with faults.within(source(place.id), f"place {place.id!r}", place.id):
            _check_place(place, sizes, language, ids)
        first_to_make: dict[tuple[CallSpec, str, Kind], Rule] = {}
        for rule in place.rule:
            id, first = f"{place.id}.{rule.id}", rule
            noting = partial(faults.within, source(id), f"rule {id!r}", id)
            with noting():
                first = first_to_make.setdefault((_checked_call(rule), rule.when, rule.kind), rule)
            differs = (first.status, first.artificial) != (rule.status, rule.artificial)
            if differs and rule.when != RETIRED:
                _refuse_twins({f"{place.id}.{first.id}": first, id: rule}, sources, faults)
            _check_rule(rule, language, noting)
    faults.raise_any()
    return language


def _check_names(table: Agreements, sources: Mapping[str, Source], faults: Faults) -> None:
    taken = set(BUILT_IN)
    for key in (*table.params, *table.define, *table.phrases):
        with faults.within(sources.get(key, Source()), f"the name {quoted(key)}", key):
            name = key if key in table.params else heading(key)[0]
            if not NAME.fullmatch(name):
                raise InputError("use lower-case letters, digits and underscores")
            if name in taken or any(map(keyword.iskeyword, name.split("."))):
                raise InputError("it already has a meaning")
            taken.add(name)


def _check_requirement(
    text: str, table: Agreements, definitions: Mapping[str, str], ids: Collection[str]
) -> None:
    cases = product(POSITIONS, (False, True), (False, True))
    for values in dict.fromkeys(tuple(table.params_at(*case).items()) for case in cases):
        if Language(dict(values), definitions, ids).condition(text, Scope()) is not ALWAYS:
            used = [f"{name} = {value}" for name, value in values if name in names_in(text)]
            found = f", but {', '.join(used)}" if used else ""
            raise InputError(f"the parameters must satisfy {text}{found}")


def _check_place(
    place: Place, places: Collection[str], language: Language, ids: Collection[str]
) -> None:
    if place.auction and place.follows:
        raise KeyFault("give 'auction' or 'follows', not both", "follows")
    with key_at_fault("auction"):
        for text in place.auction:
            Pattern.parse(text)
    for id in place.follows:
        if id not in ids and not (id.startswith("#") and TAG.fullmatch(id[1:])):
            near = did_you_mean(id, ids)
            raise KeyFault(f"follows: no rule or place is {quoted(id)}{near}", "follows")
    for id in place.reuses:
        if id == place.id or id not in places:
            near = did_you_mean(id, set(places) - {place.id})
            raise KeyFault(f"reuses: no other place is {quoted(id)}{near}", "reuses")
    with key_at_fault("when"):
        language.public(place.when, ANY_SUITS)


def _refuse_twins(twins: Mapping[str, Rule], sources: Mapping[str, Source], faults: Faults) -> None:
    """Blame whichever was written or changed last, since that is the one that can be mended."""
    written = {id: order for order, id in enumerate(sources)}
    older, newer = sorted(twins, key=lambda id: written.get(id, -1))
    status, artificial = twins[older].status.value, str(twins[older].artificial).lower()
    with faults.within(sources.get(newer, Source()), f"rule {newer!r}", newer):
        raise InputError(
            f"it makes the same call as {older!r}, so the two must agree on status and artificial."
            f' Give it status = "{status}" and artificial = {artificial}, or write'
            f' retire = ["{older}"]'
        )


def _check_rule(
    rule: Rule, language: Language, noting: Callable[[], AbstractContextManager[None]]
) -> None:
    scope = ANY_SUITS._replace(level=1)
    for key, text, compile in (
        ("when", rule.when, language.public),
        ("status_when", rule.status_when, language.public),
        ("hand", rule.hand, language.condition),
        ("text", rule.text, lambda text, scope: Sentence(text, language, scope)),
    ):
        try:
            compile(text, scope)
        except InputError as error:
            with noting():
                raise KeyFault(str(error), key) from None


def _checked_call(rule: Rule) -> CallSpec:
    with key_at_fault("call"):
        call = CallSpec.parse(rule.call)
    if call.height == "any" and rule.kind is Kind.CHOSEN:
        raise KeyFault(f"the computer cannot choose {rule.call!r}: give a level", "call")
    if rule.agrees and strain_named(rule.agrees, ANY_SUITS.binding) not in range(4):
        raise KeyFault(f"agrees: {quoted(rule.agrees)} is not a suit", "agrees")
    tells = rule.artificial or rule.status in FORCES
    if call.height == "Pass" and tells and rule.kind is not Kind.CHOSEN:
        raise KeyFault("a pass that is forcing or artificial must be a chosen rule", "kind")
    if not rule.text:
        raise KeyFault("text: say what the call shows", "text")
    return call
