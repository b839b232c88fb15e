"""``pybridgecore solve``: double-dummy tables and par."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from pybridgecore import Board, Deal, InputError, Seat, Vulnerability, analysis
from pybridgecore.analysis.workers import solve_each
from pybridgecore.cli.common import exit_if_stopped, print_json, progress_bar, say
from pybridgecore.cli.options import BoardOption, JsonOption, MemoryOption, SkipBadOption
from pybridgecore.cli.sources import chosen_boards, has_all_hands, title
from pybridgecore.game.cards import STRAINS
from pybridgecore.game.deal import all_hands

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
    tables = _solved(deals, threads, memory_mb)

    reports, pages = [], []
    for name, board, deal in boards:
        if (table := tables.get(deal)) is None:
            continue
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
    exit_if_stopped(len(pages), len(boards))


def _solved(deals: list[Deal], threads: int, memory_mb: int) -> dict[Deal, analysis.TrickTable]:
    """The table of every deal, or of those finished before Ctrl-C."""
    hands = {deal: tuple(hand.bits for hand in all_hands(deal)) for deal in deals}
    jobs = [(deal, strain.index) for deal in deals for strain in STRAINS]
    columns: dict[tuple[Deal, int], Sequence[int]] = {}
    unsolved = dict.fromkeys(deals, len(STRAINS))
    tables = {}

    # A search that is stopped leaves no true answer, so only those reported finished are used.
    def finished(place: int) -> None:
        deal, _ = jobs[place]
        unsolved[deal] -= 1
        if not unsolved[deal]:
            rows = zip(*(columns.pop((deal, strain.index)) for strain in STRAINS), strict=True)
            tables[deal] = analysis.TrickTable(rows)
            bar.advance(task)

    with suppress(KeyboardInterrupt), progress_bar() as bar:
        task = bar.add_task("Solving", total=len(deals))
        solve_each(
            lambda solver, job, stop: columns.setdefault(
                job, solver.declarers(hands[job[0]], job[1], stop=stop)
            ),
            jobs,
            memory_mb=memory_mb,
            threads=threads,
            finished=finished,
        )
    return tables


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
        for place, board in chosen_boards(text, number, skip_bad, deals_only=True).items()
        if has_all_hands(place, board) and board.deal is not None
    ]
    if not boards:
        raise InputError("no board gives all four hands")
    return boards
