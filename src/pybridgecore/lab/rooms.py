"""One table of computer players."""

from __future__ import annotations

import logging
from typing import NamedTuple

import attrs

from pybridgecore.bidding import System
from pybridgecore.errors import BridgeError, InputError
from pybridgecore.game import (
    Board,
    Call,
    Card,
    Note,
    Side,
)
from pybridgecore.game.arguments import quoted, true_or_false
from pybridgecore.game.deal_state import DealState
from pybridgecore.lab.entrants import player_of
from pybridgecore.players import Player, View, ask, view_of
from pybridgecore.players.guests import Contender

_LONGEST_CAUSE = 300

_log = logging.getLogger("pybridgecore")


class Slip(NamedTuple):
    """A decision that a player failed to make."""

    side: Side
    cards_played: int
    cause: str


class Stopped(Exception):  # noqa: N818 - it carries the failure to the caller, who words the error
    """A strict sitting's first failure, raised from the player's own error."""

    def __init__(self, view: View, cause: str) -> None:
        self.view, self.cause = view, cause


class Sitting:
    """A player for North-South and one for East-West, and the decisions that they fail to make."""

    def __init__(
        self,
        players: tuple[Player, Player],
        systems: tuple[System, System],
        *,
        scoring: str | None = None,
        strict: bool = False,
    ) -> None:
        self._scoring, self._strict = scoring, strict
        self.slips: list[Slip] = []
        self._players = players
        self._systems = systems

    def finish(self, state: DealState, *, cards: bool = True) -> DealState:
        """The deal at its end or, without ``cards``, at the end of the auction."""
        while (seat := state.chooser) is not None and (cards or state.is_bidding):
            state = state.after(
                self._ask(view_of(state, seat, self._systems, scoring=self._scoring))
            )
        return state

    def _ask(self, view: View) -> Call | Card:
        side = view.seat.side
        try:
            choice, failure = ask(self._players[side.index], view, strict=self._strict)
        except BridgeError as error:
            if not self._strict:
                raise
            raise Stopped(view, _cause(view, str(error))) from error.__cause__
        if failure is not None:
            self.slips.append(Slip(side, len(view.played), _cause(view, failure)))
        return choice


def _cause(view: View, failure: str) -> str:
    action = "call" if view.legal_calls else "card"
    return f"{view.seat.full_name}'s {action}: {failure}"[:_LONGEST_CAUSE]


def play_out(
    board: Board, *, declarer: Contender, defenders: Contender, strict: bool = True
) -> Board:
    """The board with its auction kept and all its cards played afresh.

    The players are given as to :func:`match`; a level's name always gets the same seed. The tags,
    and the notes that are not on calls, belong to the old play and are left out. A player's
    failure raises :class:`BridgeError`. Unless ``strict``, the card is Standard's instead and
    carries a note, and a warning is logged.
    """
    if not isinstance(board, Board):
        raise InputError(f"play_out takes a Board, not {quoted(board)}")
    if board.deal is None or not board.deal.is_complete:
        raise InputError("a board can be played out only if all 52 cards are known")
    if board.contract is None and not board.passed_out:
        raise InputError("a board can be played out only if it has a contract")
    one, other = player_of(declarer), player_of(defenders)
    notes = [note for note in board.notes if note.call is not None]
    bid = attrs.evolve(board, played=(), claimed=None, tags={}, notes=notes)
    played: tuple[Card, ...] = ()
    if board.contract is not None:
        players = (one, other) if board.contract.declarer.side is Side.NS else (other, one)
        sitting = Sitting(players, systems_of(players), strict=true_or_false(strict, "strict"))
        try:
            played = sitting.finish(DealState.of(bid)).played
        except Stopped as stop:
            name = players[stop.view.seat.side.index].name
            raise BridgeError(f"{name!r} failed at {stop.cause}") from stop.__cause__
        for slip in sitting.slips:
            notes.append(Note(f"Standard chose {slip.cause}", card=slip.cards_played))
        if sitting.slips:
            _log.warning(
                "Failed decisions in the play: %d. The first was %r",
                len(sitting.slips),
                sitting.slips[0].cause,
            )
    return attrs.evolve(bid, played=played, notes=notes)


def systems_of(players: tuple[Player, Player]) -> tuple[System, System]:
    """The players' systems, which they may have given by name or path."""
    return System.load(players[0].system), System.load(players[1].system)
