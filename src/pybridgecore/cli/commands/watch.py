"""``pybridgecore watch``: four computers play a match."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import pybridgecore as pb
from pybridgecore.cli import options as opt
from pybridgecore.cli.game.narration import announce_deal, narrate
from pybridgecore.cli.inputs import playable_deals
from pybridgecore.cli.output import say, warn
from pybridgecore.cli.targets import target_of


def watch(
    level: opt.Level = "expert",
    scoring: opt.Scoring = "rubber",
    deals: opt.Deals = None,
    seed: opt.Seed = None,
    system: opt.System = "standard",
    samples: opt.Samples = None,
    export: Annotated[
        Path | None, typer.Option(help="Write the boards played to this new PBN or LIN file.")
    ] = None,
    force: opt.Force = False,
    encoding: opt.Encoding = None,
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
