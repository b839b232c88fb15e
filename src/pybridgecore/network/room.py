"""One table of a host: it deals, takes each action, and tells each seat what it may know."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Mapping
from functools import partial

import attrs

from pybridgecore.bidding import System
from pybridgecore.errors import IllegalCallError, IllegalCardError
from pybridgecore.game import Board, Call, Seat, Side
from pybridgecore.game.arguments import quoted
from pybridgecore.game.deal import all_hands
from pybridgecore.game.deal_state import DealState
from pybridgecore.network import messages
from pybridgecore.network.faults import PeerError
from pybridgecore.network.link import Link
from pybridgecore.network.messages import Action, Remark
from pybridgecore.network.turns import ALL, NONE, Progress
from pybridgecore.players import Seated


@attrs.define(kw_only=True)
class Room:
    """Four seats, each with a link to a program or a player of ours.

    Every line is written afresh from the state, so no text passes between partners.
    """

    links: Mapping[Seat, Link]
    reading_extras: Collection[Seat]
    """The seats whose programs are known to read an alert's text, and the form of scoring."""
    players: Mapping[Seat, Seated]
    systems: tuple[System, System]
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
        progress, seconds = Progress(board.number, DealState.of(board)), dict.fromkeys(Side, 0.0)
        self._deal(progress, show)
        while (before := progress.state).chooser is not None:
            started = time.monotonic()
            action = self._act(before.chooser, progress)
            seconds[before.chooser.side] += time.monotonic() - started
            if progress.state.turn is None:
                keep(progress.board(self.teams, **self.tags, **board.tags))
            self._relay(before, action, progress.state.chooser)
            if len(progress.state.played) == 1:
                self._show_dummy(progress.state)
        for side in Side:
            self._seconds[side] += seconds[side]
        if self.timing:
            self._tell_all(messages.timing(seconds, self._seconds))

    def end(self) -> None:
        for link in self.links.values():
            link.close(messages.END)

    def _deal(self, progress: Progress, show: Callable[[], None]) -> None:
        state = progress.state
        assert state.deal is not None
        heading = messages.board_heading(progress.number, state.auction.dealer, state.vulnerable)
        self._tell_all(messages.START)
        for seat in self.links:
            self._answer(seat, messages.FOR_DEAL, heading)
        for seat, link in self.links.items():
            self._await(seat, messages.FOR_CARDS)
            show()
            link.send(messages.cards(seat, all_hands(state.deal)[seat.index]))

    def _act(self, seat: Seat, progress: Progress) -> Action:
        state = progress.state
        if seat in self.players:
            player = self.players[seat]
            decided = progress.decide(player, self.systems, self.alerts, strict=self.strict)
            progress.take(decided)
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
                progress.take(action)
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
            line, is_ready = link.expect(read, watching=others)
            if not is_ready:
                raise _out_of_turn(link, line, messages.ready(seat, messages.for_action(state)))
            remark = None if seat.side is state.turn.side else self._remark_for(seat, action)
            link.send(messages.action(state.turn, Action(action.choice, remark)))

    def _remark_for(self, opponent: Seat, action: Action) -> Remark | None:
        """As much of an alert as the program can be trusted to read."""
        choice, remark = action
        if remark is None or self.alerts == NONE:
            return None
        if opponent in self.reading_extras or self.alerts == ALL:
            return remark
        # bridge_env fails on any word after a pass or a double.
        return Remark("") if remark.alert and isinstance(choice, Call) and choice.is_bid else None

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
        link, due = self.links[seat], messages.ready(seat, request)
        read = partial(messages.says, fixed=due)
        line, is_ready = link.expect(read, watching=self.links.values())
        if not is_ready:
            raise _out_of_turn(link, line, due)


def _out_of_turn(link: Link, line: str, due: str) -> PeerError:
    return PeerError(f"{link.who} spoke out of turn", f"{quoted(line)} came in place of {due!r}")
