"""The terminal game's post-mortem of a deal: par, and the decisions that cost most."""

import pybridgecore as pb
from pybridgecore import analysis
from pybridgecore.cli.game.narration import score_text
from pybridgecore.cli.output import progress, say, warn
from pybridgecore.scoring import Sheet

_MOST_DECISIONS = 2


def debrief(table: pb.Table, seat: pb.Seat, before: Sheet) -> None:
    """Go over the deal that has just ended. ``before`` is the sheet as it stood during it."""
    board = table.boards[-1]
    try:
        say(f"\n{_par_line(board, seat.side)}", hang=2)
        verdicts = _own_verdicts(table, seat, before)
    except Exception as failure:
        # Easy and Standard must play on where the solver cannot be compiled.
        warn(f"The post-mortem failed, and --no-post-mortem leaves it out: {failure!r}")
        return
    faults = [verdict for verdict in verdicts if verdict.mistake or verdict.breach]
    worst = sorted(faults, key=lambda verdict: (not verdict.mistake, -verdict.cost))
    if worst:
        say("Where you could have done better:", style="bold")
    elif verdicts:
        say("None of your decisions was a mistake, judged from what you could see.")
    for verdict in worst[:_MOST_DECISIONS]:
        say(f"  {verdict}", hang=4)


def until_takeover(table: pb.Table, deal: int) -> pb.Board:
    """A finished deal, counted from 1, up to where the computer first took over from a person."""
    board = table.boards[deal - 1]
    for used in table.assists:
        if used.kind == "takeover" and used.deal == deal:
            cards = used.action - (0 if board.auction is None else len(board.auction.calls))
            return board.up_to(calls=used.action) if cards < 0 else board.up_to(cards=cards)
    return board


def _par_line(board: pb.Board, side: pb.Side) -> str:
    assert board.deal is not None
    assert board.dealer is not None
    assert board.vulnerable is not None
    assert board.score_ns is not None
    tricks = analysis.trick_table(board.deal)
    par = analysis.par(tricks, dealer=board.dealer, vulnerable=board.vulnerable)
    contracts = " or ".join(map(str, par.contracts)) or "a pass-out"
    return (
        f"Par is {score_text(par.score_ns, side)} to you, for {contracts}. "
        f"Your result is worth {score_text(board.score_ns, side)}."
    )


def _own_verdicts(table: pb.Table, seat: pb.Seat, before: Sheet) -> list[pb.Verdict]:
    """On what the person chose: not what came with the board, nor what ``auto`` did."""
    board = until_takeover(table, len(table.score.results))
    # A dummy who played the hand has declarer's view.
    view = table.view(seat)
    with progress("Looking over your decisions") as report:
        verdicts = pb.review(
            board,
            seats={seat, view.seat},
            system=view.systems,
            score=before,
            progress=report,
        )
    return [verdict for verdict in verdicts if verdict.seat is seat or verdict.trick]
