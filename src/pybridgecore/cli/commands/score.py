"""``pybridgecore score``: a session's ranking and travellers."""

from typing import Annotated

import typer

from pybridgecore import InputError, ScoringForm
from pybridgecore.cli import options as opt
from pybridgecore.cli.inputs import chosen_boards
from pybridgecore.cli.output import print_json, say
from pybridgecore.scoring.sessions.pairs import scored_by


def score(
    source: opt.Source,
    form: Annotated[
        ScoringForm | None,
        opt.word(
            "matchpoints or imps. By default the file's own, or else matchpoints.", "--scoring"
        ),
    ] = None,
    butler: Annotated[
        bool | None,
        typer.Option("--butler/--cross-imps", help="IMPs against a datum, or against each table."),
    ] = None,
    drop: Annotated[
        int | None, typer.Option(help="The scores that Butler's datum leaves out at each end.")
    ] = None,
    travellers: Annotated[
        bool, typer.Option("--travellers", help="Show every board's results too.")
    ] = False,
    number: Annotated[
        int | None, typer.Option("--board", help="Show only this board's results.")
    ] = None,
    skip_bad: opt.SkipBad = False,
    encoding: opt.Encoding = None,
    as_json: opt.Json = False,
) -> None:
    """Score a duplicate session, and rank its pairs and teams."""
    boards = list(chosen_boards(source, None, skip_bad, encoding=encoding).values())
    if butler is not None or drop is not None:
        form = "imps" if form is None else form
        if form.strip().lower() == "matchpoints":
            raise InputError("--butler, --cross-imps and --drop count IMPs, not matchpoints")
    if butler is False and drop is not None:
        raise InputError("--drop is for Butler's datum, and cross-IMPs have none")
    session = scored_by(boards, form, butler if drop is None else True, drop)
    results = [result for board in session.boards for result in board.results]
    if all(result.percent_ns is None and result.imps_ns is None for result in results):
        raise InputError(
            "no board has two results to compare: a session needs a record for each table, or a"
            " ScoreTable with the columns Score_NS;Score_EW or Contract;Declarer;Result"
        )
    shown = [board for board in session.boards if number in (None, board.number)]
    if not shown:
        raise InputError(f"there is no board {number}")
    if as_json:
        print_json(session.to_dict() | {"boards": [board.to_dict() for board in shown]})
        return
    pages = [board.diagram() for board in shown if travellers or number is not None]
    if number is None:
        pages.insert(0, session.diagram())
    say("\n\n".join(pages))
