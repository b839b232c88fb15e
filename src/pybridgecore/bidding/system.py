"""A bidding system as a value."""

from __future__ import annotations

import copy
import json
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, cast
from weakref import WeakValueDictionary

import attrs

from pybridgecore.bidding import checker
from pybridgecore.bidding.auction.point import Point, first_point
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.card.asking import Case, Pairs, calls_in
from pybridgecore.bidding.card.descriptions import descriptions
from pybridgecore.bidding.card.layout import card_of
from pybridgecore.bidding.card.notes import MAX_DEPTH, notes_of
from pybridgecore.bidding.card.values import ConventionCard
from pybridgecore.bidding.checker import Finding, shadow_over
from pybridgecore.bidding.files import layers
from pybridgecore.bidding.files.assembly import Assembly, Convention, changes_in, detached
from pybridgecore.bidding.files.checks import checked_language, language_of
from pybridgecore.bidding.files.faults import Source, blaming
from pybridgecore.bidding.files.layers import STORED, UNNAMED, Layer, Layers
from pybridgecore.bidding.files.loader import shipped_name
from pybridgecore.bidding.files.overlays import Draft
from pybridgecore.bidding.files.schema import (
    Agreements,
    Document,
    number,
    read_document,
    unstructure,
)
from pybridgecore.bidding.forgetting import SYSTEMS_KEPT, make_room
from pybridgecore.bidding.jobs.walk import Start
from pybridgecore.bidding.language.names import did_you_mean
from pybridgecore.errors import FormatError, InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Seat, Side, Vulnerability
from pybridgecore.game.arguments import quoted, whole_number
from pybridgecore.kernels.collector import collector_paused
from pybridgecore.plain import SystemDict

#: Every change merges the layers again, so past this many they are merged for good.
MAX_LAYERS = 400


@attrs.frozen(init=False, repr=False)
class System:
    """A pair's bidding agreements. Systems are equal when their contents are."""

    fingerprint: str
    """A digest of the rules, parameters and carding. The name and description play no part."""
    _table: Agreements = attrs.field(eq=False)
    _rulebook: Rulebook = attrs.field(eq=False)
    _layers: Layers = attrs.field(eq=False)
    #: Whether the layers are known to give the table. Stored ones may not, since the data may have
    #: been edited, or the shipped files have changed.
    _layers_agree: bool = attrs.field(eq=False)

    def __init__(self) -> None:
        raise InputError("make a system with System.load, as in System.load('standard')")

    @classmethod
    def load(cls, source: System | FilePath = "standard") -> System:
        """Read a shipped system by name, or a TOML file, or a folder that has a ``system.toml``.

        Conventions to take out and to add may follow: ``"two-over-one,-cappelletti,+dont"``.
        """
        if isinstance(source, System):
            return source
        base, out, added = changes_in(source)
        name = shipped_name(base, "system")
        if name and all(shipped_name(each, "convention") for each in (*out, *added)):
            return _shipped_with(name, out, added) if out or added else _shipped(name)
        system = _shipped(name) if name else _read(base)
        return system._changed(out, added) if out or added else system

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> System:
        """Rebuild a system from :meth:`to_dict`. No file is read."""
        with blaming(STORED):
            document = read_document(data)
            if document.extends or document.include or document.conventions or document.without:
                raise InputError("it must be complete in itself, and not name other files")
            stored = tuple(
                map(Layer.from_dict, detached(Document(format=1, layers=document.layers)).layers)
            )
        draft = Assembly(layers.whole(document)).draft()
        table = draft.table(document.name, document.description)
        return _compiled(table, draft, stored, agree=False)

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

    @property
    def conventions(self) -> tuple[str, ...]:
        """The names of the conventions in force, in the order in which they are laid."""
        return self._table.in_force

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
        made_of = self._layers and layers.with_params(self._layers, changes)
        return _compiled(draft.table(name, self.description), draft, made_of, self._layers_agree)

    def with_conventions(self, *conventions: FilePath | Mapping[str, Any]) -> System:
        """A copy with conventions laid over it. One that is in force already changes nothing.

        Each is a shipped name, the path of a file, or a dict of what such a file would hold.
        """
        return self._changed((), conventions)

    def without_conventions(self, *conventions: FilePath | Mapping[str, Any]) -> System:
        """A copy made as though these conventions had never been in it.

        Each is one of :attr:`conventions`, or is given as :meth:`with_conventions` took it.
        """
        return self._changed(conventions, ())

    def _changed(self, out: Sequence[Convention], added: Sequence[Convention]) -> System:
        assembly = Assembly(self._made_of())
        gone, come = assembly.change(out, added)
        change = "".join([*(f" - {name}" for name in gone), *(f" + {name}" for name in come)])
        return _assembled(assembly, _renamed(self.name, change), self.description, judged=come)

    def _made_of(self) -> Layers:
        """Layers that give this very table: its own if they do, or else the table as one."""
        if 0 < len(self._layers) <= MAX_LAYERS:
            with suppress(InputError):
                if self._layers_agree or _gives(self._layers, self.fingerprint):
                    return self._layers
        return layers.whole(read_document(_plain(self._table)))

    def card(self) -> ConventionCard:
        """The convention card, drawn from the rules themselves."""
        described = descriptions(self._table, self._made_of())
        return card_of(self._against_natural_bidders(), self._table, described)

    def notes(
        self,
        after: str = "",
        *,
        depth: int = 2,
        seat: int = 1,
        vulnerable: Vulnerability | str = Vulnerability.NONE,
    ) -> ConventionCard:
        """The tree of auctions, with what each call means, while the opponents pass.

        :param after: where to start, with the opponents' calls in brackets: ``"1NT (2H)"``.
        :param depth: how many more of this side's calls to follow.
        :param seat: that in which the bidding is opened, from 1 to 4.
        :param vulnerable: with this side as North-South.
        """
        if not isinstance(after, str):
            raise InputError(f"{quoted(after)} is not text: write calls, as in '1NT (2H)'")
        at_risk = Vulnerability.parse(vulnerable)
        case = Case(whole_number(seat, "seat", 1, 4), *map(at_risk.includes, (Side.NS, Side.EW)))
        depth = whole_number(depth, "depth", 1, MAX_DEPTH)
        return notes_of(self._against_natural_bidders(), self._table, calls_in(after), depth, case)

    def _against_natural_bidders(self) -> Pairs:
        return Pairs(self._rulebook, _shipped("standard")._rulebook)

    def check(self) -> tuple[Finding, ...]:
        """The likely mistakes in the system, such as rules that no hand reaches.

        An inherited rule that a convention or a derived system shadows is no mistake.
        """
        draft = Assembly(self._made_of()).draft()
        # A shipped system is loaded on trust.
        checked_language(self._table, draft.sources, draft.faults)
        return checker.check(self._rulebook, draft.ancestry)

    def to_dict(self) -> SystemDict:
        """The whole system as plain data, laid out like a system written in one TOML file."""
        data = _plain(self._table)
        if any(
            each.name or each.is_shipped or not each.only_sets_params for each in self._layers[1:]
        ):
            data["layers"] = [layer.to_dict() for layer in self._layers]
        return cast(SystemDict, data)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (_as_json(self, self.name, self.description, self._layers),)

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


