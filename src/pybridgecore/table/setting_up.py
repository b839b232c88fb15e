"""From a table's options to the match that they ask for."""

from pybridgecore.errors import InputError
from pybridgecore.game import Seat
from pybridgecore.game.arguments import look_up
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring.values import form_of_scoring
from pybridgecore.table.boards import (
    USUAL_BOARDS,
    BoardSource,
    cards_only,
    schedule_of,
)
from pybridgecore.table.deals import DealSource, Supply
from pybridgecore.table.match import SHEETS, Match

_FROM_RECORD = {"DEAL": False, "RECORD": True}


def new_match(
    *,
    scoring: ScoringForm,
    first_dealer: Seat | str,
    deals: DealSource | None,
    boards: BoardSource | None,
    start: str,
    seed: int,
) -> tuple[Match, Supply]:
    """The match at its first deal, and the source of later deals, which duplicate does not need."""
    form, dealer = form_of_scoring(scoring or "", None), Seat.parse(first_dealer)
    from_record = look_up(_FROM_RECORD, start, "a place to start", "write deal or record")
    if boards is not None and deals is not None:
        raise InputError("give boards to play as written, or deals for their cards, but not both")
    if from_record and (boards is None or isinstance(boards, int)):
        raise InputError("to start from a record, give the boards that hold it")
    if form in SHEETS:
        if boards is not None:
            raise InputError(
                f"at {form} the score decides dealer and vulnerability: play boards as written "
                "with the scoring imps or matchpoints, or give them as deals for their cards alone"
            )
        supply = Supply(seed, deals)
        return Match.begun(SHEETS[form](first_dealer=dealer), supply.deal(1)), supply
    if dealer is not Seat.NORTH:
        raise InputError(f"at {form} each board has its own dealer, so leave out first_dealer")
    if boards is None:
        boards = USUAL_BOARDS if deals is None else cards_only(deals)
    schedule = schedule_of(boards, from_record=from_record, seed=seed)
    return Match.scheduled(form, schedule), Supply(seed, None)
