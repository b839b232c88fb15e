"""The boards and deals of a saved match, which are replayed under the laws when it is opened."""

from pybridgecore.errors import BridgeError, InputError
from pybridgecore.game import Auction, Board, Contract, Deal
from pybridgecore.game.arguments import text_or_none, whole_number
from pybridgecore.game.cards import parse_cards
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.notes import note_from, plain_note
from pybridgecore.game.texts import text_of
from pybridgecore.plain import OtherResultDict, SavedBoardDict, SavedDealDict, TableDict
from pybridgecore.scoring import Duplicate, OtherResult
from pybridgecore.table.boards import MAX_RECORDS, Scheduled
from pybridgecore.table.match import MAX_DEALS, SHEETS, Match


def saved_board(scheduled: Scheduled) -> SavedBoardDict:
    """A board of a duplicate match, as it is saved."""
    start = scheduled.start
    assert start.number is not None
    assert start.vulnerable is not None
    return {
        "number": start.number,
        "vulnerable": text_of(start.vulnerable),
        "deal": str(start.deal),
        "calls": str(start.auction),
        "contract": text_or_none(start.contract),
        "cards": _cards(start),
        "tags": dict(start.tags),
        "notes": list(map(plain_note, start.notes)),
        "results": [result.to_dict() for result in scheduled.results],
    }


def saved_deals(match: Match) -> list[SavedDealDict]:
    """Every deal that has begun."""
    comparisons = match.sheet.comparisons if isinstance(match.sheet, Duplicate) else ()
    second_tables = {
        at: each.others[0].to_dict() for at, each in enumerate(comparisons) if not each.recorded
    }
    return [
        {
            "deal": str(each.deal),
            "calls": str(each.auction),
            "cards": _cards(each),
            "claimed": each.claimed,
            "second_table": second_tables.get(at),
        }
        for at, each in enumerate(match.boards)
    ]


def replayed(saved: TableDict) -> Match:
    """The match after every action that the file records."""
    is_duplicate = saved["scoring"] not in SHEETS
    if is_duplicate != bool(saved["boards"]) or len(saved["boards"]) > MAX_RECORDS:
        raise InputError(f"the file is damaged: its boards do not suit {saved['scoring']}")
    most = len(saved["boards"]) or MAX_DEALS
    if not 0 < len(saved["deals"]) <= most:
        raise InputError(f"the file is damaged: this match has from 1 to {most:,} deals")
    schedule = tuple(_scheduled(place, board) for place, board in enumerate(saved["boards"], 1))
    match = None
    for number, record in enumerate(saved["deals"], 1):
        try:
            deal = Deal.parse(record["deal"])
            if not deal.is_complete:
                raise InputError("it does not give all 52 cards")
            if is_duplicate:
                match = (
                    match.with_next_board()
                    if match
                    else Match.scheduled(saved["scoring"], schedule)
                )
            else:
                blank = SHEETS[saved["scoring"]](first_dealer=saved["first_dealer"])
                match = match.dealt(deal) if match else Match.begun(blank, deal)
            match = _compared(_with_actions(match, deal, record), record["second_table"])
        except BridgeError as error:
            raise InputError(f"deal {number} is inconsistent: {error}") from None
    assert match is not None
    return match.abandoned() if saved["abandoned"] else match


def _cards(board: Board) -> str:
    return " ".join(map(str, board.played))


def _result(saved: OtherResultDict) -> OtherResult:
    return OtherResult(
        None if saved["contract"] is None else Contract.parse(saved["contract"]),
        None if saved["tricks"] is None else whole_number(saved["tricks"], "tricks", 0, HAND_SIZE),
        saved["score_ns"],
        whole_number(saved["tables"], "the number of tables", 1),
    )


def _scheduled(place: int, saved: SavedBoardDict) -> Scheduled:
    try:
        start = Board(
            number=saved["number"],
            vulnerable=saved["vulnerable"],
            deal=saved["deal"],
            auction=saved["calls"],
            contract=saved["contract"],
            played=saved["cards"],
            tags=saved["tags"],
            notes=map(note_from, saved["notes"]),
        )
        return Scheduled(start, tuple(map(_result, saved["results"])))
    except BridgeError as error:
        raise InputError(f"deal {place} is inconsistent: {error}") from None


def _with_actions(match: Match, deal: Deal, record: SavedDealDict) -> Match:
    calls = Auction.parse(record["calls"], dealer=match.sheet.dealer).calls
    cards, made, played = parse_cards(record["cards"]), match.auction.calls, match.board.played
    if (deal, calls[: len(made)], cards[: len(played)]) != (match.board.deal, made, played):
        raise InputError("it does not begin as its board does")
    if later_calls := calls[len(made) :]:
        match = match.after_calls(*later_calls)
    if later_cards := cards[len(played) :]:
        match = match.after_cards(*later_cards)
    return match if record["claimed"] is None else match.after_claim(record["claimed"])


def _compared(match: Match, second_table: OtherResultDict | None) -> Match:
    recorded = match.scheduled_now.results if match.scheduled_now else ()
    if (second_table is not None) != (match.awaits_comparison and not recorded):
        raise InputError("only a finished board with no recorded result has a second table's")
    if second_table is not None:
        return match.compared((_result(second_table),))
    return match.compared(recorded) if match.awaits_comparison else match
