"""Declarer's line of play, on many layouts at once, with every guess that it holds.

A solver picks its next card for each layout apart, so it never misguesses. Here declarer must play
one card for all the layouts that look alike so far, while the defenders still see everything. A
line loses by its guesses, and less by those that it makes after finding something out.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import DECK, TEN, rank_of, suit_mask, suit_of
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.choose import choose
from pybridgecore.kernels.policy.holdings import above
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.solver.engine import Solver
from pybridgecore.players.cards.decision import Edge
from pybridgecore.players.position.situation import Situation

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_MOST_LINES = 4
# Few layouts measure a guess roughly, so it counts in part and must outweigh a margin.
_GUESS_WEIGHT, _GUESS_MARGIN = 0.6, 0.05


def surest(
    scores: Floats, leader: int, guesses: Callable[[int], float | None]
) -> tuple[int, Edge | None]:
    """The best candidate once its guesses are paid for, and whether Standard's has more of them.

    They only ever lower a score.
    """
    others = [at for at in np.argsort(-scores, kind="stable").tolist() if at != leader]
    best, bar, costs = leader, -np.inf, {}
    for at in [leader, *others][:_MOST_LINES] if others else ():
        if scores[at] <= bar or (cost := guesses(at)) is None:
            break
        costs[at] = cost
        if (score := scores[at] - _GUESS_WEIGHT * cost) > bar:
            best, bar = at, score + _GUESS_MARGIN * (at == leader)
    return best, Edge.FEWER_GUESSES if 0 in costs and costs[best] < costs[0] else None


class _Play(NamedTuple):
    """One layout, part of the way along the line. Tricks count from where the line began."""

    row: int
    dealt: Sequence[int]
    public: sight.Public
    trick: tuple[int, ...]
    won: int
    total: int
    """What declarer takes if both sides play perfectly from here."""

    @property
    def declaring(self) -> bool:
        return sight.declarer_to_play(self.public)

    def hand(self, seat: int) -> int:
        return self.dealt[seat] & self.public.unplayed

    @property
    def habit(self) -> int:
        public = self.public
        exposed = self.hand(sight.exposed_seat(public))
        return card_of(choose(public, self.hand(public.turn), exposed, 0))

    @property
    def is_forced(self) -> bool:
        return sight.legal_cards(self.public, self.hand(self.public.turn)).bit_count() == 1

    def after(self, card: int, total: int) -> "_Play":
        public = sight.after(self.public, card)
        trick = (*self.trick, card) if public.place else ()
        won = self.won + sight.declarer_won_trick(public)
        return _Play(self.row, self.dealt, public, trick, won, total)


class LineOfPlay:
    """``worth`` is the value to declarer of each number of the unfinished tricks."""

    def __init__(self, situation: Situation, worth: Floats, solver: Solver, stop: Ints) -> None:
        self._situation, self._worth, self._solver, self._stop = situation, worth, solver, stop

    def losses(self, layouts: Sequence[Sequence[int]], card: int, tricks: Sequence[int]) -> Floats:
        """By layout, what guesses cost after a card with which the solver takes ``tricks``."""
        public, trick = self._situation.public, tuple(self._situation.trick)
        plays = [
            _Play(row, dealt, public, trick, 0, total).after(card, total)
            for row, (dealt, total) in enumerate(zip(layouts, tricks, strict=True))
        ]
        losses, groups = np.zeros(len(plays)), [plays]
        while groups:
            alike = groups.pop()
            first = alike[0]
            if first.public.unplayed.bit_count() <= 4 or all(p.dealt == first.dealt for p in alike):
                continue
            groups += [self._commit(alike, losses)] if first.declaring else self._defend(alike)
        return losses

    def _commit(self, alike: list[_Play], losses: Floats) -> list[_Play]:
        """Play the one card that does best over the layouts, and charge each what it loses."""
        habit = alike[0].habit
        if alike[0].is_forced or all(self._holds(play, habit) for play in alike):
            return [play.after(habit, play.total) for play in alike]
        totals = [self._values(play, DECK, 0) for play in alike]
        cards = sorted(totals[0], key=lambda card: card != habit)
        worth = self._worth[
            [[p.won + t[c] for c in cards] for p, t in zip(alike, totals, strict=True)]
        ]
        best = int(worth.sum(axis=0).argmax())
        # A few layouts flatter the card that suits them, and judging each by the card that suits
        # the others is as harsh again.
        unseen = worth[np.arange(len(alike)), (worth.sum(axis=0) - worth).argmax(axis=1)]
        losses[[play.row for play in alike]] += worth.max(axis=1) - (worth[:, best] + unseen) / 2
        card = cards[best]
        return [p.after(card, p.won + t[card]) for p, t in zip(alike, totals, strict=True)]

    def _defend(self, alike: list[_Play]) -> list[list[_Play]]:
        """Give each layout its own best card, and part those that declarer can then tell apart."""
        groups: dict[Hashable, list[_Play]] = defaultdict(list)
        for play in alike:
            card = play.habit
            if not play.is_forced and not self._holds(play, card):
                values = self._values(play, DECK, self._due(play) - 1)
                card = max(values, key=lambda each: (values[each], -rank_of(each)))
            after = play.after(card, play.total)
            groups[_noticed(after, card)].append(after)
        return list(groups.values())

    def _due(self, play: _Play) -> int:
        """The unfinished tricks that the side to play should take."""
        declarers = play.total - play.won
        return declarers if play.declaring else play.hand(play.public.turn).bit_count() - declarers

    def _holds(self, play: _Play, card: int) -> bool:
        due = self._due(play)
        return not due or self._values(play, 1 << card, due - 1)[card] == due

    def _values(self, play: _Play, cards: int, least: int) -> dict[int, int]:
        public, due = play.public, self._due(play)
        return self._solver.card_values(
            [hand & public.unplayed for hand in play.dealt],
            public.trump,
            sight.leader(public),
            play.trick,
            candidates=cards,
            guess=due,
            low=least,
            high=due,
            stop=self._stop,
        )


def _noticed(after: _Play, card: int) -> Hashable:
    """What declarer makes of a defender's card: an honour, or a spot card and what can beat it."""
    public = after.public
    ours = after.hand(public.declarer) | after.hand(public.declarer ^ 2)
    beating = above(ours & suit_mask(suit_of(card)), card) if public.best == card else -1
    return suit_of(card), max(rank_of(card), TEN - 1), beating, public.turn
