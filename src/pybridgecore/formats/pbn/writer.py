"""Writing boards in PBN's export format."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile

from pybridgecore.errors import InputError
from pybridgecore.formats.escapes import NOTHING
from pybridgecore.formats.output import Boards, records
from pybridgecore.formats.pbn.text import (
    COMMENTARY_MARK,
    fits_line,
    note_text,
    write_comment,
    write_tag,
)
from pybridgecore.formats.tags import MANDATORY_TAGS, SPELLINGS, is_table
from pybridgecore.game import Auction, Board, Note, Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.game.board import origin_of
from pybridgecore.game.notes import is_commentary
from pybridgecore.game.seats import SEATS

_HEADER = "% PBN 2.1\r\n{}%Content-type: text/x-pbn; charset=UTF-8\r\n"
# Other readers stop at the standard's "?" in these, so an unknown one is left out.
_KNOWN_OR_ABSENT = ("Board", "Dealer", "Vulnerable")
_MOST_NOTES = 32
_MOST_IN_MEMORY = 2**24
_TAG_NAME = re.compile(r"\w{1,200}")
_PLAIN_ROW = re.compile(r'(?![ %])(?>[^"\[\]{};]|"(?>[^"\\]|\\.)*+")++(?<! )')


def pbn_games(boards: Boards) -> Iterator[str]:
    """The text of a file, in pieces. Its header claims the export format only if that is true."""
    is_export = True
    with SpooledTemporaryFile(_MOST_IN_MEMORY, "w+", encoding="utf-8", newline="") as games:
        for game in records(boards, _game):
            is_export = is_export and _is_export(game)
            games.write(game)
        yield _HEADER.format("% EXPORT\r\n" if is_export else "")
        games.seek(0)
        yield from iter(partial(games.read, _MOST_IN_MEMORY), "")


def _is_export(game: str) -> bool:
    return (
        all(f'\n[{name} "' in game for name in _KNOWN_OR_ABSENT)
        # A title game is written as it was read, and a % line may hold a tab.
        and "\r\n\r\n" not in game.rstrip()
        and "\t" not in game
        and f'\n[Note "{_MOST_NOTES + 1}:' not in game
        and all(map(fits_line, game.split("\r\n")))
    )


def _game(board: Board) -> str:
    for name in board.tags:
        _check_name(name)
    fields = _fields(board)
    lines = []
    for name in MANDATORY_TAGS:
        if name in board.tags:
            lines.append(write_tag(name, board.tags[name]))
        elif name not in _KNOWN_OR_ABSENT or fields[name] is not None:
            lines.append(f'[{name} "{fields.get(name, "?")}"]')
    for note in board.notes:
        if note.call is None and note.card is None:
            prefix, text = note_text(note)
            lines.append(write_comment(text, prefix))
    others = sorted(board.tags.keys() - MANDATORY_TAGS)
    lines += (write_tag(name, board.tags[name]) for name in others if not is_table(name))
    notes = _NoteNumbers(board.notes)
    if board.auction is not None:
        lines += _auction(board.auction, board, notes)
    if board.played:
        lines += _play(board, notes)
    lines += (_table(name, board.tags[name]) for name in others if is_table(name))
    origin = origin_of(board)
    text = "\n".join([*origin.before, *lines, *origin.after]).rstrip("\n") + "\n\n"
    # Kept lines are not escaped, but a lone surrogate has no UTF-8.
    return text.replace("\n", "\r\n").encode(errors="xmlcharrefreplace").decode()


def _check_name(name: str) -> None:
    if not _TAG_NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} is no PBN tag name: use letters, digits and underscores")
    if (usual := SPELLINGS.get(name.lower(), name)) != name:
        raise InputError(f"the tag {name} would be read as PBN's own {usual}; rename it")


def _fields(board: Board) -> dict[str, object]:
    fields: dict[str, object] = {
        "Board": board.number,
        "Dealer": board.dealer,
        "Vulnerable": board.vulnerable,
        "Deal": _deal(board),
    }
    if board.passed_out:
        fields |= {"Declarer": "", "Contract": "Pass", "Result": ""}
    if contract := board.contract:
        fields["Declarer"] = contract.declarer
        fields["Contract"] = f"{contract.level}{contract.strain}{'X' * contract.doubled}"
    if board.declarer_tricks is not None:
        fields["Result"] = board.declarer_tricks
    return fields


def _deal(board: Board) -> str:
    first = board.dealer or Seat.NORTH
    hands = (board.deal and board.deal[seat] for seat in _clockwise(first))
    return f"{first}:" + " ".join(str(hand or "-") for hand in hands)


def _clockwise(first: Seat) -> tuple[Seat, ...]:
    return SEATS[first.index :] + SEATS[: first.index]


class _NoteNumbers:
    """Numbers the notes as they are cited. Equal lone notes in a section share a number."""

    def __init__(self, notes: Iterable[Note]) -> None:
        self._by_place: dict[tuple[int | None, int | None], list[Note]] = {}
        for note in notes:
            self._by_place.setdefault((note.call, note.card), []).append(note)
        self._numbers: dict[object, int] = {}
        self._tags: list[str] = []
        self._cited = 0

    def cite(self, move: object, *, call: int | None = None, card: int | None = None) -> str:
        """The move and the reference to its notes: the export format allows only one."""
        notes = self._by_place.get((call, card))
        if not notes:
            return str(move)
        key = (note_text(notes[0]), is_commentary(notes[0])) if len(notes) == 1 else object()
        if key not in self._numbers:
            # The play's numbers follow on from the auction's, since some readers pool the two.
            self._numbers[key] = self._cited = self._cited + 1
            self._tags += _note(self._cited, notes)
        return f"{move} ={self._numbers[key]}="

    def tags(self) -> list[str]:
        """The Note tags of the section just written."""
        tags, self._tags, self._numbers = self._tags, [], {}
        return tags


def _note(number: int, notes: list[Note]) -> Iterator[str]:
    """A tag for a move's first note, unless it is commentary; then a comment for each other."""
    has_own = not is_commentary(notes[0])
    (prefix, text), others = note_text(notes[0]) if has_own else ("", ""), notes[has_own:]
    yield (tag := write_tag("Note", text, f"{number}:{prefix}"))
    if others and tag.endswith(f'{NOTHING}"]'):
        # The tag looks as if it continues, and must not take the next note for its rest.
        yield write_comment("")
    for note in others:
        prefix, text = note_text(note)
        yield write_comment(text, f"={number}={COMMENTARY_MARK * is_commentary(note)} {prefix}")


