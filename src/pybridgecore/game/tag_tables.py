"""The rows of a tag that holds a table, such as PBN's ScoreTable, and how cells are spelt."""

import re
from bisect import bisect_left
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from pybridgecore.errors import InputError

# A caret marks an artificial score, and may stand outside its quotes.
_CELL = re.compile(r'(\^?)"((?>[^"\\\n]|\\.)*+)"|([^\s"]+)|(")')
# A name may have its sort order before it and its width after it, as in +Rank\2R.
_COLUMN = re.compile(r"[\s+-]*+([^\\]*+)(?:\\++([0-9]{1,4})([LRlr]?))?")
# A number, a blank, a seat, a strain, a contract, a card or an average: anything but a word.
_FIGURE = re.compile(
    r"\^?(?:[-+\N{MINUS SIGN}]?[0-9]++(?:[.,][0-9]++)?%?|--?|[?=NESWHDC]|N[TP]|PASS"
    r"|[1-7](?:NT?|[CDHS])X{0,2}|[CDHS][2-9TJQKA]|A(?:VE?)?[-+=]?)",
    re.IGNORECASE,
)
PASSED_OUT = ("PASS", "P", "AP", "ALLPASS", "PASSEDOUT")
BACKSLASHED = re.compile(r'\\([\\"])')
_EMPTY = ("", "-", "?")


class RowError(InputError):
    """A fault in one line of a table. The header is row 0."""

    def __init__(self, cause: object, row: int) -> None:
        super().__init__(f"row {row}: {cause}" if row else str(cause))
        self.cause, self.row = cause, row


class Column(NamedTuple):
    """One column of a table's header."""

    name: str
    width: int
    """The least, or 0 if none is declared."""
    is_right_aligned: bool


def columns_of(table: str) -> list[Column]:
    """The columns that the table's first line declares."""
    found = filter(None, map(_COLUMN.match, table.partition("\n")[0].split(";")))
    return [
        Column(name, int(column[2] or 0), column[3] in ("R", "r"))
        for column in found
        if (name := column[1].strip())
    ]


def rows_of(table: str) -> list[dict[str, str]]:
    """Each row's cells, by column name in lower case. Empty and unknown cells are left out."""
    columns = columns_of(table)
    names = [column.name.lower() for column in columns]
    body = filter(str.strip, table.split("\n")[1:])
    lines = [_cells(line, columns, place) for place, line in enumerate(body, 1)]
    if not lines:
        return []
    _check_widths([*map(len, lines)], len(names))
    cells = [*chain.from_iterable(lines)]
    rows = (cells[start : start + len(names)] for start in range(0, len(cells), len(names)))
    return [
        {name: cell for name, cell in zip(names, row, strict=True) if cell not in _EMPTY}
        for row in rows
    ]


def looks_like_row(line: str, columns: int, model: str) -> bool:
    """Whether a line is mostly figures, or is a whole row with as many as the ``model`` row has."""
    cells = [*_CELL.finditer(line)]
    figures = sum(map(_is_figure, cells))
    if len(cells) < min(2, columns) or not figures or not any(map(str.isalnum, line)):
        return False
    usual = sum(map(_is_figure, _CELL.finditer(model)))
    return 2 * figures > len(cells) or (len(cells) >= columns and figures >= usual)


def _is_figure(cell: re.Match[str]) -> bool:
    return cell[2] is not None or bool(_FIGURE.fullmatch(cell[0]))


def _cells(line: str, columns: list[Column], place: int) -> list[str]:
    words = [*_CELL.finditer(line)]
    if any(word[4] for word in words):
        raise RowError("a quotation mark is never closed", place)
    return (len(words) > len(columns) and _by_width(words, columns)) or [*map(_text, words)]


def _text(word: re.Match[str]) -> str:
    return word[3] or word[1] + BACKSLASHED.sub(r"\1", word[2]).strip()


def _by_width(words: list[re.Match[str]], columns: list[Column]) -> list[str] | None:
    """One row whose names have spaces and no quotes, if the widths show where each ends."""
    cells: list[str] = []
    taken, edge, after_name = 0, -1, False
    for place, column in enumerate(columns, 1):
        if taken == len(words):
            return None
        start, is_last = words[taken].start(), place == len(columns)
        is_padded = column.is_right_aligned and cells
        limit = (edge + 1 if is_padded else start) + column.width
        if is_last and (column.width or (after_name and start == edge + 1)):
            limit = words[-1].end()
        inside = words[taken : max(taken + 1, bisect_left(words, limit, key=re.Match.start))]
        is_name = not all(map(_is_figure, inside)) and all(word[3] for word in inside)
        if not is_name:
            del inside[1:]
        taken, end = taken + len(inside), inside[-1].end()
        # A name that overruns its column could end at any space, unless a figure follows it.
        if len(inside) > 1 and end > limit and not all(map(_is_figure, words[taken : taken + 1])):
            return None
        cells.append(" ".join(map(_text, inside)))
        edge = end if column.is_right_aligned else max(end, limit)
        after_name = is_name and column.width > 0
    return cells if taken == len(words) else None


def _check_widths(widths: list[int], columns: int) -> None:
    """Refuse lines that do not make whole rows. A row need not be one line."""
    if not columns:
        raise RowError("the columns have no names", 0)
    # Lines that were meant for rows have lost or gained cells, though they may add up.
    are_rows = (
        max(widths) <= columns
        or columns in widths
        or len(set(widths)) == 1
        or sum(widths) == columns * len(widths)
    )
    is_shifted = are_rows and any(
        start // columns != (end - 1) // columns and (start % columns or end % columns)
        for start, end in pairwise(accumulate(widths, initial=0))
    )
    if is_shifted or sum(widths) % columns:
        place, width = next(line for line in enumerate(widths, 1) if line[1] % columns)
        raise RowError(
            f"{width} cells do not fill rows of {columns} columns:"
            " write - in an empty cell, and quote text that has spaces",
            place,
        )
