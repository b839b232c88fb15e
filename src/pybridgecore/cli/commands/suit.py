"""``pybridgecore suit``: the best chance of each number of tricks in one suit."""

from typing import Annotated

import typer

from pybridgecore import analysis
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import print_json, say
from pybridgecore.game.hand import HAND_SIZE


def suit(
    north: Annotated[str, typer.Argument(help="North's cards: AJ32, K10xx, or - for a void.")],
    south: Annotated[str, typer.Argument(help="South's cards.")],
    west: Annotated[int, typer.Option(help="West's vacant places.")] = HAND_SIZE,
    east: Annotated[int, typer.Option(help="East's vacant places.")] = HAND_SIZE,
    as_json: opt.Json = False,
) -> None:
    """Give the best chance of each number of tricks in one suit, and the line for it."""
    combination = analysis.suit_combination(north, south, vacant={"W": west, "E": east})
    if as_json:
        print_json(combination.to_dict())
    else:
        say(combination.diagram())
