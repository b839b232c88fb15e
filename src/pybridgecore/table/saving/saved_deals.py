"""The boards and deals of a saved match, which are replayed under the laws when it is opened."""

import attrs

from pybridgecore.errors import BridgeError, InputError
from pybridgecore.game import Auction, Board, Contract, Deal, Note
from pybridgecore.game.arguments import quoted, text_or_none, whole_number
from pybridgecore.game.cards import parse_cards
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.notes import as_commentary, is_commentary, plain_note
from pybridgecore.scoring import Duplicate, OtherResult
from pybridgecore.scoring.values import FORMS
from pybridgecore.table.boards import MAX_RECORDS, Scheduled
from pybridgecore.table.match import MAX_DEALS, SHEETS, Match
from pybridgecore.table.saving.match_file import (
    MatchFile,
    SavedBoard,
    SavedDeal,
    SavedNote,
    SavedResult,
)

# A saved note has no field for the mark, so this tag lists the places of those that have it.
_COMMENTARY = "Commentary notes"


def saved_board(scheduled: Scheduled) -> SavedBoard:
    """A board of a duplicate match, as it is saved."""
    start = scheduled.start
    assert start.number is not None
    assert start.vulnerable is not None
    marked = " ".join(str(at) for at, note in enumerate(start.notes) if is_commentary(note))
    return SavedBoard(
        start.number,
        start.vulnerable,
        str(start.deal),
        str(start.auction),
        text_or_none(start.contract),
        _cards(start),
        dict(start.tags) | ({_COMMENTARY: marked} if marked else {}),
        [SavedNote(**plain_note(note)) for note in start.notes],
        list(map(_saved_result, scheduled.results)),
    )


def saved_deals(match: Match) -> list[SavedDeal]:
    """Every deal that has begun."""
    comparisons = match.sheet.comparisons if isinstance(match.sheet, Duplicate) else ()
    second_tables = {
        at: _saved_result(each.others[0])
        for at, each in enumerate(comparisons)
        if not each.recorded
    }
    return [
        SavedDeal(
            str(each.deal), str(each.auction), _cards(each), each.claimed, second_tables.get(at)
        )
        for at, each in enumerate(match.boards)
    ]


def replayed(saved: MatchFile) -> Match:
    """The match after every action that the file records."""
    if saved.scoring not in FORMS:
        raise InputError(f"the file is damaged: {quoted(saved.scoring)} is not a form of scoring")
    is_duplicate = saved.scoring not in SHEETS
    if is_duplicate != bool(saved.boards) or len(saved.boards) > MAX_RECORDS:
        raise InputError(f"the file is damaged: its boards do not suit {saved.scoring}")
    most = len(saved.boards) or MAX_DEALS
    if not 0 < len(saved.deals) <= most:
        raise InputError(f"the file is damaged: this match has from 1 to {most:,} deals")
    schedule = tuple(_scheduled(place, board) for place, board in enumerate(saved.boards, 1))
    match = None
    for number, record in enumerate(saved.deals, 1):
        try:
            deal = Deal.parse(record.deal)
            if not deal.is_complete:
                raise InputError("it does not give all 52 cards")
            if is_duplicate:
                match = (
                    match.with_next_board() if match else Match.scheduled(saved.scoring, schedule)
                )
            else:
                blank = SHEETS[saved.scoring](first_dealer=saved.first_dealer)
                match = match.dealt(deal) if match else Match.begun(blank, deal)
            match = _compared(_with_actions(match, deal, record), record.second_table)
        except BridgeError as error:
            raise InputError(f"deal {number} is inconsistent: {error}") from None
    assert match is not None
    return match.abandoned() if saved.abandoned else match


def _cards(board: Board) -> str:
    return " ".join(map(str, board.played))


def _saved_result(result: OtherResult) -> SavedResult:
    return SavedResult(**result.to_dict())


def _result(saved: SavedResult) -> OtherResult:
    return OtherResult(
        None if saved.contract is None else Contract.parse(saved.contract),
        None if saved.tricks is None else whole_number(saved.tricks, "tricks", 0, HAND_SIZE),
        saved.score_ns,
        whole_number(saved.tables, "the number of tables", 1),
    )


def _scheduled(place: int, saved: SavedBoard) -> Scheduled:
    tags = dict(saved.tags)
    marked = {*tags.pop(_COMMENTARY, "").split()}
    try:
        notes = (Note(**attrs.asdict(note)) for note in saved.notes)
        start = Board(
            number=saved.number,
            vulnerable=saved.vulnerable,
            deal=saved.deal,
            auction=saved.calls,
            contract=saved.contract,
            played=saved.cards,
            tags=tags,
            notes=[as_commentary(it) if str(at) in marked else it for at, it in enumerate(notes)],
        )
        return Scheduled(start, tuple(map(_result, saved.results)))
    except BridgeError as error:
        raise InputError(f"deal {place} is inconsistent: {error}") from None


def _with_actions(match: Match, deal: Deal, record: SavedDeal) -> Match:
    calls = Auction.parse(record.calls, dealer=match.sheet.dealer).calls
    cards, made, played = parse_cards(record.cards), match.auction.calls, match.board.played
    if (deal, calls[: len(made)], cards[: len(played)]) != (match.board.deal, made, played):
        raise InputError("it does not begin as its board does")
    if later_calls := calls[len(made) :]:
        match = match.after_calls(*later_calls)
    if later_cards := cards[len(played) :]:
        match = match.after_cards(*later_cards)
    return match if record.claimed is None else match.after_claim(record.claimed)


def _compared(match: Match, second_table: SavedResult | None) -> Match:
    recorded = match.scheduled_now.results if match.scheduled_now else ()
    if (second_table is not None) != (match.awaits_comparison and not recorded):
        raise InputError("only a finished board with no recorded result has a second table's")
    if second_table is not None:
        return match.compared((_result(second_table),))
    return match.compared(recorded) if match.awaits_comparison else match
