"""Reaching a manager, and getting a seat from it."""

from __future__ import annotations

import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack
from urllib.parse import urlsplit

from pybridgecore.errors import InputError
from pybridgecore.game import Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.network import messages
from pybridgecore.network.faults import NetworkError, PeerError
from pybridgecore.network.link import LOOPBACK, USUAL_PORT, Link, plain
from pybridgecore.waiting import PATIENCE

# The seconds allowed for a manager to answer the door: it is often started at the same moment.
_KNOCKING = 10
# bridge_env's server never answers a request for any seat.
_WAIT_FOR_ANY_SEAT = 20
# Partners come next to each other, so that two of a name make a pair.
_IN_TURN = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)


def seats_to_ask_for(seat: Seat | str | None) -> tuple[Seat | None, ...]:
    """In order. None stands for whichever the manager chooses."""
    if isinstance(seat, str) and seat.strip().lower() in ("any", "anypl"):
        return (None,)
    return _IN_TURN if seat is None else (Seat.parse(seat),)


def take_seat(
    place: tuple[str, int], timeout: float, team: str, wishes: Sequence[Seat | None]
) -> tuple[Link, Seat, str]:
    """The link, the seat, and the manager's answer. Managers hang up after a refusal."""
    refusals = []
    for wish in wishes:
        with ExitStack() as failure:
            link = _dial(*place, timeout)
            failure.callback(link.close)
            answer = _answer(link, team, wish, is_guess=len(wishes) > 1)
            seat = messages.read_seated(answer, team)
            if seat is not None and (seat in wishes or wish is None):
                failure.pop_all()
                return link, seat, answer
            refusals.append(messages.quoted_whole(answer))
    raise NetworkError(f"the manager did not give the seat: {', '.join(dict.fromkeys(refusals))}")


def _answer(link: Link, team: str, wish: Seat | None, *, is_guess: bool) -> str:
    try:
        link.send(messages.connecting(team, wish))
        return link.receive(within=None if wish else _WAIT_FOR_ANY_SEAT)
    except PeerError as fault:
        advice = '; if it is OpenSpiel, ask for the seat "any"' if is_guess else ""
        raise NetworkError(f"{fault}{advice if wish else '; name a seat'}") from None


def checked_team(team: str) -> str:
    fits = isinstance(team, str) and team.strip() and len(team) <= messages.MAX_NAME
    if not fits or '"' in team or plain(team) != team:
        raise InputError(
            f"{quoted(team)} cannot be a team's name: the protocol takes 1 to "
            f"{messages.MAX_NAME} characters of plain ASCII, with no double quote"
        )
    return team


def host_and_port(address: str) -> tuple[str, int]:
    text = address.strip() if isinstance(address, str) else ""
    try:
        parts = urlsplit(f"//:{text}" if text.isdigit() else f"//{text}")
        if text and parts.netloc.endswith(text) and parts.port != 0:
            host = (parts.hostname or LOOPBACK).encode("idna").decode()
            return host, parts.port or USUAL_PORT
    except ValueError:
        pass
    raise InputError(f"{quoted(address)} is not an address: write HOST:PORT, as in localhost:2000")


def _dial(host: str, port: int, timeout: float) -> Link:
    patience = min(timeout, _KNOCKING)
    deadline = time.monotonic() + patience
    while True:
        try:
            connection = socket.create_connection((host, port), patience, all_errors=True)
        except* OSError as failed:
            errors = [error for error in failed.exceptions if isinstance(error, OSError)]
        else:
            return Link(connection, "the manager", timeout)
        # A name such as localhost can have a second address that this machine cannot use.
        refusals = [error for error in errors if isinstance(error, ConnectionRefusedError)]
        if not refusals or time.monotonic() > deadline:
            error = (refusals or errors)[0]
            raise NetworkError(
                f"cannot reach {plain(host)}, port {port}: {error.strerror or error}"
            )
        time.sleep(PATIENCE)
