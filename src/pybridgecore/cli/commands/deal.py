"""The ``deal`` command."""

import itertools
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from operator import add
from pathlib import Path
from typing import Annotated, Any

import typer

import pybridgecore as pb
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import progress_bar
from pybridgecore.cli.targets import target_of
from pybridgecore.dealing import Order, as_deals, deal_bits, order_of
from pybridgecore.dealing.orders import MOST_DEALS
from pybridgecore.formats import lin, pbn
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.game.sketches import Sketch
from pybridgecore.players.lessons import conditions_for, deals_to_search, technique_named

# Each lesson is sought among no more than so many deals.
_MOST_TRIED = 30_000


class Format(StrEnum):
    PBN = "pbn"
    LIN = "lin"


ConditionOption = Annotated[
    str | None,
    typer.Option(metavar="CONDITION", help="Such as 'hcp >= 12 and balanced'.", show_default=False),
]


def deal(
    count: Annotated[
        int | None, typer.Argument(min=1, help="How many boards: one, or as the script says.")
    ] = None,
    north: ConditionOption = None,
    east: ConditionOption = None,
    south: ConditionOption = None,
    west: ConditionOption = None,
    where: opt.Where = None,
    script: opt.Script = None,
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
        typer.Option("--format", case_sensitive=False, help="By default PBN, or the script's own."),
    ] = None,
) -> None:
    """Deal random boards, under conditions if any are given."""
    if output is not None and form is not None and output.suffix.lower() != f".{form}":
        raise pb.InputError(f"--format is {form}, so the file's name must end in .{form}")
    target = None if output is None else target_of(output, force)
    options: dict[str, Any] = {
        "north": north,
        "east": east,
        "south": south,
        "west": west,
        "where": where,
        "script": script,
        "known": _known_cards(known or []),
        "fitting": fitting,
    }
    sought = None if technique is None else technique_named(technique)
    if sought is not None and not any(options.values()):
        options = conditions_for(sought)
    order = order_of(**options, dealer=dealer, vulnerable=vulnerable, system=system)
    boards: Iterable[pb.Board]
    report = None
    if sought is not None:
        count = count or (order.script and order.script.produce) or 1
        boards = _lessons(sought, count, deals_to_search(order, seed), order.board, system)
    elif script is None:
        count = whole_number(count or 1, "the number of deals", 0, MOST_DEALS)
        boards = _numbered(as_deals(deal_bits(count, seed_or_random(seed), order), order), order)
    else:
        from pybridgecore.dealing.runs import Run

        run = Run(order, count, seed_or_random(seed), for_boards=bool(target or form))
        if not (target or form):
            sys.stdout.writelines(run.text())
            # What is printed as PBN stays a PBN file.
            print(run.report(), file=sys.stderr if run.prints_pbn else sys.stdout)
            return
        boards, report = _numbered(as_deals(run.deals(), order), order), run.report()
        count = report.produced
    if target is None:
        (lin if form is Format.LIN else pbn).dump(boards, sys.stdout)
    else:
        with progress_bar() as bar:
            pb.write_boards(target, bar.track(boards, total=count, description="Writing"))
    if report is not None:
        print(report, file=sys.stderr if target is None else sys.stdout)


def _numbered(deals: list[pb.Deal], order: Order) -> Iterator[pb.Board]:
    return itertools.starmap(order.board, enumerate(deals, 1))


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
