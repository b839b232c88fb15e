"""Auctions as rows of an array, from the hands to the contracts."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.jobs.running import run
from pybridgecore.bidding.jobs.walk import Start, Walk
from pybridgecore.bidding.language.calls import FIRST_BID, LAST_BID, PASS, strain_of
from pybridgecore.bidding.system import System, start_of
from pybridgecore.game import Vulnerability
from pybridgecore.game.seats import SEATS

#: What follows the end of an auction in its row.
NO_CALL = -1
# Hardly any auction has more calls than the first of these, and none more than the second.
_USUAL_TURNS, _MOST_TURNS = 28, 319
# The last is for NO_CALL.
_STRAINS = np.array([*map(strain_of, range(LAST_BID + 1)), -1], np.int8)


class Bids(NamedTuple):
    """A row for each deal, and a column for each turn from the dealer's."""

    calls: NDArray[np.int8]
    #: The rule behind each call, as its place in `rule_ids` of the caller's system.
    rules: NDArray[np.int16]

    @classmethod
    def blank(cls, deals: int, turns: int) -> Bids:
        """Room for some auctions."""
        return cls(np.full((deals, turns), NO_CALL, np.int8), np.zeros((deals, turns), np.int16))

    def with_rows(self, rows: NDArray[Any], others: Bids) -> Bids:
        """These, widened if need be, with others in place of some rows. The arrays are reused."""
        turns, whole = others.calls.shape[1], self
        if turns > self.calls.shape[1]:
            whole = Bids.blank(len(self.calls), turns).with_rows(np.arange(len(self.calls)), self)
        whole.calls[rows, :turns], whole.rules[rows, :turns] = others
        return whole


def bid_on(
    start: Start, calls: Sequence[int], hands: NDArray[np.int64], *, turns: int | None = None
) -> Bids:
    """Take an unfinished auction to its end on many deals, or so many ``turns`` further.

    Each row of ``hands`` has the bits of the four, from the dealer round.
    """
    bids = Bids.blank(len(hands), len(calls) + (turns or _USUAL_TURNS))
    bids.calls[:, : len(calls)] = calls
    if len(hands):
        run(Walk(start, np.array(hands, np.int64, order="C"), *bids, len(calls)))
    if turns is None and len(long := np.flatnonzero(bids.calls[:, -1] != NO_CALL)):
        rest = bid_on(start, calls, hands[long], turns=_MOST_TURNS - len(calls))
        return bids.with_rows(long, _trimmed(rest))
    return bids


def bid_boards(
    hands: NDArray[np.int64],
    dealers: NDArray[np.integer[Any]],
    vulnerable: NDArray[np.integer[Any]],
    systems: tuple[System, System],
) -> Bids:
    """The auctions of boards, given their hands from North round and the indexes of the rest.

    The more boards there are, the more of the work they share.
    """
    alike: dict[Start, list[NDArray[np.intp]]] = {}
    for dealer, at_risk in product(SEATS, Vulnerability):
        rows = np.flatnonzero((dealers == dealer.index) & (vulnerable == at_risk.index))
        alike.setdefault(start_of(dealer, at_risk, systems), []).append(rows)
    bids = Bids.blank(len(hands), _USUAL_TURNS)
    for start, parts in alike.items():
        rows = np.concatenate(parts)
        seats = (dealers[rows, None] + np.arange(len(SEATS))) % len(SEATS)
        bids = bids.with_rows(rows, bid_on(start, (), hands[rows[:, None], seats]))
    return _trimmed(bids)


def contracts_of(calls: NDArray[np.int8], dealers: NDArray[Any] | int) -> NDArray[np.int64]:
    """For each finished auction: the last bid or a pass, any double of it, and declarer's seat."""
    turns, last = np.arange(calls.shape[1]), calls.argmax(axis=1)[:, None]
    bids = calls.max(axis=1, keepdims=True)
    doubling = np.where(turns > last, calls, PASS).max(axis=1)
    named = (_STRAINS[calls] == _STRAINS[bids]) & (turns % 2 == last % 2) & (calls >= FIRST_BID)
    declarers = (named.argmax(axis=1) + dealers) % len(SEATS)
    return np.stack([bids[:, 0], doubling, declarers], axis=1, dtype=np.int64)


def _trimmed(bids: Bids) -> Bids:
    turns = int((bids.calls != NO_CALL).any(axis=0).sum())
    return Bids(bids.calls[:, :turns], bids.rules[:, :turns])
