"""Tuples of calls and of cards, in which a value can be looked for by its text."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from pybridgecore.errors import ParseError

T = TypeVar("T")


class Searchable(tuple[T, ...]):
    """A tuple whose ``in``, ``index`` and ``count`` take text. Misspelt text is simply absent."""

    __slots__ = ()
    _parse: ClassVar[Callable[..., object]]

    def __contains__(self, value: object) -> bool:
        return tuple.__contains__(self, self._meant(value))

    def index(self, value: object, *bounds: Any) -> int:
        return tuple.index(self, self._meant(value), *bounds)

    def count(self, value: object) -> int:
        return tuple.count(self, self._meant(value))

    @classmethod
    def _meant(cls, value: object) -> object:
        try:
            return cls._parse(value) if isinstance(value, str) else value
        except ParseError:
            return value
