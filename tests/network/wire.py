"""A host and its clients on loopback, with a tap on each line that can record and rewrite it."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import pybridgecore as pb
from pybridgecore import network

# No passing test waits for this, so it can be long enough for the busiest machine.
TIMEOUT = 300
STANDARD = pb.computer("standard", seed=0)
TEAMS = {"N": "Reds", "E": "Blues", "S": "Reds", "W": "Blues"}
# North opens 1NT and South transfers to hearts. West has a void.
TRANSFER = "N:AQ3.K72.AJ64.Q82 J98.QT4.KT92.J97 K4.AJ9653.Q87.54 T7652.8.53.AKT63"
VOID = "N:AQ3.K72.AJ64.Q82 J98.QT84.KT9.J97 K4.AJ9653.Q87.54 T7652..532.AKT63"
FLAT = "N:AQ32.K32.J32.432 J54.AQ54.K54.765 K76.J76.AQ76.T98 T98.T98.T98.AKQJ"


class Scripted:
    """Makes the calls of one auction, and plays its first legal card."""

    name, system = "scripted", STANDARD.system

    def __init__(self, *auctions):
        self.calls = {deal: pb.Auction.parse(calls).calls for deal, calls in auctions}
        self.views = []

    def choose_call(self, view):
        self.views.append(view)
        (calls,) = (c for d, c in self.calls.items() if pb.Deal.parse(d)[view.seat] == view.hand)
        return calls[len(view.auction.calls)]

    def choose_card(self, view):
        self.views.append(view)
        return view.legal_cards[0]


class Line:
    """One end of a connection, worked by hand."""

    def __init__(self, connection):
        connection.settimeout(TIMEOUT)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket, self.file = connection, connection.makefile("rb")

    @classmethod
    def to(cls, port):
        return cls(socket.create_connection(("127.0.0.1", port), TIMEOUT))

    def send_line(self, text):
        self.socket.sendall(text.encode() + b"\r\n")

    def read_line(self):
        """The next line, or "" at the end."""
        with suppress(ConnectionError):
            if line := self.file.readline():
                assert re.fullmatch(rb"[ -~]+\r\n", line)
                return line[:-2].decode()
        return ""

    def ask(self, text):
        self.send_line(text)
        return self.read_line()

    def terminate(self):
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.file.close()
        self.socket.close()


def timid(view):
    return "pass"


HANG_UP = object()


@dataclass
class Tap:
    """Rules are (pattern, replacement), for lines going ``up`` to the host or ``down``."""

    up: tuple = ()
    down: tuple = ()
    said: list = field(default_factory=list)
    heard: list = field(default_factory=list)
    changed: set = field(default_factory=set)

    def join(self, host, pool, player, **options):
        """The future of a client whose lines go through this tap."""
        listener, address = listening()
        self.running = pool.submit(self._run, listener, host.port, pool)
        return pool.submit(network.join, address, player, **{"timeout": TIMEOUT, **options})

    def _run(self, listener, port, pool):
        with listener:
            client, host = Line(listener.accept()[0]), Line.to(port)
        upward = pool.submit(self._pass, client, host, self.up, self.said)
        try:
            self._pass(host, client, self.down, self.heard)
            upward.result()
        finally:
            client.terminate()
            host.terminate()

    def _pass(self, source, target, rules, record):
        with suppress(OSError):
            while line := source.read_line():
                record.append(line)
                for pattern, replacement in rules:
                    if re.search(pattern, line):
                        self.changed.add(pattern)
                        if replacement is HANG_UP:
                            target.socket.shutdown(socket.SHUT_WR)
                            return
                        line = re.sub(pattern, replacement, line)
                target.socket.sendall(line.encode() + b"\r\n" * (not line.endswith("\n")))
            target.socket.shutdown(socket.SHUT_WR)


def listening():
    listener = socket.create_server(("127.0.0.1", 0))
    listener.settimeout(TIMEOUT)
    return listener, f"127.0.0.1:{listener.getsockname()[1]}"


def outcome(future):
    """The boards, or the error."""
    try:
        return future.result()
    except network.NetworkError as error:
        return error


@contextmanager
def hosting(boards, **options):
    """A host at play, with its future and a pool for its clients. Leaving stops them all."""
    options = {"port": 0, "timeout": TIMEOUT, **options}
    with ThreadPoolExecutor(32) as pool, network.Host(boards, **options) as host:
        yield host, pool.submit(host.play), pool


def session(boards, player=STANDARD, taps=None, *, joining=None, **options):
    """The outcomes at the host and at each client, whose lines go through ``taps``."""
    taps = taps or {seat: Tap() for seat in TEAMS}
    with hosting(boards, **options) as (host, hosted, pool):
        clients = {
            seat: tap.join(host, pool, player, seat=seat, team=TEAMS[seat], **(joining or {}))
            for seat, tap in taps.items()
        }
        for tap in taps.values():
            tap.running.result()
        return outcome(hosted), {seat: outcome(each) for seat, each in clients.items()}
