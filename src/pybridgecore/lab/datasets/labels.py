"""A worker's job for a data set: boards bid, explained and solved."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pybridgecore.analysis import trick_tables
from pybridgecore.bidding import Explanation, explain
from pybridgecore.game import Side, Suit
from pybridgecore.game.deal_state import DealState
from pybridgecore.lab.board_results import PackedBoard
from pybridgecore.lab.entrants import Entrant
from pybridgecore.players import partnerships, play_on

# More is hardly faster, and every worker has its own.
_SOLVER_MB = 64


class CallLabel(NamedTuple):
    """A call's explanation in plain values."""

    text: str
    forcing: bool
    artificial: bool
    ranges: tuple[int, ...]
    """The least and the most HCP, then the same of each suit's length from clubs up."""


class Labels(NamedTuple):
    """All that is worked out for a board. A part that is not wanted is empty."""

    calls: bytes
    meanings: tuple[CallLabel, ...]
    tricks: bytes

    def interned(self) -> Labels:
        """Most explanations come thousands of times, and need be in memory only once."""
        return self._replace(meanings=tuple(map(_first_seen, self.meanings)))


@lru_cache(maxsize=2**17)
def _first_seen(meanings: CallLabel) -> CallLabel:
    return meanings


def pack(place: int, labels: Labels) -> tuple[object, ...]:
    """A board's labels as plain data for a journal."""
    return place, labels.calls.hex(), labels.meanings, labels.tricks.hex()


def unpack(data: Any) -> tuple[int, Labels]:
    """The reverse of :func:`pack`."""
    place, calls, meanings, tricks = data
    each = (CallLabel(text, forcing, odd, tuple(ends)) for text, forcing, odd, ends in meanings)
    return place, Labels(bytes.fromhex(calls), tuple(each), bytes.fromhex(tricks)).interned()


def label_batch(
    pair: tuple[Entrant, Entrant],
    boards: Mapping[int, PackedBoard],
    *,
    explaining: bool,
    solving: bool,
) -> dict[int, Labels]:
    """Each board's labels, under the same keys. The first of the pair sits North-South."""
    labels = {place: _bid(pair, packed, explaining) for place, packed in boards.items()}
    if solving:
        deals = [packed.parts()[-1] for packed in boards.values()]
        for place, table in zip(boards, trick_tables(deals, memory_mb=_SOLVER_MB), strict=True):
            labels[place] = labels[place]._replace(tricks=b"".join(map(bytes, table.rows)))
    return labels


def _bid(pair: tuple[Entrant, Entrant], packed: PackedBoard, explaining: bool) -> Labels:
    dealer, vulnerable, deal = packed.parts()
    ns, ew = (each.for_next_board(math.inf) for each in pair)
    start, systems = DealState.dealt(deal, dealer, vulnerable), (ns.system, ew.system)
    end, _ = play_on(start, partnerships(ns, ew), systems, cards=False, board=packed.number)
    auction = end.auction
    by_side = dict(zip(Side, systems, strict=True))
    explained = explain(auction, vulnerable=vulnerable, system=by_side) if explaining else ()
    return Labels(bytes(call.index for call in auction.calls), tuple(map(_label, explained)), b"")


def _label(explanation: Explanation) -> CallLabel:
    lengths = explanation.lengths
    ranges = explanation.hcp, *(lengths[suit] for suit in Suit)
    ends = tuple(end for each in ranges for end in (each.min, each.max))
    return CallLabel(explanation.text, explanation.forcing, explanation.artificial, ends)
