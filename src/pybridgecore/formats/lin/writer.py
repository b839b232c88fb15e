"""Writing boards as LIN records and Handviewer URLs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product, takewhile

import attrs

from pybridgecore.errors import IllegalCallError
from pybridgecore.formats.escapes import NOTHING, escaper
from pybridgecore.formats.lin.codes import (
    ALERT_MARK,
    KEY_TAG,
    KNOWN_KEYS,
    SEAT_ORDER,
    UNKNOWN,
    VULNERABILITIES,
)
from pybridgecore.formats.lin.handviewer import url_of
from pybridgecore.formats.output import Boards, records
from pybridgecore.game import Auction, Board, Call, Hand, Note, Seat
from pybridgecore.game.cards import SUITS_DOWN
from pybridgecore.game.notes import is_commentary
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.game.seats import SEATS

_CALLS = {Call.PASS: "p", Call.DOUBLE: "d", Call.REDOUBLE: "r"}
_VULNERABILITY_CODES = {value: code for code, value in VULNERABILITIES.items()}

# A web viewer may take text for HTML, and a brace before a bracket could pass for PBN.
# Some readers start a record at every "pn|".
_SPECIAL = r"[|\n<]|\}(?=\s*+\[)|(?<=p)n\Z"
_escape = escaper(_SPECIAL)
_escape_player = escaper(f"{_SPECIAL}|,")
_escape_name = escaper(f"{_SPECIAL}|=")

Pairs = Iterator[tuple[str, object]]


def lin_lines(boards: Boards) -> Iterator[str]:
    """A line of LIN for each board."""
    return records(boards, lambda board: f"{_record(board)}\n")


def url_lines(boards: Boards) -> Iterator[str]:
    """A line with a Handviewer URL for each board."""
    return records(boards, lambda board: f"{url_of(_record(_for_sharing(board)))}\n")


def _for_sharing(board: Board) -> Board:
    """The board and its players. Other tags and general comments may name a club's members."""
    players = [seat.full_name for seat in SEAT_ORDER]
    return attrs.evolve(
        board,
        tags={name: board.tags[name] for name in players if board.tags.get(name)},
        notes=[note for note in board.notes if (note.call, note.card) != (None, None)],
    )


def _record(board: Board) -> str:
    # Other programs show no cards without a dealer, and no contract without calls.
    dealer = board.dealer or SEATS[((board.number or 1) - 1) % len(SEATS)]
    made_up = _calls_to_contract(board, dealer)
    pairs = (*_head(board, dealer), *_unknowns(board, made_up), *_moves(board, made_up))
    return "".join(f"{key}|{value}|" for key, value in pairs)


def _calls_to_contract(board: Board, dealer: Seat) -> list[Call]:
    """The fewest calls that take an unfinished or unknown auction to the contract, if any can."""
    known, contract = board.auction.calls if board.auction else (), board.contract
    if (board.auction and board.auction.is_over) or not (contract or board.passed_out):
        return []
    if contract is None:
        return [Call.PASS] * (len(SEATS) - len(known))
    bid = Call.parse(f"{contract.level}{contract.strain}")
    steps = [bid, Call.DOUBLE, Call.REDOUBLE][: contract.doubled + 1]
    # Passes alone may end the auction before declarer's turn, so another call must keep it open.
    openers = [Call.DOUBLE, Call.REDOUBLE]
    openers += [call for call in Auction(known, dealer=dealer).legal_calls if call.level][:2]
    delays = [[], *([Call.PASS] * waits + [call] for waits in (0, 1) for call in openers)]
    for delay, made, waits in product(delays, range(len(steps) + 1), range(len(SEATS))):
        calls = delay + [Call.PASS] * waits + steps[made:] + [Call.PASS] * 3 * (made < len(steps))
        with suppress(IllegalCallError):
            auction = Auction([*known, *calls], dealer=dealer)
            if auction.is_over and auction.contract == contract:
                return calls
    return []


def _head(board: Board, dealer: Seat) -> Pairs:
    tags = dict(board.tags)
    if board.number is not None:
        yield "qx", f"{'c' if tags.get('Room') == 'Closed' else 'o'}{board.number}"
    seats = [seat.full_name for seat in SEAT_ORDER]
    yield "pn", ",".join(_escape_player(tags.pop(seat)) if tags.get(seat) else "" for seat in seats)
    yield "st", ""
    yield "md", _deal(board, dealer)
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


def _unknowns(board: Board, made_up: list[Call]) -> Pairs:
    """What the reader needs to tell the stand-ins from the record."""
    if board.dealer is None:
        yield "xt", f"Dealer={UNKNOWN}"
    if made_up:
        yield "xt", f"Auction={UNKNOWN if board.auction is None else len(board.auction.calls)}"
    elif board.auction is not None and not board.auction.calls:
        yield "xt", "Auction="
    if (board.contract or board.passed_out) and not (board.auction and board.auction.is_over):
        yield "xt", f"Contract={board.contract or 'Pass'}"


def _deal(board: Board, dealer: Seat) -> str:
    hands = [board.deal and board.deal[seat] for seat in SEAT_ORDER]
    # Left empty beside three known hands, a hand would be read as the rest of the pack.
    unknown = "-" if hands.count(None) == 1 else ""
    written = ",".join(_hand(hand) if hand else unknown for hand in hands)
    return f"{SEAT_ORDER.index(dealer) + 1}{written}"


def _hand(hand: Hand) -> str:
    holdings = str(hand).split(".")
    return "".join(f"{suit}{ranks}" for suit, ranks in zip(SUITS_DOWN, holdings, strict=True))


def _moves(board: Board, made_up: list[Call]) -> Pairs:
    notes: dict[tuple[int | None, int | None], list[Note]] = {}
    for note in board.notes:
        notes.setdefault((note.call, note.card), []).append(note)
    # Some readers hang all chat on the call before it, and stop if there is none.
    yield from (("xt", f"Note={text}") for _, text in _chat(notes.get((None, None), [])))
    for place, call in enumerate(board.auction.calls if board.auction else ()):
        yield from _explained(call, notes.get((place, None), []))
    for place, call in enumerate(made_up):
        yield "mb", _call(call)
        if not place:
            yield "an", "The real calls from here on were not recorded"
    for place, card in enumerate(board.played):
        if not place % TRICK_SIZE:
            yield "pg", ""
        yield "pc", card
        yield from _chat(notes.get((None, place), []))
    # Even after all 52 cards, since some readers miscount the tricks.
    if board.declarer_tricks is not None:
        yield "mc", board.declarer_tricks
    yield "pg", ""


def _explained(call: Call, notes: list[Note]) -> Pairs:
    """A call and its notes. The first that is no commentary explains it, and the rest are chat."""
    chat = [*takewhile(is_commentary, notes)]
    rest = notes[len(chat) :]
    # An alert is read before any chat, and must keep its place among the notes.
    if not rest or (chat and any(note.alert for note in (*chat, rest[0]))):
        yield "mb", _call(call)
        yield from _chat(notes)
        return
    first, *others = rest
    yield "mb", _call(call) + "!" * first.alert
    yield from _chat(chat)
    if first.text or not first.alert:
        yield "an", _escape(first.text) or NOTHING
    yield from _chat(others)


def _call(call: Call) -> str:
    return _CALLS.get(call) or str(call).removesuffix("T")


def _chat(notes: Iterable[Note]) -> Pairs:
    for note in notes:
        yield "nt", (ALERT_MARK if note.alert else "") + _escape(note.text) or NOTHING
