"""EPBot, Edward Piwowar's bidding engine, through its native library.

Neither the library nor its convention cards come with this project.
"""

import ctypes
import functools
import hashlib
import re
from ctypes import c_char_p, c_int, c_void_p
from pathlib import Path

import pybridgecore as pb
from benchmarks.options import EPBOT_VARIABLE

LIBRARY = "libEPBot.so"
_BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in pb.Strain]
_CALLS = dict(enumerate(map(str, (pb.Call.PASS, pb.Call.DOUBLE, pb.Call.REDOUBLE)))) | dict(
    enumerate(_BIDS, 5)
)
_CODES = {call: code for code, call in _CALLS.items()}
_VULNERABLE = {"None": 0, "EW": 1, "NS": 2, "All": 3}
_IMP_SCORING = 1
# The arguments after the engine. Each function returns an int, negative on failure.
_ARGUMENTS = {
    "set_system_type": (c_int, c_int),
    "set_conventions": (c_int, c_char_p, c_int),
    "set_scoring": (c_int,),
    "new_hand": (c_int, c_char_p, c_int, c_int, c_int, c_int),
    "set_bid": (c_int, c_int, c_char_p),
    "get_bid": (),
    "get_info_meaning": (c_int, c_char_p, c_int),
    "get_info_meaning_extended": (c_int, c_char_p, c_int),
}


def read_card(path):
    """A .bbsa file's system number, and its switches by name."""
    settings = {}
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()):
        name, _, value = map(str.strip, line.rpartition("="))
        if not (name and value.isdecimal()):
            raise ValueError(f"{path}: {line!r} is not of the form 'Gerber = 1'")
        if name not in ("Not defined", "Opponent type"):
            settings[name] = int(value)
    if "System type" not in settings:
        raise ValueError(f"{path} has no 'System type' line")
    return settings.pop("System type"), tuple(settings.items())


class Engine:
    """One seat's engine, which is given no other seat's cards.

    Setting up a card costs as much as ten calls, so an engine is kept from deal to deal.
    """

    def __init__(self, library, card):
        self._library, self._handle = library, library.epbot_create()
        if not self._handle:
            raise RuntimeError("EPBot could not create an engine")
        system, switches = card
        for side in pb.Side:
            self._do("set_system_type", side.index, system)
            for name, on in switches:
                self._do("set_conventions", side.index, name.encode(), on)
        self._sitting, self._heard, self._choice = None, (), None

    def choice(self, hand, vulnerable, auction):
        self.hear(hand, auction.turn, vulnerable, auction)
        return self._choose()

    def hear(self, hand, seat, vulnerable, auction):
        """Follow the auction this far, starting again only if it has taken another course."""
        dealer, calls = auction.dealer, tuple(map(str, auction.calls))
        sitting = hand, seat, dealer, vulnerable
        if self._sitting != sitting or calls[: len(self._heard)] != self._heard:
            clubs_first = "\n".join(reversed(str(hand).split("."))).encode()
            at_risk = _VULNERABLE[str(vulnerable)]
            self._do("new_hand", seat.index, clubs_first, dealer.index, at_risk, 0, 0)
            self._do("set_scoring", _IMP_SCORING)
            self._sitting, self._heard, self._choice = sitting, (), None
        for call in calls[len(self._heard) :]:
            caller = (dealer.index + len(self._heard)) % 4
            if caller == seat.index:
                # Choosing a call leaves state that later choices use.
                self._choose()
            self._do("set_bid", caller, _CODES[call], b"")
            self._heard, self._choice = (*self._heard, call), None

    def meaning(self, caller):
        """What the engine makes of a seat's latest call."""
        texts = []
        for name in ("get_info_meaning", "get_info_meaning_extended"):
            buffer = ctypes.create_string_buffer(4096)
            self._do(name, caller.index, buffer, len(buffer))
            texts.append(buffer.value.decode(errors="replace").strip())
        name, ranges = texts
        points = re.findall(r"(\d+) to (\d+) total points", ranges)
        lengths = re.findall(r"(\d+) to (\d+) cards in (\w)", ranges)
        parts = [f"{low}-{high} points" for low, high in points] + [
            f"{suit.upper()} {low}-{high}"
            for low, high, suit in reversed(lengths)
            if (low, high) != ("0", "13")
        ]
        return ", ".join(filter(None, [name, *parts]))

    def _choose(self):
        if self._choice is None:
            self._choice = _CALLS[self._do("get_bid")]
        return self._choice

    def _do(self, name, *arguments):
        result = getattr(self._library, f"epbot_{name}")(self._handle, *arguments)
        if result < 0:
            self._sitting = None
            reason = (self._library.epbot_get_last_error() or b"").decode(errors="replace")
            raise RuntimeError(f"EPBot's {name} failed ({result}): {reason}")
        return result


class EPBot:
    """A bidder that plays a card at IMPs, and takes its opponents to play the same.

    Others read its calls by the ``declared`` system, since no system of ours describes them.
    """

    def __init__(self, folder, card, declared):
        if not folder:
            raise ValueError(f"name EPBot's folder with --epbot or {EPBOT_VARIABLE}")
        self._path = Path(folder, LIBRARY).resolve()
        self._card = read_card(Path(folder, f"{card}.bbsa"))
        self.name, self.system = f"EPBot ({card})", declared
        # A checkpoint holds this, and so refuses another library or card.
        content = self._path.read_bytes() + repr(self._card).encode()
        self.fingerprint = hashlib.sha256(content).hexdigest()[:16]

    def choose_call(self, view):
        engine = _engine(self._path, self._card, view.seat)
        return engine.choice(view.hand, view.vulnerable, view.auction)

    def rule(self, view):
        """It names none: `meanings` explains calls, at a price."""
        return ""

    def meanings(self, board, auction):
        """What each call means to an engine in the caller's seat, whoever really made it."""
        for index in range(len(auction.calls)):
            seat = auction.seat_of(index)
            engine = _engine(self._path, self._card, seat)
            so_far = pb.Auction(auction.calls[: index + 1], dealer=auction.dealer)
            engine.hear(board.deal[seat], seat, board.vulnerable, so_far)
            yield engine.meaning(seat)


@functools.cache
def _engine(path, card, seat):
    """Engines belong to the process, so that a bidder can be sent to a worker."""
    return Engine(load_library(path), card)


def load_library(path):
    library = ctypes.CDLL(str(path))
    library.epbot_create.restype = c_void_p
    library.epbot_get_last_error.restype = c_char_p
    for name, arguments in _ARGUMENTS.items():
        getattr(library, f"epbot_{name}").argtypes = (c_void_p, *arguments)
    return library
