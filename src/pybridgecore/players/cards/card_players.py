"""The half of a computer that plays cards."""

from abc import ABC, abstractmethod
from typing import ClassVar, Protocol

import attrs

from pybridgecore.bidding.language.calls import SLAM_LEVEL
from pybridgecore.game import Card
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.players.cards import easy
from pybridgecore.players.cards.decision import Decision
from pybridgecore.players.cards.hints.reasons import reason_for, technique_for
from pybridgecore.players.cards.hints.suggestion import CardSuggestion, Estimates, Judge
from pybridgecore.players.cards.signals import giving
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.view import View, checked

# The most cards that a quick judge plays out, and the most layouts that it deals.
_QUICK_CARDS, _QUICK_LAYOUTS = 10_000, 48


class CardPlayer(Protocol):
    """Chooses cards from a view alone. A failure is left to the caller."""

    def suggest(self, view: View) -> CardSuggestion:
        """The next card, which must be the view's seat's to choose, and why."""


@attrs.frozen
class StandardCardPlayer:
    """Follows a club player's habits. It estimates nothing, so ``judge`` does that on demand."""

    judge: Judge | None = None

    def suggest(self, view: View) -> CardSuggestion:
        situation = Situation(checked(view))
        return _routine(situation, Estimates(self.judge, situation))


@attrs.frozen
class EasyCardPlayer:
    """Leads at random and wins cheaply. It estimates nothing, so ``judge`` does that on demand."""

    seed: int = attrs.field(repr=False)
    judge: Judge

    def suggest(self, view: View) -> CardSuggestion:
        situation = Situation(checked(view))
        estimates = Estimates(self.judge, situation)
        if len(view.legal_cards) == 1:
            return _routine(situation, estimates)
        card, reason = easy.choose_card(situation, self.seed)
        return CardSuggestion(Card.from_index(card), reason, estimates)


@attrs.frozen
class SamplingCardPlayer(ABC):
    """Tries each card on layouts of the hidden hands."""

    seed: int = attrs.field(repr=False)
    samples: int
    is_rough: ClassVar[bool] = False

    @abstractmethod
    def decide(self, situation: Situation) -> Decision:
        """The card, with what is expected of each candidate. Only this imports numba."""

    def _situation(self, view: View) -> Situation:
        return Situation(view)

    def _has_choice(self, situation: Situation) -> bool:
        return len(situation.candidates()) > 1

    def _hint(self, situation: Situation, card: int, decision: Decision | None) -> CardSuggestion:
        return _explained(situation, card, Estimates(self, situation, decision), decision)

    def suggest(self, view: View) -> CardSuggestion:
        situation = self._situation(checked(view))
        decision = self.decide(situation) if self._has_choice(situation) else None
        card = decision.card if decision else card_of(situation.standard)
        return self._hint(situation, card, decision)


@attrs.frozen
class ExpertCardPlayer(SamplingCardPlayer):
    """Plays the layouts out by Standard's habits."""

    def decide(self, situation: Situation) -> Decision:
        from pybridgecore.players.cards import expert

        return expert.decide(situation, self.seed, self.samples)


@attrs.frozen
class QuickJudge:
    """Expert's estimates from so few layouts that they need neither numba nor a wait."""

    seed: int = attrs.field(repr=False)
    is_rough: ClassVar[bool] = True

    def decide(self, situation: Situation) -> Decision:
        from pybridgecore.players.cards import expert

        cards_per_layout = 4 * situation.tricks_left * len(situation.runs())
        samples = min(_QUICK_CARDS // cards_per_layout, _QUICK_LAYOUTS)
        return expert.decide(situation, self.seed, samples, compiled=False)


@attrs.frozen
class MasterCardPlayer(SamplingCardPlayer):
    """Solves the layouts, and plays for the score."""

    threads: int | None = attrs.field(eq=False)

    def decide(self, situation: Situation) -> Decision:
        from pybridgecore.players.cards.master import choice

        return choice.decide(situation, self.seed, self.samples, self.threads)

    def _has_choice(self, situation: Situation) -> bool:
        return len(situation.candidates()) + len(situation.unproved_cards()) > 1

    def _situation(self, view: View) -> Situation:
        # At matchpoints an overtrick can be worth a risk to an ordinary contract.
        contract = view.contract
        declares = contract and contract.declarer is view.seat
        ordinary = contract and not contract.doubled and contract.level < SLAM_LEVEL
        return Situation(
            view, safe_only=not (declares and ordinary and view.scoring == "matchpoints")
        )

    def _hint(self, situation: Situation, card: int, decision: Decision | None) -> CardSuggestion:
        """Of equal cards a defender gives the one that signals, and declarer any."""
        card = giving.chosen(situation, card, set(situation.equals(card)), seed=self.seed)
        hint = super()._hint(situation, card, decision)
        return attrs.evolve(hint, reason=giving.reason_with_signal(situation, hint))


def _routine(situation: Situation, estimates: Estimates) -> CardSuggestion:
    return _explained(situation, card_of(situation.standard), estimates)


def _explained(
    situation: Situation, card: int, estimates: Estimates, decision: Decision | None = None
) -> CardSuggestion:
    reason, technique = reason_for(situation, card, decision), technique_for(situation, card)
    return CardSuggestion(Card.from_index(card), reason, estimates, technique)
