"""Merging files into one table: each may add, replace or remove places and rules by id."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import attrs

from pybridgecore.bidding.conditions import did_you_mean, heading
from pybridgecore.bidding.schema import (
    MAX_RULES,
    Document,
    Place,
    Rule,
    Table,
    blaming,
    structure,
    tables,
    unstructure,
)
from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted


class Draft:
    """A table being put together, which remembers the file that each part came from."""

    def __init__(self, base: Table) -> None:
        self._base = base
        self._places = list(base.place)
        self._params = dict(base.params)
        self._define = {heading(key)[0]: (key, text) for key, text in base.define.items()}
        self._requires = list(base.requires)
        self._removed = set(base.removed)
        self._size = len(base.ids())
        #: The file behind each rule id, place id, definition, parameter and requirement.
        self.files: dict[str, str] = {}

    def table(self, name: str, description: str) -> Table:
        """The table as it stands."""
        return attrs.evolve(
            self._base,
            name=name,
            description=description,
            params=self._params,
            define=dict(self._define.values()),
            requires=tuple(dict.fromkeys(self._requires)),
            place=tuple(self._places),
            removed=tuple(sorted(self._removed)),
        )

    def apply(self, document: Document, file: str, *, overlay: bool) -> None:
        """Merge a file. An overlay's places outrank those so far; a topic file's follow them."""
        self._params |= document.params
        self._requires += document.requires
        self._removed.update(document.removed)
        self.files |= dict.fromkeys([*document.params, *document.define, *document.requires], file)
        for key, text in document.define.items():
            with blaming(file, f"definition {quoted(key)}"):
                self._define[heading(key)[0]] = key, text
        for id in document.remove:
            with blaming(file, "remove"):
                self._remove(id)
        for change in document.replace:
            with blaming(file, f"replacing {_label(change)}"):
                self._replace(change, file)
        default = 0 if overlay else len(self._places)
        for data in document.place:
            at = self._add_place(data, default, file)
            default += at <= default
        at_top: dict[str, int] = {}
        for data in document.add:
            with blaming(file, f"adding {_label(data)}"):
                self._add_rule(data, at_top, file)

    def check_params(self, convention: Document) -> None:
        """Refuse a parameter that is new and that nothing uses: most likely it is misspelt."""
        words = set(re.findall(r"\w+", repr(attrs.evolve(convention, params={}))))
        for name in convention.params:
            if name not in self._params and name not in words and not convention.include:
                raise InputError(f"nothing uses {quoted(name)}{did_you_mean(name, self._params)}")

    def _find(self, id: object) -> tuple[int, int | None]:
        """Where a place stands, and where the rule stands in it if the id is a rule's."""
        place_id, dot, rule_id = str(id).partition(".")
        for at, place in enumerate(self._places):
            if place.id == place_id:
                if not dot:
                    return at, None
                for row, rule in enumerate(place.rule):
                    if rule.id == rule_id:
                        return at, row
        known = Table(place=tuple(self._places)).ids()
        raise InputError(f"no rule or place is {quoted(id)}{did_you_mean(str(id), known)}")

    def _splice(self, at: int, start: int, stop: int, rules: Sequence[Rule]) -> None:
        old = self._places[at].rule
        self._places[at] = attrs.evolve(self._places[at], rule=(*old[:start], *rules, *old[stop:]))

    def _remove(self, id: str) -> None:
        try:
            at, row = self._find(id)
        except InputError:
            if id in self._removed:
                return
            raise
        if row is None:
            self._removed |= Table(place=(self._places.pop(at),)).ids()
        else:
            self._removed.add(id)
            self._splice(at, row, row + 1, ())

    def _replace(self, change: dict[str, Any], file: str) -> None:
        at, row = self._find(change.get("id"))
        place = self._places[at]
        if row is not None:
            rule = place.rule[row]
            changed = structure({**unstructure(rule), **change, "id": rule.id}, Rule)
            self._splice(at, row, row + 1, [changed])
        elif "rule" in change:
            raise InputError("change a place's rules one at a time, by their own ids")
        else:
            heads = structure({**unstructure(attrs.evolve(place, rule=())), **change}, Place)
            self._places[at] = attrs.evolve(heads, rule=place.rule)
        self.files[change["id"]] = file

    def _add_place(self, data: dict[str, Any], default: int, file: str) -> int:
        heads = dict(data)
        with blaming(file, f"place {_label(data)}"):
            rows = tables(heads.pop("rule", []))
            at = _position(heads, [place.id for place in self._places], "", default)
            place = structure(heads, Place)
            self._claim(place.id, [other.id for other in self._places], place.id, file)
        rules: dict[str, Rule] = {}
        for row in rows:
            with blaming(file, f"rule {_label(row, place.id)}"):
                rule = structure(row, Rule)
                self._claim(rule.id, list(rules), f"{place.id}.{rule.id}", file)
                rules[rule.id] = rule
        self._places.insert(at, attrs.evolve(place, rule=tuple(rules.values())))
        return at

    def _add_rule(self, data: dict[str, Any], at_top: dict[str, int], file: str) -> None:
        fields = dict(data)
        if "place" not in fields:
            raise InputError("the key 'place' is missing")
        at, row = self._find(fields.pop("place"))
        if row is not None:
            raise InputError("'place' names a rule; name its place, and the rule in 'before'")
        place = self._places[at]
        ids, default = [rule.id for rule in place.rule], at_top.get(place.id, 0)
        row = _position(fields, ids, f"{place.id}.", default)
        at_top[place.id] = default + (row <= default)
        rule = structure(fields, Rule)
        self._claim(rule.id, ids, f"{place.id}.{rule.id}", file)
        self._splice(at, row, row, [rule])

    def _claim(self, id: str, taken: Sequence[str], full_id: str, file: str) -> None:
        if id in taken:
            raise InputError("that id is already in use in this system")
        self._size += 1
        if self._size > MAX_RULES:
            raise InputError(f"a system may have at most {MAX_RULES:,} rules and places")
        self.files[full_id] = file


def _position(data: dict[str, Any], ids: list[str], prefix: str, default: int) -> int:
    """Take ``before`` or ``after`` out of the data, and give the index that it asks for."""
    if "before" in data and "after" in data:
        raise InputError("give 'before' or 'after', not both")
    for offset, key in enumerate(("before", "after")):
        if key in data:
            id = str(data.pop(key)).removeprefix(prefix)
            if id not in ids:
                raise InputError(f"{key}: there is no {quoted(prefix + id)}{did_you_mean(id, ids)}")
            return ids.index(id) + offset
    return default


def _label(data: dict[str, Any], place: str = "") -> str:
    if "id" not in data:
        return f"without an id in {place!r}" if place else "without an id"
    return quoted(f"{place}.{data['id']}" if place else data["id"])
