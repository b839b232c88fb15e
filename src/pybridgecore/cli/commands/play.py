"""``pybridgecore play``: start or resume a game for one person."""

import re
from pathlib import Path
from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore import ScoringForm
from pybridgecore.cli import options as opt
from pybridgecore.cli.game.commands import RECORD_SUFFIXES
from pybridgecore.cli.game.dialogue import Game, unused_name
from pybridgecore.cli.game.lessons import playable_boards, scoring_of
from pybridgecore.cli.inputs import playable_deals
from pybridgecore.cli.targets import is_same_file, target_of
from pybridgecore.files import FilePath

_COUNT = re.compile(r"[0-9]{1,9}")


def play(
    context: typer.Context,
    level: opt.Level = "expert",
    scoring: Annotated[
        ScoringForm | None,
        opt.word(
            "rubber, chicago, imps or matchpoints. By default rubber; with --boards, imps "
            "unless the file says matchpoints."
        ),
    ] = None,
    seat: Annotated[str, typer.Option(help="Where you sit: N, E, S or W.")] = "S",
    practice: Annotated[
        bool, typer.Option(help="Allow back, and pause after your calls to allow undo.")
    ] = False,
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
    deals: opt.Deals = None,
    seed: opt.Seed = None,
    system: opt.System = "standard",
    samples: opt.Samples = None,
    boards: Annotated[
        str | None,
        typer.Option(
            help="Play the boards of a PBN or LIN file or a Handviewer URL as written, at "
            "duplicate; or this many shuffled boards."
        ),
    ] = None,
    board: opt.Board = None,
    start: Annotated[
        str, typer.Option(help="deal, or record to go on from each board's own calls and cards.")
    ] = "deal",
    trick: Annotated[
        int | None,
        typer.Option(min=1, max=13, help="Follow each board's record until this trick begins."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name, for the record.")] = None,
    post_mortem: Annotated[
        bool, typer.Option(help="End each deal with par and your costliest decisions.")
    ] = True,
    force: opt.Force = False,
    encoding: opt.Encoding = None,
) -> None:
    """Play rubber, Chicago or duplicate with three computers. The game is saved as you go."""
    if save is not None and save.suffix.lower() in RECORD_SUFFIXES:
        raise pb.InputError(f"a game is kept as JSON; in the game, type save {save} for its deals")
    path = _where_to_save(save, resume, force)
    if "-" in (deals, boards):
        option = "deals" if deals == "-" else "boards"
        raise pb.InputError(
            f"the game reads your moves from standard input: give --{option} a file"
        )
    if resume is not None:
        for given in context.params.keys() - {"resume", "save", "force", "confirm", "post_mortem"}:
            if (source := context.get_parameter_source(given)) and source.name != "DEFAULT":
                option = given.replace("_", "-")
                raise pb.InputError(f"a saved game keeps its own settings: leave out --{option}")
        table = pb.Table.load(resume)
    else:
        chosen = _boards(boards, board, trick, start, encoding)
        if scoring is None:
            scoring = "rubber" if chosen is None else scoring_of(chosen)
        table = pb.Table(
            level=level,
            scoring=scoring,
            boards=chosen,
            start=start if trick is None else "record",
            names=None if name is None else {seat: name},
            humans=[seat],
            practice=practice,
            play_for_declarer=play_for_declarer,
            deals=None if deals is None else playable_deals(deals, encoding, to_play=True),
            seed=seed,
            system=system,
            samples=samples,
        )
    if len(table.humans) != 1:
        raise pb.InputError(f"this game is for one person, but the match has {len(table.humans)}")
    with table:
        confirm = not table.practice if confirm is None else confirm
        Game(table, path, confirm=confirm, post_mortem=post_mortem).run()


def _boards(
    source: str | None, number: int | None, trick: int | None, start: str, encoding: str | None
) -> list[pb.Board] | int | None:
    if source is not None and not _COUNT.fullmatch(source):
        from_record = start.lower() == "record"
        return playable_boards(source, number, trick, encoding=encoding, from_record=from_record)
    if number is not None or trick is not None:
        raise pb.InputError("--board and --trick choose from a file: give it as --boards")
    return None if source is None else int(source)


def _where_to_save(save: Path | None, resume: Path | None, force: bool) -> FilePath:
    if resume is not None and (save is None or is_same_file(save, resume)):
        return resume
    if save is None:
        return unused_name()
    if save.exists() and not force:
        raise pb.InputError(
            f"{save} exists: go on with it by --resume, replace it with --force, or choose"
            " another name"
        )
    return target_of(save, force)
