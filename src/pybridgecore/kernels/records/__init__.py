"""Named records that run as plain Python objects, and in a kernel as pointers into a store.

numba's own classes have no inheritance, cannot refer to their own type, and count references on
every call. These do without all that. This module is the plain form, and imports no numba.

Code that is to be compiled keeps to a small part of Python:

- Every parameter, result and field is annotated. A class's fields are the names annotated in its
  body, and each is set by ``__init__``. Its other attributes are for Python alone.
- Values are ints, floats, bools, enums, tuples, records, None, and the types below. A list is made
  with ``list[Kind]()``, and has ``append``; a ``Sequence`` can only be read.
- Methods, properties, `lazy` and ``functools.lru_cache`` work as ever. There are no strings,
  dicts, slices, comprehensions, generators or closures.

Such code cannot address memory: every index, pointer and allocation is checked.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SET_WORDS, WIDE_WORDS = 336, 9

#: A set with a bit for each member, of at most `SET_WORDS` words. It has ``& | ^ ==``.
BitSet = Annotated[int, "set"]
#: `WIDE_WORDS` words as one number. It has ``&`` and ``==``.
Wide = Annotated[int, "wide"]
#: Arrays that a kernel shares with its caller, and may write to. Plain code gets Python's ints.
Int8s = Annotated[memoryview, 8]
Int16s = Annotated[memoryview, 16]
Int64s = Annotated[memoryview, 64]

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_ANSWERS_KEPT = 256


class Record:
    """What a kernel makes as it goes. It lasts until the store is full and is emptied."""


class Given:
    """What Python makes, and a kernel only reads. It is copied to the store when first reached."""


class lazy(Generic[_Value]):  # noqa: N801 - a decorator, named like `property`
    """Like `functools.cached_property`. For a `Given`, a kernel asks Python for the value.

    Python 3.11's version holds one lock per property, so two threads that enter properties which
    use each other can deadlock. Here they at worst compute the same value twice.
    """

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        value = self.compute(instance)
        setattr(instance, self.compute.__name__, value)
        return value


class remembered(Generic[_Key, _Value]):  # noqa: N801
    """A method of a `Given` that takes an int or another. A kernel asks Python once for each."""

    def __init__(self, compute: Callable[[Any, _Key], _Value]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Callable[[_Key], _Value]:
        look_up = _Answers(self.compute, instance).__getitem__
        setattr(instance, self.compute.__name__, look_up)
        return look_up


class _Answers(dict[_Key, _Value]):
    """A dict that fills itself, and starts again when full. A hit costs no Python call."""

    __slots__ = ("_compute", "_instance")

    def __init__(self, compute: Callable[[Any, _Key], _Value], instance: object) -> None:
        self._compute, self._instance = compute, instance

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _ANSWERS_KEPT:
            self.clear()
        value = self[key] = self._compute(self._instance, key)
        return value


def widened(words: Sequence[int]) -> Wide:
    """`WIDE_WORDS` words as one number, the lowest first."""
    wide = 0
    for word in reversed(words):
        wide = wide << 64 | word
    return wide


def reaching(by_column: Int64s, by_row: int, rows: int, target: int) -> BitSet:
    """In rows of these columns, the members whose ``by_column + by_row * row`` reaches a target."""
    import numpy as np

    needed = target - by_row * np.arange(rows)[:, None]
    return int.from_bytes(np.packbits(np.asarray(by_column) >= needed, bitorder="little"), "little")


class Grid(Given):
    """A weight for each member of a set, laid out in rows, and some measures of each column.

    The length of a row is a multiple of eight. The numbers are whole, and their sums must stay
    below 2**53, so that they are exact in any order.
    """

    _rows: int
    _columns: int
    _weights: Int64s
    _measures: Int64s

    def __init__(self, weights: NDArray[np.float64], measures: NDArray[np.float64]) -> None:
        self.weights, self.measures = weights, measures
        self._rows, self._columns = weights.shape
        assert weights.size <= 64 * SET_WORDS
        assert self._columns == measures.shape[1] == self._columns // 8 * 8
        self._weights, self._measures = (a.ravel().view("i8").data for a in (weights, measures))


def weights_in(members: BitSet, grid: Grid) -> NDArray[np.float64]:
    """The weight of each member of a set, and zeros elsewhere, as far as its last row."""
    import numpy as np

    columns = grid.weights.shape[1]
    rows = -(-members.bit_length() // columns)
    data = np.frombuffer(members.to_bytes(rows * columns // 8, "little"), np.uint8)
    return grid.weights[:rows] * np.unpackbits(data, bitorder="little").reshape(rows, columns)


def weight_of(members: BitSet, grid: Grid) -> float:
    """The weight of a set."""
    return float(weights_in(members, grid).sum())


def totals_of(members: BitSet, grid: Grid) -> Sequence[float]:
    """The weight of a set, and its weighted totals of the row's number and of each measure."""
    import numpy as np

    weights = weights_in(members, grid)
    by_row, by_column = weights.sum(axis=1), weights.sum(axis=0)
    totals = by_row.sum(), np.arange(len(weights)) @ by_row, *grid.measures @ by_column
    return list(map(float, totals))
