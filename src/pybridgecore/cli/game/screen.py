"""What the terminal game shows its person of the deal in progress."""

import pybridgecore as pb
from pybridgecore.cli.game.narration import say_meaning, trick_line
from pybridgecore.cli.output import say
from pybridgecore.game.play import cards_played
from pybridgecore.render.pictures import card_text, with_symbols
from pybridgecore.scoring import Rubber
from pybridgecore.table.authors import Authors

_SIGNAL_INDENT = " " * 13


def show_cards(table: pb.Table, seat: pb.Seat) -> None:
    """The hands on view, with the auction or the trick, and any standing suggestion."""
    view = table.view(seat)
    standing = f"Vulnerable: {view.vulnerable}."
    if isinstance(view.score, Rubber):
        parts = ((side, view.score.partscore(side)) for side in pb.Side)
        standing += "".join(f" {side} have {part} toward game." for side, part in parts if part)
    if view.contract is None:
        say(f"\n{view.auction.diagram()}\n\n{view.hand.diagram()}")
        say(f"{view.hand.hcp} HCP. {standing}")
    else:
        won, lost = tricks_won(view)
        say(f"\n{view.diagram()}")
        say(f"Tricks: you {won}, they {lost}. {view.contract.dummy.full_name} is dummy. {standing}")
    if (suggestion := table.suggestion) is not None:
        say_advice("Suggested", suggestion)


def show_deal_so_far(table: pb.Table, seat: pb.Seat) -> None:
    """Each call with its meaning, and each trick with the signals of defenders who give any."""
    view = table.view(seat)
    for meaning in view.explanations:
        say_meaning(meaning)
    if view.contract is not None:
        say(f"The contract is {view.contract}.", style="bold")
    public = _public_play(view)
    authors = Authors(table)
    for number, trick in enumerate(view.tricks, 1):
        say(trick_line(number, trick))
        for player, card in zip(trick.seats, trick.cards, strict=True):
            index = view.played.index(card)
            signal = pb.explain_card(public, index, system=view.systems)
            if signal and authors.signals(player, index):
                label = f"{_SIGNAL_INDENT}{player} {card_text(card):<3}  "
                say(label + signal, hang=len(label))


def tricks_won(view: pb.View) -> tuple[int, int]:
    """The tricks of the viewer's side, and of its opponents."""
    ours = [trick.winner.side is view.seat.side for trick in view.tricks if trick.winner]
    return sum(ours), len(ours) - sum(ours)


def say_advice(label: str, advice: pb.CallSuggestion | pb.CardSuggestion) -> None:
    """Print a suggested call or card, and its reason."""
    choice = advice.call if isinstance(advice, pb.CallSuggestion) else card_text(advice.card)
    say(f"{label}: {choice}. {with_symbols(advice.reason)}", style="cyan")


def say_plan(plan: pb.Plan) -> None:
    """Print declarer's plan, and its chance."""
    say(f"Plan, sure on {plan.chance:.0%} of the likely deals: {plan}", style="cyan")


def _public_play(view: pb.View) -> pb.Board:
    """A board of the cards played, and of dummy's hand as it was put down."""
    if view.contract is None or view.dummy is None:
        return pb.Board()
    dummy = view.contract.dummy
    cards = [*view.dummy, *cards_played(view.tricks, dummy)]
    deal = pb.Deal(*(pb.Hand(cards) if seat is dummy else None for seat in pb.Seat))
    return pb.Board(deal=deal, contract=view.contract, played=view.played)
