"""``pybridgecore watch``: four computers play a match."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli.game.narration import announce_deal, narrate
from pybridgecore.cli.inputs import playable_deals
from pybridgecore.cli.options import (
    DealsOption,
    EncodingOption,
    ForceOption,
    LevelOption,
    SamplesOption,
    ScoringOption,
    SeedOption,
    SystemOption,
)
from pybridgecore.cli.output import say, warn
from pybridgecore.cli.targets import target_of


def watch(
    level: LevelOption = "expert",
    scoring: ScoringOption = "rubber",
    deals: DealsOption = None,
    seed: SeedOption = None,
    system: SystemOption = "standard",
    samples: SamplesOption = None,
    export: Annotated[
        Path | None, typer.Option(help="Write the boards played to this new PBN or LIN file.")
    ] = None,
    force: ForceOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Watch four computers play a match, with every call explained."""
    target = None if export is None else target_of(export, force)
    cards = None if deals is None else playable_deals(deals, encoding)
    with pb.Table(
        level=level, scoring=scoring, deals=cards, seed=seed, system=system, samples=samples
    ) as table:
        table.subscribe(partial(narrate, table))
        while not table.score.is_over:
            announce_deal(table)
            say(pb.Deal(*(table.view(seat).hand for seat in pb.Seat)).diagram() + "\n")
            table.advance()
            # After every deal, so that Ctrl-C keeps what was played.
            if target is not None:
                pb.write_boards(target, table.boards)
            if table.phase is pb.Phase.DEAL_OVER:
                _deal_or_stop(table)


def _deal_or_stop(table: pb.Table) -> None:
    try:
        table.next_deal()
    except pb.StateError as error:
        warn(f"The match ends unfinished, because {error}.")
        table.abandon()
        say(f"\n{table.score}")
