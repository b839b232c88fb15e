"""Boards that carry their own trick table and par."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress

import attrs

from pybridgecore.analysis.pars import par
from pybridgecore.analysis.solving import trick_tables
from pybridgecore.analysis.tags import par_tags, table_tags
from pybridgecore.analysis.values import TrickTable
from pybridgecore.analysis.workers import DEFAULT_MEMORY_MB
from pybridgecore.game import Board, Deal, Seat, Strain
from pybridgecore.game.arguments import several
from pybridgecore.game.board import checked_board, conditions_of


def solve_boards(
    boards: Iterable[Board],
    *,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> list[Board]:
    """The boards with their trick tables and par as PBN tags. Each distinct deal is solved once.

    A board without all four hands is returned as it is. The options are :func:`trick_tables`'s.
    """
    given = [*map(checked_board, several(boards, "boards"))]
    deals = [*dict.fromkeys(filter(None, map(_solvable_deal, given)))]
    solved = trick_tables(deals, threads=threads, progress=progress, memory_mb=memory_mb)
    tables: dict[Deal | None, TrickTable] = dict(zip(deals, solved, strict=True))
    return [tagged(board, tables[board.deal]) if board.deal in tables else board for board in given]


def with_tables(
    boards: Sequence[Board], progress: Callable[[int, int], object] | None = None
) -> list[Board]:
    """The boards, of which only those that do not already carry a table are solved."""
    lacking = [TrickTable.of(board) is None for board in boards]
    solved = iter(solve_boards(compress(boards, lacking), progress=progress))
    return [next(solved) if lacks else board for board, lacks in zip(boards, lacking, strict=True)]


def _solvable_deal(board: Board) -> Deal | None:
    """The board's deal, if it gives all four hands."""
    return board.deal if board.deal is not None and None not in board.deal.hands else None


def tagged(board: Board, table: TrickTable) -> Board:
    """The board with its table, and with its par if it is a full deal of known vulnerability."""
    counts = {(seat, strain): table[seat, strain] for seat in Seat for strain in Strain}
    tags = table_tags(counts)
    if board.vulnerable is not None and board.deal is not None and board.deal.is_complete:
        best = par(table, dealer=conditions_of(board)[0], vulnerable=board.vulnerable)
        tags |= par_tags(best.score_ns, best.contracts, counts)
    replaced = {name.lower() for name in tags}
    kept = {name: text for name, text in board.tags.items() if name.lower() not in replaced}
    return attrs.evolve(board, tags=kept | tags)
