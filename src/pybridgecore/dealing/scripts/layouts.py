"""Deals as the print actions lay them out. A deal is the bits of N, E, S and W."""

import re
from collections.abc import Callable, Iterator, Sequence

from pybridgecore.dealing.conditions.tables import holding_texts
from pybridgecore.formats import pbn
from pybridgecore.game import Board, Deal, Seat
from pybridgecore.game.deal import sound_deal
from pybridgecore.kernels.bits import EAST, RANKS, SUIT_BITS, WEST

#: Takes a deal's number and the deal.
Layout = Callable[[int, Sequence[int]], str]

_WIDTH, _ABREAST = 20, 4
_SHIFTS = _SPADES, _HEARTS, _DIAMONDS, _CLUBS = [SUIT_BITS * suit for suit in (3, 2, 1, 0)]
_ROTATION = 16
_NUMBER_OR_HANDS = re.compile(r'(?<=\[Board ")\d+|(?<=\[Deal "[NESW]:)[^"]+')
_TEXTS = holding_texts()
_COLUMNS = [f"{' '.join(ranks) or '-'} ".ljust(_WIDTH) for ranks in _TEXTS]


def layouts(board_of: Callable[[int, Deal], Board]) -> dict[str, Layout]:
    """Each action's layout. ``board_of`` gives a numbered deal its dealer and vulnerability."""
    return {
        "printall": lambda number, deal: f"{number:4}.\n{_in_columns(deal)}",
        "printew": lambda _, deal: _in_columns([deal[WEST], deal[EAST]]),
        "printcompact": lambda _, deal: "n {}\ne {}\ns {}\nw {}\n".format(*map(_dotted, deal)),
        "printoneline": lambda _, deal: "n {} e {} s {} w {} ".format(*map(_dotted, deal)),
        "printpbn": _as_pbn(board_of),
    }


def page(seat: Seat, hands: Sequence[int]) -> Iterator[str]:
    """One seat's hands, four abreast, and then a form feed."""
    yield f"\n\n{seat.full_name} hands:\n\n"
    for start in range(0, len(hands), _ABREAST):
        row = hands[start : start + _ABREAST]
        numbers = (f"{start + place:4}.".ljust(_WIDTH) for place in range(1, len(row) + 1))
        yield f"{''.join(numbers).rstrip()}\n{_in_columns(row)}"
    yield "\f"


def _dotted(hand: int) -> str:
    return (
        f"{_TEXTS[hand >> _SPADES & RANKS]}.{_TEXTS[hand >> _HEARTS & RANKS]}"
        f".{_TEXTS[hand >> _DIAMONDS & RANKS]}.{_TEXTS[hand >> _CLUBS & RANKS]}"
    )


def _in_columns(hands: Sequence[int]) -> str:
    rows = ["".join([_COLUMNS[hand >> shift & RANKS] for hand in hands]) for shift in _SHIFTS]
    return "\n".join(map(str.rstrip, rows)) + "\n\n"


def _as_pbn(board_of: Callable[[int, Deal], Board]) -> Layout:
    """The PBN writer is slow, so its games for one rotation serve as forms for the rest."""
    forms: dict[int, list[str]] = {}

    def game(number: int, deal: Sequence[int]) -> str:
        # Only the first game has the file's heading.
        kind = -1 if number == 1 else number % _ROTATION
        if kind not in forms:
            lines = pbn.dumps([board_of(number, sound_deal(deal))]).splitlines()
            text = "\n".join(line for line in lines if number == 1 or not line.startswith("%"))
            forms[kind] = _NUMBER_OR_HANDS.split(text.strip())
        before, between, after = forms[kind]
        first = "NESW".index(between[-2])
        hands = " ".join(map(_dotted, [*deal[first:], *deal[:first]]))
        return f"{before}{number}{between}{hands}{after}\n\n"

    return game
