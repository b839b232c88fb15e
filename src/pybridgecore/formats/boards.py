"""Reading and writing boards without naming the format."""

import os
from collections.abc import Iterator
from pathlib import Path

from pybridgecore.errors import InputError
from pybridgecore.files import FilePath, replacing
from pybridgecore.formats.lin.reader import read_lin
from pybridgecore.formats.lin.writer import lin_lines, url_lines
from pybridgecore.formats.output import Boards
from pybridgecore.formats.pbn.reader import read_pbn
from pybridgecore.formats.pbn.writer import pbn_games
from pybridgecore.formats.recognition import PBN_TAG, has_lin
from pybridgecore.formats.source import OnError, OpenFile, Source
from pybridgecore.game import Board
from pybridgecore.game.arguments import quoted

WRITERS = {".pbn": pbn_games, ".lin": lin_lines, ".txt": url_lines}


def read_boards(
    source: FilePath | OpenFile, *, on_error: OnError | None = None, encoding: str | None = None
) -> Iterator[Board]:
    """Yield each board of a path, an open file, a Handviewer URL, or PBN or LIN text.

    The content decides the format. A faulty record raises :class:`FormatError`; given
    ``on_error``, the error goes to it and reading carries on with the next record.
    ``encoding`` is that of a file's bytes; by default, the likeliest.

    A string is content if it has a line break, or if it looks like a URL, PBN or LIN and no file
    has that name. An empty file has no boards. A file that is too large raises even with
    ``on_error``.

    The error's ``board`` lacks a faulty dealer, vulnerability or result. A fault in the play costs
    it the cards and perhaps the result; one in the auction or the syntax, all but the deal's own
    facts.
    """
    if isinstance(source, str) and _is_content(source):
        found = Source(source, on_error=on_error)
    else:
        found = Source.read(source, on_error=on_error, encoding=encoding)
    is_lin = not PBN_TAG.search(found.text) and has_lin(found.text)
    return read_lin(found) if is_lin else read_pbn(found)


def write_boards(path: FilePath, boards: Boards) -> None:
    """Write whole boards. The package's own ``write_boards`` adds handouts."""
    writer = WRITERS.get(suffix_of(path))
    if writer is None:
        raise InputError(
            f"{quoted(os.fspath(path))} names no format: end it in .pbn, .lin or, for URLs, .txt"
        )
    with replacing(path) as file:
        file.writelines(text.encode() for text in writer(boards))


def suffix_of(path: FilePath) -> str:
    """The ending that chooses a file's format, in lower case."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{quoted(path)} is not a path; for an open file use pbn.dump or lin.dump")
    return Path(path).suffix.lower()


def _is_content(text: str) -> bool:
    if "\n" in text or "\r" in text:
        return True
    marked = "://" in text or PBN_TAG.search(text) or has_lin(text)
    return bool(marked) and not os.path.exists(text)
