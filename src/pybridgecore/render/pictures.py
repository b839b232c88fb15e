"""How each value is laid out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch

from pybridgecore.game import (
    Auction,
    Board,
    Call,
    Card,
    Contract,
    Deal,
    Hand,
    Note,
    Position,
    Seat,
    Side,
    Trick,
)
from pybridgecore.game.cards import SUITS_DOWN
from pybridgecore.game.drawable import Picture
from pybridgecore.render.grid import Grid, Stack

_CARD = re.compile(r"\b[SHDC][2-9TJQKA]\b")
_COLUMNS = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)
_HEADER = tuple(seat.full_name for seat in _COLUMNS)


@singledispatch
def picture(value: object) -> Picture:
    """The picture of a value. A layer above this one registers its own values here."""
    raise TypeError(f"{type(value).__name__} has no picture")


def contract_text(contract: Contract, tricks: int | None = None) -> str:
    """A contract with its suit's symbol, and how far it made or failed: ``4♠X by S +1``."""
    text = (
        f"{contract.level}{contract.strain.symbol}{'X' * contract.doubled} by {contract.declarer}"
    )
    if tricks is None:
        return text
    over = tricks - contract.tricks_needed
    return f"{text} {over:+}" if over else f"{text} ="


def compass(
    hands: Mapping[Seat, Hand | None],
    *,
    names: Mapping[str, str] | None = None,
    caption: str = "",
    trick: Trick | None = None,
) -> Grid:
    """Hands round a table, with the cards of a trick in the middle."""
    north, east, south, west = (_seat_text(seat, hands.get(seat), names or {}) for seat in Seat)
    played = zip(trick.seats, trick.cards, strict=True) if trick else ()
    middle = "".join(f"\n {seat}: {card_text(card)}" for seat, card in played)
    return Grid([("", north, ""), (west, middle, east), ("", south, "")], caption=caption)


def auction_grid(auction: Auction, notes: Sequence[Note] = ()) -> Grid:
    """An auction in four columns. A noted call carries its note's number."""
    cells = [""] * _COLUMNS.index(auction.dealer)
    marks = _marks((note.call for note in notes), notes)
    cells += (call_text(call) + marks.get(at, "") for at, call in enumerate(auction.calls))
    cells += [] if auction.is_over else ["?"]
    cells += [""] * (-len(cells) % len(_COLUMNS))
    return Grid([cells[at : at + 4] for at in range(0, len(cells), 4)], header=_HEADER)


@picture.register
def _hand(hand: Hand) -> Picture:
    return Grid([(hand_text(hand),)])


@picture.register
def _deal(deal: Deal) -> Picture:
    return compass({seat: deal[seat] for seat in Seat})


@picture.register
def _auction(auction: Auction) -> Picture:
    return auction_grid(auction)


@picture.register
def _position(position: Position) -> Picture:
    won = ", ".join(f"{side} {position.tricks(side)}" for side in Side)
    turn = f" {position.turn.full_name} to play." if position.turn else ""
    caption = f"In {position.strain.symbol}. Tricks: {won}.{turn}"
    return compass(
        {seat: position.hand(seat) for seat in Seat}, caption=caption, trick=position.trick
    )


@picture.register
def board_picture(board: Board) -> Stack:
    """The hands, and whatever is known of the auction and the play."""
    hands = {seat: board.deal[seat] for seat in Seat} if board.deal else {}
    grids = [compass(hands, names=board.tags, caption=_heading(board))]
    if board.auction is not None:
        grids.append(auction_grid(board.auction, board.notes))
    if board.played:
        grids.append(play_grid(board.tricks, board.notes))
    if board.notes:
        grids.append(Grid([(f"({n})", note.text) for n, note in enumerate(board.notes, 1)]))
    if outcome := outcome_text(board):
        grids.append(Grid([(outcome,)]))
    return Stack(grids)


def _heading(board: Board) -> str:
    facts = (
        ("Board", board.number),
        ("Dealer", board.dealer and board.dealer.full_name),
        ("Vulnerable:", board.vulnerable),
    )
    return " ".join(f"{name} {fact}." for name, fact in facts if fact is not None)


def outcome_text(board: Board) -> str:
    """The contract and what is known of its result."""
    if board.contract is None:
        return "Passed out" if board.passed_out else ""
    score = "" if board.score_ns is None else f", NS {board.score_ns:+}"
    return contract_text(board.contract, board.declarer_tricks) + score


def play_grid(tricks: Sequence[Trick], notes: Sequence[Note]) -> Grid:
    """The play, a trick to a row. A noted card carries its note's number."""
    marks = _marks((note.card for note in notes), notes)
    rows = []
    for number, trick in enumerate(tricks):
        cells = {
            seat: card_text(card) + marks.get(at, "")
            for at, (seat, card) in enumerate(
                zip(trick.seats, trick.cards, strict=True), 4 * number
            )
        }
        cards = (cells.get(seat, "") for seat in _COLUMNS)
        rows.append((str(number + 1), str(trick.leader), *cards, str(trick.winner or "")))
    return Grid(rows, header=("Trick", "Lead", *_HEADER, "Won"), numeric=frozenset({0}))


def _marks(places: Iterable[int | None], notes: Sequence[Note]) -> dict[int | None, str]:
    marks: dict[int | None, list[str]] = {}
    for number, (place, note) in enumerate(zip(places, notes, strict=True), 1):
        marks.setdefault(place, []).append(f"{'!' if note.alert else ''} ({number})")
    return {place: "".join(texts) for place, texts in marks.items()}


def _seat_text(seat: Seat, hand: Hand | None, names: Mapping[str, str]) -> str:
    name = names.get(seat.full_name)
    title = f"{seat.full_name} ({name})" if name else seat.full_name
    return title if hand is None else f"{title}\n{hand_text(hand)}"


def hand_text(hand: Hand) -> str:
    """A line for each suit."""
    holdings = str(hand).split(".")
    return "\n".join(
        f"{suit.symbol} {' '.join(ranks).replace('T', '10') or '-'}"
        for suit, ranks in zip(SUITS_DOWN, holdings, strict=True)
    )


def card_text(card: Card) -> str:
    """A card with its suit's symbol."""
    return f"{card.suit.symbol}{card.rank}".replace("T", "10")


def with_symbols(text: str) -> str:
    """A sentence of the library's, with its cards written as a picture writes them."""
    return _CARD.sub(lambda found: card_text(Card.parse(found[0])), text)


def call_text(call: Call) -> str:
    """A call with its suit's symbol."""
    return str(call) if call.strain is None else f"{call.level}{call.strain.symbol}"
