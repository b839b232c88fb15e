"""The ``match`` command."""

import importlib.util
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import pybridgecore as pb
from pybridgecore.cli.common import print_json, progress_bar, say
from pybridgecore.cli.options import JsonOption, SeedOption
from pybridgecore.cli.sources import dealt_boards
from pybridgecore.files import check_writable


def match(
    players: Annotated[
        list[str],
        typer.Argument(help="Levels or bidding systems: two for a match, more for a round robin."),
    ],
    boards: Annotated[
        str, typer.Option(metavar="COUNT|FILE", help="How many to deal, or a PBN or LIN file.")
    ] = "1000",
    seed: SeedOption = None,
    play: Annotated[str, typer.Option(help="cards or double-dummy.")] = "cards",
    workers: Annotated[
        int | None, typer.Option(help="Processes to use; one for each core by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's cluster.")
    ] = None,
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
    as_json: JsonOption = False,
) -> None:
    """Play a duplicate match, scored in IMPs for the first player."""
    from pybridgecore import lab

    if len(players) < 2:
        raise pb.InputError("name two players, as in: pybridgecore match expert standard")
    if len(players) > 2 and (output or plot):
        raise pb.InputError("--output and --plot are for a match of two players")
    _check_target(output, ".csv", ".json")
    _check_target(plot, ".png", ".svg", ".pdf")
    if plot is not None:
        _require("matplotlib", "plot")
    with _cluster(scheduler) as executor, progress_bar() as bar:
        task = bar.add_task("Boards", total=None)
        options: dict[str, Any] = {
            "boards": _count_or_boards(boards),
            "seed": seed,
            "play": play,
            "workers": workers,
            "executor": executor,
            "checkpoint": checkpoint,
            "progress": lambda done, total: bar.update(task, completed=done, total=total),
        }
        result = (
            lab.match(*players, **options)
            if len(players) == 2
            else lab.round_robin(players, **options)
        )
    if as_json:
        print_json(result.to_dict())
    else:
        say(result)
    if isinstance(result, lab.MatchResult):
        if output is not None:
            (result.to_csv if output.suffix.lower() == ".csv" else result.to_json)(output)
        if plot is not None:
            result.plot(plot)


def _count_or_boards(boards: str) -> int | list[pb.Board]:
    try:
        return int(boards.replace(",", ""))
    except ValueError:
        return list(dealt_boards(boards, skip_bad=False))


def _check_target(path: Path | None, *suffixes: str) -> None:
    """Refuse before a long match what could not be written after it."""
    if path is None:
        return
    if path.suffix.lower() not in suffixes:
        raise pb.InputError(f"cannot write {path}: end the name with {' or '.join(suffixes)}")
    if path.is_dir():
        raise pb.InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise pb.InputError(f"cannot write {path}: there is no folder {path.parent}")
    try:
        check_writable(path)
    except OSError as error:
        raise pb.InputError(f"cannot write {path}: {error.strerror}") from None


def _require(module: str, extra: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise pb.BridgeError(f"this needs {module}: install pybridgecore[{extra}]")


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    _require("distributed", "dask")
    distributed = importlib.import_module("distributed")
    try:
        client = distributed.Client(address)
    except (OSError, ValueError) as error:
        raise pb.BridgeError(f"cannot use the Dask scheduler at {address}: {error}") from error
    with client:
        yield client.get_executor()
