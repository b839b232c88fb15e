"""The boards of a file, made ready for the terminal game."""

import pybridgecore as pb
from pybridgecore.cli.inputs import numbered, report_skipped, title
from pybridgecore.formats.rescue import read_deals
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.scoring.sessions.methods import tagged_form
from pybridgecore.table.boards import can_go_on


def playable_boards(
    source: str,
    number: int | None,
    trick: int | None,
    *,
    encoding: str | None,
    from_record: bool = False,
) -> list[pb.Board]:
    """The records of every complete deal; with ``trick``, led by each deal as that trick began."""
    read = read_deals(
        source, on_error=report_skipped, encoding=encoding, number=number, to_play=True
    )
    records = numbered(read, number)
    complete = {at: each for at, each in records.items() if each.deal and each.deal.is_complete}
    starts, shortfall = complete, f"reach trick {trick}"
    if trick is not None:
        starts = _at_trick(complete, trick)
    elif from_record:
        starts = {at: each for at, each in complete.items() if can_go_on(each)}
        shortfall = "leave anything to play"
    # A record of one table's result may leave the cards out, and is then known by its number.
    wanted = {(each.number, each.deal) for each in starts.values()}
    wanted |= {(each.number, None) for each in starts.values() if each.number is not None}
    kept, told = [], set()
    for place, record in records.items():
        if (record.number, record.deal) in wanted:
            kept.append(record)
        elif (name := title(place, record)) not in told:
            told.add(name)
            fault = shortfall if place in complete else "give all 52 cards"
            report_skipped(f"{name} does not {fault}")
    if trick is None:
        return kept
    # Any other record with no result would be taken for a further place to start.
    return [*starts.values(), *(b for b in kept if b.passed_out or b.declarer_tricks is not None)]


def scoring_of(boards: list[pb.Board] | int) -> pb.ScoringForm:
    """Matchpoints if that is how the first record was scored, and otherwise IMPs."""
    stated = tagged_form(boards[0]) if isinstance(boards, list) and boards else None
    return "matchpoints" if stated == "matchpoints" else "imps"


def _at_trick(records: dict[int, pb.Board], trick: int) -> dict[int, pb.Board]:
    cards = (trick - 1) * TRICK_SIZE
    first: dict[object, int] = {}
    for place, record in records.items():
        if record.contract is not None and len(record.played) >= cards:
            first.setdefault((record.number, record.deal), place)
    return {place: records[place].up_to(cards=cards) for place in first.values()}
