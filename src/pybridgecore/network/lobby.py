"""Seating the programs that connect, in one room or two."""

from __future__ import annotations

import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import NamedTuple

from pybridgecore.errors import InputError
from pybridgecore.game import Board, Seat, Side
from pybridgecore.game.arguments import quoted
from pybridgecore.network import messages
from pybridgecore.network.faults import PeerError
from pybridgecore.network.link import Link, heed, plain, readable
from pybridgecore.network.room import Lineup
from pybridgecore.network.turns import log
from pybridgecore.players import Seated

ROOMS = ("Open", "Closed")
# Connections that have not yet asked for a seat. Beyond this, the oldest is dropped.
_MOST_STRANGERS = 32


class Place(NamedTuple):
    """A seat in the open room, 0, or the closed room, 1."""

    room: int
    seat: Seat

    @property
    def team(self) -> int:
        """0 for the team that is North-South in the open room, and 1 for the other."""
        return self.seat.side.index ^ self.room


class Visitor(NamedTuple):
    """A seated program."""

    link: Link
    team: str
    reads_extras: bool


class Lobby:
    """Gives out the places. Nothing that one connection does or omits holds up another."""

    def __init__(self, lineups: Sequence[Lineup], timeout: float, stop: Event) -> None:
        self.visitors: dict[Place, Visitor] = {}
        self._rooms, self._timeout, self._stop = len(lineups), timeout, stop
        places = (Place(room, seat) for room in range(self._rooms) for seat in Seat)
        self._places = [at for at in places if at.seat not in lineups[at.room].players]
        self._house = {seat.side.index: _team_name(it) for seat, it in lineups[0].players.items()}
        self._reserved: dict[int, str] = {}
        self._strangers: list[Link] = []

    def reserve(self, record: Board) -> None:
        """Keep the places of an open room's teams, so that each returns to the same direction."""
        tagged = (record.tags.get(seat.full_name) for seat in (Seat.NORTH, Seat.EAST))
        self._reserved = {team: name for team, name in enumerate(tagged) if name}
        for team in self._reserved.keys() - {place.team for place in self._places}:
            if not messages.same_team(self._reserved[team], self._house[team]):
                raise InputError(
                    f"cannot resume: {quoted(self._house[team])} is to sit where "
                    f"{quoted(self._reserved[team])} has played"
                )

    def fill(self, listener: socket.socket) -> None:
        """Wait until every place is taken."""
        fullest, deadline = -1, 0.0
        while vacant := self._vacant():
            heed(self._stop)
            # Only progress earns more time, so coming and going cannot keep the host for ever.
            if len(self.visitors) > fullest:
                fullest, deadline = len(self.visitors), time.monotonic() + self._timeout
                log.info("Waiting for %s.", self._listed(vacant))
            if time.monotonic() > deadline:
                raise PeerError(
                    f"nobody came for {self._listed(vacant)} within {self._timeout:g} seconds"
                )
            sources: list[Link | socket.socket] = [link for link in self._links() if link.has_room]
            arrivals = readable([*sources, listener])
            for link in filter(arrivals.__contains__, self._links()):
                link.fill()
            self._free_lost_seats()
            for link in self._strangers.copy():
                self._hear(link)
            if listener in arrivals:
                self._admit(listener)
        for link in self._strangers.copy():
            self._refuse(link, "every seat is taken")

    def teams(self, room: int) -> dict[Side, str]:
        """The sides' names in a room. A team with no visitor goes by the host's player."""
        names = self._house | self._names()
        return {side: names[side.index ^ room] for side in Side}

    def close(self, last_words: str | None = None) -> None:
        for link in self._links():
            link.close(last_words)

    def _links(self) -> list[Link]:
        return [*(visitor.link for visitor in self.visitors.values()), *self._strangers]

    def _vacant(self) -> list[Place]:
        return [place for place in self._places if place not in self.visitors]

    def _names(self) -> dict[int, str]:
        return self._reserved | {at.team: visitor.team for at, visitor in self.visitors.items()}

    def _label(self, place: Place) -> str:
        room = f" in the {ROOMS[place.room].lower()} room" if self._rooms > 1 else ""
        return place.seat.full_name + room

    def _listed(self, places: list[Place]) -> str:
        return ", ".join(map(self._label, places))

    def _admit(self, listener: socket.socket) -> None:
        # The caller may have gone already.
        with suppress(BlockingIOError, ConnectionError):
            connection, _ = listener.accept()
            self._strangers.append(Link(connection, "a newcomer", self._timeout, self._stop))
        if len(self._strangers) > _MOST_STRANGERS:
            self._refuse(self._strangers[0], "it did not ask for a seat")

    def _free_lost_seats(self) -> None:
        for place, (link, *_) in list(self.visitors.items()):
            if link.is_lost:
                log.warning("%s has left, and the seat is free again.", link.who)
                link.close()
                del self.visitors[place]

    def _hear(self, link: Link) -> None:
        try:
            if link.is_lost:
                self._strangers.remove(link)
                link.close()
            elif (line := link.take()) is not None:
                self._seat(link, line)
        except PeerError as fault:
            self._refuse(link, str(fault))

    def _refuse(self, link: Link, reason: str) -> None:
        log.warning("Refused a connection: %s.", reason)
        self._strangers.remove(link)
        link.close(f"Refused: {reason}")

    def _seat(self, link: Link, line: str) -> None:
        if (request := messages.read_connecting(line)) is None:
            example = messages.connecting("Team", Seat.NORTH)
            raise PeerError(f"{quoted(line)} is not of the form '{example}'")
        team, seat, version, reads_extras = request
        if version not in messages.VERSIONS:
            raise PeerError(f"this table plays by version {messages.VERSION}, not {version}")
        if len(team) > messages.MAX_NAME:
            raise PeerError(f"a team's name has at most {messages.MAX_NAME} characters")
        place = self._place_for(team, seat)
        link.send(messages.seated(place.seat, team))
        link.who = self._label(place)
        self._strangers.remove(link)
        self.visitors[place] = Visitor(link, team, reads_extras)
        log.info('Seated "%s" as %s.', team, link.who)

    def _place_for(self, team: str, seat: Seat | None) -> Place:
        """A place among those of the same name if there is one, or else in a team with no name."""
        names, vacant = self._names(), self._vacant()
        free = [place for place in vacant if seat in (None, place.seat)]
        if not free:
            raise PeerError("every seat is taken" if seat is None else f"{seat.full_name} is taken")
        own = {index for index, name in names.items() if messages.same_team(name, team)}
        fitting = [place for place in free if place.team in own]
        # In two rooms, only its name tells which room a program belongs in.
        if not own or self._rooms == 1:
            fitting += [place for place in free if place.team not in names]
        if fitting:
            return fitting[0]
        if free[0].team not in names:
            raise PeerError(
                f'"{team}" has that seat already, and the other team needs another name'
            )
        rule = (
            "a session resumes with the same teams"
            if self._reserved
            else "partners must give the same team name"
        )
        raise PeerError(f'{self._label(free[0])} plays for "{names[free[0].team]}", and {rule}')


def _team_name(player: Seated) -> str:
    return plain(player.name).replace('"', "'")[: messages.MAX_NAME]
