"""One connection, as lines of printable ASCII of bounded length that come in bounded time."""

from __future__ import annotations

import re
import selectors
import socket
import time
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event
from typing import TypeVar

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import quoted
from pybridgecore.network.faults import HungUpError, PeerError, SilenceError
from pybridgecore.network.messages import is_aside
from pybridgecore.waiting import PATIENCE

LOOPBACK, USUAL_PORT, LAST_PORT = "127.0.0.1", 2000, 65535
MAX_LINE = 4096
"""In bytes, without the line's end."""
MAX_TIMEOUT = 1_000_000

T = TypeVar("T")

_LINE_END = b"\r\n"
_STAND_INS = str.maketrans("♣♦♥♠–—\t", "CDHS-- ", "\ufe0e\ufe0f\ufeff")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNPRINTABLE = re.compile("[^ -~]")


def plain(text: str) -> str:
    """The text in printable ASCII, so that it can neither start a line nor drive a terminal."""
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", text.translate(_STAND_INS)))
    return _UNPRINTABLE.sub("?", letters)


def checked_timeout(timeout: float) -> float:
    """The argument, if it is a usable number of seconds."""
    is_number = isinstance(timeout, int | float) and not isinstance(timeout, bool)
    if not (is_number and 0 < timeout <= MAX_TIMEOUT):
        raise InputError(
            f"timeout must be over 0 and at most {MAX_TIMEOUT:,} seconds, not {quoted(timeout)}"
        )
    return timeout


def heed(stop: Event) -> None:
    """Give up if the host has been told to."""
    if stop.is_set():
        raise PeerError("the host was stopped")


class Link:
    """The line to another program, which messages call ``who``. ``stop`` ends any wait for it."""

    def __init__(
        self, connection: socket.socket, who: str, timeout: float, stop: Event | None = None
    ) -> None:
        self.who = who
        self.is_lost = False
        self._socket, self._timeout, self._stop = connection, timeout, stop or Event()
        self._unread = bytearray()
        self._sent = self._received = ""
        connection.settimeout(timeout)
        # Short lines often come in pairs, and the second would wait for an acknowledgement.
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def has_room(self) -> bool:
        """Whether more should be read. A program that floods us is left to wait."""
        return not self.is_lost and len(self._unread) < MAX_LINE + len(_LINE_END)

    def send(self, line: str) -> None:
        """Send a line. A loss shows at the next read, after any last words that explain it."""
        self._sent = line
        try:
            self._socket.sendall(plain(line)[:MAX_LINE].encode() + _LINE_END)
        except TimeoutError:
            raise PeerError(f"{self.who} has stopped reading") from None
        except OSError:
            pass

    def receive(self, *, within: float | None = None) -> str:
        """The next line, whatever it is."""
        return self.expect(str, within=within)[0]

    def expect(
        self,
        read: Callable[[str], T],
        *,
        watching: Iterable[Link] = (),
        within: float | None = None,
    ) -> tuple[str, T]:
        """The next line that matters, and what ``read`` makes of it: false unless it is due.

        Asides, echoes and repeats are passed over, and earn no more time. The wait also ends if
        one of the links ``watching`` is lost.
        """
        seconds = min(self._timeout, within or self._timeout)
        deadline, last_words = time.monotonic() + seconds, ""
        links = list(dict.fromkeys((self, *watching)))
        while True:
            while (line := self.take()) is not None:
                is_repeat = line.lower() in (self._sent.lower(), self._received.lower())
                found = read(line)
                if found or not (is_repeat or is_aside(line)):
                    self._received = line
                    return line, found
                last_words = f"its last line was {quoted(line)}"
            heed(self._stop)
            for link in links:
                if link.is_lost:
                    lost = f"the connection to {link.who} was lost"
                    raise HungUpError(lost, last_words if link is self else "")
            if time.monotonic() > deadline:
                late = f"{self.who} did not answer within {seconds:g} seconds"
                raise SilenceError(late, last_words)
            for link in readable([link for link in links if link.has_room]):
                link.fill()

    def take(self) -> str | None:
        """The next line that is not blank, if all of it has come."""
        while True:
            line, end, rest = self._unread.partition(b"\n")
            line = line.removesuffix(b"\r")
            if len(line) > MAX_LINE:
                raise PeerError(f"{self.who} sent a line of over {MAX_LINE:,} bytes")
            if not end:
                return None
            self._unread = rest
            if text := plain(line.decode(errors="replace").strip()).strip():
                return text

    def fill(self) -> None:
        """Read what has come. The link must be readable."""
        try:
            data = self._socket.recv(MAX_LINE)
        except OSError:
            data = b""
        self._unread += data
        self.is_lost = not data

    def close(self, last_words: str | None = None) -> None:
        """Hang up without waiting. A second call does nothing."""
        with suppress(OSError), self._socket:
            self._socket.setblocking(False)
            if last_words is not None:
                self.send(last_words)
            self._socket.shutdown(socket.SHUT_WR)
            # Closing with input unread resets the connection, which can wipe out our last words.
            self._socket.recv(MAX_LINE)


Source = TypeVar("Source", bound=Link | socket.socket)


def readable(sources: Iterable[Source]) -> list[Source]:
    """Those that can be read, after a short wait for any."""
    with selectors.DefaultSelector() as selector:
        for source in sources:
            selector.register(source, selectors.EVENT_READ, source)
        return [key.data for key, _ in selector.select(PATIENCE)]
