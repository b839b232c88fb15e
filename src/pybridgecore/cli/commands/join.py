"""``pybridgecore join``: a computer takes a seat at another program's table."""

from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import say


def join(
    address: Annotated[str, typer.Argument(metavar="HOST:PORT", help="The table manager's.")],
    seat: Annotated[
        str | None, typer.Option(help="N, E, S, W, or any for OpenSpiel; by default, a free one.")
    ] = None,
    team: Annotated[str, typer.Option(help="Partner must give the same name.")] = "pybridgecore",
    level: opt.Level = "expert",
    system: opt.System = "standard",
    their_system: opt.Opponents = "standard",
    samples: opt.Samples = None,
    seed: opt.Seed = None,
    alerts: opt.Alerts = "bids",
    timeout: opt.Timeout = 3600,
    output: opt.Results = None,
    force: opt.Force = False,
    strict: opt.Strict = True,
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