def _auction(auction: Auction, board: Board, notes: _NoteNumbers) -> list[str]:
    cells = [notes.cite(call, call=place) for place, call in enumerate(auction.calls)]
    if not auction.is_over:
        cells.append("*" if board.contract and auction.calls else "+")
    rows = (cells[start : start + len(SEATS)] for start in range(0, len(cells), len(SEATS)))
    return [f'[Auction "{auction.dealer}"]', *map(" ".join, rows), *notes.tags()]


def _play(board: Board, notes: _NoteNumbers) -> list[str]:
    tricks = board.tricks
    lines = [f'[Play "{tricks[0].leader}"]']
    for number, trick in enumerate(tricks):
        places = {seat: number * len(SEATS) + turn for turn, seat in enumerate(trick.seats)}
        lines.append(
            " ".join(
                notes.cite(board.played[places[seat]], card=places[seat]) if seat in places else "-"
                for seat in _clockwise(tricks[0].leader)
            )
        )
    if board.claimed is not None or board.declarer_tricks is None:
        lines.append("*")
    return lines + notes.tags()


def _table(name: str, text: str) -> str:
    header, *rows = text.split("\n")
    if all(row.isprintable() and "&#" not in row and _PLAIN_ROW.fullmatch(row) for row in rows):
        return "\n".join([write_tag(name, header, is_header=True), *rows])
    # Rows that would be misread as a section stay inside the string.
    return write_tag(name, text)
