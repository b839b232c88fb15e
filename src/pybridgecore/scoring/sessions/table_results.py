"""What happened to a board at one table, by a row of a ScoreTable or by a record of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game import Board, Contract, Seat, Side, Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.game.board import origin_of
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.tag_tables import PASSED_OUT
from pybridgecore.scoring.scales import Field
from pybridgecore.scoring.sessions import stated
from pybridgecore.scoring.sessions.columns import Row
from pybridgecore.scoring.sessions.stated import NOTHING, Award, Both

_TRICKS = re.compile(r"=|[+-]?[0-9]{1,2}")
_COUNT = re.compile(r"[1-9][0-9]{0,6}")
# The columns in which a file states what a result earned, and the tags that do so in a record.
EARNINGS = {"percentage": "scorepercentage", "imp": "scoreimp", "mp": "scoremp"}


@attrs.frozen
class Line:
    """What happened to a board at one table."""

    contract: Contract | None
    tricks: int | None
    scores: Both
    """North-South's and East-West's. A director may give scores that do not balance."""
    cells: Row = attrs.field(eq=False)
    """The row's cells or the record's tags, by name in lower case: who played, and where."""
    count: int = 1
    """How many tables a row of frequencies stands for."""
    record: Board | None = attrs.field(default=None, eq=False)
    """The table's own record; None for a row."""
    is_passed_out: bool = False
    is_replay: bool = False
    """Whether the cards were turned so that the players who stayed put held the other side's."""
    file_line: int | None = attrs.field(default=None, eq=False)
    doubt: str = ""
    """Why what is stated gives no score. A session with such a line cannot be ranked."""

    @property
    def is_record(self) -> bool:
        """Whether it is no row of a ScoreTable."""
        return self.record is not None

    @property
    def score_ns(self) -> int | None:
        """North-South's points; None for an artificial score or a board not played."""
        return self.scores[0] if isinstance(self.scores[0], int) else None


def sides(row: Row, name: str) -> tuple[str | None, str | None]:
    """The cells of a column that each side has."""
    return row.get(f"{name}_ns"), row.get(f"{name}_ew")


def field_of(lines: Iterable[Line], side: Side) -> Field:
    """The scores that one side's pairs made on a board."""
    counts: dict[int, int | Fraction] = defaultdict(int)
    for line in lines:
        for score, share in stated.shares_of(line.scores[side.index]):
            counts[score] += share * line.count
    return Field(counts)


def record_line(record: Board, vulnerable: Vulnerability | None, is_thorough: bool) -> Line:
    """The line of a record. ``is_thorough`` if another of the board has an auction and a score."""
    tags = {name.lower(): text for name, text in record.tags.items() if text not in ("", "?")}
    line = partial(Line, record=record, file_line=origin_of(record).line)
    if "replayed" in tags:
        # Its players may have seen the cards.
        return line(None, None, NOTHING, tags)
    for column, tag in EARNINGS.items():
        both = zip(("ns", "ew"), stated.by_side(tags.get(tag, ""), Side.NS), strict=True)
        tags |= {f"{column}_{side}": text for side, text in both if text}
    contract, tricks, score = record.contract, record.declarer_tricks, tags.get("score", "")
    # Among records with auctions and scores, a bare Pass is RealBridge's board not played.
    if is_thorough and record.passed_out and not record.auction and not score:
        return line(None, None, NOTHING, _without_nil_imps(tags))
    declarers = contract.declarer.side if contract else Side.NS if record.passed_out else None
    try:
        scores = _declarers_score(score, declarers)
    except InputError as error:
        raise InputError(f"in the Score tag, {error}") from None
    if scores is None:
        doubt = f"the Score {quoted(score)} is for neither side: give the contract, or NS or EW"
        return line(None, None, NOTHING, tags, doubt=doubt)
    if scores == NOTHING:
        scores = (0, 0) if record.passed_out else computed(contract, tricks, vulnerable)
    doubt = ""
    if (
        scores == NOTHING
        and tags.get("statedcontract", "")[:1].isdigit()
        and "statedresult" in tags
    ):
        doubt = f"the contract {quoted(tags['statedcontract'])} has no Declarer"
    elif scores == NOTHING and contract and tricks is None and "tricks" in tags:
        doubt = "the tag 'Tricks' is unknown: write declarer's tricks as Result"
    return line(contract, tricks, scores, tags, is_passed_out=record.passed_out, doubt=doubt)


