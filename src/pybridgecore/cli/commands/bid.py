"""``pybridgecore bid``: the call for a hand, or the auction for a deal."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer
from rich.table import Table

from pybridgecore import (
    Auction,
    CallSuggestion,
    Deal,
    Hand,
    InputError,
    ScoringForm,
    suggest_call,
)
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import console, print_json, safe, say
from pybridgecore.cli.typed import our_turn, split_cards
from pybridgecore.game.sketches import deal_to_bid, hand_to_bid
from pybridgecore.scoring.values import SWING_UNITS, form_of_scoring


def bid(
    cards: Annotated[
        str,
        typer.Argument(
            metavar="HAND_OR_DEAL",
            help="A hand, as in AQ4.KJ3.K985.Q54 or KQxx Jx Axxx xxx; or a deal, to bid it out.",
        ),
    ],
    calls: Annotated[list[str] | None, typer.Argument(help="The calls so far, as in 1H P.")] = None,
    dealer: opt.Dealer = None,
    vulnerable: opt.Vulnerable = None,
    system: opt.System = "standard",
    ew_system: opt.TheirSystem = None,
    level: opt.Level = "standard",
    scoring: Annotated[
        ScoringForm, opt.word("What Master bids for: imps, matchpoints, chicago or rubber.")
    ] = "imps",
    seed: Annotated[int, typer.Option(help="Decides Easy's and Master's random choices.")] = 0,
    json: opt.Json = False,
) -> None:
    """Say what a hand calls and why; or, given a whole deal, bid it to the end."""
    cards, is_deal, so_far = split_cards([cards, *(calls or ())])
    auction = Auction.parse(so_far if is_deal else our_turn(so_far), dealer=dealer)
    suggest = partial(
        suggest_call,
        vulnerable=vulnerable or "None",
        system=opt.systems(system, ew_system),
        level=level,
        seed=seed,
        scoring=scoring,
    )
    if is_deal:
        _bid_out(deal_to_bid(cards), auction, suggest, json)
        return
    made = suggest(hand_to_bid(cards), auction)
    if json:
        print_json(made.to_dict())
        return
    say(f"{made.explanation.seat.full_name}: {made.call}", style="bold")
    say(f"{made.reason}\nRule: {made.rule}\nShown so far: {made.explanation.shown.text}.")
    if len(made.estimates) > 1:
        gains = ", ".join(f"{call} {gain:+.1f}" for call, gain in made.estimates.items())
        unit = SWING_UNITS[form_of_scoring(scoring, None)]
        say(f"Expected gain over the system's call, in {unit}: {gains}.")


def _bid_out(
    deal: Deal, auction: Auction, suggest: Callable[[Hand, Auction], CallSuggestion], json: bool
) -> None:
    made = []
    while (seat := auction.turn) is not None:
        if (hand := deal[seat]) is None:
            raise InputError(f"{seat.full_name}'s hand is needed to bid the deal")
        made.append(suggest(hand, auction))
        auction = auction.after(made[-1].call)
    contract = auction.contract and str(auction.contract)
    if json:
        steps = [step.to_dict() for step in made]
        print_json({"auction": str(auction), "contract": contract, "calls": steps})
        return
    grid = Table.grid(padding=(0, 2))
    for step in made:
        grid.add_row(str(step.explanation.seat), str(step.call), safe(step.reason))
    console.print(grid)
    say(f"Contract: {contract}" if contract else "Passed out.")
