"""The running commentary of a table, shared by ``watch`` and ``play``."""

import pybridgecore as pb
from pybridgecore.cli.common import say


def card_text(card: pb.Card) -> str:
    """A card with its suit's symbol."""
    return f"{card.suit.symbol}{card.rank}".replace("T", "10")


def announce_deal(table: pb.Table) -> None:
    """Head a deal with its number, dealer and vulnerability."""
    sheet = table.score
    say(
        f"\nDeal {len(sheet.results) + 1}. {sheet.dealer.full_name} deals. "
        f"Vulnerable: {sheet.vulnerable}.",
        style="bold",
    )


def narrate(table: pb.Table, event: pb.Event) -> None:
    """Print calls with their meanings, tricks, results and the score sheet as they come."""
    if event.kind == "call":
        say_meaning(table.review()[-1])
        if contract := table.view("N").contract:
            say(f"The contract is {contract}. {contract.leader.full_name} leads.", style="bold")
    elif event.trick is not None:
        say(trick_line(len(table.view("N").tricks), event.trick))
    elif event.board is not None:
        say(_result_line(event.board), style="bold")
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


def _result_line(board: pb.Board) -> str:
    if board.contract is None or board.declarer_tricks is None:
        return "Passed out."
    over = board.declarer_tricks - board.contract.tricks_needed
    outcome = f"down {-over}" if over < 0 else f"made with {over} over" if over else "made exactly"
    return f"{board.contract}: {board.declarer_tricks} tricks, {outcome}."
