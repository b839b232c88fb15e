"""The solver's answers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from pybridgecore.analysis import tags
from pybridgecore.errors import InputError
from pybridgecore.game import Board, Card, Seat, Strain, Suit
from pybridgecore.game.arguments import misspelt, quoted, several, typed, whole_number
from pybridgecore.game.board import checked_board
from pybridgecore.game.by_card import ByCard
from pybridgecore.game.cards import STRAINS
from pybridgecore.game.drawable import Drawable, Picture
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import SEATS
from pybridgecore.game.texts import text_of
from pybridgecore.plain import CardValuesDict, TrickTableDict
from pybridgecore.render import Grid, picture
from pybridgecore.scoring.sessions.recorded import board_name

_ADVICE = "write a line of the five strains, then a line for each declarer, as in N 7 6 9 10 8"


@attrs.frozen(init=False, repr=False)
class TrickTable(Drawable):
    """The tricks that each declarer takes in each strain: ``table["N", "NT"]``."""

    rows: tuple[tuple[int, ...], ...]
    """North's to West's tricks, each in clubs, diamonds, hearts, spades and notrump."""
    _is_ending: bool = attrs.field(default=False, init=False, eq=False)

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        checked = tuple(
            tuple(whole_number(n, "tricks", 0, HAND_SIZE) for n in several(row, "trick counts"))
            for row in several(rows, "rows")
        )
        if [len(row) for row in checked] != [len(STRAINS)] * len(SEATS):
            raise InputError("a trick table has four rows of five counts: N E S W by C D H S NT")
        self.__attrs_init__(checked)

    @classmethod
    def parse(cls, text: TrickTable | str) -> TrickTable:
        """Read a table as ``str`` writes it, in any order, or the value of a PBN tag for one."""
        if isinstance(text, TrickTable):
            return text
        capitals = typed(text, "a trick table", _ADVICE)
        if tags.is_tag_text(capitals):
            if not tags.is_whole(counts := tags.counts_in(capitals)):
                raise misspelt(text, "a trick table", "give five strains for each declarer")
            return cls._of_counts(counts)
        lines = [line.split() for line in capitals.splitlines()]
        try:
            header, *body = filter(None, lines)
            strains = [Strain.parse(name) for name in header]
            rows = {
                Seat.parse(seat): dict(zip(strains, map(int, cells), strict=True))
                for seat, *cells in body
            }
            if (len(body), len(header)) == (len(SEATS), len(STRAINS)):
                return cls([[rows[seat][strain] for strain in STRAINS] for seat in SEATS])
        except (ValueError, KeyError):
            pass
        raise misspelt(text, "a trick table", _ADVICE)

    @classmethod
    def of(cls, board: Board) -> TrickTable | None:
        """The table in a board's PBN tags, unchecked; None unless they give all twenty counts."""
        checked_board(board)
        values = {name.lower(): text for name, text in board.tags.items() if text not in ("", "?")}
        is_ending = board.deal is not None and any(
            hand is not None and len(hand) < HAND_SIZE for hand in board.deal.hands
        )
        for name in tags.TABLE_TAGS:
            try:
                counts = tags.counts_in(values[name.lower()]) if name.lower() in values else {}
            except InputError as error:
                raise InputError(f"{board_name(board)}: in the {name} tag, {error}") from None
            if tags.is_whole(counts) and (is_ending or not tags.only_makeable(counts)):
                table = cls._of_counts(counts)
                return of_ending(table) if is_ending else table
        return None

    @classmethod
    def _of_counts(cls, counts: tags.Counts) -> TrickTable:
        return cls([[counts[seat, strain] for strain in STRAINS] for seat in SEATS])

    def __getitem__(self, key: tuple[Seat | str, Strain | Suit | str]) -> int:
        if not isinstance(key, tuple) or len(key) != 2:
            raise InputError(f"look up a declarer and a strain, as ['N', 'NT'], not {quoted(key)}")
        return self.rows[Seat.parse(key[0]).index][Strain.parse(key[1]).index]

    # Without this, iteration would fall back on table[0] and complain about the key.
    __iter__ = None

    def to_dict(self) -> TrickTableDict:
        """Plain data for JSON, by declarer and then strain."""
        north, east, south, west = (
            {text_of(strain): self[seat, strain] for strain in STRAINS} for seat in SEATS
        )
        return {"N": north, "E": east, "S": south, "W": west}

    def __str__(self) -> str:
        return _grid(self, map(str, STRAINS)).text()

    def __repr__(self) -> str:
        return f"TrickTable({[list(row) for row in self.rows]})"


def of_ending(table: TrickTable) -> TrickTable:
    """Mark a new table as an ending's, which its counts alone need not show."""
    object.__setattr__(table, "_is_ending", True)
    return table


def of_full_deal(table: TrickTable) -> TrickTable:
    """The table, unless it is known to be an ending's."""
    if table._is_ending:
        raise InputError("this is the table of an ending, and that of a full deal is needed")
    return table


def _grid(table: TrickTable, headings: Iterable[str]) -> Grid:
    partners_together = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
    rows = [(str(seat), *(f"{n:2}" for n in table.rows[seat.index])) for seat in partners_together]
    return Grid(rows, header=("", *headings), numeric=frozenset(range(1, len(STRAINS) + 1)))


@picture.register
def _table_picture(table: TrickTable) -> Picture:
    return _grid(table, (strain.symbol for strain in STRAINS))


class CardValues(ByCard[int]):
    """A read-only mapping from each legal card, or its text, to its tricks."""

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[Card, int] | Mapping[str, int]) -> None:
        if not isinstance(values, Mapping):
            raise InputError(f"{quoted(values)} is not a mapping from cards to tricks")
        self._values = {
            Card.parse(card): whole_number(tricks, "tricks", 0, HAND_SIZE)
            for card, tricks in values.items()
        }

    @property
    def best(self) -> tuple[Card, ...]:
        """The cards that take the most tricks."""
        most = max(self.values(), default=0)
        return tuple(card for card, tricks in self.items() if tricks == most)

    def to_dict(self) -> CardValuesDict:
        """Plain data for JSON."""
        return {text_of(card): tricks for card, tricks in self.items()}

    @property
    def _by_card(self) -> Mapping[Card, int]:
        return self._values

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"CardValues({self.to_dict()})"
