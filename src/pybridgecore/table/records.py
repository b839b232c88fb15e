"""A finished deal as it goes on record."""

import attrs

from pybridgecore.game import Board, Note, Seat, Side
from pybridgecore.players import View
from pybridgecore.scoring import Duplicate
from pybridgecore.table.match import actions_in
from pybridgecore.table.state import State

# As PBN's Scoring tag names them.
_SCORING = {"rubber": "Rubber", "chicago": "Chicago", "imps": "IMP", "matchpoints": "MP"}


def finished_board(state: State, index: int) -> Board:
    """The deal at this place in the match, with names, help, failures and calls' meanings."""
    seating, match = state.seating, state.match
    board, sheet = match.boards[index], match.sheet
    tags = {seat.full_name: seating.name(seat) for seat in Seat}
    tags["Scoring"] = _SCORING[sheet.scoring]
    if state.assists:
        tags["Assisted"] = ", ".join(dict.fromkeys(assist.kind for assist in state.assists))
    meanings = View.of(board, Seat.NORTH, system=seating.systems).explanations
    notes = [Note(m.text, call=at, alert=m.artificial) for at, m in enumerate(meanings)]
    if isinstance(sheet, Duplicate):
        start, comparison = match.schedule[index].start, sheet.comparisons[index]
        tags |= start.tags
        if sheet.scoring == "imps":
            tags["ScoreIMP"] = f"NS {round(comparison.imps(Side.NS), 2):g}"
        else:
            tags["ScorePercentage"] = f"NS {round(comparison.percentage(Side.NS), 2):g}"
        if prepared := actions_in(start):
            tags["Prepared"] = str(prepared)
        # What a record says of its own calls prevails, since it may be in another system.
        noted = {note.call for note in start.notes if note.text}
        notes = [*start.notes, *(note for note in notes if note.call not in noted)]
    for failure in (each for each in state.failures if each.deal == index + 1):
        card, text = failure.action - len(meanings), f"Standard chose for {failure.seat.full_name}"
        notes.append(Note(text, call=failure.action) if card < 0 else Note(text, card=card))
    auction = board.auction if meanings else None
    return attrs.evolve(board, auction=auction, tags=tags, notes=notes)
