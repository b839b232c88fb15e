"""Making boards of LIN records."""

import re
from collections.abc import Iterator

import attrs

from pybridgecore.errors import ParseError
from pybridgecore.formats.draft import NUMBER, Draft, parsed
from pybridgecore.formats.escapes import unescape
from pybridgecore.formats.lin.codes import (
    ALERT_MARK,
    KNOWN_KEYS,
    SEAT_ORDER,
    UNKNOWN,
    VULNERABILITIES,
)
from pybridgecore.formats.lin.handviewer import lin_of
from pybridgecore.formats.lin.pairs import FAULT, MOVES, URL, Pair, split_records
from pybridgecore.formats.recognition import refuse_other_format
from pybridgecore.formats.source import MAX_RECORD, TOO_LONG, NoBoardError, RecordError, Source
from pybridgecore.formats.tags import FIELD_TAGS
from pybridgecore.game import Board, Call, Card, Contract, Deal, Hand, Note, Seat, Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.game.cards import PACK, PACK_BITS
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.notes import as_commentary
from pybridgecore.game.seats import SEATS

# Old files and URLs run several calls or cards together. Dashes and ? only pad the diagram.
_CALL = re.compile(
    r"([1-7](?:NT?|[CDHS])|PASS|RE?DBL|DBL|XX|[PDRX]|[^\s?-]+)\s*([!*]*)", re.IGNORECASE
)
_CARD = re.compile(r"[CDHS](?:10|[2-9TJQKA])|\S+", re.IGNORECASE)
_CARDS = {
    f"{suit}{card.rank}": card for card in PACK for suit in (card.suit, card.suit.value.lower())
}
_HAND = re.compile(r"S([^SHDC]*)H([^SHDC]*)D([^SHDC]*)C([^SHDC]*)")
_HEADING = re.compile(rf"(?:[^\W\d]++\.?\s*+#?\s*+)?({NUMBER.pattern})")
_BOARD_IN_HEADING = re.compile(rf"\bboard\s*+#?({NUMBER.pattern})\b", re.IGNORECASE)
_ROOM_AND_BOARD = re.compile(rf"([oc]?)\s*({NUMBER.pattern})", re.IGNORECASE)
_LISTED_RESULT = re.compile(
    r"([1-7])(NT?|[CDHS])([NESW])(X{0,2})(?:=|([+-][0-9]{1,2}))", re.IGNORECASE | re.ASCII
)
_VULNERABILITIES = VULNERABILITIES | dict.fromkeys("0-", VULNERABILITIES["o"])
_SCORING = {"I": "IMP", "P": "MP", "B": "BAM"}
# The parts of vg. The two without a tag are the first and last board.
_MATCH_TAGS = (
    *("Event", "Stage", "Scoring", "", ""),
    *("HomeTeam", "HomeCarry", "VisitTeam", "VisitCarry"),
)


def read_lin(source: Source) -> Iterator[Board]:
    """The boards of LIN text or of Handviewer URLs, one at a time."""
    if refuse_other_format(source):
        return
    reader = _Reader(source)
    yield from source.boards(_records(source.text), reader.board)
    if reader.awaits_deal is not None or (not reader.has_read and source.text.strip()):
        cause = "no deal was found: a LIN record needs md|...|"
        source.report(RecordError(cause, reader.awaits_deal or 0), NoBoardError)


def _records(text: str) -> Iterator[list[Pair]]:
    for record in split_records(text):
        key, url, at, _ = record[0]
        if key != URL:
            yield record
            continue
        try:
            yield from [[pair._replace(at=at) for pair in pairs] for pairs in _url_records(url)]
        except ParseError as error:
            yield [Pair(FAULT, str(error), at)]


def _url_records(url: str) -> list[list[Pair]]:
    if len(url) > MAX_RECORD:
        raise ParseError(TOO_LONG)
    records = list(split_records(lin_of(url)))
    if not any(pair.key in ("md", FAULT) for record in records for pair in record):
        raise ParseError(
            "the URL holds no deal, and is never fetched: it needs hands, or lin= with md|...|"
        )
    return records


