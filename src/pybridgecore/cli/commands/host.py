"""``pybridgecore host``: a table that other programs join."""

from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli import options as opt
from pybridgecore.cli.commands.join import result_line
from pybridgecore.cli.output import say, warn
from pybridgecore.cli.running import count_or_boards
from pybridgecore.game.seats import parse_seats

if TYPE_CHECKING:
    from pybridgecore.lab import Tally


def host(
    port: Annotated[int, typer.Option(help="For every seat; 0 takes any free port.")] = 2000,
    boards: Annotated[
        str, typer.Option(metavar="COUNT|FILE", help="How many to deal, or a PBN or LIN file.")
    ] = "16",
    encoding: opt.Encoding = None,
    output: opt.Results = None,
    force: opt.Force = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the boards that the output has.")
    ] = False,
    computers: Annotated[
        str, typer.Option(metavar="SEATS", help="The seats that our computers fill, as in EW.")
    ] = "",
    two_rooms: Annotated[
        bool, typer.Option("--two-rooms", help="Play a match: each board in both directions.")
    ] = False,
    level: opt.Level = "expert",
    system: opt.System = "standard",
    their_system: opt.Opponents = "standard",
    samples: opt.Samples = None,
    seed: opt.Seed = None,
    alerts: opt.Alerts = "bids",
    strict: opt.Strict = True,
    timing: Annotated[
        bool, typer.Option(help="Send the times after each board. BEN needs them.")
    ] = True,
    timeout: opt.Timeout = 600,
    listen: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in other machines, unchecked.")
    ] = "127.0.0.1",
) -> None:
    """Run a table for other bridge programs, by the Blue Chip protocol."""
    from pybridgecore import network
    from pybridgecore.network.host import swing

    player = pb.computer(level, system=system, seed=seed, samples=samples)
    latest = deque[pb.Board](maxlen=2)

    def report(board: pb.Board) -> None:
        latest.append(board)
        line = result_line(board)
        if board.tags.get("Room") == "Closed":
            imps, team = swing(*latest), board.tags["HomeTeam"]
            line += "; left out of the tally" if imps is None else f"; {imps:+} IMPs to {team}"
        say(line)

    with network.Host(
        count_or_boards(boards, encoding),
        port=port,
        listen=listen,
        players=dict.fromkeys(parse_seats(computers), player),
        two_rooms=two_rooms,
        their_system=their_system,
        seed=seed,
        alerts=alerts,
        timing=timing,
        timeout=timeout,
        output=output,
        force=force,
        resume=resume,
        strict=strict,
        on_board=report,
    ) as table:
        latest.extend(table.boards)
        if latest:
            warn(f"{output} has the session as far as board {latest[-1].number}.")
        say(f"Listening on {listen}, port {table.port}.")
        try:
            table.play()
        except (network.NetworkError, KeyboardInterrupt):
            if output is not None and (latest or (output.exists() and not force)):
                warn(f"To go on with the session in {output}, repeat the command with --resume.")
            raise
        finally:
            if (figures := table.tally) is not None:
                _report_match(figures, table.boards[0].tags)


def _report_match(figures: "Tally", tags: Mapping[str, str]) -> None:
    from pybridgecore.lab.results.tallies import interval_text

    say(
        f"\n{tags.get('North')} against {tags.get('East')}: {figures.imps:+} IMPs "
        f"over {figures.boards:,} board{'s' * (figures.boards != 1)}\n"
        f"IMPs a board: {figures.imps_per_board:+.3f}\n"
        f"95% interval: {interval_text(figures)}"
    )
