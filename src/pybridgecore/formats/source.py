"""The text being read, its limits, and how its faults reach the caller."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO, TypeVar

from pybridgecore.errors import FormatError, InputError
from pybridgecore.files import FilePath, decode, read_text
from pybridgecore.game import Board
from pybridgecore.game.arguments import quoted

MAX_FILE = 256 * 2**20
MAX_RECORD = 2**20
TOO_LONG = f"the record is over the limit of {MAX_RECORD:,} characters"

_log = logging.getLogger("pybridgecore")

OnError = Callable[[FormatError], object]
OpenFile = IO[str] | IO[bytes]
Record = TypeVar("Record")


class RecordError(Exception):
    """A fault at an offset in the text. Callers meet it as a FormatError, with a line."""

    def __init__(self, cause: object, at: int) -> None:
        super().__init__(str(cause))
        self.at = at
        self.board: Board | None = None


class NoBoardError(FormatError):
    """A fault of the file and of no record in it, so that its cause names no card."""


class Source:
    """Text with plain line ends, and the name to report it by."""

    def __init__(self, text: str, *, on_error: OnError | None, name: str | None = None) -> None:
        if not isinstance(text, str):
            raise InputError(f"the text to read must be a string, not {quoted(text)}")
        if on_error is not None and not callable(on_error):
            raise InputError(f"on_error must be a function of the error, not {quoted(on_error)}")
        if len(text) > MAX_FILE:
            raise _too_large(name)
        # CR CR LF is CRLF written in text mode on Windows. Joined files keep their byte-order
        # marks, and old ones end in Ctrl-Z.
        for found in ("\r\r\n", "\r\n", "\r", "\x1a"):
            text = text.replace(found, "\n")
        self.text = text.replace("\ufeff", "")
        self.name = name
        self._on_error = on_error
        self._counted_to, self._line = 0, 1

    @classmethod
    def read(
        cls, file: FilePath | OpenFile, *, on_error: OnError | None, encoding: str | None
    ) -> Source:
        """The whole of a path or of an open file."""
        if isinstance(file, str | os.PathLike):
            if "\0" in str(file):
                raise InputError(f"{quoted(file)} is neither a path nor PBN or LIN")
            text = read_text(file, limit=MAX_FILE, encoding=encoding)
            return cls(text, on_error=on_error, name=os.fspath(file))
        if not hasattr(file, "read"):
            raise InputError(f"boards are read from a path or an open file, not {quoted(file)}")
        # A file that was opened by its descriptor has that number for a name.
        own = getattr(file, "name", None)
        name = os.fsdecode(own) if isinstance(own, str | bytes | os.PathLike) else None
        name = "standard input" if own in (0, "<stdin>") else name
        try:
            data = file.read(MAX_FILE + 1)
        except UnicodeError as error:
            raise FormatError(f"{error}; open the file in binary mode", name) from None
        if len(data) > MAX_FILE:
            raise _too_large(name)
        text = data if isinstance(data, str) else decode(data, encoding, name)
        return cls(text, on_error=on_error, name=name)

    def boards(
        self, records: Iterable[Record], build: Callable[[Record], Board | None]
    ) -> Iterator[Board]:
        """The board of each sound record. The others are reported."""
        for record in records:
            try:
                board = build(record)
            except RecordError as fault:
                self.report(fault)
            else:
                if board is not None:
                    yield board

    def report(self, fault: RecordError, kind: type[FormatError] = FormatError) -> None:
        """Raise the fault as a FormatError, or hand it to the caller's callback."""
        error = kind(str(fault), self.name, self.line_at(fault.at), board=fault.board)
        if self._on_error is None:
            raise error from None
        self._on_error(error)

    def warn(self, cause: str, at: int) -> None:
        """Log a doubt about a record that is read all the same."""
        _log.warning("%s", FormatError(cause, self.name, self.line_at(at)))

    def line_at(self, at: int) -> int:
        """The line, from 1, of an offset in the text."""
        # Counting on from the last fault keeps a file full of faults linear.
        self._line += self.text.count("\n", self._counted_to, at)
        self._line -= self.text.count("\n", at, self._counted_to)
        self._counted_to = at
        return self._line


def _too_large(name: str | None) -> FormatError:
    return FormatError(f"the file is over the limit of {MAX_FILE:,} bytes", name)