@attrs.define
class _Reader:
    """Holds what the head of a Vugraph file says of all its boards."""

    _source: Source
    has_read: bool = False
    awaits_deal: int | None = None
    _match: dict[str, str] | None = None
    _first_board: int = 1
    _results: list[str] = attrs.Factory(list)
    _names: list[str] = attrs.Factory(list)
    _chat: list[Pair] = attrs.Factory(list)

    def board(self, record: list[Pair]) -> Board | None:
        self.has_read, self.awaits_deal = True, None
        heads = {pair.key: pair for pair in record}
        self._read_heads(heads)
        faults = (RecordError(pair.value, pair.at) for pair in record if pair.key == FAULT)
        fault = next(faults) if FAULT in heads else None
        if fault and ("md" not in heads or heads[FAULT].value == TOO_LONG):
            raise fault
        if "md" not in heads:
            if heads.keys() & MOVES:
                raise RecordError("calls or cards come without a deal in md|...|", record[0].at)
            # Vugraph may announce a board that is never shown. Its chat goes with the next.
            self._chat += (pair for pair in record if pair.key == "nt")
            if self._match is None or self._chat or "qx" not in heads or "vg" in heads:
                self.awaits_deal = record[0].at
            return None
        if fault:
            # Where the syntax is broken, any move may be missing.
            record = [pair for pair in record if pair.key in ("md", "ah", "sv")]
        else:
            record, self._chat = self._chat + record, []
        draft = Draft(heads["md"].at, fault=fault)
        self._place(heads.get("qx"), draft)
        listed = draft.tags.get("StatedResult")
        _read_body(record, draft)
        board = draft.board()
        if listed and (doubt := _disagreement(board, listed)):
            self._source.warn(doubt, draft.result_at)
        return board

    def _read_heads(self, heads: dict[str, Pair]) -> None:
        if "vg" in heads:
            parts = _split(heads["vg"].value)
            # The last eight parts are fixed, so any further commas are in the event's name.
            surplus = max(len(parts) - len(_MATCH_TAGS), 0) + 1
            parts[:surplus] = [", ".join(parts[:surplus])]
            match = {
                name: part for name, part in zip(_MATCH_TAGS, parts, strict=False) if name and part
            }
            if "Scoring" in match:
                match["Scoring"] = _SCORING.get(match["Scoring"].upper(), match["Scoring"])
            first = "".join(parts[3:4])
            self._first_board = int(first) if NUMBER.fullmatch(first) else 1
            self._match, self._results, self._names = match, [], []
        if "rs" in heads:
            self._results = _split(heads["rs"].value)
        if "pn" in heads:
            self._names = _split(heads["pn"].value)
        elif self._match is None and len(self._names) <= len(SEATS):
            self._names = []

    def _place(self, qx: Pair | None, draft: Draft) -> None:
        """Fill in the board's number, room, players and match."""
        found = qx and _ROOM_AND_BOARD.match(qx.value.strip())
        closed = bool(found and found[1].lower() == "c")
        draft.tags.update(self._match or {})
        if found:
            draft.number = int(found[2])
            # Hand records call every board open, so that word means something only in a match.
            if closed or self._match is not None:
                draft.tags["Room"] = "Closed" if closed else "Open"
            entry = 2 * (draft.number - self._first_board) + closed
            if 0 <= entry < len(self._results) and self._results[entry]:
                draft.tags["StatedResult"] = self._results[entry]
        names = (closed and self._names[4:8]) or self._names[:4]
        for seat, name in zip(SEAT_ORDER, names, strict=False):
            if name:
                draft.tags[seat.full_name] = name


def _disagreement(board: Board, listed: str) -> str | None:
    """How a record's result differs from its entry in a Vugraph file's list, if both are known."""
    found = _LISTED_RESULT.fullmatch(listed)
    if not found or board.contract is None or board.declarer_tricks is None:
        return None
    level, strain, declarer, doubled, margin = found.groups()
    contract = Contract.parse(f"{level}{strain}{doubled} by {declarer}")
    tricks = contract.tricks_needed + int(margin or 0)
    if (contract, tricks) == (board.contract, board.declarer_tricks):
        return None
    name = f"board {board.number}, {board.tags.get('Room', 'open').lower()} room"
    return (
        f"on {name}, the {'play' if board.claimed is None else 'claim'} gives"
        f" {board.declarer_tricks} tricks in {board.contract}, but rs says {listed}, which is"
        f" {tricks}; the record's own result is kept"
    )


def _split(value: str) -> list[str]:
    return [unescape(part) for part in value.split(",")]


def _read_body(record: list[Pair], draft: Draft) -> None:
    extras: dict[str, tuple[str, int]] = {}
    others: dict[str, list[str]] = {}
    unsound: set[str] = set()
    for key, value, at, _ in record:
        if not (value := value.strip()):
            continue
        if key in _HANDLERS:
            if not draft.attempt(_HANDLERS[key], value, at, draft):
                unsound.add(key)
        elif key == "xt" and value.startswith("Note="):
            _read_chat(value.removeprefix("Note="), at, draft)
        elif key == "xt":
            name, _, text = value.partition("=")
            extras[unescape(name)] = unescape(text), at
        elif key not in KNOWN_KEYS:
            others.setdefault(f"Lin{key.title()}", []).append(unescape(value))
    auction, contract = extras.pop("Auction", None), extras.pop("Contract", None)
    if extras.get("Dealer", ("",))[0] == UNKNOWN:
        draft.dealer = None
        del extras["Dealer"]
    if "mb" in unsound or not draft.attempt(_read_bidding, auction, contract, draft):
        draft.forget_bidding()
    if "pc" in unsound:
        draft.cards = []
    # As in PBN, tricks with no contract behind them are no result.
    if draft.claimed is not None and (draft.passed_out or not (draft.calls or draft.contract)):
        draft.tags.setdefault("StatedResult", str(draft.claimed))
        draft.claimed = None
    draft.tags.update({name: "\n".join(values) for name, values in others.items()})
    for name, (text, _) in extras.items():
        draft.tags[f"Stated{name}" if name in FIELD_TAGS else name] = text


