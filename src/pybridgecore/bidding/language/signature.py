"""The plain facts of a point in an auction, packed into one integer.

A condition knows which of these bits it reads. So it is simplified once for each pattern of them
that it meets, and a rulebook can index its places by them.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

#: The seats as the player to call sees them.
ME, PARTNER, LHO, RHO = SEATS = range(4)
# Each binary digit of a number as a hexadecimal one, and back.
_SPREAD = [int(f"{value:b}", 16) for value in range(128)]
_GATHERED = {bits: value for value, bits in enumerate(_SPREAD)}


class Field(NamedTuple):
    """A whole number in a signature. Its bits lie four apart, with the other seats' between."""

    start: int
    width: int

    @property
    def mask(self) -> int:
        """The bits that hold it."""
        return self.holding((1 << self.width) - 1)

    def holding(self, value: int) -> int:
        """The bits that stand for a value."""
        return _SPREAD[value] << self.start

    def value_in(self, signature: int) -> int:
        """The value that a signature holds here."""
        return _GATHERED[signature >> self.start & _SPREAD[(1 << self.width) - 1]]

    def of(self, seat: int) -> Field:
        """The same field for another seat than the player to call."""
        return Field(self.start + seat, self.width)

    def bit(self, index: int) -> Field:
        """One member, of a field that is a set of strains."""
        return Field(self.start + len(SEATS) * index, 1)


def mask_of(fields: Iterable[Field]) -> int:
    """The bits of several different fields."""
    return sum(field.mask for field in fields)


class _Lane:
    """Hands out fields one after another."""

    def __init__(self, start: int) -> None:
        self.next = start

    def field(self, width: int = 1) -> Field:
        start, self.next = self.next, self.next + len(SEATS) * width
        return Field(start, width)


# Facts of the whole auction need no room for other seats, so four lanes lie side by side.
_lane = _Lane(0)
CHEAPEST = tuple(_lane.field(3) for _ in range(5))
_end, _lane = _lane.next, _Lane(1)
LEVEL, STRAIN, GAME = _lane.field(3), _lane.field(5), _lane.field()
_lane = _Lane(2)
POSITION, OPENING_SEAT, AGREED = _lane.field(3), _lane.field(3), _lane.field(4)
_lane = _Lane(3)
WE_VULNERABLE, THEY_VULNERABLE, OURS, THEIRS, DOUBLED, REDOUBLED = (_lane.field() for _ in range(6))
CONTESTED, BALANCING, FORCED, GAME_FORCED = (_lane.field() for _ in range(4))

# Facts of a seat. A call is stored as its index plus one, and 0 stands for none.
_lane = _Lane(_end)
CALL, CALL_LEVEL, JUMP, JUST_NAMED = (_lane.field(width) for width in (6, 3, 3, 5))
FIRST_CALL, ACTIONS = _lane.field(6), _lane.field(7)
OPENED, PASSED, PASSED_HAND, INVITED, SIGNED_OFF = (_lane.field() for _ in range(5))
ARTIFICIAL, FORCING, GAME_FORCE = (_lane.field() for _ in range(3))
JUST_BID, BID, FIRST_BID, SHOWED, NAMED = (_lane.field(5) for _ in range(5))
STOPPERS = _lane.field(4)
_FIRST_LABEL = _lane.next


class Labels:
    """Two bits for each rule id and tag that a table's conditions mention."""

    def __init__(self) -> None:
        self._lane = _Lane(_FIRST_LABEL)
        self._fields: dict[str, Field] = {}

    def last(self, label: str) -> Field:
        """Whether the seat's last call carries the label."""
        if label not in self._fields:
            self._fields[label] = self._lane.field(2)
        return self._fields[label].bit(0)

    def ever(self, label: str) -> Field:
        """Whether any of its calls does."""
        return self.last(label).bit(1)

    def __contains__(self, label: str) -> bool:
        return label in self._fields

    def marks(self, labels: Iterable[str]) -> tuple[int, int]:
        """The bits of a call with these labels, and those of them that outlast it."""
        last = 0
        for label in self._fields.keys() & labels:
            last |= 1 << self._fields[label].start
        return last | last << len(SEATS), last << len(SEATS)

    @property
    def mask(self) -> int:
        """The bits of all the labels, for the player to call."""
        return mask_of(self._fields.values())
