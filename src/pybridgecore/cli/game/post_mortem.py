"""The terminal game's post-mortem of a deal: par, and the decisions that cost most."""

import pybridgecore as pb
from pybridgecore import analysis
from pybridgecore.cli.game.narration import score_text
from pybridgecore.cli.output import progress, say, warn
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.render.pictures import with_symbols
from pybridgecore.scoring import Sheet
from pybridgecore.table.authors import Authors

_MOST_DECISIONS = 2


def debrief(table: pb.Table, seat: pb.Seat, before: Sheet) -> None:
    """Go over the deal that has just ended. ``before`` is the sheet as it stood during it."""
    board, authors = table.boards[-1], Authors(table)
    try:
        say(f"\n{_par_line(board, seat.side)}", hang=2)
        verdicts = _own_verdicts(table, authors.until_takeover(board), seat, before)
        faults = [verdict for verdict in verdicts if verdict.mistake or verdict.breach]
        own = [verdict for verdict in faults if not authors.followed_hint(board, verdict, before)]
    except Exception as failure:
        # Easy and Standard must play on where the solver cannot be compiled.
        warn(f"The post-mortem failed, and --no-post-mortem leaves it out: {failure!r}")
        return
    if authors.takeover is not None:
        say(takeover_line(authors, board))
    if own:
        say("Where you could have done better:", style="bold")
    elif verdicts:
        kind = "calls" if all(verdict.trick is None for verdict in verdicts) else "decisions"
        whose = "own " * (bool(faults) or authors.takeover is not None)
        say(f"None of your {whose}{kind} was a mistake, judged from what you could see.")
    for verdict in sorted(own, key=lambda each: (not each.mistake, -each.cost))[:_MOST_DECISIONS]:
        say(f"  {with_symbols(str(verdict))}", hang=4)


def takeover_line(authors: Authors, board: pb.Board) -> str:
    """From where a computer chose in a person's place."""
    own = authors.until_takeover(board)
    when = (
        "in the auction"
        if own.contract is None
        else f"at trick {len(own.played) // TRICK_SIZE + 1}"
    )
    return f"The computer took over {when}, and its choices are not judged."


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
        f"The result is worth {score_text(board.score_ns, side)}."
    )


def _own_verdicts(
    table: pb.Table, board: pb.Board, seat: pb.Seat, before: Sheet
) -> list[pb.Verdict]:
    """On what the person chose, and not on what came with the board."""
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
