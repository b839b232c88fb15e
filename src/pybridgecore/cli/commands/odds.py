"""``pybridgecore odds`` and ``pybridgecore lead``: contracts and opening leads, ranked.

Unless contracts are named, ``odds`` lists the last bid, doubled too if the seat may double, and the
six most promising of its side's cheapest bids, games and slams in up to three strains.
"""

import re
from collections.abc import Callable
from typing import Annotated

import attrs
import typer
from rich.table import Table

from pybridgecore import (
    Auction,
    Board,
    Call,
    Contract,
    Deal,
    InputError,
    ParseError,
    Seat,
    View,
)
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import console, print_json, say
from pybridgecore.cli.typed import our_turn, split_cards
from pybridgecore.game.arguments import quoted
from pybridgecore.game.sketches import hand_to_bid
from pybridgecore.players.sampling.odds import Odds
from pybridgecore.players.sampling.rankings import Ranked, declarer_of, rank_contracts, rank_leads
from pybridgecore.scoring.values import IMPS, SWING_UNITS

HandArgument = Annotated[
    str, typer.Argument(help="A hand, as in AQ4.KJ3.K985.Q54 or KQxx Jx Axxx xxx.")
]
CallsArgument = Annotated[list[str] | None, typer.Argument(help="The calls, as in 1NT P 3NT.")]
# A margin of error needs two deals.
LayoutsOption = Annotated[int, typer.Option("--samples", min=2, help="How many deals to solve.")]
ThreadsOption = Annotated[int | None, typer.Option(help="Every core if not given.")]

_SAMPLES = 200


def odds(
    hand: HandArgument,
    calls: CallsArgument = None,
    contract: Annotated[
        list[str] | None,
        typer.Option(help="A contract to rank, as in 4S or '4SX by E'. Repeat it for more."),
    ] = None,
    seat: Annotated[
        str | None, typer.Option(help="Who holds the hand; the next to call if not given.")
    ] = None,
    dealer: opt.Dealer = None,
    vulnerable: opt.Vulnerable = None,
    scoring: opt.Scoring = IMPS,
    system: opt.System = "standard",
    ew_system: opt.TheirSystem = None,
    samples: LayoutsOption = _SAMPLES,
    seed: opt.Seed = None,
    threads: ThreadsOption = None,
    json: opt.Json = False,
) -> None:
    """Rank contracts for a hand, double dummy, on deals that fit the calls so far."""
    cards, so_far = _hand_and_calls(hand, calls)
    auction = Auction.parse(our_turn(so_far), dealer=dealer)
    holder = auction.turn if seat is None else Seat.parse(seat)
    if holder is None:
        raise InputError("the auction is over, so say who holds the hand, as in --seat S")
    board = _board(cards, holder, auction, vulnerable)
    view = View.of(board, holder, system=opt.systems(system, ew_system), scoring=scoring)
    named = [_contract(text, view) for text in contract or ()]
    ranking = rank_contracts(view, named, samples, seed, threads)
    if json:
        print_json(_data(view, "contracts", ranking))
        return
    say(f"{holder.full_name} holds {view.hand}.", style="bold")
    _show(view, ranking, ("Contract", "Makes", "Tricks"), _declaring)


def lead(
    hand: HandArgument,
    calls: CallsArgument = None,
    dealer: opt.Dealer = None,
    vulnerable: opt.Vulnerable = None,
    scoring: opt.Scoring = IMPS,
    system: opt.System = "standard",
    ew_system: opt.TheirSystem = None,
    samples: LayoutsOption = _SAMPLES,
    seed: opt.Seed = None,
    threads: ThreadsOption = None,
    json: opt.Json = False,
) -> None:
    """Rank a hand's opening leads, double dummy, on deals that fit the auction."""
    cards, made = _hand_and_calls(hand, calls)
    auction = Auction.parse(made, dealer=dealer)
    while not auction.is_over:
        auction = auction.after(Call.PASS)
    if (contract := auction.contract) is None:
        raise InputError("there is no contract to lead against: give the calls, as in 1NT P 3NT")
    board = _board(cards, contract.leader, auction, vulnerable)
    view = View.of(board, contract.leader, system=opt.systems(system, ew_system), scoring=scoring)
    ranking = rank_leads(view, samples, seed, threads)
    if json:
        print_json(_data(view, "leads", ranking))
        return
    say(f"{view.seat.full_name} leads from {view.hand} against {contract}.", style="bold")
    _show(view, ranking, ("Lead", "Beats it", "Our tricks"), _defending)


def _hand_and_calls(hand: str, calls: list[str] | None) -> tuple[str, str]:
    cards, is_deal, rest = split_cards([hand, *(calls or ())])
    if is_deal:
        raise InputError("give one hand, not a deal; `pybridgecore solve` takes a whole deal")
    if "-" in rest and re.fullmatch(r"[-\s]*([1-7][^-\s;()?]+[-\s]*){2,}", rest):
        raise InputError(
            f"{quoted(rest)} could be one side's calls or both sides': end it with a semicolon for"
            " one side's, or write the calls with spaces"
        )
    return cards, rest


def _board(cards: str, holder: Seat, auction: Auction, vulnerable: str | None) -> Board:
    deal = Deal(*(hand_to_bid(cards) if seat is holder else None for seat in Seat))
    return Board(deal=deal, auction=auction, vulnerable=vulnerable or "None")


def _contract(text: str, view: View) -> Contract:
    """A contract, which if it names no declarer is played by the view's side."""
    try:
        ours = Contract.parse(f"{text} by {view.seat}")
    except ParseError:
        return Contract.parse(text)
    return attrs.evolve(ours, declarer=declarer_of(view, ours.strain))


def _data(view: View, key: str, ranking: list[Ranked]) -> dict[str, object]:
    return {
        "seat": str(view.seat),
        "hand": str(view.hand),
        "auction": str(view.auction),
        "scoring": view.scoring,
        key: [row.to_dict() for row in ranking],
    }


def _declaring(found: Odds) -> tuple[float, float, float, float]:
    return found.makes, *found.interval, found.tricks


def _defending(found: Odds) -> tuple[float, float, float, float]:
    low, high = found.interval
    return 1 - found.makes, 1 - high, 1 - low, len(found.distribution) - 1 - found.tricks


def _show(
    view: View,
    ranking: list[Ranked],
    headings: tuple[str, ...],
    figures: Callable[[Odds], tuple[float, float, float, float]],
) -> None:
    grid = Table(box=None, pad_edge=False)
    grid.add_column(headings[0])
    unit = SWING_UNITS[view.scoring]
    for heading in (*headings[1:], "Our score", unit[0].upper() + unit[1:]):
        grid.add_column(heading, justify="right")
    for row in ranking:
        chance, low, high, tricks = figures(row.odds)
        gain = "best" if row is ranking[0] else f"{row.gain:+z.1f} ± {row.margin:.1f}"
        share = f"{chance:.0%} ({100 * low:.0f}-{100 * high:.0f})"
        grid.add_row(str(row.choice), share, f"{tricks:.1f}", f"{row.points:+z.0f}", gain)
    console.print(grid)
    count = ranking[0].odds.samples
    say(f"Double dummy, on {count:,} deals that fit the calls, with 95% intervals.")
