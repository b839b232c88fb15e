"""Writing boards as LIN records and Handviewer URLs."""

from collections.abc import Iterable, Iterator

from pybridgecore.formats.escapes import NOTHING, escaper
from pybridgecore.formats.lin.codes import (
    ALERT_MARK,
    KEY_TAG,
    KNOWN_KEYS,
    SEAT_ORDER,
    VULNERABILITIES,
)
from pybridgecore.formats.lin.handviewer import url_of
from pybridgecore.formats.output import records
from pybridgecore.game import Board, Call, Hand, Note
from pybridgecore.game.cards import SUITS_DOWN
from pybridgecore.game.play import TRICK_SIZE

_CALLS = {Call.PASS: "p", Call.DOUBLE: "d", Call.REDOUBLE: "r"}
_VULNERABILITY_CODES = {value: code for code, value in VULNERABILITIES.items()}

# A web viewer may take text for HTML, and a brace before a bracket could pass for PBN.
_SPECIAL = r"[|\n<]|\}(?=\s*+\[)"
_escape = escaper(_SPECIAL)
_escape_player = escaper(f"{_SPECIAL}|,")
_escape_name = escaper(f"{_SPECIAL}|=")

Pairs = Iterator[tuple[str, object]]


def lin_lines(boards: Iterable[Board]) -> Iterator[str]:
    """A line of LIN for each board."""
    return records(boards, lambda board: f"{_record(board)}\n")


def url_lines(boards: Iterable[Board]) -> Iterator[str]:
    """A line with a Handviewer URL for each board."""
    return records(boards, lambda board: f"{url_of(_record(board))}\n")


def _record(board: Board) -> str:
    return "".join(f"{key}|{value}|" for key, value in (*_head(board), *_moves(board)))


def _head(board: Board) -> Pairs:
    tags = dict(board.tags)
    if board.number is not None:
        yield "qx", f"{'c' if tags.get('Room') == 'Closed' else 'o'}{board.number}"
    seats = [seat.full_name for seat in SEAT_ORDER]
    yield "pn", ",".join(_escape_player(tags.pop(seat)) if tags.get(seat) else "" for seat in seats)
    yield "st", ""
    yield "md", _deal(board)
    yield "rh", ""
    if board.number is not None:
        yield "ah", f"Board {board.number}"
    if board.vulnerable is not None:
        yield "sv", _VULNERABILITY_CODES[board.vulnerable]
    for name, text in tags.items():
        found = KEY_TAG.fullmatch(name)
        if found and text and found[1].lower() not in KNOWN_KEYS:
            yield found[1].lower(), _escape(text)
        else:
            yield "xt", f"{_escape_name(name)}={_escape(text)}"
    if board.auction is not None and not board.auction.calls:
        yield "xt", "Auction="
    if (board.contract or board.passed_out) and not (board.auction and board.auction.is_over):
        yield "xt", f"Contract={board.contract or 'Pass'}"


def _deal(board: Board) -> str:
    dealer = "" if board.dealer is None else SEAT_ORDER.index(board.dealer) + 1
    hands = [board.deal and board.deal[seat] for seat in SEAT_ORDER]
    # Left empty beside three known hands, a hand would be read as the rest of the pack.
    unknown = "-" if hands.count(None) == 1 else ""
    return f"{dealer}{','.join(_hand(hand) if hand else unknown for hand in hands)}"


def _hand(hand: Hand) -> str:
    holdings = str(hand).split(".")
    return "".join(f"{suit}{ranks}" for suit, ranks in zip(SUITS_DOWN, holdings, strict=True))


def _moves(board: Board) -> Pairs:
    notes: dict[tuple[int | None, int | None], list[Note]] = {}
    for note in board.notes:
        notes.setdefault((note.call, note.card), []).append(note)
    yield from _chat(notes.get((None, None), []))
    for place, call in enumerate(board.auction.calls if board.auction else ()):
        on_call = notes.get((place, None), [])
        alert = "!" if on_call and on_call[0].alert else ""
        yield "mb", (_CALLS.get(call) or str(call).removesuffix("T")) + alert
        if on_call and (on_call[0].text or not alert):
            yield "an", _escape(on_call[0].text) or NOTHING
        yield from _chat(on_call[1:])
    for place, card in enumerate(board.played):
        if not place % TRICK_SIZE:
            yield "pg", ""
        yield "pc", card
        yield from _chat(notes.get((None, place), []))
    if board.claimed is not None:
        yield "mc", board.claimed
    yield "pg", ""


def _chat(notes: Iterable[Note]) -> Pairs:
    for note in notes:
        yield "nt", (ALERT_MARK if note.alert else "") + _escape(note.text) or NOTHING
