"""``pybridgecore solve``: double-dummy tables and par."""

import os
import re
from typing import Annotated

import typer

from pybridgecore import Board, Deal, InputError, Seat, Vulnerability, analysis
from pybridgecore.cli.common import print_json, progress_bar, say
from pybridgecore.cli.options import BoardOption, JsonOption, MemoryOption, SkipBadOption
from pybridgecore.cli.records import chosen_boards, has_all_hands, title

# A hand has three dots, and nothing of a path, a URL, a record or a file's ending.
_TYPED_DEAL = re.compile(r"(?=(?:[^.]*\.){3})[^/\\|\[]*(?<!pbn)(?<!lin)(?<!txt)", re.IGNORECASE)


def solve(
    source: Annotated[
        list[str],
        typer.Argument(
            help="A deal in PBN form, a PBN or LIN file, a Handviewer URL, or - for standard input."
        ),
    ],
    dealer: Annotated[
        str | None, typer.Option(help="For par. By default the board's own, or else North.")
    ] = None,
    vulnerable: Annotated[
        str | None, typer.Option(help="None, NS, EW or All. By default the board's own, or None.")
    ] = None,
    number: BoardOption = None,
    threads: Annotated[int, typer.Option(help="How many threads solve at once.")] = 1,
    memory_mb: MemoryOption = analysis.DEFAULT_MEMORY_MB,
    skip_bad: SkipBadOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show the double-dummy tricks and the par of a deal, or of each board in a file."""
    first = None if dealer is None else Seat.parse(dealer)
    at_risk = None if vulnerable is None else Vulnerability.parse(vulnerable)
    boards = _boards(source, number, skip_bad)
    # A match records each deal at two tables.
    deals = list(dict.fromkeys(deal for _, _, deal in boards))
    with progress_bar() as bar:
        task = bar.add_task("Solving", total=len(deals))
        solved = analysis.trick_tables(
            deals,
            threads=threads,
            memory_mb=memory_mb,
            progress=lambda done, _: bar.update(task, completed=done),
        )
    tables = dict(zip(deals, solved, strict=True))

    reports, pages = [], []
    for name, board, deal in boards:
        table = tables[deal]
        seat = first or board.dealer or Seat.NORTH
        sides = at_risk or board.vulnerable or Vulnerability.NONE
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
    if as_json:
        print_json(reports)
    else:
        say("\n\n".join(pages))


def _boards(words: list[str], number: int | None, skip_bad: bool) -> list[tuple[str, Board, Deal]]:
    """The boards that can be solved, each with its title and its deal."""
    text = " ".join(words)
    if _TYPED_DEAL.fullmatch(text) and not os.path.exists(text):
        if number is not None:
            raise InputError("--board chooses from a file, not from a deal that you type")
        deal = Deal.parse(text)
        return [("Deal", Board(), deal)]
    if len(words) > 1:
        raise InputError("give one file, or the four hands of one deal")
    boards = [
        (title(place, board), board, board.deal)
        for place, board in chosen_boards(text, number, skip_bad).items()
        if has_all_hands(place, board) and board.deal is not None
    ]
    if not boards:
        raise InputError("no board gives all four hands")
    return boards
