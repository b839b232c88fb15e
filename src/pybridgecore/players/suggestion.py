"""A suggested card, with the reason for it."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from pybridgecore.game import Card
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy.reasons import card_of, reason_of
from pybridgecore.players import easy
from pybridgecore.players.decision import Decision
from pybridgecore.players.levels import Computer, checked, computer, search
from pybridgecore.players.situation import Situation
from pybridgecore.players.view import View

_log = logging.getLogger("pybridgecore")

_REASONS = {
    why.FORCED: "It is the only legal card.",
    why.TOP_OF_SEQUENCE: "Lead the top of a sequence, which builds tricks at little risk.",
    why.FOURTH_BEST: "Lead fourth best from length, to set up the small cards.",
    why.PARTNERS_SUIT: "Lead partner's suit.",
    why.SHORT_SUIT: "Lead the top of a short suit.",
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
    why.UNBLOCK: "Play the high cards from the shorter holding first, so the suit does not block.",
    why.CASH: "Cash a winner.",
    why.EXIT: "Lead low in the suit that risks least.",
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


@attrs.frozen(repr=False, eq=False)
class Estimates(Mapping[Card, float]):
    """Tricks by card, best first. ``estimates["SA"]`` works."""

    _tricks: tuple[tuple[Card, float], ...]

    def __getitem__(self, card: Card | str) -> float:
        return dict(self._tricks)[Card.parse(card)]

    def __iter__(self) -> Iterator[Card]:
        return (card for card, _ in self._tricks)

    def __len__(self) -> int:
        return len(self._tricks)

    def __hash__(self) -> int:
        return hash(self._tricks)

    def __repr__(self) -> str:
        return f"<Estimates {', '.join(f'{card} {tricks:.2f}' for card, tricks in self._tricks)}>"


@attrs.frozen
class CardSuggestion:
    """The card that a level would play, and why."""

    card: Card
    reason: str
    estimates: Mapping[Card, float]
    """For each legal card, how many of the unfinished tricks its side can then expect."""

    def to_dict(self) -> dict[str, Any]:
        """The suggestion as plain data for JSON."""
        estimates = {str(card): tricks for card, tricks in self.estimates.items()}
        return {"card": str(self.card), "reason": self.reason, "estimates": estimates}


def suggest_card(
    view: View,
    *,
    level: str = "expert",
    seed: int | None = 0,
    samples: int | None = None,
    threads: int | None = None,
) -> CardSuggestion:
    """The card that ``computer`` would choose with the same options, for the seat to choose one.

    Easy and Standard estimate nothing, so their suggestions carry Expert's estimates. If sampling
    fails, a warning is logged, Standard stands in for Expert or Master, and there are no estimates.
    """
    player = computer(level, seed=seed, samples=samples, threads=threads)
    situation = Situation(checked(view))
    judge = player if player.samples else computer("expert", seed=player.seed, samples=samples)
    try:
        decision = search(judge, situation)
    except Exception as failure:
        _log.warning("%s failed, so there are no estimates: %r", judge.name.title(), failure)
        decision = Decision(card_of(situation.standard), {})
    card, reason = _explained(player, situation, decision)
    return CardSuggestion(Card.from_index(card), reason, _for_every_card(situation, decision))


def _explained(player: Computer, situation: Situation, decision: Decision) -> tuple[int, str]:
    usual, habit = card_of(situation.standard), _REASONS[reason_of(situation.standard)]
    if len(situation.view.legal_cards) == 1 or player.level == "standard":
        return usual, habit
    if player.level == "easy":
        return easy.choose_card(situation, player.seed)
    card, tricks = decision.card, decision.estimates
    if card == usual:
        return card, habit
    rival, gain = Card.from_index(usual), tricks[card] - tricks[usual]
    chances = decision.chances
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
    return card, f"It does as well as the routine {rival}, and leaves less to guess later."


def _for_every_card(situation: Situation, decision: Decision) -> Estimates:
    """Share each candidate's estimate with the cards that are its equals."""
    tricks = [
        (Card.from_index(card), decision.estimates[candidate])
        for run in situation.runs()
        for candidate in decision.estimates.keys() & run
        for card in run
    ]
    return Estimates(tuple(sorted(tricks, key=lambda pair: (-pair[1], -pair[0].index))))
