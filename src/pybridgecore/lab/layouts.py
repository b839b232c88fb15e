"""The boards of a match: random, or supplied as deals, boards or a file."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from itertools import islice

from pybridgecore.dealing import deals
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.formats import read_boards
from pybridgecore.game import Board, Deal, Seat, Vulnerability
from pybridgecore.game.arguments import whole_number
from pybridgecore.lab.records import Layout

Boards = int | FilePath | Iterable[Board | Deal | str]

MOST_BOARDS = 5_000_000


def lay_out(
    boards: Boards, seed: int, dealer: Seat | str | None, vulnerable: Vulnerability | str | None
) -> list[Layout]:
    """The boards in order. ``dealer`` and ``vulnerable``, if given, apply to them all."""
    seat = None if dealer is None else Seat.parse(dealer)
    at_risk = None if vulnerable is None else Vulnerability.parse(vulnerable)
    given: Iterable[Board | Deal | str]
    if isinstance(boards, str | os.PathLike):
        given = read_boards(boards)
    elif isinstance(boards, Iterable):
        given = boards
    else:
        given = deals(whole_number(boards, "boards", 1, MOST_BOARDS), seed=seed)
    layouts = [
        _layout(place, board, seat, at_risk)
        for place, board in enumerate(islice(given, MOST_BOARDS + 1), 1)
    ]
    if not 1 <= len(layouts) <= MOST_BOARDS:
        raise InputError(f"a match needs at least one board, and at most {MOST_BOARDS:,}")
    return layouts


def digest(layouts: Sequence[Layout]) -> str:
    """A short text that differs for different boards."""
    hashed = hashlib.sha256()
    for number, dealer, vulnerable, hands in layouts:
        hashed.update(b"%d %d %d %d %d %d %d\n" % (number, dealer, vulnerable, *hands))
    return hashed.hexdigest()[:16]


def _layout(
    place: int, given: Board | Deal | str, dealer: Seat | None, vulnerable: Vulnerability | None
) -> Layout:
    board = given if isinstance(given, Board) else Board(deal=given)
    number = place if board.number is None else board.number
    if board.deal is None or not board.deal.is_complete:
        raise InputError(
            f"a match needs all 52 cards of every board, and board {number} lacks some"
        )
    usual = Board.numbered(number, board.deal)
    dealer = dealer or board.dealer or usual.dealer
    vulnerable = vulnerable or board.vulnerable or usual.vulnerable
    assert dealer is not None
    assert vulnerable is not None
    return Layout.of(number, dealer, vulnerable, board.deal)
