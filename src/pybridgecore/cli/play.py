"""``pybridgecore play``: start or resume a game for one person."""

import itertools
from pathlib import Path
from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli.game import RECORD_SUFFIXES, Game
from pybridgecore.cli.options import (
    DealsOption,
    LevelOption,
    SamplesOption,
    ScoringOption,
    SeedOption,
    SystemOption,
)
from pybridgecore.cli.sources import playable_deals


def play(
    context: typer.Context,
    level: LevelOption = "expert",
    scoring: ScoringOption = "rubber",
    seat: Annotated[str, typer.Option(help="Where you sit: N, E, S or W.")] = "S",
    practice: Annotated[bool, typer.Option(help="Pause after your calls, to allow undo.")] = False,
    confirm: Annotated[
        bool | None,
        typer.Option(help="Show a call's meaning before making it; the default unless practising."),
    ] = None,
    play_for_declarer: Annotated[
        bool, typer.Option(help="When you are dummy, play the hand for your partner.")
    ] = True,
    save: Annotated[
        Path | None, typer.Option(help="Where to keep the game; a new bridge-N.json by default.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(help="Go on with a saved game, under its own settings.")
    ] = None,
    deals: DealsOption = None,
    seed: SeedOption = None,
    system: SystemOption = "standard",
    samples: SamplesOption = None,
) -> None:
    """Play a rubber or a Chicago with three computers. The game is saved as you go."""
    if save is not None and save != resume and save.exists():
        raise pb.InputError(f"{save} exists: go on with it by --resume, or choose another name")
    if save is not None and save.suffix.lower() in RECORD_SUFFIXES:
        raise pb.InputError(f"a game is kept as JSON; in the game, type save {save} for its deals")
    if deals == "-":
        raise pb.InputError("the game reads your moves from standard input: give --deals a file")
    if resume is not None:
        for name in context.params.keys() - {"resume", "save", "confirm"}:
            if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
                option = name.replace("_", "-")
                raise pb.InputError(f"a saved game keeps its own settings: leave out --{option}")
        table = pb.Table.load(resume)
    else:
        table = pb.Table(
            level=level,
            scoring=scoring,
            humans=[seat],
            practice=practice,
            play_for_declarer=play_for_declarer,
            deals=None if deals is None else playable_deals(deals),
            seed=seed,
            system=system,
            samples=samples,
        )
    if len(table.humans) != 1:
        raise pb.InputError(f"this game is for one person, but the match has {len(table.humans)}")
    with table:
        confirm = not table.practice if confirm is None else confirm
        Game(table, save or resume or _unused_name(), confirm=confirm).run()


def _unused_name() -> Path:
    names = (Path(f"bridge-{number}.json") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
