"""An attribute worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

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
