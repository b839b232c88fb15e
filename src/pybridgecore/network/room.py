"""One table of a host: it deals, takes each action, and tells each seat what it may know."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import NamedTuple

import attrs

from pybridgecore.bidding import System
from pybridgecore.errors import IllegalCallError, IllegalCardError
from pybridgecore.game import Board, Call, Note, Seat, Side
from pybridgecore.game.arguments import quoted
from pybridgecore.game.deal import all_hands
from pybridgecore.game.deal_state import DealState
from pybridgecore.network import messages
from pybridgecore.network.faults import PeerError
from pybridgecore.network.link import Link
from pybridgecore.network.messages import Action
from pybridgecore.network.turns import ALL, NONE, BoardInPlay
from pybridgecore.players import Seated


class Lineup(NamedTuple):
    """The host's own players in a room, and the systems of North-South and East-West."""

    players: Mapping[Seat, Seated]
    systems: tuple[System, System]

    def turned(self) -> Lineup:
        """As it is in the other room."""
        players = {seat.lho: player for seat, player in self.players.items()}
        return Lineup(players, (self.systems[1], self.systems[0]))


@attrs.define(kw_only=True)
class Room:
    """Four seats, each with a link to a program or a player of ours.

    Every line is written afresh from the state, so no text passes between partners.
    """

    links: Mapping[Seat, Link]
    reading_extras: Collection[Seat]
    """The seats whose programs are known to read an alert's text, and the form of scoring."""
    lineup: Lineup
    teams: Mapping[Side, str]
    tags: Mapping[str, str]
    alerts: str
    timing: bool
    strict: bool
    _seconds: dict[Side, float] = attrs.field(init=False, factory=lambda: dict.fromkeys(Side, 0.0))

    def introduce(self) -> None:
        """Name the teams, and wait until all are ready to start."""
        for seat in self.links:
            teams = messages.teams(self.teams, scoring=seat in self.reading_extras)
            self._answer(seat, messages.FOR_TEAMS, teams)
        for seat in self.links:
            self._await(seat, messages.TO_START)

    def play(self, board: Board, show: Callable[[], None], keep: Callable[[Board], None]) -> None:
        """Play a board. ``show`` is called before a program is sent any of its cards.

        ``keep`` has it at the last action, before anyone else is waited for.
        """
        assert board.number is not None
        in_play, seconds = BoardInPlay(board.number, DealState.of(board)), dict.fromkeys(Side, 0.0)
        self._deal(in_play, show)
        while (before := in_play.state).chooser is not None:
            started = time.monotonic()
            action = self._act(before.chooser, in_play)
            seconds[before.chooser.side] += time.monotonic() - started
            if in_play.state.turn is None:
                keep(in_play.board(self.teams, **self.tags, **board.tags))
            self._relay(before, action, in_play.state.chooser)
            if len(in_play.state.played) == 1:
                self._show_dummy(in_play.state)
        for side in Side:
            self._seconds[side] += seconds[side]
        if self.timing:
            self._tell_all(messages.timing(seconds, self._seconds))

    def end(self) -> None:
        for link in self.links.values():
            link.close(messages.END)

    def _deal(self, in_play: BoardInPlay, show: Callable[[], None]) -> None:
        state = in_play.state
        assert state.deal is not None
        heading = messages.board_heading(in_play.number, state.auction.dealer, state.vulnerable)
        self._tell_all(messages.START)
        for seat in self.links:
            self._answer(seat, messages.FOR_DEAL, heading)
        for seat, link in self.links.items():
            self._await(seat, messages.FOR_CARDS)
            show()
            link.send(messages.cards(seat, all_hands(state.deal)[seat.index]))

    def _act(self, seat: Seat, in_play: BoardInPlay) -> Action:
        state, (players, systems) = in_play.state, self.lineup
        if seat in players:
            decided = in_play.decide(players[seat], systems, self.alerts, strict=self.strict)
            in_play.take(decided)
            return decided
        link = self.links[seat]
        if messages.is_lead(state):
            link.send(messages.to_lead(state))
        read = partial(messages.read_action, state=state)
        line, action = link.expect(read, watching=self.links.values())
        if action is None:
            cause = f"{quoted(line)} came in its place"
        else:
            try:
                in_play.take(action)
            except (IllegalCallError, IllegalCardError) as error:
                cause = f"{quoted(line)}, but {error}"
            else:
                return action
        link.send(messages.ILLEGAL_BID if state.is_bidding else messages.ILLEGAL_CARD)
        deed = "make a legal call" if state.is_bidding else "play a legal card"
        raise PeerError(f"{link.who} did not {deed}", cause)

    def _relay(self, state: DealState, action: Action, following: Seat | None) -> None:
        assert state.turn is not None
        # A program may leave once it has heard the end of a board, or has sent its last action.
        others = [link for seat, link in self.links.items() if following not in (None, seat)]
        for seat, link in self.links.items():
            if seat is state.chooser:
                continue
            read = partial(messages.is_ready_for_action, seat=seat, state=state)
            _hear(link, messages.ready(seat, messages.for_action(state)), read, others)
            note = None if seat.side is state.turn.side else self._note_for(seat, action)
            link.send(messages.action(state.turn, Action(action.choice, note)))

    def _note_for(self, opponent: Seat, action: Action) -> Note | None:
        """As much of an alert as the program can be trusted to read."""
        choice, note = action
        if note is None or self.alerts == NONE:
            return None
        if opponent in self.reading_extras or self.alerts == ALL:
            return note
        # bridge_env fails on any word after a pass or a double.
        is_alerted_bid = note.alert and isinstance(choice, Call) and choice.is_bid
        return Note("", alert=True) if is_alerted_bid else None

    def _show_dummy(self, state: DealState) -> None:
        assert state.contract is not None
        assert state.deal is not None
        dummy = state.contract.dummy
        shown = messages.cards(None, all_hands(state.deal)[dummy.index])
        for seat in self.links:
            if seat is not dummy:
                self._answer(seat, messages.FOR_DUMMY, shown)

    def _tell_all(self, line: str) -> None:
        for link in self.links.values():
            link.send(line)

    def _answer(self, seat: Seat, request: str, answer: str) -> None:
        self._await(seat, request)
        self.links[seat].send(answer)

    def _await(self, seat: Seat, request: str) -> None:
        due = messages.ready(seat, request)
        _hear(self.links[seat], due, partial(messages.says, fixed=due), self.links.values())


def _hear(link: Link, due: str, says_it: Callable[[str], bool], watching: Iterable[Link]) -> None:
    """Wait for the line that is ``due``, in any wording that ``says_it`` accepts."""
    line, is_due = link.expect(says_it, watching=watching)
    if not is_due:
        raise PeerError(f"{link.who} spoke out of turn", f"{quoted(line)} came in place of {due!r}")
