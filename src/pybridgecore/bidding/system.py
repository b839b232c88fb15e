"""A bidding system as a value."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any

import attrs

from pybridgecore.bidding import checker
from pybridgecore.bidding.auction.point import Point, first_point
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.checker import Finding
from pybridgecore.bidding.files import loader
from pybridgecore.bidding.files.checks import checked_language
from pybridgecore.bidding.files.faults import Source, blaming
from pybridgecore.bidding.files.overlays import Draft
from pybridgecore.bidding.files.schema import Agreements, number, read_document, unstructure
from pybridgecore.bidding.jobs.walk import Start
from pybridgecore.bidding.language.names import did_you_mean
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Seat, Side, Vulnerability
from pybridgecore.game.arguments import quoted

_EMBEDDED = Source("the system")


@attrs.frozen(init=False, repr=False)
class System:
    """A pair's bidding agreements. Systems are equal when their contents are."""

    fingerprint: str
    """A digest of the rules, parameters and carding. The name and description play no part."""
    _table: Agreements = attrs.field(eq=False)
    _rulebook: Rulebook = attrs.field(eq=False)

    def __init__(self) -> None:
        raise InputError("make a system with System.load, as in System.load('standard')")

    @classmethod
    def load(cls, source: System | FilePath = "standard") -> System:
        """Read a shipped system by name, or a TOML file, or a folder that has a ``system.toml``."""
        if isinstance(source, System):
            return source
        if isinstance(source, str) and (name := source.strip().lower()) in loader.shipped("system"):
            return _shipped(name)
        return _read(source)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> System:
        """Rebuild a system from :meth:`to_dict`. No file is read."""
        with blaming(_EMBEDDED):
            document = read_document(data)
            if document.extends or document.include or document.conventions:
                raise InputError("it must be complete in itself, and not name other files")
        draft = Draft(Agreements())
        draft.apply(document, _EMBEDDED, overlay=False)
        return _compiled(draft.table(document.name, document.description), draft)

    @property
    def name(self) -> str:
        """The name, followed by any changes made with the ``with_`` methods."""
        return self._table.name

    @property
    def description(self) -> str:
        """What the system's file says about it."""
        return self._table.description

    @property
    def carding(self) -> str:
        """How the pair signals in defence: ``standard``, ``upside-down`` or ``none``."""
        return self._table.carding.value

    @property
    def params(self) -> Mapping[str, float]:
        """The named numbers from which the rules' ranges follow."""
        return MappingProxyType(self._table.params)

    def with_params(self, **params: float | str) -> System:
        """A copy with some parameters changed, such as ``nt_min=14, nt_max=16``.

        Each then has that value in every seat and at any vulnerability.
        """
        changes = {}
        for name, value in params.items():
            if name not in self.params:
                advice = did_you_mean(name, self.params) or f"; it has {', '.join(self.params)}"
                raise InputError(f"{self.name} has no parameter {quoted(name)}{advice}")
            with blaming(Source(), name):
                changes[name] = number(value)
        listed = ", ".join(f"{name}={value}" for name, value in changes.items())
        name = _renamed(self.name, f" ({listed})" if listed else "")
        draft = Draft(self._table)
        draft.set_params(changes)
        return _compiled(draft.table(name, self.description), draft)

    def with_conventions(self, *conventions: FilePath | Mapping[str, Any]) -> System:
        """A copy with conventions laid over it in order.

        Each is a shipped name, the path of a file, or a dict of what such a file would hold.
        """
        assembly = loader.Assembly(self._table)
        added = "".join(f" + {name}" for name in assembly.conventions(conventions))
        table = assembly.draft.table(_renamed(self.name, added), self.description)
        return _compiled(table, assembly.draft)

    def check(self) -> tuple[Finding, ...]:
        """The likely mistakes in the system, such as rules that no hand reaches."""
        return checker.check(self._rulebook)

    def to_dict(self) -> dict[str, Any]:
        """The whole system as plain data, laid out like a system written in one TOML file."""
        return {"format": self._table.format, **unstructure(self._table)}

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (_as_json(self, self.name, self.description),)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<System {self.name!r} {self.fingerprint[:12]}>"


#: One system for both sides, or ``{"NS": a, "EW": b}``.
Systems = System | FilePath | Mapping[Any, System | FilePath]


def systems_by_side(system: Systems) -> tuple[System, System]:
    """The systems of North-South and of East-West."""
    if not isinstance(system, Mapping):
        return (System.load(system),) * 2
    given = {Side.parse(side): source for side, source in system.items()}
    if not len(given) == len(system) == len(Side):
        raise InputError("give one system, or one for each side as in {'NS': a, 'EW': b}")
    return System.load(given[Side.NS]), System.load(given[Side.EW])


def table_of(system: System) -> Agreements:
    """A system's rules as they are stored."""
    return system._table


def start_of(dealer: Seat, vulnerable: Vulnerability, systems: tuple[System, System]) -> Start:
    """How things stand before the first call, given the systems of North-South and East-West."""
    we, they = dealer.side, dealer.side.opponents
    rulebooks = systems[we.index]._rulebook, systems[they.index]._rulebook
    return Start(rulebooks, (vulnerable.includes(we), vulnerable.includes(they)))


def opening_point(dealer: Seat, vulnerable: Vulnerability, systems: tuple[System, System]) -> Point:
    """The point before the first call."""
    start = start_of(dealer, vulnerable, systems)
    return first_point(start.rulebooks, start.vulnerable)


def rule_ids(system: System) -> tuple[str, ...]:
    """The ids of a system's rules, by the numbers that arrays of rules hold."""
    return system._rulebook.places.rule_ids


def _renamed(name: str, change: str) -> str:
    """A name that stays short enough to store, however often a system is changed."""
    longer = name + change
    return longer if len(longer) <= 200 else f"{longer[:197]}..."


def _compiled(table: Agreements, draft: Draft) -> System:
    import hashlib

    content = unstructure(attrs.evolve(table, name="", description=""))
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    # Equal systems share one rulebook, and with it the auctions already worked out.
    slot = _rulebook_slot(digest)
    if not slot:
        slot.append(Rulebook(table, checked_language(table, draft.sources, draft.faults)))
    draft.faults.raise_any()
    system = object.__new__(System)
    system.__attrs_init__(digest, table, slot[0])
    return system


@lru_cache(maxsize=16)
def _rulebook_slot(fingerprint: str) -> list[Rulebook]:
    return []


def _read(source: FilePath) -> System:
    assembly = loader.Assembly(Agreements())
    return _compiled(assembly.system(loader.locate(source, "system")), assembly.draft)


_shipped = cache(_read)


@lru_cache(maxsize=16)
def _as_json(system: System, *labels: str) -> str:
    """The labels are part of the cache's key, because equal systems can differ in them."""
    return json.dumps(system.to_dict())


@lru_cache(maxsize=16)
def _unpickled(text: str) -> System:
    return System.from_dict(json.loads(text))
