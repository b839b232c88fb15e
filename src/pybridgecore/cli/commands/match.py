"""The ``match`` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pybridgecore as pb
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import print_json, progress, say
from pybridgecore.cli.running import cluster, count_or_boards, player_named, require
from pybridgecore.cli.targets import is_same_file, target_of


def match(
    players: Annotated[
        list[str],
        typer.Argument(
            help="Levels, bidding systems, or your own players as FILE.py:NAME or MODULE:NAME."
            " Two for a match, more for a round robin."
        ),
    ],
    boards: Annotated[
        str | None,
        typer.Option(
            metavar="COUNT|FILE",
            help="How many to deal, 1000 by default; or a PBN, LIN or .npz file.",
        ),
    ] = None,
    where: opt.Where = None,
    script: opt.Script = None,
    fitting: opt.Fitting = None,
    only_differing: Annotated[
        int | None,
        typer.Option(metavar="COUNT", help="Play until so many boards have differed."),
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(metavar="GAIN", help="Play until the interval is within this, either way."),
    ] = None,
    seed: opt.Seed = None,
    play: Annotated[str, typer.Option(help="cards, double-dummy or estimated.")] = "cards",
    scoring: Annotated[
        str, typer.Option(help="imps, matchpoints, rubber, chicago or tricks.")
    ] = "imps",
    strict: Annotated[
        bool, typer.Option(help="Stop if a player fails, or let Standard stand in.")
    ] = True,
    timeout: Annotated[
        float | None, typer.Option(help="The seconds that your own player has for a decision.")
    ] = None,
    workers: opt.Workers = None,
    scheduler: opt.Scheduler = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(
            help="Keeps finished boards, and resumes from them. A folder for a round robin."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write each board to a .csv or .json file."),
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Write a plot: .png, .svg or .pdf.")] = None,
    force: opt.Force = False,
    encoding: opt.Encoding = None,
    as_json: opt.Json = False,
) -> None:
    """Play a duplicate match, scored for the first player."""
    from pybridgecore import lab

    if len(players) < 2:
        raise pb.InputError("name two players, as in: pybridgecore match expert standard")
    if len(players) > 2 and (output or plot or only_differing is not None or precision is not None):
        raise pb.InputError(
            "--output, --plot, --only-differing and --precision are for a match of two players"
        )
    for file in filter(None, (output, plot)):
        if checkpoint is not None and is_same_file(file, checkpoint):
            raise pb.InputError(f"{file} is the checkpoint: give the output another name")
    rows = output and target_of(output, force, ".csv", ".json")
    picture = plot and target_of(plot, force, ".png", ".svg", ".pdf")
    if plot is not None:
        require("matplotlib", "plot")
    entered = list(map(player_named, players))
    with cluster(scheduler) as executor, progress("Boards") as report:
        options: dict[str, Any] = {
            "where": where,
            "script": script,
            "fitting": fitting,
            "seed": seed,
            "play": play,
            "scoring": scoring,
            "strict": strict,
            "timeout": timeout,
            "workers": workers,
            "executor": executor,
            "checkpoint": checkpoint,
            "progress": report,
        }
        if boards is not None:
            options["boards"] = count_or_boards(boards, encoding)
        result = (
            lab.match(
                entered[0],
                entered[1],
                only_differing=only_differing,
                precision=precision,
                **options,
            )
            if len(players) == 2
            else lab.round_robin(entered, **options)
        )
    if as_json:
        print_json(result.to_dict())
    else:
        say(result)
    if isinstance(result, lab.MatchResult):
        if rows is not None:
            (result.to_csv if Path(rows).suffix.lower() == ".csv" else result.to_json)(rows)
        if picture is not None:
            result.plot(picture)
