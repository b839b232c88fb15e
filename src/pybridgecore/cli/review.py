"""``pybridgecore review``: the tricks that each card gave away."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import typer

from pybridgecore import Board, InputError, analysis
from pybridgecore.cli.common import exit_if_stopped, print_json, progress_bar, say
from pybridgecore.cli.options import (
    BoardOption,
    JsonOption,
    MemoryOption,
    SkipBadOption,
    SourceArgument,
)
from pybridgecore.cli.sources import chosen_boards, has_all_hands, title

Cards = Sequence[analysis.ReviewedCard]


def review(
    source: SourceArgument,
    number: BoardOption = None,
    every_card: Annotated[
        bool, typer.Option("--all", help="List every card, not only the costly ones.")
    ] = False,
    memory_mb: MemoryOption = analysis.DEFAULT_MEMORY_MB,
    skip_bad: SkipBadOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show which cards gave tricks away, double dummy, on each board that records its play."""
    boards = [
        (title(place, board), board)
        for place, board in chosen_boards(source, number, skip_bad).items()
        if board.played and has_all_hands(place, board)
    ]
    if not boards:
        raise InputError("no board records both its play and all four hands")
    reviews = []
    with suppress(KeyboardInterrupt), progress_bar() as bar:
        for name, board in bar.track(boards, description="Reviewing"):
            reviews.append((name, board, analysis.review_play(board, memory_mb=memory_mb)))
    if as_json:
        print_json([_report(board, cards) for _, board, cards in reviews])
    else:
        say("\n\n".join(_page(*each, every_card) for each in reviews))
    exit_if_stopped(len(reviews), len(boards))


def _possible(cards: Cards) -> int:
    """Declarer's double-dummy tricks before the opening lead."""
    return cards[0].declarer_tricks - cards[0].given_away


def _totals(cards: Cards) -> dict[str, int]:
    lead, *rest = cards
    defence = sum(card.given_away for card in rest if card.seat.side is lead.seat.side)
    declarer = sum(card.given_away for card in rest) - defence
    return {"declarer": declarer, "lead": lead.given_away, "defence": defence}


def _report(board: Board, cards: Cards) -> dict[str, object]:
    return {
        "board": board.number,
        "contract": str(board.contract),
        "declarer_tricks": board.declarer_tricks,
        "double_dummy_tricks": _possible(cards),
        "given_away": _totals(cards),
        "cards": [card.to_dict() for card in cards],
    }


def _page(name: str, board: Board, cards: Cards, every_card: bool) -> str:
    taken = "" if board.declarer_tricks is None else f", took {board.declarer_tricks}"
    lines = [f"{name}: {board.contract}, double dummy {_possible(cards)}{taken}"]
    for card in cards:
        line = f"  Trick {card.trick:2}: {card.seat} played {card.card}"
        if card.given_away:
            best = " ".join(map(str, card.best))
            lines.append(f"{line}, giving away {card.given_away}; best was {best}")
        elif every_card:
            lines.append(line)
    totals = ", ".join(f"{who} {tricks}" for who, tricks in _totals(cards).items())
    return "\n".join([*lines, f"  Given away: {totals}"])
