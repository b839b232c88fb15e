"""What both ends do at a turn: ask a player of ours, alert its call, and keep the record."""

from __future__ import annotations

import logging
from collections.abc import Mapping

import attrs

from pybridgecore.bidding import System, explain
from pybridgecore.errors import BridgeError
from pybridgecore.game import Board, Call, Note, Seat, Side
from pybridgecore.game.arguments import look_up
from pybridgecore.game.deal_state import DealState
from pybridgecore.network.faults import PeerError
from pybridgecore.network.link import plain
from pybridgecore.network.messages import Action
from pybridgecore.plain.words import ScoringForm
from pybridgecore.players import Seated, ask, discreet, view_of

ALL, BIDS, NONE = "all", "bids", "none"
STOOD_IN = "Standard chose for"
SEEN = {"Replayed": "its cards may have been seen before"}
"""The tag of a board that was started afresh. Its result counts for nothing."""

log = logging.getLogger("pybridgecore")


def checked_alerts(alerts: str) -> str:
    """The choice of which calls to alert."""
    choices = {choice.upper(): choice for choice in (BIDS, ALL, NONE)}
    return look_up(choices, alerts, "a choice of alerts", f"write {BIDS}, {ALL} or {NONE}")


def counts(board: Board) -> bool:
    """Whether a record's result belongs in a tally."""
    return SEEN.keys().isdisjoint(board.tags)


class BoardInPlay:
    """A board as far as it has gone, with what was said about it."""

    def __init__(self, number: int, state: DealState, scoring: ScoringForm | None = None) -> None:
        self.number, self.state, self._scoring = number, state, scoring
        self._notes: list[Note] = []

    def decide(
        self, player: Seated, systems: tuple[System, System], alerts: str, *, strict: bool
    ) -> Action:
        """The player's call or card, with an alert if the call is artificial."""
        state = self.state
        assert state.chooser is not None
        view = view_of(state, state.chooser, systems, scoring=self._scoring)
        name = state.chooser.full_name
        try:
            choice, failure = ask(player, view, strict=strict)
        except BridgeError as error:
            raise PeerError(f"{name}'s player failed", str(error)) from error.__cause__
        if failure is not None:
            log.warning("%s failed with %s, so Standard chose.", name, discreet(failure))
            self._keep(Note(f"{STOOD_IN} {name}: {plain(failure)[:300]}"))
        if not isinstance(choice, Call) or alerts == NONE or (alerts == BIDS and not choice.is_bid):
            return Action(choice)
        # Our meaning for a stranger's call would mislead the opponents.
        if not player.declares_system:
            return Action(choice)
        by_side = dict(zip(Side, systems, strict=True))
        told = explain(state.auction.after(choice), vulnerable=state.vulnerable, system=by_side)[-1]
        return Action(choice, Note(told.text, alert=True) if told.artificial else None)

    def take(self, action: Action) -> None:
        """Move on by a call or a card, which is refused if it is unlawful."""
        after = self.state.after(action.choice)
        if (note := action.note) and (note.text or note.alert):
            self._keep(note)
        self.state = after

    def board(self, teams: Mapping[Side, str], **tags: str) -> Board:
        """The record, with each seat under its team's name."""
        names = {seat.full_name: teams[seat.side] for seat in Seat}
        return attrs.evolve(self.state.board(self.number), notes=self._notes, tags=names | tags)

    def _keep(self, note: Note) -> None:
        """Put a note on the call or card that comes next."""
        if self.state.is_bidding:
            self._notes.append(attrs.evolve(note, call=len(self.state.auction.calls)))
        else:
            self._notes.append(attrs.evolve(note, card=len(self.state.played)))
