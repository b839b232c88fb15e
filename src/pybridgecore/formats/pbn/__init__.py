"""Portable Bridge Notation 2.1: the import format in, the export format out."""

from collections.abc import Iterable

from pybridgecore.formats.output import send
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


def dump(boards: Iterable[Board], file: OpenFile) -> None:
    """Write the boards to an open file, text or binary, with CRLF line ends."""
    send(dumps(boards), file)


def dumps(boards: Iterable[Board]) -> str:
    """The boards as PBN text, with CRLF line ends."""
    return "".join(pbn_games(boards))
