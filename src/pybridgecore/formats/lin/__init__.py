"""Bridge Base Online's LIN, and the Handviewer URLs that carry it.

A URL's parameters are ``n e s w`` for the hands, ``nn en sn wn`` for the names, ``d v b a p``,
``c`` for a claim, and ``t`` and ``i``, which are kept as notes. Suit codes such as ``!S`` stay as
written. The writer gives a result as ``mc`` even after all 52 cards, marks a contract with no
auction by ``xt|Auction=?|``, and refuses a tag that is named like an attribute.
"""

from pybridgecore.formats.lin.reader import read_lin
from pybridgecore.formats.lin.writer import lin_lines, url_lines
from pybridgecore.formats.output import Boards, send
from pybridgecore.formats.source import OnError, OpenFile, Source
from pybridgecore.game import Board

__all__ = ["dump", "dumps", "handviewer_url", "load", "loads"]


def load(
    file: OpenFile, *, on_error: OnError | None = None, encoding: str | None = None
) -> list[Board]:
    """The boards of an open file, text or binary. The options are those of ``read_boards``."""
    return list(read_lin(Source.read(file, on_error=on_error, encoding=encoding)))


def loads(text: str, *, on_error: OnError | None = None) -> list[Board]:
    """The boards of LIN text or of Handviewer URLs. ``on_error`` is as for ``read_boards``."""
    return list(read_lin(Source(text, on_error=on_error)))


def dump(boards: Boards, file: OpenFile) -> None:
    """Write the boards to an open file, text or binary."""
    send(dumps(boards), file)


def dumps(boards: Boards) -> str:
    """The boards as LIN text, one to a line."""
    return "".join(lin_lines(boards))


def handviewer_url(board: Board) -> str:
    """A link that shows the board in Bridge Base Online's Handviewer."""
    return next(url_lines([board])).rstrip()
