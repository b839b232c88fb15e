"""``pybridgecore join``: a computer takes a seat at another program's table."""

from pathlib import Path
from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli.options import (
    ForceOption,
    LevelOption,
    SamplesOption,
    SeedOption,
    SystemOption,
)
from pybridgecore.cli.output import say

OpponentsOption = Annotated[
    str, typer.Option(help="The system by which the other programs' calls are read.")
]
AlertsOption = Annotated[
    str, typer.Option(help="Which artificial calls to explain: bids, all or none.")
]
ResultsOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Add each board, as it ends, to this new PBN or LIN file."),
]
StrictOption = Annotated[
    bool, typer.Option(help="Stop if a computer fails, rather than let Standard choose.")
]
TimeoutOption = Annotated[float, typer.Option(help="The seconds to wait for another program.")]


def join(
    address: Annotated[str, typer.Argument(metavar="HOST:PORT", help="The table manager's.")],
    seat: Annotated[
        str | None, typer.Option(help="N, E, S, W, or any for OpenSpiel; by default, a free one.")
    ] = None,
    team: Annotated[str, typer.Option(help="Partner must give the same name.")] = "pybridgecore",
    level: LevelOption = "expert",
    system: SystemOption = "standard",
    their_system: OpponentsOption = "standard",
    samples: SamplesOption = None,
    seed: SeedOption = None,
    alerts: AlertsOption = "bids",
    timeout: TimeoutOption = 3600,
    output: ResultsOption = None,
    force: ForceOption = False,
    strict: StrictOption = True,
) -> None:
    """Seat a computer at a table manager's table, by the Blue Chip protocol."""
    from pybridgecore import network

    network.join(
        address,
        pb.computer(level, system=system, seed=seed, samples=samples),
        seat=seat,
        team=team,
        their_system=their_system,
        alerts=alerts,
        timeout=timeout,
        output=output,
        force=force,
        strict=strict,
        on_board=lambda board: say(result_line(board)),
    )


def result_line(board: pb.Board) -> str:
    """A finished board in one line."""
    from pybridgecore.network.turns import counts

    room = f", {board.tags['Room'].lower()} room" if "Room" in board.tags else ""
    title = f"Board {board.number}{room}{'' if counts(board) else ', replayed'}"
    if board.contract is None:
        return f"{title}: passed out"
    return (
        f"{title}: {board.contract}, {board.declarer_tricks} tricks, North-South {board.score_ns:+}"
    )