def row_line(row: Row, vulnerable: Vulnerability | None, at: int) -> Line:
    """The line of a ScoreTable's row, which is ``at`` a line of its file, or at 0 if in none."""
    count, bid = row.get("multiplicity", "1"), row.get("contract", "")
    if not _COUNT.fullmatch(count):
        raise InputError(f"{quoted(count)} is not a number of tables")
    scores = stated.from_cells(*sides(row, "score"))
    if scores == NOTHING and "score" in row:
        declarers = Seat.parse(row["declarer"]).side if "declarer" in row else None
        if (found := _declarers_score(row["score"], declarers)) is None:
            raise InputError(
                f"the Score {quoted(row['score'])} is for neither side:"
                " give the Declarer, or use Score_NS"
            )
        scores = found
    contract = tricks = None
    is_passed_out = bid.upper().replace(" ", "") in PASSED_OUT
    if (awards := stated.awards(bid))[0] is not None:
        scores = scores if isinstance(scores[0], Award) else stated.completed(awards)
    elif any(stated.is_not_played(cell or "") for cell in (bid, *sides(row, "score"))):
        if not any(isinstance(score, Award) for score in scores):
            # Beside these words a scorer's noughts are only filling.
            scores, row = NOTHING, _without_nil_imps(row)
    elif is_passed_out:
        scores = (0, 0) if scores == NOTHING else scores
    elif bid:
        try:
            contract = Contract.parse(f"{bid} {row.get('declarer', '')}")
            tricks = _tricks(row.get("result"), contract)
        except InputError:
            # The score is what counts, and scorers have their own words for a ruling.
            is_awarded = any(any(sides(row, name)) for name in EARNINGS)
            if scores == NOTHING and (contract or not is_awarded):
                raise
    if scores == NOTHING:
        scores = computed(contract, tricks, vulnerable)
    return Line(
        contract, tricks, scores, row, int(count), is_passed_out=is_passed_out, file_line=at or None
    )


def computed(
    contract: Contract | None, tricks: int | None, vulnerable: Vulnerability | None
) -> Both:
    """Both sides' points for a result, if all of it is known."""
    if contract is None or tricks is None or vulnerable is None:
        return NOTHING
    score = contract.score(tricks, vulnerable=vulnerable)
    return (score, -score) if contract.declarer.side is Side.NS else (-score, score)


def _without_nil_imps(row: Row) -> Row:
    if any(map(stated.figure, sides(row, "imp"))):
        return row
    return {name: text for name, text in row.items() if not name.startswith("imp_")}


def _declarers_score(text: str, declarers: Side | None) -> Both | None:
    """A Score, which is declarer's unless it names a side. None if it matters who that was."""
    ours, theirs = (stated.from_cells(*stated.by_side(text, declarers or side)) for side in Side)
    return ours if ours == theirs else None


def _tricks(text: str | None, contract: Contract) -> int | None:
    if text is None:
        return None
    text = text.translate(stated.MINUS_SIGNS).removeprefix("^")
    if _TRICKS.fullmatch(text):
        base = 0 if text[0].isdigit() else contract.tricks_needed
        if 0 <= (tricks := base + int(text.replace("=", "0"))) <= HAND_SIZE:
            return tricks
    raise InputError(f"{quoted(text)} is not a result: write declarer's tricks, from 0 to 13")
