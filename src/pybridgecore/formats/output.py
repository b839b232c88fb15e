"""What every writer checks, and how its text reaches an open file."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from pybridgecore.errors import InputError
from pybridgecore.formats.draft import NUMBER
from pybridgecore.formats.source import MAX_RECORD, TOO_LONG
from pybridgecore.formats.tags import FIELD_TAGS
from pybridgecore.game import Board
from pybridgecore.game.arguments import quoted
from pybridgecore.game.board import board_at
from pybridgecore.game.deal import DealLike

Boards = Iterable[Board | DealLike]


def records(boards: Boards, write: Callable[[Board], str]) -> Iterator[str]:
    """Each board's text. A board that would not read back as it is gets an error."""
    for place, board in enumerate(boards_to_write(boards), 1):
        try:
            _check(board)
            text = write(board)
            if len(text) > MAX_RECORD:
                raise InputError(TOO_LONG)
        except InputError as error:
            raise _unwritable(place, error) from None
        yield text


def boards_to_write(boards: Boards) -> Iterator[Board]:
    """Each board, with any deal numbered by its place."""
    if not isinstance(boards, Iterable) or isinstance(boards, str | bytes):
        raise InputError(f"{quoted(boards)} is not a list of boards or deals")
    for place, given in enumerate(boards, 1):
        try:
            board = board_at(place, given)
        except InputError as error:
            raise _unwritable(place, error) from None
        yield board


def send(text: str, file: IO[Any]) -> None:
    """Write to a text file, or in UTF-8 to a binary one."""
    if not hasattr(file, "write"):
        raise InputError(f"{quoted(file)} is not an open file; for a path use write_boards")
    try:
        # A named temporary file keeps the real one in an attribute.
        if "\r" in text and isinstance(real := getattr(file, "file", file), io.TextIOWrapper):
            _send_untranslated(text, real)
        else:
            is_text = isinstance(file, io.TextIOBase) or hasattr(file, "encoding")
            file.write(text if is_text else text.encode())
    except UnicodeEncodeError as error:
        raise InputError(f"{error}; open the file as UTF-8") from None


def _send_untranslated(text: str, file: io.TextIOWrapper) -> None:
    """Write beneath the file's translation of line ends, which on Windows makes CRLF CR CR LF."""
    encoder = codecs.getincrementalencoder(file.encoding)(file.errors or "strict")
    # Writing nothing leaves any byte-order mark to the file, which knows if one is still due.
    encoder.encode("")
    data = encoder.encode(text, final=True)
    file.write("")
    file.flush()
    file.buffer.write(data)
    file.flush()


def _unwritable(place: int, error: InputError) -> InputError:
    return InputError(f"record {place} cannot be written: {error}")


def _check(board: Board) -> None:
    if board.number is not None and not NUMBER.fullmatch(str(board.number)):
        raise InputError("its number is too long")
    if sum(len(note.text) for note in board.notes) > MAX_RECORD:
        raise InputError(TOO_LONG)
    for name in board.tags:
        if name in FIELD_TAGS:
            raise InputError(f"the tag {name} is written from the board itself; rename yours")
