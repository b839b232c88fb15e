"""Attributes and entries that are worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class lazy(Generic[_Value]):  # noqa: N801 - a decorator, named like `property`
    """Like `functools.cached_property`, but with no lock.

    Python 3.11's version holds one lock per property, so two threads that enter properties which
    use each other can deadlock. Here they at worst compute the same value twice.
    """

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute
        self._name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value


class Memo(dict[_Key, _Value]):
    """A dict that fills itself, and starts again at ``limit``. A hit costs no Python call."""

    def __init__(self, compute: Callable[[_Key], _Value], limit: int = 8192) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
