"""The ``deal`` command."""

import itertools
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import partial
from operator import add
from pathlib import Path
from typing import Annotated

import attrs
import typer

import pybridgecore as pb
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import progress_bar
from pybridgecore.cli.targets import target_of
from pybridgecore.formats import lin, pbn
from pybridgecore.game.seeds import derive_seed, seed_or_random
from pybridgecore.game.sketches import Sketch
from pybridgecore.players.lessons import technique_named

# Lessons are sought among so many deals at a time, and each among no more than so many.
_BATCH, _MOST_TRIED = 500, 30_000
# Standard holds up by habit, so random deals seldom teach it. These have one stopper in 3NT.
_ONE_STOPPER = "s.aces({0}) == 1 and s.hcp({0}) + n.hcp({0}) == 4 and s.length({0}) == 3"
_FOR_HOLD_UPS = {
    "south": "balanced and 15 <= hcp <= 17",
    "north": "10 <= hcp <= 12 and spades <= 3 and hearts <= 3",
    "where": " or ".join(f"{_ONE_STOPPER.format(x)} and w.length({x}) >= 5" for x in "SH"),
}


class Format(StrEnum):
    PBN = "pbn"
    LIN = "lin"


ConditionOption = Annotated[
    str | None,
    typer.Option(metavar="CONDITION", help="Such as 'hcp >= 12 and balanced'.", show_default=False),
]


def deal(
    count: Annotated[int, typer.Argument(min=1, help="How many boards.")] = 1,
    north: ConditionOption = None,
    east: ConditionOption = None,
    south: ConditionOption = None,
    west: ConditionOption = None,
    where: opt.Where = None,
    known: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT:CARDS", help="Cards that a seat holds, such as 'S:AK5...'."),
    ] = None,
    fitting: Annotated[
        str | None, typer.Option(metavar="AUCTION", help="Calls that the hands would make.")
    ] = None,
    technique: Annotated[
        str | None,
        typer.Option(help="Lessons: deals whose sure line needs this, such as hold-up or endplay."),
    ] = None,
    dealer: Annotated[str | None, typer.Option(help="The dealer on every board.")] = None,
    vulnerable: Annotated[str | None, typer.Option(help="None, NS, EW or All, throughout.")] = None,
    system: opt.System = "standard",
    seed: opt.Seed = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .pbn or .lin file to write.")
    ] = None,
    force: opt.Force = False,
    form: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="What to print; PBN by default."),
    ] = None,
) -> None:
    """Deal random boards, under conditions if any are given."""
    if output is not None and form is not None and output.suffix.lower() != f".{form}":
        raise pb.InputError(f"--format is {form}, so the file's name must end in .{form}")
    target = None if output is None else target_of(output, force)
    auction = None
    if fitting is not None:
        # An auction fits only under the dealer and the vulnerability that it was bid with.
        auction = pb.Auction.parse(fitting, dealer=dealer)
        dealer, vulnerable = str(auction.dealer), vulnerable or "None"
    seat = None if dealer is None else pb.Seat.parse(dealer)
    is_free = not any((north, east, south, west, where, known, fitting))
    if is_free and technique is not None and technique_named(technique) == "hold-up":
        south, north, where = _FOR_HOLD_UPS.values()
    dealt = partial(
        pb.deals,
        north=north,
        east=east,
        south=south,
        west=west,
        where=where,
        known=_known_cards(known or []),
        fitting=auction,
        vulnerable="None" if vulnerable is None else vulnerable,
        system=system,
    )

    def numbered(number: int, deal: pb.Deal) -> pb.Board:
        board = pb.Board.numbered(number, deal)
        return attrs.evolve(
            board, dealer=seat or board.dealer, vulnerable=vulnerable or board.vulnerable
        )

    boards: Iterable[pb.Board]
    if technique is None:
        boards = map(numbered, range(1, count + 1), dealt(count, seed=seed))
    else:
        first = seed_or_random(seed)
        batches = (dealt(_BATCH, seed=derive_seed(first, batch)) for batch in itertools.count())
        deals = itertools.chain.from_iterable(batches)
        boards = _lessons(technique_named(technique), count, deals, numbered, system)
    if target is None:
        (lin if form is Format.LIN else pbn).dump(boards, sys.stdout)
        return
    with progress_bar() as bar:
        pb.write_boards(target, bar.track(boards, total=count, description="Writing"))


def _lessons(
    technique: pb.Technique,
    count: int,
    deals: Iterator[pb.Deal],
    numbered: Callable[[int, pb.Deal], pb.Board],
    system: str,
) -> list[pb.Board]:
    """So many lessons. Each deal is bid as the board that it would be, with its dealer."""
    found: list[pb.Board] = []
    with progress_bar() as bar:
        for number in bar.track(range(1, count + 1), description="Searching"):
            boards = (numbered(number, deal) for deal in itertools.islice(deals, _MOST_TRIED))
            if (lesson := next(pb.lessons(technique, boards, system=system), None)) is None:
                raise pb.InputError(
                    f"none of {_MOST_TRIED:,} deals teaches {technique}: try other conditions"
                )
            found.append(lesson)
    return found


def _known_cards(options: list[str]) -> dict[pb.Seat, str]:
    known: dict[pb.Seat, Sketch] = {}
    for option in options:
        found = re.fullmatch(r"([^:=]+)[:=](.*)", option)
        if found is None:
            raise pb.InputError(f"--known takes a seat and cards, as in S:AK5..., not {option!r}")
        seat, more = pb.Seat.parse(found[1]), Sketch.parse(found[2])
        named, small = known.get(seat, Sketch(pb.Hand()))
        known[seat] = Sketch(pb.Hand([*named, *more.named]), tuple(map(add, small, more.small)))
    return {seat: str(sketch) for seat, sketch in known.items()}
