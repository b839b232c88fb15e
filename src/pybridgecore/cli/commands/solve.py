"""``pybridgecore solve``: double-dummy tables and par.

With an output, ``--dealer`` and ``--vulnerable`` are written too, but cannot change a bid board.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import attrs
import typer

from pybridgecore import Board, Deal, InputError, Seat, Vulnerability, analysis, write_boards
from pybridgecore.analysis.boards import tagged
from pybridgecore.analysis.solving import solve_tables
from pybridgecore.cli import options as opt
from pybridgecore.cli.inputs import chosen_boards, has_all_hands, title
from pybridgecore.cli.output import exit_if_stopped, print_json, progress, say, warn
from pybridgecore.cli.targets import is_same_file, target_of
from pybridgecore.files import FilePath
from pybridgecore.game.board import conditions_of
from pybridgecore.game.deal import all_hands
from pybridgecore.handouts.writing import HANDOUT_SUFFIXES

# A hand has three dots, and nothing of a path, a URL, a record or a file's ending.
_TYPED_DEAL = re.compile(r"(?=(?:[^.]*\.){3})[^/\\|\[]*(?<!pbn)(?<!lin)(?<!txt)", re.IGNORECASE)
# The place of a typed deal: those of a file count from 1.
_TYPED = 0


def solve(
    source: Annotated[
        list[str],
        typer.Argument(
            help="A deal in PBN form, a PBN or LIN file, a Handviewer URL, or - for standard input."
        ),
    ],
    dealer: Annotated[
        str | None, typer.Option(help="For par. By default the board's own, or its number's.")
    ] = None,
    vulnerable: Annotated[
        str | None, typer.Option(help="None, NS, EW or All. By default as for --dealer.")
    ] = None,
    number: opt.Board = None,
    threads: Annotated[int, typer.Option(help="How many threads solve at once.")] = 1,
    memory_mb: opt.Memory = analysis.DEFAULT_MEMORY_MB,
    skip_bad: opt.SkipBad = False,
    encoding: opt.Encoding = None,
    as_json: opt.Json = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Write the boards with tricks and par: .pbn, .lin or .html."
        ),
    ] = None,
    force: opt.Force = False,
) -> None:
    """Show the double-dummy tricks and the par of a deal, or of each board in a file."""
    first = None if dealer is None else Seat.parse(dealer)
    at_risk = None if vulnerable is None else Vulnerability.parse(vulnerable)
    if output is not None:
        _check_output(output, source, number, skip_bad)
    target = output and target_of(output, force)
    chosen = _chosen(source, number, skip_bad, output is not None, encoding)
    if output is not None:
        chosen = {place: _under(place, board, first, at_risk) for place, board in chosen.items()}
    boards = [
        ("Deal" if place == _TYPED else title(place, board), board, board.deal)
        for place, board in chosen.items()
        if has_all_hands(place, board) and board.deal is not None
    ]
    if not boards:
        raise InputError("no board gives all four hands")
    # A match records each deal at two tables.
    deals = list(dict.fromkeys(deal for _, _, deal in boards))
    tables = _solved(deals, threads, memory_mb)

    reports, pages = [], []
    for name, board, deal in boards:
        if (table := tables.get(deal)) is None:
            continue
        seat, sides = conditions_of(Board(dealer=first, vulnerable=at_risk), board)
        par = analysis.par(table, dealer=seat, vulnerable=sides) if deal.is_complete else None
        reports.append(
            {
                "board": board.number,
                "deal": str(deal),
                "dealer": str(seat),
                "vulnerable": str(sides),
                "tricks": table.to_dict(),
                "par": par and par.to_dict(),
            }
        )
        page = f"{name}: dealer {seat}, vulnerable {sides}\n{deal}\n{table.diagram()}"
        pages.append(f"{page}\nPar {par}" if par else page)
    is_written = output is not None and len(tables) == len(deals)
    if target is not None and is_written:
        _write(target, [*chosen.values()], tables)
    if as_json:
        print_json(reports)
    elif is_written:
        say(f"Wrote {len(chosen)} board{'s' * (len(chosen) != 1)} to {output}.")
    else:
        say("\n\n".join(pages))
    exit_if_stopped(len(pages), len(boards))


def _solved(deals: list[Deal], threads: int, memory_mb: int) -> dict[Deal, analysis.TrickTable]:
    """The table of every deal, or of those finished before Ctrl-C."""
    tables = {}

    def keep(place: int, table: analysis.TrickTable) -> None:
        tables[deals[place]] = table
        report(len(tables), len(deals))

    with suppress(KeyboardInterrupt), progress("Solving") as report:
        solve_tables(deals, keep, threads=threads, memory_mb=memory_mb)
    return tables


def _chosen(
    words: list[str], number: int | None, skip_bad: bool, is_written: bool, encoding: str | None
) -> dict[int, Board]:
    """The wanted boards, by their place in the source."""
    text = " ".join(words)
    if _TYPED_DEAL.fullmatch(text) and not os.path.exists(text):
        if number is not None:
            raise InputError("--board chooses from a file, not from a deal that you type")
        deal = Deal.parse(text)
        all_hands(deal)
        return {_TYPED: Board(deal=deal, dealer=Seat.NORTH, vulnerable=Vulnerability.NONE)}
    if len(words) > 1:
        raise InputError("give one file, or the four hands of one deal")
    # Only a faulty record's sound parts could be written, and the rest is not dropped unasked.
    return chosen_boards(
        text, number, skip_bad, deals_only=skip_bad or not is_written, encoding=encoding
    )


def _check_output(output: Path, words: list[str], number: int | None, skip_bad: bool) -> None:
    """Refuse a bad target before the long work."""
    if output.suffix.lower() not in (".pbn", ".lin", *HANDOUT_SUFFIXES):
        raise InputError(f"{output} cannot hold trick tables: end its name in .pbn, .lin or .html")
    if is_same_file(output, words[0]) and (skip_bad or number is not None):
        raise InputError("the records left out would be lost for good: name another file for -o")


def _under(
    place: int, board: Board, dealer: Seat | None, vulnerable: Vulnerability | None
) -> Board:
    """The board with the conditions asked for, so that its par agrees with its other tags."""
    is_played = board.auction is not None or board.contract is not None
    for asked, own in ((dealer, board.dealer), (vulnerable, board.vulnerable)):
        if is_played and asked and own and asked is not own:
            raise InputError(
                f"{title(place, board)} was bid with dealer {board.dealer} and {board.vulnerable}"
                " vulnerable, which -o cannot change"
            )
    return attrs.evolve(
        board, dealer=dealer or board.dealer, vulnerable=vulnerable or board.vulnerable
    )


def _write(output: FilePath, boards: list[Board], tables: dict[Deal, analysis.TrickTable]) -> None:
    if any(board.deal in tables and board.vulnerable is None for board in boards):
        warn("Warning: a board with no vulnerability gets no par. --vulnerable gives it one.")
    solved = (
        tagged(board, tables[board.deal])
        if board.deal is not None and board.deal in tables
        else board
        for board in boards
    )
    write_boards(output, solved, tricks=Path(output).suffix.lower() in HANDOUT_SUFFIXES)
