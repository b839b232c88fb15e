"""A suggested card, with the reason for it."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import attrs

from pybridgecore.game import Card
from pybridgecore.game.by_card import ByCard
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy.reasons import card_of, reason_of
from pybridgecore.players import easy, fallbacks
from pybridgecore.players.decision import Decision
from pybridgecore.players.levels import Computer, checked, computer, search
from pybridgecore.players.situation import Situation
from pybridgecore.players.view import View

_REASONS = {
    why.FORCED: "It is the only legal card.",
    why.TOP_OF_SEQUENCE: "Lead the top of a sequence, which builds tricks at little risk.",
    why.FOURTH_BEST: "Lead fourth best from length, to set up the small cards.",
    why.PARTNERS_SUIT: "Lead partner's suit.",
    why.SHORT_SUIT: "Lead a short suit: a singleton, or the higher of two cards.",
    why.UNSUPPORTED_ACE: "Against a suit contract, lead the ace rather than away from it.",
    why.TRUMP_LEAD: "Lead a trump, to give nothing away and cut down ruffs.",
    why.GIVE_RUFF: "Partner has none of this suit left, and may ruff.",
    why.DRAW_TRUMPS: "Draw trumps, so that the defenders cannot ruff your winners.",
    why.RUFF_LOSER: "Lead a loser for the other hand to ruff.",
    why.PREPARE_RUFF: "Shorten this suit, to ruff it later in the other hand.",
    why.TOWARD_HONOUR: "Lead toward the honour in the other hand.",
    why.KNOCK_OUT: "Drive out the defenders' high card, to promote your own.",
    why.ESTABLISH: "Work on a long suit, to set up its small cards.",
    why.CROSS: "Cross to the winner in the other hand.",
    why.UNBLOCK: "Get the high cards of the shorter holding out of the way, to unblock the suit.",
    why.CASH: "Cash a winner.",
    why.EXIT: "With no better lead, play low from this suit.",
    why.CANNOT_WIN: "You cannot win this trick, so play low.",
    why.PARTNER_WINS: "Partner's card is doing the work, so play low.",
    why.SECOND_HAND_LOW: "Second hand plays low: partner is still to play.",
    why.COVER: "Play high enough to make them spend an honour on this trick.",
    why.THIRD_HAND_HIGH: "Third hand plays high, with the lowest of equal cards.",
    why.FINESSE: "Finesse: play for the missing honour to be well placed.",
    why.WIN: "Win the trick as cheaply as you safely can.",
    why.HOLD_UP: "Hold up your stopper until one defender has run out of the suit.",
    why.OVERTAKE: "Overtake, to be in the hand that can run the suit.",
    why.RUFF: "Ruff with your lowest trump that will do.",
    why.RUFF_HIGH: "Ruff high, so as not to be overruffed.",
    why.DISCARD: "Discard the card that you are least likely to need.",
}


class Estimates(ByCard[float]):
    """Tricks by card, best first, worked out when first read. ``estimates["SA"]`` works."""

    def __init__(self, judge: Computer, situation: Situation, *, wanted: bool) -> None:
        self._judge, self._situation, self._wanted = judge, situation, wanted

    @property
    def _held_back(self) -> bool:
        """Whether nobody has asked for the figures, whose kernels may take long to compile."""
        return "_by_card" not in vars(self) and not self._wanted

    @cached_property
    def decision(self) -> Decision:
        """What the judge makes of the position; Standard's card alone if it fails."""
        try:
            return search(self._judge, self._situation)
        except Exception as failure:
            fallbacks.log.warning(
                "%s failed, so there are no estimates: %r", self._judge.name.title(), failure
            )
            return Decision(card_of(self._situation.standard), {})

    @cached_property
    def _by_card(self) -> dict[Card, float]:
        # Each candidate stands for the cards that are its equals.
        weighed = self.decision.estimates
        tricks = {
            card: weighed[candidate]
            for run in self._situation.runs()
            for candidate in weighed.keys() & run
            for card in run
        }
        order = sorted(tricks, key=lambda card: (tricks[card], card), reverse=True)
        return {Card.from_index(card): tricks[card] for card in order}

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Estimates) and self._held_back and other._held_back:
            alike = (self._judge, self._situation.view) == (other._judge, other._situation.view)
            return alike or super().__eq__(other)
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self._by_card.items()))

    def __getstate__(self) -> dict[str, object]:
        # The figures alone, without the player and its bidding systems.
        return vars(self) if self._held_back else {"_by_card": self._by_card}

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

    def to_dict(self) -> dict[str, Any]:
        """The suggestion as plain data for JSON.

        Easy's and Standard's ``estimates`` are left empty, unless they have been read or
        ``samples`` was given.
        """
        known = {} if self.estimates._held_back else self.estimates
        estimates = {str(card): tricks for card, tricks in known.items()}
        return {"card": str(self.card), "reason": self.reason, "estimates": estimates}


def suggest_card(
    view: View,
    *,
    level: str = "expert",
    seed: int | None = 0,
    samples: int | None = None,
    threads: int | None = None,
) -> CardSuggestion:
    """The card that ``computer`` would choose with this level, seed and effort.

    Easy and Standard estimate nothing, so their suggestions carry Expert's estimates, which are
    computed only if read. If sampling fails, a warning is logged, Standard stands in for Expert or
    Master, and there are no estimates.
    """
    player = computer(level, seed=seed, samples=samples, threads=threads)
    situation = Situation(checked(view))
    judge = player if player.samples else computer("expert", seed=player.seed, samples=samples)
    estimates = Estimates(judge, situation, wanted=bool(player.samples or samples))
    card, reason = _explained(player, situation, estimates)
    return CardSuggestion(Card.from_index(card), reason, estimates)


def _explained(player: Computer, situation: Situation, estimates: Estimates) -> tuple[int, str]:
    usual, habit = card_of(situation.standard), _REASONS[reason_of(situation.standard)]
    if len(situation.view.legal_cards) == 1 or player.level == "standard":
        return usual, habit
    if player.level == "easy":
        return easy.choose_card(situation, player.seed)
    card, tricks, chances = estimates.decision
    if card == usual:
        return card, habit
    rival, gain = Card.from_index(usual), tricks[card] - tricks[usual]
    if chances and chances[card] - chances[usual] >= 0.01:
        goal = "makes" if situation.declaring else "beats"
        return card, (
            f"It {goal} the contract on {chances[card]:.0%} of the likely layouts, "
            f"against {chances[usual]:.0%} for the routine {rival}."
        )
    if gain >= 0.01:
        return card, (
            f"Over the likely layouts it takes {gain:.2f} tricks more than the routine {rival}."
        )
    if gain > -0.01:
        return card, f"It takes as many tricks as the routine {rival}, and leaves less to guess."
    return card, (
        f"It takes {-gain:.2f} tricks fewer than the routine {rival} with perfect play, "
        "but should score better in practice."
    )
