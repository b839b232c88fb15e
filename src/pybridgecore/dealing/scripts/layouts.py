"""Deals as the print actions lay them out. A deal is the bits of N, E, S and W."""

from collections.abc import Callable, Iterator, Sequence

from pybridgecore.dealing.conditions.tables import holding_texts
from pybridgecore.game import Seat
from pybridgecore.kernels.bits import EAST, WEST, holding

_WIDTH, _ABREAST = 20, 4


def _suits(hand: int) -> list[str]:
    texts = holding_texts()
    return [texts[holding(hand, suit)] for suit in (3, 2, 1, 0)]


def _in_columns(hands: Sequence[int]) -> str:
    rows = zip(*map(_suits, hands), strict=True)
    lines = ("".join(f"{' '.join(ranks) or '-'} ".ljust(_WIDTH) for ranks in row) for row in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines) + "\n"


def _by_seat(deal: Sequence[int], end: str) -> str:
    return "".join(
        f"{seat} {'.'.join(_suits(hand))}{end}" for seat, hand in zip("nesw", deal, strict=True)
    )


#: Each takes a deal's number and the deal.
LAYOUTS: dict[str, Callable[[int, Sequence[int]], str]] = {
    "printall": lambda number, deal: f"{number:4}.\n{_in_columns(deal)}",
    "printew": lambda _, deal: _in_columns([deal[WEST], deal[EAST]]),
    "printcompact": lambda _, deal: _by_seat(deal, "\n"),
    "printoneline": lambda _, deal: _by_seat(deal, " "),
}


def page(seat: Seat, hands: Sequence[int]) -> Iterator[str]:
    """One seat's hands, four abreast, and then a form feed."""
    yield f"\n\n{seat.full_name} hands:\n\n"
    for start in range(0, len(hands), _ABREAST):
        row = hands[start : start + _ABREAST]
        numbers = (f"{start + place:4}.".ljust(_WIDTH) for place in range(1, len(row) + 1))
        yield f"{''.join(numbers).rstrip()}\n{_in_columns(row)}"
    yield "\f"
