"""``pybridgecore explain``: what the calls of an auction mean."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import typer
from rich.table import Table

from pybridgecore import (
    Auction,
    Board,
    Explanation,
    InputError,
    Note,
    Vulnerability,
    explain_choices,
)
from pybridgecore import explain as explain_auction
from pybridgecore.cli import options as opt
from pybridgecore.cli.inputs import chosen_boards
from pybridgecore.cli.output import console, print_json, safe, say
from pybridgecore.cli.typed import our_turn
from pybridgecore.game.board import conditions_of

# No auction has a slash or a bar in it, nor a dot but to end it.
_RECORD = re.compile(r"[/\\|]|^\.|\.[^.\s]")
# A board's number, its auction, the vulnerability and its notes.
_Bidding = tuple[int | None, Auction, Vulnerability, Sequence[Note]]


def explain(
    source: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CALLS_OR_FILE",
            help="Calls, as in 1NT P 2D; a PBN or LIN file; a Handviewer URL; or - to read one.",
        ),
    ] = None,
    dealer: opt.Dealer = None,
    vulnerable: opt.Vulnerable = None,
    system: opt.System = "standard",
    ew_system: opt.TheirSystem = None,
    choices: Annotated[
        bool, typer.Option("--choices", help="Explain every call that could come next instead.")
    ] = False,
    board_number: opt.Board = None,
    skip_bad: opt.SkipBad = False,
    encoding: opt.Encoding = None,
    json: opt.Json = False,
) -> None:
    """Explain each call of an auction, or of every auction in a file."""
    text, sides = " ".join(source or ()), opt.systems(system, ew_system)
    if not text and not choices:
        raise InputError("give an auction, as in: explain 1NT P 2D; or a file of boards")
    is_record = text == "-" or bool(_RECORD.search(text)) or os.path.isfile(text)
    if is_record and dealer:
        raise InputError("each board names its own dealer: leave out --dealer")
    assumed = Board(vulnerable=vulnerable or None)
    if is_record:
        boards = chosen_boards(text, board_number, skip_bad, encoding=encoding)
        auctions = _recorded(boards.values(), assumed)
    else:
        typed = Auction.parse(our_turn(text) if choices else text, dealer=dealer)
        auctions = [(None, typed, assumed.vulnerable or Vulnerability.NONE, ())]
    documents: list[dict[str, Any]] = []
    for number, auction, at_risk, notes in auctions:
        reader = explain_choices if choices else explain_auction
        calls = reader(auction, vulnerable=at_risk, system=sides)
        alerts = {} if choices else _alerts(notes)
        if json:
            documents.append(
                {
                    **({"board": number} if is_record else {}),
                    "auction": str(auction),
                    "vulnerable": str(at_risk),
                    "choices" if choices else "calls": [
                        call.to_dict() | ({"alert": alerts[at]} if at in alerts else {})
                        for at, call in enumerate(calls)
                    ],
                }
            )
            continue
        if is_record:
            board = "Board" if number is None else f"Board {number}"
            say(f"\n{board}: dealer {auction.dealer}, vulnerable {at_risk}", style="bold")
        _show(calls, alerts)
        if auction.is_over:
            say(f"Contract: {auction.contract}" if auction.contract else "Passed out.")
    if json:
        print_json(documents if is_record else documents[0])


def _recorded(boards: Iterable[Board], assumed: Board) -> list[_Bidding]:
    """Each board that has an auction. ``assumed`` serves for those with no vulnerability."""
    auctions: list[_Bidding] = [
        (board.number, board.auction, conditions_of(board, assumed)[1], board.notes)
        for board in boards
        if board.auction and board.auction.calls
    ]
    if not auctions:
        raise InputError("no board there has an auction")
    return auctions


def _alerts(notes: Sequence[Note]) -> dict[int, str]:
    """What the record itself says of each call, by the call's place. A bare alert says nothing."""
    texts: dict[int, list[str]] = {}
    for note in notes:
        if note.call is not None:
            texts.setdefault(note.call, []).append(note.text)
    return {at: " ".join(filter(None, said)) for at, said in texts.items()}


def _show(calls: Sequence[Explanation], alerts: Mapping[int, str]) -> None:
    grid = Table.grid(padding=(0, 2))
    for at, call in enumerate(calls):
        grid.add_row(str(call.seat), str(call.call), safe(call.text))
        if call.call.index:
            grid.add_row("", "", f"Shown so far: {call.shown.text}.", style="dim")
        if at in alerts:
            said = f"The file says: {safe(alerts[at])}" if alerts[at] else "The file alerts it."
            grid.add_row("", "", said, style="bold")
    console.print(grid)
