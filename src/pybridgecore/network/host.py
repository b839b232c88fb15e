"""A table manager, for one room or the two rooms of a match."""

from __future__ import annotations

import os
import socket
from contextlib import closing
from itertools import chain
from threading import Event, RLock
from typing import TYPE_CHECKING, NoReturn, Self

import attrs

from pybridgecore.bidding import System, systems_by_side
from pybridgecore.errors import InputError, StateError
from pybridgecore.files import FilePath
from pybridgecore.game import Board
from pybridgecore.game.arguments import quoted, true_or_false, whole_number
from pybridgecore.network import resuming
from pybridgecore.network.faults import NetworkError, PeerError
from pybridgecore.network.link import LAST_PORT, LOOPBACK, USUAL_PORT, checked_timeout, heed, plain
from pybridgecore.network.lobby import ROOMS, Lobby
from pybridgecore.network.messages import ERROR
from pybridgecore.network.results import OnBoard, Results
from pybridgecore.network.room import Lineup, Room
from pybridgecore.network.schedule import Boards, Fixture, Schedule
from pybridgecore.network.turns import BIDS, SEEN, checked_alerts, counts, log
from pybridgecore.scoring import imps
from pybridgecore.table.seating import Players, agreed_systems, players_by_seat

if TYPE_CHECKING:
    from pybridgecore.lab import Tally


