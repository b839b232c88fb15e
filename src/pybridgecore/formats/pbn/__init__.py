"""Portable Bridge Notation 2.1: the import format in, the export format out.

The reader takes any line ends and letter case. It forgives passes after the auction's end, a note
mark left unclosed (``1H =1``), and a blank line among a tag's rows or before them or the result.
Games with no blank line between them part where the first tag or ``Board`` comes again. A ``{`` or
a tag inside a comment is part of it, but a blank line, then a ``Board``, ``Deal`` or ``Auction``
tag, then a ``{``, means that it was never closed. A comment between games goes to the next. ``!``
and ``$1`` become the note "good call".

The writer ends lines in CRLF, however the file was opened. Repeated tags and stray text become
``%`` lines. A file is marked ``% EXPORT`` unless it lacks a board number, dealer or vulnerability,
or has a title game, over 32 notes in a game, or a row or ``%`` line that is too long. A tag is
refused with ``InputError`` if it is named like an attribute (``Contract``, ``Note``), is a standard
name in another case, or has anything but letters, digits and underscores in its name.
"""

from pybridgecore.formats.output import Boards, send
from pybridgecore.formats.pbn.reader import read_pbn
from pybridgecore.formats.pbn.writer import pbn_games
from pybridgecore.formats.source import OnError, OpenFile, Source
from pybridgecore.game import Board

__all__ = ["dump", "dumps", "load", "loads"]


def load(
    file: OpenFile, *, on_error: OnError | None = None, encoding: str | None = None
) -> list[Board]:
    """The boards of an open file, text or binary. The options are those of ``read_boards``."""
    return list(read_pbn(Source.read(file, on_error=on_error, encoding=encoding)))


def loads(text: str, *, on_error: OnError | None = None) -> list[Board]:
    """The boards of PBN text. ``on_error`` is as for ``read_boards``."""
    return list(read_pbn(Source(text, on_error=on_error)))


def dump(boards: Boards, file: OpenFile) -> None:
    """Write the boards to an open file, text or binary, with CRLF line ends."""
    send(dumps(boards), file)


def dumps(boards: Boards) -> str:
    """The boards as PBN text, with CRLF line ends."""
    return "".join(pbn_games(boards))
