"""One seat at a table that another program manages."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

import attrs

from pybridgecore.bidding import System
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Board, Deal, Hand, Seat, Side
from pybridgecore.game.arguments import true_or_false
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.play import cards_played
from pybridgecore.network import messages
from pybridgecore.network.arrival import checked_team, host_and_port, seats_to_ask_for, take_seat
from pybridgecore.network.faults import HungUpError, NetworkError, PeerError, SilenceError
from pybridgecore.network.link import Link, checked_timeout
from pybridgecore.network.messages import quoted_whole
from pybridgecore.network.results import OnBoard, Results
from pybridgecore.network.turns import BIDS, SEEN, BoardInPlay, checked_alerts, log
from pybridgecore.players import Contender, Seated, seated

T = TypeVar("T")

# bridge_env's server deadlocks if asked for the deal or the cards before it is ready to be asked.
_PAUSE = 0.2
# After the final score, a manager may say no more and yet stay on the line.
_WAIT_FOR_THE_END = 3


def join(
    address: str,
    player: Contender,
    *,
    seat: Seat | str | None = None,
    team: str = "pybridgecore",
    their_system: System | FilePath = "standard",
    alerts: str = BIDS,
    timeout: float = 3600,
    output: FilePath | None = None,
    force: bool = False,
    strict: bool = True,
    on_board: OnBoard | None = None,
) -> tuple[Board, ...]:
    """Seat a player at a manager's table until the session ends, and return the boards played.

    A manager that hangs up between boards ends the session with a warning. A request for ``"any"``
    seat waits 20 seconds, and has the client word its messages as WBridge5 does.

    :param address: the manager's, as ``HOST:PORT``.
    :param player: any that :func:`pybridgecore.lab.match` takes.
    :param seat: without one, each is asked for until one is given. ``"any"`` has the manager
        choose, which OpenSpiel needs and some others cannot do.
    :param team: the name that the player's partner gives too.
    :param their_system: the system by which the opponents' calls are read.
    :param alerts: which artificial calls to explain: ``"bids"``, ``"all"`` or ``"none"``.
    :param timeout: the seconds to wait for each message.
    :param output: a new PBN or LIN file, to which each board is added as it ends.
    :param force: lets the first board replace an ``output`` that exists.
    :param strict: whether a failure of the player ends the session. If not, Standard chooses, and
        the record has a note.
    :param on_board: called with each board as it ends.
    :raises NetworkError: if the seat is refused, the player fails, or the session ends early.
    """
    place, wishes = host_and_port(address), seats_to_ask_for(seat)
    ours, theirs = seated(player), System.load(their_system)
    team, alerts, timeout = checked_team(team), checked_alerts(alerts), checked_timeout(timeout)
    strict = true_or_false(strict, "strict")
    with closing(Results(output, on_board, force=force)) as results:
        link, given, answer = take_seat(place, timeout, team, wishes)
        systems = (ours.system, theirs) if given.side is Side.NS else (theirs, ours.system)
        # OpenSpiel is known by its capitals, and bridge_env by a team's name without quotes.
        capitals = wishes == (None,) and answer.startswith(given.name)
        pauses = '"' not in answer and not capitals
        client = _Client(link, given, ours, systems, alerts, strict, capitals, pauses)
        try:
            client.play(results)
        except PeerError as fault:
            during = "" if client.number is None else f"board {client.number} was abandoned, as "
            raise NetworkError(f"{during}{fault}", boards=results.boards) from fault.__cause__
        finally:
            link.close()
        return tuple(results.boards)


class _RestartError(Exception):
    """The manager has started a board in the middle of another."""


@attrs.define
class _Client:
    _link: Link
    _seat: Seat
    _player: Seated
    _systems: tuple[System, System]
    _alerts: str
    _strict: bool
    _capitals: bool
    _pauses: bool
    number: int | None = None
    """That of the board in play."""
    _teams: dict[Side, str] = attrs.Factory(dict)
    _scoring: str | None = None
    _hands_seen: set[Hand] = attrs.Factory(set)
    """Those of boards that the manager has broken off."""

    def play(self, results: Results) -> None:
        log.info("Seated as %s; waiting for the table to fill.", self._seat.full_name)
        self._ask(messages.FOR_TEAMS, "the teams", messages.read_teams)
        self._request(messages.TO_START)
        log.info('North-South are "%s", and East-West "%s".', *self._teams.values())
        while self._has_board(after_one=bool(results.boards)):
            board = None
            while board is None:
                try:
                    board = self._board()
                except _RestartError:
                    log.warning("The manager started a board before the last had ended.")
            self.number = None
            results.add(board)

    def _has_board(self, *, after_one: bool) -> bool:
        within = None
        while True:
            try:
                line, is_due = self._hear(messages.is_between_boards, within)
            except (HungUpError, SilenceError) as fault:
                if within is None:
                    if not after_one or isinstance(fault, SilenceError):
                        raise
                    # OpenSpiel has no other way to end.
                    log.warning("The manager hung up between boards, without ending the session.")
                return False
            if not is_due:
                raise _unexpected(line, "a new board")
            if not messages.is_final_score(line):
                return messages.says(line, messages.START)
            log.info("The manager says %s.", quoted_whole(line))
            within = _WAIT_FOR_THE_END if after_one else None

    def _board(self) -> Board:
        seat = self._seat
        self.number, dealer, vulnerable = self._ask(
            messages.FOR_DEAL, "a board's number", messages.read_board_heading
        )
        hand = self._ask(messages.FOR_CARDS, "13 cards", lambda it: messages.read_cards(it, seat))
        tags = {"Scoring": self._scoring} if self._scoring else {}
        tags |= SEEN if hand in self._hands_seen else {}
        state = DealState.dealt(_deal({seat: hand}), dealer, vulnerable)
        in_play = BoardInPlay(self.number, state, "matchpoints" if self._scoring == "MP" else None)
        try:
            while in_play.state.turn is not None:
                self._turn(in_play)
                if len(in_play.state.played) == 1:
                    self._see_dummy(in_play, hand)
            return _with_every_hand(in_play.board(self._teams, **tags))
        except _RestartError:
            self._hands_seen.add(hand)
            raise
        except InputError as error:
            raise PeerError("the manager broke the laws", str(error)) from None

    def _turn(self, in_play: BoardInPlay) -> None:
        state = in_play.state
        assert state.turn is not None
        if state.chooser is not self._seat:
            due = f"{state.turn.full_name}'s {'call' if state.is_bidding else 'card'}"
            request = messages.for_action(state)
            in_play.take(self._ask(request, due, lambda it: messages.read_action(it, state)))
            return
        if messages.is_lead(state):
            self._expect("a prompt to lead", lambda it: messages.is_to_lead(it, state))
        action = in_play.decide(self._player, self._systems, self._alerts, strict=self._strict)
        self._link.send(messages.action(state.turn, action, capitals=self._capitals))
        in_play.take(action)

    def _see_dummy(self, in_play: BoardInPlay, hand: Hand) -> None:
        assert in_play.state.contract is not None
        dummy = in_play.state.contract.dummy
        if dummy is not self._seat:
            shown = self._ask(
                messages.FOR_DUMMY,
                "dummy's 13 cards",
                lambda it: messages.read_cards(it, dummy, is_dummy=True),
            )
            deal = _deal({self._seat: hand, dummy: shown})
            in_play.state = DealState.of(attrs.evolve(in_play.state.board(), deal=deal))

    def _request(self, request: str) -> None:
        if self._pauses and request in (messages.FOR_DEAL, messages.FOR_CARDS):
            time.sleep(_PAUSE)
        line = messages.ready(self._seat, request)
        self._link.send(messages.in_capitals(line) if self._capitals else line)

    def _ask(self, request: str, due: str, read: Callable[[str], T | None]) -> T:
        self._request(request)
        return self._expect(due, read)

    def _expect(self, due: str, read: Callable[[str], T | None]) -> T:
        line, found = self._hear(read)
        if found:
            return found
        if self.number is not None and messages.says(line, messages.START):
            raise _RestartError
        raise _unexpected(line, due)

    def _hear(self, read: Callable[[str], T], within: float | None = None) -> tuple[str, T]:
        """The next line that matters. The teams may be named again at any time."""

        def heeding_teams(line: str) -> T:
            if teams := messages.read_teams(line):
                self._teams, self._scoring = teams, messages.read_scoring(line) or self._scoring
            return read(line)

        return self._link.expect(heeding_teams, within=within)


def _unexpected(line: str, due: str) -> PeerError:
    if line.lower().startswith(messages.ERROR.lower()):
        return PeerError("the manager ended the session", quoted_whole(line[len(messages.ERROR) :]))
    if line.lower().startswith("illegal"):
        return PeerError("the manager refused this seat's last call or card", quoted_whole(line))
    return PeerError(f"the manager sent this in place of {due}", quoted_whole(line))


def _deal(hands: dict[Seat, Hand]) -> Deal:
    return Deal(*map(hands.get, Seat))


def _with_every_hand(board: Board) -> Board:
    """The play has shown where every card was."""
    if not board.played:
        return board
    hands = {seat: Hand(cards_played(board.tricks, seat)) for seat in Seat}
    return attrs.evolve(board, deal=_deal(hands))
