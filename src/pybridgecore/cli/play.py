"""``pybridgecore play``: start or resume a game for one person."""

import itertools
from pathlib import Path
from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli.common import SeedOption, SystemOption
from pybridgecore.cli.game import Game
from pybridgecore.cli.narration import (
    DealsOption,
    LevelOption,
    SamplesOption,
    ScoringOption,
    playable_deals,
)


def play(
    level: LevelOption = "expert",
    scoring: ScoringOption = "rubber",
    seat: Annotated[str, typer.Option(help="Where you sit: N, E, S or W.")] = "S",
    practice: Annotated[bool, typer.Option(help="Pause after your calls, to allow undo.")] = False,
    confirm: Annotated[bool, typer.Option(help="Show a call's meaning before making it.")] = True,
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
    if resume is not None:
        table = pb.Table.load(resume)
    else:
        table = pb.Table(
            level=level,
            scoring=scoring,
            humans=[seat],
            practice=practice,
            play_for_declarer=play_for_declarer,
            deals=playable_deals(deals),
            seed=seed,
            system=system,
            samples=samples,
        )
    if len(table.humans) != 1:
        raise pb.InputError(f"this game is for one person, but the match has {len(table.humans)}")
    with table:
        Game(table, save or resume or _unused_name(), confirm=confirm).run()


def _unused_name() -> Path:
    names = (Path(f"bridge-{number}.json") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
