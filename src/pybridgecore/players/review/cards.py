"""The verdict on a card."""

from collections.abc import Iterator
from statistics import fmean

from pybridgecore.game import Card
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players.calls.words import amount
from pybridgecore.players.cards.card_players import MasterCardPlayer
from pybridgecore.players.cards.hints.purposes import purpose_of
from pybridgecore.players.cards.hints.suggestion import Judge
from pybridgecore.players.levels import Computer
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.review.costs import MISTAKE, Cost, Look, cost_from
from pybridgecore.players.review.effort import NodeBudget, for_comparing, within
from pybridgecore.players.review.hindsight import Hindsight
from pybridgecore.players.review.lapses import lapse_of
from pybridgecore.players.review.verdicts import Verdict
from pybridgecore.players.view import View, valuation_of
from pybridgecore.scoring.values import SWING_UNITS

_MOST_LOOKS = 4
# By the tricks left, the layouts after which there is no further look. Early ones solve slowly.
_ENOUGH_LAYOUTS = (400,) * 10 + (128, 96, 64, 64)
# A smaller difference in the chance of making is not worth citing.
_NOTABLE_CHANCE = 0.05


class _Duel(Situation):
    """The choice between two given cards, on layouts of its own."""

    def __init__(self, view: View, cards: list[int], look: int) -> None:
        super().__init__(view, safe_only=False)
        self._cards, self._look = cards, look

    def candidates(self) -> list[int]:
        return self._cards

    def seed(self, seed: int) -> int:
        return derive_seed(super().seed(seed), "look", self._look)


class _Comparison:
    """A card against the one suggested, as a judge sees them on the same layouts."""

    def __init__(
        self, situation: Situation, card: Card, better: Card, judge: Judge, budget: NodeBudget
    ) -> None:
        self._situation, self._judge, self._budget = situation, for_comparing(judge), budget
        self._cards = [better.index, card.index]
        #: By layout, the side's further tricks after the card suggested, and after the other.
        self._tricks: list[tuple[int, int]] = []
        self.cost = cost_from(self._looks(), valuation_of(situation.view).imp)

    @property
    def _chances(self) -> list[float]:
        wanted, both = self._situation.tricks_wanted, zip(*self._tricks, strict=True)
        return [fmean(n >= wanted for n in tricks) for tricks in both]

    @property
    def gain_in_chance(self) -> float:
        """How much more often the suggested card makes, or beats, the contract."""
        good, bad = self._chances
        return good - bad

    def grounds(self) -> str:
        """What the suggested card does better."""
        situation, (good, bad) = self._situation, self._chances
        if self.gain_in_chance >= _NOTABLE_CHANCE:
            goal = "makes" if situation.declaring else "beats"
            return f"it {goal} the contract on {good:.0%} of the likely layouts, against {bad:.0%}"
        share = fmean(more > fewer for more, fewer in self._tricks)
        return f"it takes more tricks on {max(share, 0.01):.0%} of the likely layouts"

    def _looks(self) -> Iterator[Look]:
        situation, valuation = self._situation, valuation_of(self._situation.view)
        points = [
            valuation.points(situation.contract, situation.declarer_won + more)
            for more in range(situation.tricks_left + 1)
        ]
        if not situation.declaring:
            points = [-each for each in reversed(points)]
        losses: list[float] = []
        for look in range(_MOST_LOOKS):
            outcomes = self._judge.decide(_Duel(situation.view, self._cards, look)).outcomes
            # A card that fell behind was tried on only the first of the layouts.
            tricks = list(zip(*(outcomes[card] for card in self._cards), strict=False))
            self._tricks += tricks
            lost = [valuation.swing(points[a] - points[b]) for a, b in tricks]
            yield lost, [1.0] * len(lost)
            losses += lost
            # What looks like a mistake is the last thing to save on.
            urgent = fmean(losses) >= MISTAKE * valuation.imp
            enough = len(losses) >= _ENOUGH_LAYOUTS[situation.tricks_left]
            if enough or not self._budget.has_spare(situation.tricks_left, urgent=urgent):
                return


def card_verdict(
    player: Computer, view: View, card: Card, hindsight: Hindsight, budget: NodeBudget
) -> Verdict:
    """How the next card compares with the one that the computer would play."""
    situation, index = Situation(view), len(view.played)
    suggestion, cost = within(budget, player.card_player).suggest(view), Cost()
    better, judge = suggestion.card, suggestion.estimates._judge
    if card == better:
        text = suggestion.reason if len(view.legal_cards) == 1 else f"Sound. {suggestion.reason}"
    elif any(card.index in run and better.index in run for run in situation.runs()):
        text = f"Sound: it is the equal of {better}."
    else:
        assert judge is not None
        comparison = _Comparison(situation, card, better, judge, budget)
        text, cost = f"Sound: {better} is not clearly better.", comparison.cost
        grounds, line = (
            comparison.grounds(),
            f"With {better}: {purpose_of(situation, better.index)}",
        )
        if lapse := isinstance(judge, MasterCardPlayer) and lapse_of(
            view, card, better, judge.seed
        ):
            cost = cost._replace(mean=cost.mean + lapse.cost_of_guessing(comparison.gain_in_chance))
            grounds, line = lapse.grounds(), f"The sure line: {lapse.plan}"
        if cost.stands:
            text = f"{better} is better by {amount(cost.mean, view.scoring)}: {grounds}. {line}"
    mistake = cost.is_mistake(valuation_of(view).imp)
    actual = hindsight.card(index)
    if actual is not None and actual.given_away:
        tricks = "a trick" if actual.given_away == 1 else f"{actual.given_away} tricks"
        if cost.stands:
            alike = "" if better in actual.best else f", though {better} would have lost too"
            text += f" As the cards lay, it cost {tricks}{alike}."
        else:
            text += f" Unlucky: as the cards lay, {_any(actual.best)} would have saved {tricks}."
    elif actual is not None and mistake:
        text += " Lucky: as the cards lay, it cost nothing."
    return Verdict(
        seat=view.seat,
        action=card,
        index=index,
        from_dummy=view.turn is not view.seat,
        better=better if cost.stands else None,
        cost=cost.mean,
        unit=SWING_UNITS[view.scoring],
        mistake=mistake,
        lost=None if actual is None else actual.given_away > 0,
        text=text,
    )


def _any(cards: tuple[Card, ...]) -> str:
    """One card of each suit stands for the rest."""
    return " or ".join(map(str, {card.suit: card for card in cards}.values()))
