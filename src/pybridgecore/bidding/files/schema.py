"""The stored form of a system and of a convention, and reading it from plain data."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from functools import cache
from math import nan
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from pybridgecore.bidding.files.faults import KeyFault
from pybridgecore.bidding.language.amounts import LARGEST
from pybridgecore.bidding.language.names import ID, TAG, did_you_mean
from pybridgecore.bidding.language.syntax import MAX_LENGTH
from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted

if TYPE_CHECKING:
    from cattrs import Converter

FORMAT = 2
MAX_RULES = 8000
POSITIONS = (1, 2, 3, 4)
#: The ``when`` of a rule or a place that is switched off.
RETIRED = "False"

_T = TypeVar("_T")
Texts = tuple[str, ...]


class Status(Enum):
    """What a call asks of partner."""

    SIGN_OFF = "sign-off"
    NON_FORCING = "non-forcing"
    INVITATIONAL = "invitational"
    FORCING = "forcing"
    GAME_FORCING = "game-forcing"

    def __str__(self) -> str:
        return self.value


FORCES = (Status.FORCING, Status.GAME_FORCING)


class Kind(Enum):
    """Whether the computer makes a rule's call, understands it, guesses at it or avoids it."""

    CHOSEN = "chosen"
    EXPLAIN_ONLY = "explain-only"
    NO_AGREEMENT = "no-agreement"
    BARRED = "barred"


class Carding(Enum):
    """How a pair signals in defence."""

    STANDARD = "standard"
    UPSIDE_DOWN = "upside-down"
    NONE = "none"


class Order(Enum):
    """The order in which a rule tries suits."""

    DOWN = "down"
    UP = "up"


def _well_formed_id(_: object, __: object, id: str) -> None:
    if not ID.fullmatch(id):
        raise KeyFault("an id is up to 60 lower-case letters, digits and hyphens", "id")


def _well_formed_tags(_: object, __: object, tags: Texts) -> None:
    if not all(map(TAG.fullmatch, tags)):
        raise KeyFault("tags: a tag is up to 60 lower-case letters, digits and hyphens", "tags")


@attrs.frozen(kw_only=True)
class Rule:
    """One row of the table."""

    id: str = attrs.field(validator=_well_formed_id)
    call: str
    text: str
    when: str = ""
    hand: str = ""
    status: Status = Status.NON_FORCING
    status_when: str = ""
    artificial: bool = False
    agrees: str = ""
    slam: bool = False
    kind: Kind = Kind.CHOSEN
    order: Order = Order.DOWN
    tags: Texts = attrs.field(default=(), validator=_well_formed_tags)


@attrs.frozen(kw_only=True)
class Place:
    """The rules for one kind of position, in order of priority."""

    id: str = attrs.field(validator=_well_formed_id)
    title: str = ""
    auction: Texts = ()
    follows: Texts = ()
    when: str = ""
    final: bool = False
    #: Places whose rules follow its own.
    reuses: Texts = ()
    rule: tuple[Rule, ...] = ()


@attrs.frozen(kw_only=True)
class Variation:
    """Other values for some parameters, by the seat of the opening bid and the vulnerability."""

    seats: tuple[int, ...] = POSITIONS
    vulnerable: bool | None = None
    they_vulnerable: bool | None = None
    params: Mapping[str, float]

    @property
    def condition(self) -> str:
        """When it applies, in the table's language."""
        sides = {"we.vulnerable": self.vulnerable, "they.vulnerable": self.they_vulnerable}
        tests = [("" if on else "not ") + word for word, on in sides.items() if on is not None]
        return " and ".join([f"opening.position in {self.seats}", *tests])


@attrs.frozen(kw_only=True)
class Agreements:
    """A whole system, with its files, base and conventions merged."""

    #: The latest format among its files.
    format: int = 1
    name: str = ""
    description: str = ""
    carding: Carding = Carding.STANDARD
    params: Mapping[str, float] = attrs.Factory(dict)
    vary: tuple[Variation, ...] = ()
    define: Mapping[str, str] = attrs.Factory(dict)
    phrases: Mapping[str, str] = attrs.Factory(dict)
    requires: Texts = ()
    place: tuple[Place, ...] = ()
    #: Ids that conventions took out. Other rules may still mention them.
    removed: Texts = ()
    #: The convention that has given a meaning to each call that two could want.
    claimed: Mapping[str, str] = attrs.Factory(dict)
    #: The names of its conventions. Like its own name, they are no part of what it plays.
    in_force: Texts = ()

    def variations(self) -> list[tuple[str, Mapping[str, float]]]:
        """Each condition under which parameters have other values. The last that holds counts."""
        return [(each.condition, each.params) for each in self.vary]

    def params_at(self, seat: int, vulnerable: bool, they_vulnerable: bool) -> dict[str, float]:
        """The parameters after an opening bid in this seat, at this vulnerability."""
        params = dict(self.params)
        for each in self.vary:
            ours, theirs = each.vulnerable, each.they_vulnerable
            if seat in each.seats and ours != (not vulnerable) and theirs != (not they_vulnerable):
                params |= each.params
        return params

    def ids(self) -> set[str]:
        """The id of every place, and of every rule as ``place.rule``."""
        rules = {f"{place.id}.{rule.id}" for place in self.place for rule in place.rule}
        return rules | {place.id for place in self.place}


