"""Letting go of systems that are no longer used.

One remembered call keeps its whole system alive, and a system in use grows to tens of megabytes.
So whatever remembers calls is emptied each time that a few more systems have been made.
"""

from collections.abc import Callable
from itertools import count
from typing import Protocol, TypeVar

#: How many systems are kept for reuse, and how many are made between emptyings.
SYSTEMS_KEPT = 8


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


_C = TypeVar("_C", bound=_Cache)
_emptiers: list[Callable[[], None]] = []
_made = count(1)


def forgettable(cache: _C) -> _C:
    """Mark an ``lru_cache`` that holds systems, or points or calls of their auctions."""
    when_forgetting(cache.cache_clear)
    return cache


def when_forgetting(empty: Callable[[], None]) -> None:
    """The same for anything else that holds them."""
    _emptiers.append(empty)


def make_room() -> None:
    """Count a new system."""
    if next(_made) % SYSTEMS_KEPT == 0:
        for empty in _emptiers:
            empty()
