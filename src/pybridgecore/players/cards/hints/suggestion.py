"""A suggested card, with the reason for it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Never, Protocol

import attrs

from pybridgecore.game import Card
from pybridgecore.game.by_card import ByCard
from pybridgecore.game.texts import text_of
from pybridgecore.plain import CardSuggestionDict
from pybridgecore.plain.words import Technique
from pybridgecore.players import fallbacks
from pybridgecore.players.cards.decision import Decision
from pybridgecore.players.position.safe_cards import Safety
from pybridgecore.players.position.situation import Situation


class Judge(Protocol):
    """A card player that can say what each card is worth."""

    is_rough: ClassVar[bool]
    """Whether it only stands in, for a caller who asked for no samples."""

    def decide(self, situation: Situation) -> Decision: ...


class Chances(ByCard[float]):
    """Chances from 0 to 1 by card, best first. ``chances["SA"]`` works."""

    def __init__(self, chances: Mapping[Card, float]) -> None:
        self._chances = chances

    @property
    def _by_card(self) -> Mapping[Card, float]:
        return self._chances

    def __repr__(self) -> str:
        return f"<Chances {', '.join(f'{card} {chance:.0%}' for card, chance in self.items())}>"


class Estimates(ByCard[float]):
    """Tricks by card, best first, worked out when first read. ``estimates["SA"]`` works."""

    # Worked out along with the tricks.
    _chances: Mapping[Card, float] = {}

    def __init__(
        self, judge: Judge | None, situation: Situation, decision: Decision | None = None
    ) -> None:
        self._judge, self._situation, self._decision = judge, situation, decision

    @property
    def _held_back(self) -> bool:
        """Whether nobody has asked for the figures, which take a moment to work out."""
        return "_by_card" not in vars(self) and self._judge is not None and self._judge.is_rough

    @cached_property
    def _by_card(self) -> dict[Card, float]:
        if self._judge is None:
            return {}
        situation, decisions = self._situation, [self._decision] if self._decision else []
        try:
            # A card that was not safe enough was never weighed, and has its estimate too.
            if not decisions or len(decisions[0].estimates) < len(situation.runs()):
                decisions.insert(0, self._judge.decide(Situation(situation.view, safe_only=False)))
        except Exception as failure:
            fallbacks.log.warning("Sampling failed, so there are no estimates: %r", failure)
            return {}
        chances = [each.chances for each in decisions]
        if situation.safety is Safety.SURE:
            chances.append(dict.fromkeys(situation.candidates(), 1.0))
        self._chances = self._for_every_card(chances)
        return self._for_every_card([each.estimates for each in decisions])

    def _for_every_card(self, sources: list[Mapping[int, float]]) -> dict[Card, float]:
        """The last figure for each candidate, best first. It stands for its equals too."""
        figures = {
            card: figure
            for weighed in sources
            for candidate, figure in weighed.items()
            for card in self._situation.equals(candidate)
        }
        order = sorted(figures, key=lambda card: (figures[card], card), reverse=True)
        return {Card.from_index(card): figures[card] for card in order}

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Estimates) and self._held_back and other._held_back:
            alike = (self._judge, self._situation.view) == (other._judge, other._situation.view)
            return alike or super().__eq__(other)
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self._by_card.items()))

    def __getstate__(self) -> dict[str, object]:
        # The figures alone, without the player and its bidding systems.
        if self._held_back:
            return vars(self)
        return {"_by_card": self._by_card, "_chances": self._chances}

    def __repr__(self) -> str:
        if self._held_back:
            return "<Estimates, worked out when read>"
        return f"<Estimates {', '.join(f'{card} {mean:.2f}' for card, mean in self.items())}>"


@attrs.frozen
class CardSuggestion:
    """The card that a level would play, and why."""

    card: Card
    reason: str
    estimates: Estimates = attrs.field(hash=False)
    """For each legal card, how many of the unfinished tricks its side can then expect."""
    technique: Technique | None = None
    """What the card does, such as ``finesse`` or ``hold-up``; None if it has no name."""

    @property
    def chances(self) -> Chances:
        """For each card with an estimate, how often its side then makes, or beats, the contract."""
        # A player of your own may give any mapping as its estimates.
        return Chances(getattr(self.estimates, "_chances", {}) if self.estimates else {})

    if TYPE_CHECKING:

        @property
        def call(self) -> Never:
            """There is none. This lets ``table.hint().call`` have the type ``Call``."""

    def to_dict(self) -> CardSuggestionDict:
        """The suggestion as plain data for JSON."""
        return {
            "card": text_of(self.card),
            "reason": self.reason,
            "technique": self.technique,
            "estimates": {text_of(card): tricks for card, tricks in self.estimates.items()},
            "chances": {text_of(card): chance for card, chance in self.chances.items()},
        }
