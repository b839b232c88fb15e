"""The base of read-only mappings from cards."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import TypeVar, overload

from pybridgecore.errors import ParseError
from pybridgecore.game.cards import Card

T = TypeVar("T")
V = TypeVar("V")


class ByCard(Mapping[Card, V]):
    """A mapping that takes a card or its text. To ``in`` and ``get``, other keys are absent."""

    __slots__ = ()

    @property
    @abstractmethod
    def _by_card(self) -> Mapping[Card, V]: ...

    @overload
    def get(self, key: Card | str) -> V | None: ...
    @overload
    def get(self, key: Card | str, default: T) -> V | T: ...
    def get(self, key: Card | str, default: object = None) -> object:
        """The card's value, or ``default`` if it has none."""
        try:
            return self._by_card.get(Card.parse(key), default)
        except ParseError:
            return default

    def __getitem__(self, card: Card | str) -> V:
        return self._by_card[Card.parse(card)]

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card | str) and self.get(card) is not None

    def __iter__(self) -> Iterator[Card]:
        return iter(self._by_card)

    def __len__(self) -> int:
        return len(self._by_card)
