"""Seats, partnerships and vulnerability."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum

from pybridgecore.game.arguments import look_up, several, typed


class Named(Enum):
    """An enum that prints as its value and knows its ``index``, counting from 0."""

    index: int

    def __init__(self, text: str) -> None:
        self.index = len(type(self).__members__)

    # Members are singletons, and Enum's own hash is a Python call on hot paths.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return str(self._value_)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"


class Seat(Named):
    """A place at the table. Seats iterate clockwise from North."""

    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    @classmethod
    def parse(cls, text: Seat | str) -> Seat:
        """Read ``N`` or ``north``, in any case."""
        if isinstance(text, Seat):
            return text
        return look_up(_SEATS, text, "a seat", "write N, E, S or W")

    @property
    def full_name(self) -> str:
        """``North``, ``East``, ``South`` or ``West``."""
        return self._name_.title()

    @property
    def lho(self) -> Seat:
        """The left-hand opponent, who acts next."""
        return SEATS[self.index - 3]

    @property
    def partner(self) -> Seat:
        """The seat opposite."""
        return SEATS[self.index - 2]

    @property
    def rho(self) -> Seat:
        """The right-hand opponent."""
        return SEATS[self.index - 1]

    @property
    def side(self) -> Side:
        """This seat's partnership."""
        return SIDES[self.index & 1]


class Side(Named):
    """A partnership."""

    NS = "NS"
    EW = "EW"

    @classmethod
    def parse(cls, text: Side | Seat | str) -> Side:
        """Read ``NS``, ``N-S`` or ``north-south``. A seat stands for its side."""
        if isinstance(text, Side):
            return text
        if isinstance(text, Seat):
            return text.side
        return look_up(_SIDES_AND_SEATS, text, "a side", "write NS or EW")

    @property
    def full_name(self) -> str:
        """``North-South`` or ``East-West``."""
        return "-".join(seat.full_name for seat in self.seats)

    @property
    def opponents(self) -> Side:
        """The other partnership."""
        return SIDES[self.index - 1]

    @property
    def seats(self) -> tuple[Seat, Seat]:
        """The two partners."""
        return SEATS[self.index], SEATS[self.index + 2]


class Vulnerability(Named):
    """Which sides are vulnerable."""

    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    @classmethod
    def parse(cls, text: Vulnerability | str) -> Vulnerability:
        """Read ``None``, ``NS``, ``EW`` or ``All``; also ``love all``, ``game all``, ``N-S``."""
        if isinstance(text, Vulnerability):
            return text
        return look_up(_VULNERABILITIES, text, "a vulnerability", "write 'None', NS, EW or All")

    def includes(self, who: Side | Seat | str) -> bool:
        """Whether this side or seat is vulnerable."""
        return bool(self.index >> Side.parse(who).index & 1)


def vulnerability_of(*sides: Side) -> Vulnerability:
    """The vulnerability under which exactly these sides are vulnerable."""
    return tuple(Vulnerability)[sum(1 << side.index for side in set(sides))]


def turned_seat(seat: Seat, seats: int) -> Seat:
    """The seat so many places clockwise."""
    return SEATS[(seat.index + seats) % len(SEATS)]


def turned_vulnerability(vulnerable: Vulnerability | None, seats: int) -> Vulnerability | None:
    """Who is vulnerable once the board is turned by so many seats."""
    return _SWAPPED.get(vulnerable, vulnerable) if vulnerable and seats % 2 else vulnerable


SEATS = tuple(Seat)
SIDES = tuple(Side)

_SWAPPED = {Vulnerability.NS: Vulnerability.EW, Vulnerability.EW: Vulnerability.NS}
_SEATS = {text: seat for seat in SEATS for text in (str(seat), seat.name)}
_SIDES = {
    joint.join(names): side
    for side in SIDES
    for names in (str(side), [seat.name for seat in side.seats])
    for joint in ("", "-", "/")
}
_SIDES_AND_SEATS = _SIDES | {text: seat.side for text, seat in _SEATS.items()}
_VULNERABLE = {
    **{text: vulnerability_of(side) for text, side in _SIDES.items()},
    **dict.fromkeys(("None", "NONE", "LOVE", "NEITHER", "NOBODY", "NIL", "-"), Vulnerability.NONE),
    **dict.fromkeys(("All", "ALL", "BOTH"), Vulnerability.ALL),
}
_VULNERABILITIES = {
    **{
        text + word: value
        for text, value in _VULNERABLE.items()
        for word in ("", "VUL", "VULNERABLE")
    },
    **{form.format(t): _VULNERABLE[t] for t in _SIDES for form in ("{}GAME", "GAME{}")},
    **dict.fromkeys(("LOVEALL", "LOVE-ALL"), Vulnerability.NONE),
    **dict.fromkeys(("GAMEALL", "GAME-ALL"), Vulnerability.ALL),
}


def parse_seats(seats: Iterable[Seat | Side | str] | Seat | Side | str) -> frozenset[Seat]:
    """Any number of seats or sides, as in ``"NS"``, ``"E,W"``, ``"east-west"`` or a list."""
    if not isinstance(seats, Seat | Side | str):
        return frozenset().union(*map(parse_seats, several(seats, "seats")))
    words = re.findall(r"[^\s,/+&-]+", typed(str(seats), "a list of seats", "write them as in EW"))
    names = (name for word in words for name in (word if set(word) <= set("NESW") else [word]))
    return frozenset(map(Seat.parse, names))