@attrs.frozen(kw_only=True)
class Document:
    """One file as written. Its rules and places are structured as they are merged."""

    format: int
    name: str = ""
    description: str = ""
    carding: Carding | None = None
    extends: str = ""
    include: Texts = ()
    conventions: Texts = ()
    without: Texts = ()
    needs: Texts = ()
    #: Conventions whose ids and names it may use, whether or not they are in force.
    amends: Texts = ()
    params: Mapping[str, float] = attrs.Factory(dict)
    vary: tuple[dict[str, Any], ...] = ()
    define: Mapping[str, str] = attrs.Factory(dict)
    phrases: Mapping[str, str] = attrs.Factory(dict)
    requires: Texts = ()
    claims: Texts = ()
    overrides: Texts = ()
    claimed: Mapping[str, str] = attrs.Factory(dict)
    in_force: Texts = ()
    layers: tuple[dict[str, Any], ...] = ()
    remove: Texts = ()
    #: Ids that are switched off but keep their position, so that later files can still name them.
    retire: Texts = ()
    removed: Texts = ()
    replace: tuple[dict[str, Any], ...] = ()
    add: tuple[dict[str, Any], ...] = ()
    place: tuple[dict[str, Any], ...] = ()


def read_document(data: object) -> Document:
    """A file's data, once its format is known to be one that this release reads."""
    version = data.get("format") if isinstance(data, Mapping) else None
    if type(version) is not int or version < 1:
        raise InputError(f"a system or a convention must start with: format = {FORMAT}")
    if version > FORMAT:
        raise InputError(f"format {version} needs a newer release; this one reads up to {FORMAT}")
    document = structure(data, Document)
    return attrs.evolve(
        document, add=tuple(each for add in document.add for each in _by_place(add))
    )


def _by_place(add: dict[str, Any]) -> list[dict[str, Any]]:
    """A new rule, once for each place that it names."""
    places = add.get("place")
    return [add | {"place": each} for each in places] if places and type(places) is list else [add]


def structure(data: object, kind: type[_T], **values: object) -> _T:
    """Plain data as one of the classes above. Every key must be known and of the right type.

    ``values`` are any fields that need no reading.
    """
    if not isinstance(data, Mapping):
        raise InputError(f"expected a table of keys and values, not {quoted(data)}")
    fields = attrs.fields_dict(kind)  # type: ignore[arg-type]
    for key, value in data.items():
        if key not in fields:
            raise KeyFault(f"unknown key {quoted(key)}{did_you_mean(str(key), fields)}", str(key))
        try:
            values[key] = _converter().structure(value, fields[key].type or object)
        except InputError as error:
            raise KeyFault(f"{key}: {error}", key) from None
    for key, field in fields.items():
        if field.default is attrs.NOTHING and key not in values:
            raise InputError(f"the key {key!r} is missing")
    return kind(**values)


def unstructure(value: Agreements | Document | Place | Rule) -> dict[str, Any]:
    """The plain data of one of the classes above, without keys left at their defaults."""
    data: dict[str, Any] = _converter().unstructure(value)
    return data


def number(value: object) -> float:
    """A parameter's value. A whole number stays an int, so that 15.0 and 15 are stored alike."""
    try:
        exact = nan if isinstance(value, bool) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        exact = nan
    if not abs(exact) <= LARGEST:
        raise InputError(f"expected a number from -{LARGEST:,} to {LARGEST:,}, not {quoted(value)}")
    return int(exact) if exact.is_integer() else exact


def _text(value: object, _: object = None) -> str:
    if not isinstance(value, str) or len(value) > MAX_LENGTH:
        raise InputError(f"expected text of at most {MAX_LENGTH:,} characters, not {quoted(value)}")
    return " ".join(value.split())


def _texts(value: object, _: object) -> Texts:
    return tuple(map(_text, _list(value if isinstance(value, list | tuple) else [value])))


def _list(value: object) -> list[Any]:
    if not isinstance(value, list | tuple) or len(value) > MAX_RULES:
        raise InputError(f"expected at most {MAX_RULES:,} entries, each headed in [[ ]]")
    return list(value)


def _mapping(value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping) or len(value) > MAX_RULES:
        raise InputError(f"expected a table of at most {MAX_RULES:,} keys, not {quoted(value)}")
    return {_text(key): item for key, item in value.items()}


def tables(value: object, _: object = None) -> tuple[dict[str, Any], ...]:
    """A TOML array of tables."""
    return tuple(map(_mapping, _list(value)))


def _seats(value: object, _: object) -> tuple[int, ...]:
    seats = _list(value if isinstance(value, list | tuple) else [value])
    if not seats or any(type(seat) is not int or seat not in POSITIONS for seat in seats):
        raise InputError(f"expected seats from 1 to 4, as in [1, 2], not {quoted(value)}")
    return tuple(sorted(set(seats)))


def _flag(value: object, _: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"expected true or false, not {quoted(value)}")
    return value


def _choice(value: object, kind: type[Enum]) -> Enum:
    for member in kind:
        if isinstance(value, str) and member.value == value.strip().lower():
            return member
    raise InputError(f"{quoted(value)} is not one of: {', '.join(m.value for m in kind)}")


@cache
def _converter() -> Converter:
    from cattrs import Converter

    # The library's defaults would coerce: 15 into text, or text into a list of its letters.
    converter = Converter(
        omit_if_default=True, detailed_validation=False, unstruct_collection_overrides={tuple: list}
    )
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(bool, _flag)
    for choices in (Status, Kind, Order, Carding):
        converter.register_structure_hook(choices, _choice)
    hooks: dict[object, Any] = {
        Texts: _texts,
        tuple[int, ...]: _seats,
        tuple[dict[str, Any], ...]: tables,
        Mapping[str, str]: lambda value, _: {k: _text(v) for k, v in _mapping(value).items()},
        Mapping[str, float]: lambda value, _: {k: number(v) for k, v in _mapping(value).items()},
    }
    for kind, hook in hooks.items():
        converter.register_structure_hook_func(lambda asked, kind=kind: asked == kind, hook)  # type: ignore[misc]
    for stored in (Rule, Place, Variation, Agreements, Document):
        attrs.resolve_types(stored)
    return converter
