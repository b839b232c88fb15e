"""The two ways in which Master may leave the table, and the calls that each allows."""

from enum import StrEnum
from functools import cached_property

from pybridgecore.bidding import Context, Meaning, key_of, stretched
from pybridgecore.bidding.language.calls import (
    DOUBLE,
    FIRST_BID,
    LAST_BID,
    PASS,
    STRAINS,
    bid,
    cheapest_level,
    level_of,
    strain_of,
)
from pybridgecore.game import Contract, Seat
from pybridgecore.game.cards import STRAINS as STRAIN_VALUES
from pybridgecore.players.view import View, terms_of
from pybridgecore.scoring.values import Terms

STRETCH_POINTS = 2
SLAM_LEVEL = 6
_QUESTIONS = frozenset({"ask", "ace-ask", "transfer"})
# Artificial calls with these tags describe a hand, and leave partner to decide.
_STATEMENTS = frozenset({"raise", "control", "game-try", "two-suiter", "takeout", "negative"})


class Departure(StrEnum):
    """A way of leaving the table, as a suggestion's ``rule`` names it."""

    STRETCH = "judgement.stretch"
    PLACEMENT = "judgement.placement"


class Turn:
    """One hand's turn to call: what the table says, and what else would be honest."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.context = Context(view.auction, view.vulnerable, view.systems)
        self.seat, self.at, self.terms = view.seat, self.context.point, terms_of(view)
        self.key = key_of(view.hand)
        self.table_call = self.at.choose(self.key).call
        self._recounted = stretched(self.key, STRETCH_POINTS)
        self._recounts = dict.fromkeys(self.at.choose(key).call for key in self._recounted)

    @property
    def is_free(self) -> bool:
        """Whether judgement has any say. Answers belong to the table, as do most first calls.

        One that is made alone, or forces, has a long auction ahead of it, which is slow to try and
        leaves time to judge.
        """
        at = self.at
        if not (self.may_place or at.me.actions or (at.calls and at.balancing)):
            return False
        early = not at.me.actions and not self.terms.partscores[self.seat.side.index]
        return not self._is_asked and not (early and at.after(self.table_call).rho.forcing)

    @property
    def may_place(self) -> bool:
        """Whether partner has acted, so that there is something to place a contract by."""
        return self.at.partner.actions > 0

    @cached_property
    def stretches(self) -> list[int]:
        """The natural calls that the table would make on a point or two more or fewer."""
        return [call for call in self._recounts if call != self.table_call and self.departure(call)]

    def final_calls(self) -> list[int]:
        """The calls that might end the auction. :meth:`departure` has yet to allow each."""
        if not self.may_place:
            return []
        last_bid, double, _ = self.at.room
        calls = {PASS, DOUBLE} if double == DOUBLE else {PASS}
        for strain in STRAINS.values():
            bids = range(bid(cheapest_level(last_bid, strain), strain), LAST_BID + 1, len(STRAINS))
            games = [call for call in bids if makes_game(self.terms, call, self.seat)]
            calls.update(bids[:1], games[:1], (b for b in bids if level_of(b) >= SLAM_LEVEL))
        return sorted(calls - {self.table_call})

    def departure(self, call: int) -> Departure | None:
        """How a legal call other than the table's could be made, if at all."""
        at = self.at
        if call == PASS and (at.forced or (at.committed and not at.game)):
            return None
        meaning = at.after(call).rho
        if meaning.artificial or _tags(meaning) & _QUESTIONS:
            return None
        if call in self._recounts:
            return Departure.STRETCH
        if self.may_place and self._places(call, meaning):
            return Departure.PLACEMENT
        # The table understands some natural bids that it never makes.
        fits = bool(meaning.reading.offers) and any(map(meaning.admits, self._recounted))
        return Departure.STRETCH if fits and call >= FIRST_BID else None

    def _places(self, call: int, meaning: Meaning) -> bool:
        """Whether a call is a pass, a penalty double, a game, a slam or a sacrifice."""
        if meaning.forcing:
            return False
        if call < FIRST_BID:
            return call == PASS or is_penalty(meaning)
        return makes_game(self.terms, call, self.seat) or not self.at.ours

    @property
    def _is_asked(self) -> bool:
        """Whether partner's last call wants an answer. A table need not tag its calls."""
        partner, mine = self.at.partner, self.at.me
        if _tags(partner) & _QUESTIONS:
            return True
        if _tags(partner) & _STATEMENTS or _tags(mine) & _QUESTIONS:
            return False
        return partner.artificial and partner.forcing


def makes_game(terms: Terms, call: int, seat: Seat) -> bool:
    """Whether a bid by this seat would, if it made, score a game."""
    return terms.makes_game(Contract(level_of(call), STRAIN_VALUES[strain_of(call)], seat))


def is_penalty(double: Meaning) -> bool:
    """Whether a double is meant to be left in, as one without agreement is."""
    return "penalty" in _tags(double) or double.off_table


def _tags(meaning: Meaning) -> set[str]:
    return {tag for option in meaning.labelled for tag in option.rule.tags}
