"""Choosing the format of a file by its name."""

import os

from pybridgecore import formats
from pybridgecore.bidding import Systems
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath, replacing
from pybridgecore.formats.boards import WRITERS, suffix_of
from pybridgecore.formats.output import Boards
from pybridgecore.game.arguments import quoted
from pybridgecore.handouts.options import Options, Seats
from pybridgecore.handouts.page import page

HANDOUT_SUFFIXES = (".html", ".htm")


def write_boards(
    path: FilePath,
    boards: Boards,
    *,
    title: str | None = None,
    hide: Seats | None = None,
    points: bool = False,
    explain: bool = False,
    system: Systems | None = None,
    tricks: bool = False,
    notes: bool | None = None,
) -> None:
    """Write ``.pbn``, ``.lin``, a ``.txt`` file of Handviewer URLs, or a ``.html`` handout.

    A deal among the ``boards`` is numbered by its place, from 1. It gets that number's dealer and
    vulnerability, unless it was dealt to fit an auction.

    All are UTF-8. A file already there is replaced only once every board has been written.
    The options are for a handout alone.

    :param title: the heading; by default the first board's ``Event``.
    :param hide: the seats whose hands are left out, such as ``"EW"``; by default those in each
        board's ``Hidden`` tag.
    :param points: show each hand's high-card points.
    :param explain: say what the calls mean.
    :param system: explain them by this system, not by ``standard``.
    :param tricks: show the double-dummy tricks and par, solving the boards that lack them.
    :param notes: whether to show notes. By default all are shown, but with a hand hidden, only
        those that explain a call.
    """
    suffix = suffix_of(path)
    options = Options.of(title, hide, points, explain, system, tricks, notes)
    if suffix in HANDOUT_SUFFIXES:
        with replacing(path) as file:
            file.writelines(text.encode() for text in page(boards, options))
    elif suffix not in WRITERS:
        raise InputError(
            f"{quoted(os.fspath(path))} names no format:"
            " end it in .pbn, .lin, .html or, for URLs, .txt"
        )
    elif options != Options():
        raise InputError(f"a {suffix} file holds the whole boards: the options are for .html alone")
    else:
        formats.write_boards(path, boards)
