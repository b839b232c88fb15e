"""The running commentary of a table, shared by ``watch`` and ``play``."""

import pybridgecore as pb
from pybridgecore.cli.output import say
from pybridgecore.render.pictures import card_text
from pybridgecore.scoring import Duplicate


def announce_deal(table: pb.Table) -> None:
    """Head a deal with its number, dealer and vulnerability."""
    sheet, place = table.score, len(table.score.results) + 1
    name = f"Deal {place}"
    if isinstance(sheet, Duplicate):
        name = f"Board {sheet.numbers[place - 1]}"
        name += f" ({place} of {len(sheet.numbers)})" if len(sheet.numbers) > 1 else ""
    say(f"\n{name}. {sheet.dealer.full_name} deals. Vulnerable: {sheet.vulnerable}.", style="bold")


def narrate(
    table: pb.Table, event: pb.Event, side: pb.Side = pb.Side.NS, *, is_replay: bool = False
) -> None:
    """Print calls with their meanings, tricks, results and the score sheet as they come."""
    if event.kind == "call":
        say_meaning(table.review()[-1])
        if contract := table.view("N").contract:
            say(f"The contract is {contract}. {contract.leader.full_name} leads.", style="bold")
    elif event.trick is not None:
        say(trick_line(len(table.view("N").tricks), event.trick))
    elif event.board is not None:
        say(_result_line(event.board), style="bold")
        for note in event.board.notes:
            if note.call is None and note.card is None:
                say(note.text, style="italic")
        if isinstance(table.score, Duplicate):
            _say_comparison(table.score, side, is_replay)
        if not is_replay:
            say(f"\n{table.score}")


def say_meaning(meaning: pb.Explanation) -> None:
    """Print a call, who made it and what it shows."""
    label = f"  {meaning.seat.full_name:<5}  {meaning.call!s:<4}  "
    say(label + meaning.text, hang=len(label))


def trick_line(number: int, trick: pb.Trick) -> str:
    """A trick's cards in order of play, and its winner."""
    cards = (f"{s} {card_text(c):<3}" for s, c in zip(trick.seats, trick.cards, strict=True))
    winner = f"  {trick.winner.full_name} wins" if trick.winner else ""
    return f"  Trick {number:>2}:  {'  '.join(cards)}{winner}"


def score_text(score_ns: int, side: pb.Side) -> str:
    """A score as one side sees it, with its sign."""
    return f"{score_ns if side is pb.Side.NS else -score_ns:+}" if score_ns else "0"


def _say_comparison(sheet: Duplicate, side: pb.Side, is_replay: bool) -> None:
    comparison = sheet.comparisons[-1]
    tables = sum(other.tables for other in comparison.others)
    against = "the computers at a second table"
    if is_replay:
        against = "your first try"
    elif comparison.recorded:
        against = "the recorded result" if tables == 1 else f"{tables} recorded results"
    imps = round(comparison.imps(side), 2)
    figure = f"{'lose' if imps < 0 else 'gain'} {abs(imps):g} IMP{'s' * (abs(imps) != 1)}"
    if sheet.scoring == "matchpoints":
        figure = f"score {comparison.percentage(side):.1f}%"
    scored = score_text(comparison.score_ns, side)
    say(f"\n{comparison.diagram()}\n")
    say(f"With {scored}, {side.full_name} {figure} against {against}.", style="bold")


def _result_line(board: pb.Board) -> str:
    if board.contract is None or board.declarer_tricks is None:
        return "Passed out."
    over = board.declarer_tricks - board.contract.tricks_needed
    outcome = f"down {-over}" if over < 0 else f"made with {over} over" if over else "made exactly"
    return f"{board.contract}: {board.declarer_tricks} tricks, {outcome}."
