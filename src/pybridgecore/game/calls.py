"""The 38 calls."""

from __future__ import annotations

from typing import ClassVar

import attrs

from pybridgecore.game.arguments import look_up, whole_number
from pybridgecore.game.cards import STRAIN_SPELLINGS, STRAINS, Strain, Suit
from pybridgecore.game.sequences import Searchable

FIRST_BID = 3
#: In place of a call's index, where there is none.
NO_CALL = -1
_CALL_COUNT = FIRST_BID + 7 * len(STRAINS)


@attrs.frozen(init=False, repr=False, order=True)
class Call:
    """A bid, pass, double or redouble. Bids compare as they rank, above the other calls."""

    PASS: ClassVar[Call]
    DOUBLE: ClassVar[Call]
    REDOUBLE: ClassVar[Call]

    index: int
    """0 for a pass, 1 a double, 2 a redouble, then 3 for 1C up to 37 for 7NT."""
    level: int | None = attrs.field(init=False, eq=False)
    """A bid's level; None for the other calls."""
    strain: Strain | None = attrs.field(init=False, eq=False)
    """A bid's strain; None for the other calls."""

    def __init__(self, index: int) -> None:
        self.__attrs_init__(whole_number(index, "a call's index", 0, _CALL_COUNT - 1))
        level, strain = divmod(self.index - FIRST_BID, len(STRAINS))
        object.__setattr__(self, "level", level + 1 if self.is_bid else None)
        object.__setattr__(self, "strain", STRAINS[strain] if self.is_bid else None)

    @classmethod
    def bid(cls, level: int, strain: Strain | Suit | str) -> Call:
        """The bid at this level in this strain."""
        below = (whole_number(level, "the level", 1, 7) - 1) * len(STRAINS)
        return CALLS[FIRST_BID + below + Strain.parse(strain).index]

    @classmethod
    def parse(cls, text: Call | str) -> Call:
        """Read ``1NT``, ``1n``, ``2♥``, ``Pass``, ``p``, ``X``, ``dbl``, ``XX`` or ``rdbl``."""
        if isinstance(text, Call):
            return text
        return look_up(_CALLS, text, "a call", "write a bid from 1C to 7NT, Pass, X or XX")

    @property
    def is_bid(self) -> bool:
        """Whether the call names a level and a strain."""
        return self.index >= FIRST_BID

    def __str__(self) -> str:
        return f"{self.level}{self.strain}" if self.is_bid else ("Pass", "X", "XX")[self.index]

    def __repr__(self) -> str:
        return f"Call.parse('{self}')"


class Calls(Searchable[Call]):
    """A tuple of calls, for which ``"1NT" in calls`` works."""

    __slots__ = ()
    _parse = Call.parse


CALLS = tuple(map(Call, range(_CALL_COUNT)))
Call.PASS, Call.DOUBLE, Call.REDOUBLE = CALLS[:FIRST_BID]

_CALLS = {
    **dict.fromkeys(("Pass", "PASS", "P", "NOBID", "NB"), Call.PASS),
    **dict.fromkeys(("X", "D", "DB", "DBL", "DBLE", "DOUBLE"), Call.DOUBLE),
    **dict.fromkeys(("XX", "R", "RD", "RDBL", "REDBL", "REDOUBLE"), Call.REDOUBLE),
    **{
        f"{level}{text}": Call.bid(level, strain)
        for level in range(1, 8)
        for text, strain in STRAIN_SPELLINGS.items()
    },
}