class Host:
    """A table that other programs join. It listens from the start; :meth:`play` runs it.

    An alert's text goes by default to a program that connects as version 19 or, like BEN, with
    words after the version. Those are also told ``Playing IMP``. Any other text after a call or a
    card is dropped. A program that is refused a seat, or leaves before all are seated, does not end
    the session. When a fault does end it, the seats are told who caused it, and no more. Resuming
    drops a torn last record.

    :param boards: how many to deal at random; or deals, boards, or the path of a file of them.
    :param port: 0 takes any free one, which :attr:`port` then gives.
    :param listen: the address to listen on. Anyone who can reach it can take a seat.
    :param players: players of ours, by seat. The other seats are for programs that connect.
    :param two_rooms: plays each board again with the teams' directions exchanged. ``players``
        are given as they sit in the open room, and sit one seat to the left in the closed room.
    :param their_system: the system by which ``players`` read a side that has none of them.
    :param seed: decides the random boards.
    :param alerts: ``"bids"`` alerts the artificial bids of ``players``, and explains them to
        programs known to read the text. ``"all"`` explains every artificial call to every
        opponent. ``"none"`` also holds back the visitors' alerts.
    :param timing: whether the line of times follows each board.
    :param timeout: the seconds to wait for each program to come, and for each message.
    :param output: a new PBN or LIN file, to which each board is added as it ends.
    :param force: lets the first board replace an ``output`` that exists.
    :param resume: goes on from the boards that ``output`` has, if it exists. They must have been
        played with the same settings and players.
    :param strict: whether a failure of one of ``players`` ends the session. If not, Standard
        chooses, and the record has a note.
    :param on_board: called with each board as it ends.
    """

    def __init__(
        self,
        boards: Boards = 16,
        *,
        port: int = USUAL_PORT,
        listen: str = LOOPBACK,
        players: Players | None = None,
        two_rooms: bool = False,
        their_system: System | FilePath = "standard",
        seed: int | None = None,
        alerts: str = BIDS,
        timing: bool = True,
        timeout: float = 600,
        output: FilePath | None = None,
        force: bool = False,
        resume: bool = False,
        strict: bool = True,
        on_board: OnBoard | None = None,
    ) -> None:
        self._rooms = 1 + true_or_false(two_rooms, "two_rooms")
        self._schedule = Schedule(boards, seed, self._rooms)
        ours = players_by_seat(players, systems_by_side("standard"))
        north_south, east_west = agreed_systems(systems_by_side(their_system), ours)
        lineup = Lineup(ours, (north_south, east_west))
        self._lineups = (lineup, lineup.turned())[: self._rooms]
        self._alerts, self._timing = checked_alerts(alerts), true_or_false(timing, "timing")
        self._strict = true_or_false(strict, "strict")
        self._stop, self._playing = Event(), RLock()
        self._lobby = Lobby(self._lineups, checked_timeout(timeout), self._stop)
        options = self._schedule.settings | {"alerts": self._alerts}
        settings = {} if output is None else resuming.settings(lineup, options)
        self._results = Results(output, on_board, force=force, resume=resume, settings=settings)
        try:
            resuming.check_settings(self._results.saved, settings)
            self._fixtures = self._schedule.after(self.boards)
            if self.boards:
                self._lobby.reserve(self.boards[0])
                resuming.check_players(self._results.saved, self._lineups)
            self._listener = _listening(listen, port)
        except BaseException:
            self._results.close()
            raise
        self._port: int = self._listener.getsockname()[1]

    @property
    def port(self) -> int:
        """The port that programs connect to, whichever their seat and room."""
        return self._port

    @property
    def boards(self) -> tuple[Board, ...]:
        """The boards finished so far, in the order played. Each room has its own record."""
        return tuple(self._results.boards)

    @property
    def tally(self) -> Tally | None:
        """The IMPs of the open room's North-South team, once both rooms have finished a board.

        A board that either room started afresh, after a session was cut short, is left out.
        """
        from pybridgecore.lab.results.tallies import tally

        boards = self.boards if self._rooms > 1 else ()
        swings = [it for it in map(swing, boards[::2], boards[1::2]) if it is not None]
        return tally(swings) if swings else None

    def play(self) -> tuple[Board, ...]:
        """Seat the programs, play the session, and return its :attr:`boards`.

        :raises NetworkError: if a program does not come, leaves, stalls or acts illegally, or if
            one of ``players`` fails.
        """
        with self._playing:
            if self._stop.is_set():
                raise StateError("this host has closed: make another for a new session")
            with closing(self):
                if (first := next(self._fixtures, None)) is not None:
                    rooms = self._start()
                    if first.is_last and first.room:
                        rooms[0].end()
                    if self._results.is_next_seen and first.recurs and rooms[first.room].links:
                        first = first._replace(board=attrs.evolve(first.board, tags=SEEN))
                    for fixture in chain([first], self._fixtures):
                        self._play_board(rooms[fixture.room], fixture)
                return self.boards

    def close(self) -> None:
        """Stop listening, and hang up on any program that is still there.

        If another thread is in :meth:`play`, that ends with a :class:`NetworkError`.
        """
        self._stop.set()
        with self._playing:
            self._listener.close()
            self._lobby.close(f"{ERROR}the host was stopped")
            self._results.close(is_unfinished=len(self._results.boards) < len(self._schedule))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> list[Room]:
        try:
            with self._listener:
                self._lobby.fill(self._listener)
            rooms = [self._room(index) for index in range(self._rooms)]
            for room in rooms:
                room.introduce()
        except PeerError as fault:
            self._abandon("the session did not start", fault)
        return rooms

    def _play_board(self, room: Room, fixture: Fixture) -> None:
        _, board, is_last, recurs = fixture
        before = len(self._results.boards)
        try:
            heed(self._stop)
            room.play(board, self._results.show_next if recurs else lambda: None, self._results.add)
        except PeerError as fault:
            if len(self._results.boards) == before:
                self._abandon(f"board {board.number} was abandoned", fault)
            if not is_last:
                self._abandon(f"the session ended after board {board.number}", fault)
            log.warning("After the last board, %s.", fault)
        if is_last:
            room.end()

    def _abandon(self, stage: str, fault: PeerError) -> NoReturn:
        """Tell the programs why the session ends, and tell the caller more."""
        self._lobby.close(f"{ERROR}{stage}, as {fault.summary}")
        raise NetworkError(f"{stage}, as {fault}", boards=self.boards) from fault.__cause__

    def _room(self, index: int) -> Room:
        home, away = self._lobby.teams(0).values()
        match = {"Room": ROOMS[index], "HomeTeam": home, "VisitTeam": away, "Scoring": "IMP"}
        visitors = {at.seat: each for at, each in self._lobby.visitors.items() if at.room == index}
        return Room(
            links={seat: visitor.link for seat, visitor in visitors.items()},
            reading_extras={seat for seat, visitor in visitors.items() if visitor.reads_extras},
            lineup=self._lineups[index],
            teams=self._lobby.teams(index),
            tags=match if self._rooms > 1 else {},
            alerts=self._alerts,
            timing=self._timing,
            strict=self._strict,
        )


def swing(open_room: Board, closed_room: Board) -> int | None:
    """A board's IMPs to the open room's North-South team; None if it does not count."""
    if not (counts(open_room) and counts(closed_room)):
        return None
    return imps((open_room.score_ns or 0) - (closed_room.score_ns or 0))


def _listening(address: str, port: int) -> socket.socket:
    port = whole_number(port, "port", 0, LAST_PORT)
    # To a socket, no address means every address.
    if not isinstance(address, str) or not address.strip() or plain(address) != address:
        raise InputError(f"{quoted(address)} is not an address to listen on, such as {LOOPBACK}")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        known = error.errno is not None and error.errno > 0
        cause = os.strerror(error.errno or 0) if known else "the name is not known"
        raise NetworkError(f"cannot listen on {address}, port {port}: {cause}") from None
    listener.setblocking(False)
    return listener
