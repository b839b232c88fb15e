"""What numba takes each annotation for, and where a record keeps its fields.

Everything in the store is made of 64-bit words. A record, a list or a set is the address of its
words, and 0 is None or the empty set.
"""

# numba's extension interface is not annotated.
# mypy: disable-error-code="no-untyped-call"

from __future__ import annotations

import collections.abc
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from numba import types
from numba.core.typeconv.castgraph import Conversion
from numba.core.types.common import SimpleIteratorType

from pybridgecore.kernels.records import BitSet, Given, Record, Wide, lazy, remembered

#: A numba type.
Kind = Any


class RecordKind(types.Type):
    """A record of a class, or of any subclass."""

    def __init__(self, cls: type, kinds: Kinds) -> None:
        self.cls, self.kinds = cls, kinds
        super().__init__(f"{cls.__name__}#{id(kinds)}")

    def can_convert_to(self, context: Any, other: Kind) -> Any:
        return _SAFE if isinstance(other, RecordKind) and issubclass(self.cls, other.cls) else None

    def unify(self, context: Any, other: Kind) -> Kind:
        return other if self.can_convert_to(context, other) else None


class ListKind(types.IterableType):
    """A list; a sequence, which cannot be changed; or an array of ints of so many ``bits``."""

    def __init__(self, item: Kind, *, mutable: bool, bits: int = 0) -> None:
        self.item, self.mutable, self.bits = item, mutable, bits
        super().__init__(f"{'list' if mutable else 'Sequence'}{bits or ''}[{item}]")

    @property
    def iterator_type(self) -> Kind:
        return IteratorKind(self)

    def can_convert_to(self, context: Any, other: Kind) -> Any:
        return _SAFE if not self.bits and other == ListKind(self.item, mutable=False) else None

    def unify(self, context: Any, other: Kind) -> Kind:
        return other if self.can_convert_to(context, other) else None


class IteratorKind(SimpleIteratorType):
    """The progress of a ``for`` loop through a list."""

    def __init__(self, over: ListKind) -> None:
        self.over = over
        super().__init__(f"iter({over})", over.item)


class SetKind(types.Type):
    """A `BitSet`. The int 0 stands for the empty one."""

    def can_convert_from(self, context: Any, other: Kind) -> Any:
        return _SAFE if isinstance(other, types.Integer) else None

    def unify(self, context: Any, other: Kind) -> Kind:
        return self if isinstance(other, types.Integer) else None


class WideKind(types.Type):
    """A `Wide` number."""


SET, WIDE = SetKind("BitSet"), WideKind("Wide")
TUPLE: Any = types.BaseTuple
_SAFE = Conversion.safe
_SIMPLE = {
    int: types.int64,
    bool: types.boolean,
    float: types.float64,
    NoneType: types.none,
    BitSet: SET,
    Wide: WIDE,
}


def words_in(kind: Kind) -> int:
    """How many words a value takes."""
    return sum(map(words_in, kind)) if isinstance(kind, TUPLE) else 1


def holds_set(kind: Kind) -> bool:
    """Whether a value is a set, or a tuple with one in it."""
    return any(map(holds_set, kind)) if isinstance(kind, TUPLE) else kind is SET


@cache
def numbered(enum: type[Enum]) -> Any:
    """An enum with its members' places for their values."""
    return IntEnum(enum.__name__, list(enum.__members__), start=0)


class Slot(NamedTuple):
    """Where a record keeps something.

    A lazy value follows a word that says whether it is known. For a remembered method, the word
    is the address of a table of answers.
    """

    word: int
    kind: Kind
    source: lazy[Any] | remembered[Any, Any] | None


class Kinds:
    """The records of some packages. ``protocols`` gives the one class that stands for each."""

    def __init__(self, packages: Sequence[str], protocols: Mapping[type, type]) -> None:
        self._protocols = protocols
        found = {cls for cls in _family(Record, Given) if cls.__module__.startswith((*packages,))}
        #: A record's first word is the place of its class in this. Kin lie together.
        self.classes = sorted(found, key=lambda cls: [c.__qualname__ for c in cls.__mro__[::-1]])
        self.layout: Callable[[type], tuple[dict[str, Slot], int]] = cache(self._layout)

    def of(self, annotation: Any) -> Kind:
        """The numba type for an annotation. It raises `TypeError` if kernels have none."""
        origin, parts = get_origin(annotation), get_args(annotation)
        if annotation in _SIMPLE:
            return _SIMPLE[annotation]
        if origin is Annotated and parts[0] is memoryview:
            return ListKind(types.int64, mutable=True, bits=parts[1])
        if origin in (list, collections.abc.Sequence):
            return ListKind(self.of(parts[0]), mutable=origin is list)
        if origin is tuple:
            return types.BaseTuple.from_types([self.of(part) for part in parts])
        if origin in (Union, UnionType) and parts[1:] == (NoneType,):
            return types.Optional(self.of(parts[0]))
        cls = self._protocols.get(annotation, annotation)
        if isinstance(cls, type) and issubclass(cls, Record | Given):
            return RecordKind(cls, self)
        if isinstance(cls, type) and issubclass(cls, Enum):
            return types.IntEnumMember(numbered(cls), types.int64)
        if hasattr(cls, "_fields"):
            return types.BaseTuple.from_types(list(map(self.of, _hints(cls).values())), cls)
        raise TypeError(f"a kernel cannot hold a value of the type {annotation}")

    def signature(self, function: Callable[..., Any], owner: Kind = None) -> Any:
        """The numba signature of a function, or of a method of ``owner``."""
        hints, names = _hints(function), inspect.signature(function).parameters
        return self.of(hints["return"])(
            *[self.of(hints[n]) if n in hints else owner for n in names]
        )

    def _layout(self, cls: Any) -> tuple[dict[str, Slot], int]:
        """A class's slots, which begin with its base's, and its size in words."""
        if cls in (Record, Given):
            return {}, 1
        inherited, size = self.layout(cls.__base__)
        slots = dict(inherited)
        for name in inspect.get_annotations(cls):
            slots[name] = Slot(size, self.of(_hints(cls)[name]), None)
            size += words_in(slots[name].kind)
        for name, source in vars(cls).items():
            if isinstance(source, lazy | remembered):
                try:
                    kind = self.of(_hints(source.compute)["return"])
                except TypeError:
                    continue  # It is for Python alone.
                slots[name] = Slot(size, kind, source)
                size += 1 + words_in(kind) * isinstance(source, lazy)
        return slots, size


@cache
def _hints(annotated: Any) -> dict[str, Any]:
    return get_type_hints(annotated, include_extras=True)


def _family(*classes: type) -> Iterator[type]:
    for cls in classes:
        yield cls
        yield from _family(*cls.__subclasses__())