def with_rule_off(system: System, rule: int) -> System:
    """The system as it bids with one rule retired. It is made at once, but cannot be stored."""
    rulebook, trial = copy.copy(system._rulebook), object.__new__(System)
    rulebook.rule_off = rule
    fields = attrs.astuple(system, recurse=False)
    trial.__attrs_init__(f"{system.fingerprint}-{rule}", system._table, rulebook, *fields[3:])
    return trial


def _renamed(name: str, change: str) -> str:
    """A name that stays short enough to store, however often a system is changed."""
    longer = name + change
    return longer if len(longer) <= 200 else f"{longer[:197]}..."


def _plain(table: Agreements) -> dict[str, Any]:
    return {"format": table.format, **unstructure(table)}


def _digest(table: Agreements) -> str:
    import hashlib

    content = unstructure(attrs.evolve(table, name="", description="", in_force=()))
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _gives(made_of: Layers, fingerprint: str) -> bool:
    draft = Assembly(made_of).draft()
    draft.faults.raise_any()
    return _digest(draft.table("", "")) == fingerprint


# Equal systems share one rulebook, and with it the auctions already worked out.
_rulebooks: WeakValueDictionary[str, Rulebook] = WeakValueDictionary()


@collector_paused()
def _compiled(
    table: Agreements, draft: Draft, made_of: Layers, agree: bool = True, *, is_sound: bool = False
) -> System:
    """If the table ``is_sound``, each rule is compiled only when it is first tried."""
    digest = _digest(table)
    if (rulebook := _rulebooks.get(digest)) is None:
        faults = draft.sources, draft.faults
        language = language_of(table) if is_sound else checked_language(table, *faults)
        rulebook = _rulebooks[digest] = Rulebook(table, language)
        make_room()
    draft.faults.raise_any()
    system = object.__new__(System)
    system.__attrs_init__(digest, table, _kept(rulebook), made_of, agree)
    return system


@lru_cache(maxsize=SYSTEMS_KEPT)
def _kept(rulebook: Rulebook) -> Rulebook:
    """For a program that loads the same file, or resumes the same match, again and again."""
    return rulebook


def _assembled(assembly: Assembly, name: str, description: str, judged: Container[str]) -> System:
    """The system, unless one of the conventions to be judged is wholly shadowed in it."""
    draft = assembly.draft()
    system = _compiled(draft.table(name, description), draft, assembly.layers)
    for layer, ids in assembly.newcomers():
        if layer.name in judged and (why := shadow_over(system._rulebook, ids, draft.ancestry)):
            file = None if layer.is_shipped else layer.source.file
            called = "the convention" if layer.name == UNNAMED else layer.name
            raise FormatError(f"no hand could use {called}: {why}", file)
    return system


def _read(source: FilePath) -> System:
    assembly = Assembly()
    labels = assembly.system(source)
    return _assembled(assembly, *labels, assembly.conventions())


@cache
@collector_paused()
def _shipped(name: str) -> System:
    """Finding faults is most of the work of loading, and the tests show that these have none."""
    assembly = Assembly()
    labels = assembly.system(name)
    draft = assembly.draft()
    return _compiled(draft.table(*labels), draft, assembly.layers, is_sound=True)


@lru_cache(maxsize=SYSTEMS_KEPT)
def _shipped_with(name: str, out: Sequence[str], added: Sequence[str]) -> System:
    return _shipped(name)._changed(out, added)


@lru_cache(maxsize=SYSTEMS_KEPT)
def _as_json(system: System, *labels: object) -> str:
    """The labels are part of the cache's key, because equal systems can differ in them."""
    return json.dumps(system.to_dict())


@lru_cache(maxsize=SYSTEMS_KEPT)
def _unpickled(text: str) -> System:
    return System.from_dict(json.loads(text))
