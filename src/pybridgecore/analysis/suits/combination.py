"""A suit combination as a value, and the holdings as players type them."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from pybridgecore.analysis.suits.losses import Losses
from pybridgecore.analysis.suits.rounds import Ranks, Suit, is_sure
from pybridgecore.analysis.suits.words import Node, Teller
from pybridgecore.errors import InputError
from pybridgecore.game import Rank, Seat
from pybridgecore.game.arguments import misspelt, quoted, typed, whole_number
from pybridgecore.game.drawable import Drawable, Picture
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.texts import text_of
from pybridgecore.plain import SuitCombinationDict
from pybridgecore.render.grid import Grid

_RANKS = "".join(map(str, Rank))
_HOLDING, _ADVICE = "one suit's cards", "write them as in AJ32, K10xx, or - for a void"


@attrs.frozen
class SuitCombination(Drawable):
    """What North's and South's cards in one suit can take. :func:`suit_combination` makes one."""

    north: str
    south: str
    _vacant: tuple[int, int]
    _chances: tuple[float, ...]
    _lines: tuple[str, ...] = attrs.field(repr=False)

    @property
    def vacant(self) -> dict[Seat, int]:
        """How many unknown cards West and East hold."""
        return dict(zip((Seat.WEST, Seat.EAST), self._vacant, strict=True))

    @property
    def chances(self) -> dict[int, float]:
        """By tricks, up to the longer holding's length, the best chance of at least so many."""
        return dict(enumerate(self._chances, 1))

    def line(self, tricks: int) -> str:
        """The line that gives the best chance of so many tricks, in words."""
        return self._lines[whole_number(tricks, f"the tricks from {self}", 1, len(self._lines)) - 1]

    def to_dict(self) -> SuitCombinationDict:
        """The combination as plain data for JSON."""
        return {
            "north": self.north,
            "south": self.south,
            "vacant": {text_of(seat): places for seat, places in self.vacant.items()},
            "chances": {str(tricks): chance for tricks, chance in self.chances.items()},
            "lines": {str(tricks): self.line(tricks) for tricks in self.chances},
        }

    def _picture(self) -> Picture:
        rows = [(str(n), f"{chance:.2%}", self.line(n)) for n, chance in self.chances.items()]
        header = ("Tricks", "Chance", "Line")
        return Grid(rows[::-1], header, str(self), numeric=frozenset({0, 1}), prose=True)

    def __str__(self) -> str:
        return f"{self.north or '-'} opposite {self.south or '-'}"


def suit_combination(
    north: str, south: str, *, vacant: Mapping[Seat, int] | Mapping[str, int] | None = None
) -> SuitCombination:
    """The best chance of each number of tricks in one suit, and the line for it.

    Declarer has entries to spare, leads to every round, and sees only the cards played. The
    defenders see all the cards, know the line, and false-card whenever it helps.

    :param north: a holding such as ``AJ32``, ``K10xx`` or ``-``. An ``x`` is the lowest card left.
    :param vacant: how many unknown cards West and East hold, as in ``{"W": 7}``; 13 by default.
    """
    hands = _hands(north, south)
    suit = Suit(*hands)
    places = _vacant_places(vacant, sum(suit.out))
    losses, deals = Losses(suit), suit.deals(*places)
    rounds = range(1, max(map(len, hands)) + 1)
    chances, lines = zip(*(_best(losses, hands, tricks, deals) for tricks in rounds), strict=True)
    here, there = ("".join(_RANKS[rank] for rank in reversed(hand)) for hand in hands)
    return SuitCombination(here, there, places, chances, lines)


def _best(
    losses: Losses, hands: tuple[Ranks, Ranks], tricks: int, deals: list[int]
) -> tuple[float, str]:
    # Only this imports numpy.
    from pybridgecore.analysis.suits.best import BestLine

    start = losses.suit.holdings(*hands, losses.suit.out)
    if is_sure(start, tricks):
        return 1.0, "Cash the top cards."
    best = BestLine(losses, start, tricks, deals)
    wanted = sum(1 << layout for layout, ways in enumerate(deals) if ways) & ~best.lost
    if not wanted:
        return 0.0, "No line succeeds against the best defence."
    line = Teller(losses).line(Node(hands, start.out, tricks, wanted))
    return (sum(deals) - best.failures) / sum(deals), line


def _hands(north: str, south: str) -> tuple[Ranks, Ranks]:
    suits, written = zip(_written(north), _written(south), strict=True)
    if all(suits) and len(set(suits)) > 1:
        raise InputError(f"{quoted(north)} and {quoted(south)} are of different suits")
    cards = "".join(written)
    for rank in _RANKS:
        if cards.count(rank) > 1:
            raise InputError(f"the {rank} is given twice in {quoted(north)} and {quoted(south)}")
    if not 0 < len(cards) <= len(_RANKS):
        raise InputError(f"North and South need 1 to 13 cards between them, not {len(cards)}")
    small = (rank for rank, name in enumerate(_RANKS) if name not in cards)
    here, there = (
        tuple(sorted(next(small) if card == "X" else _RANKS.index(card) for card in hand))
        for hand in written
    )
    return here, there


def _written(holding: str) -> tuple[str, str]:
    """A holding's suit if it is named, and one character for each card."""
    text = re.sub(r"[-,\s]|^VOID$", "", typed(holding, _HOLDING, _ADVICE)).replace("10", "T")
    if not (found := re.fullmatch(r"([SHDC]?)([2-9TJQKAX]*)", text)):
        raise misspelt(holding, _HOLDING, _ADVICE)
    return found[1], found[2]


def _vacant_places(vacant: Mapping[Any, int] | None, out: int) -> tuple[int, int]:
    if not isinstance(vacant, Mapping | None):
        raise InputError(f"give vacant places as in {{'W': 7, 'E': 12}}, not {quoted(vacant)}")
    places = dict.fromkeys((Seat.WEST, Seat.EAST), HAND_SIZE)
    for name, count in (vacant or {}).items():
        if (seat := Seat.parse(name)) not in places:
            raise InputError(f"only West and East have vacant places, and not {seat.full_name}")
        places[seat] = whole_number(count, f"{seat.full_name}'s vacant places", 0, HAND_SIZE)
    west, east = places.values()
    if west + east < out:
        raise InputError(f"{out} cards of the suit are out, for only {west + east} vacant places")
    return west, east