def _read_bidding(
    auction: tuple[str, int] | None, contract: tuple[str, int] | None, draft: Draft
) -> None:
    """Close the auction, less any calls that were made up to show a contract to other programs."""
    known = auction[0] if auction else ""
    if known == UNKNOWN or NUMBER.fullmatch(known):
        count = 0 if known == UNKNOWN else int(known)
        del draft.calls[count:], draft.calls_at[count:]
        draft.notes = [note for note in draft.notes if note.call is None or note.call < count]
    if draft.calls or (auction and known != UNKNOWN):
        draft.close_auction()
    if contract:
        draft.passed_out = contract[0] == "Pass"
        draft.contract = None if draft.passed_out else parsed(Contract.parse, *contract)


def _read_deal(value: str, at: int, draft: Draft) -> None:
    if value[0] in "01234":
        draft.dealer = SEAT_ORDER[int(value[0]) - 1] if value[0] != "0" else None
        value = value[1:]
    draft.deal = parsed(_deal, value, at)


def _deal(text: str) -> Deal:
    written = [part.strip().upper() for part in text.rstrip(", ").split(",")]
    if len(written) > len(SEATS) or not all(part[:1] in "SHDC-" for part in written):
        raise ParseError(
            f"{quoted(text)} is not a deal: write the dealer as 1 to 4, then up to four hands"
            " such as SAQ4HKJ3DK985CQ54"
        )
    hands: dict[Seat, Hand] = {
        seat: Hand.parse(".".join(found.groups()) if (found := _HAND.fullmatch(part)) else part)
        for seat, part in zip(SEAT_ORDER, written, strict=False)
        if part.strip("SHDC-")
    }
    rest = PACK_BITS
    for hand in hands.values():
        rest &= ~hand.bits
    # Three full hands imply the fourth, unless a dash says that it is unknown.
    implied = len(hands) < len(SEATS) and rest.bit_count() == HAND_SIZE and "-" not in written
    fourth = Hand.from_bits(rest) if implied else None
    return Deal(*(hands.get(seat, fourth) for seat in SEATS))


def _read_calls(value: str, at: int, draft: Draft) -> None:
    for call, alert in _CALL.findall(value):
        if alert:
            draft.notes.append(Note("", call=len(draft.calls), alert=True))
        draft.calls.append(parsed(Call.parse, call, at))
        draft.calls_at.append(at)


def _read_cards(value: str, at: int, draft: Draft) -> None:
    cards = [_CARDS.get(word) or parsed(Card.parse, word, at) for word in _CARD.findall(value)]
    draft.cards += cards
    draft.cards_at += [at] * len(cards)


def _read_explanation(value: str, at: int, draft: Draft) -> None:
    call = len(draft.calls) - 1 if draft.calls else None
    alert = draft.notes[-1:] == [Note("", call=call, alert=True)]
    if alert:
        draft.notes.pop()
    draft.notes.append(Note(unescape(value), call=call, alert=alert))


def _read_chat(value: str, at: int, draft: Draft) -> None:
    card = len(draft.cards) - 1 if draft.cards else None
    call = len(draft.calls) - 1 if draft.calls and card is None else None
    text = unescape(value.removeprefix(ALERT_MARK))
    note = Note(text, call=call, card=card, alert=value.startswith(ALERT_MARK))
    draft.notes.append(as_commentary(note))


def _read_heading(value: str, at: int, draft: Draft) -> None:
    plain = _HEADING.fullmatch(value)
    if found := plain or _BOARD_IN_HEADING.search(value):
        draft.number = int(found[1])
    if not plain:
        draft.tags["StatedBoard"] = unescape(value)


def _read_vulnerability(value: str, at: int, draft: Draft) -> None:
    try:
        draft.vulnerable = _VULNERABILITIES.get(value.lower()) or Vulnerability.parse(value)
    except ParseError:
        cause = f"{quoted(value)} is not a vulnerability: write o, n, e or b"
        raise RecordError(cause, at) from None


def _read_claim(value: str, at: int, draft: Draft) -> None:
    if not NUMBER.fullmatch(value) or int(value) > HAND_SIZE:
        raise RecordError(f"{quoted(value)} is not a claim: write declarer's total, 0 to 13", at)
    draft.claimed, draft.result_at = int(value), at


_HANDLERS = {
    "md": _read_deal,
    "mb": _read_calls,
    "pc": _read_cards,
    "an": _read_explanation,
    "nt": _read_chat,
    "ah": _read_heading,
    "sv": _read_vulnerability,
    "mc": _read_claim,
}
