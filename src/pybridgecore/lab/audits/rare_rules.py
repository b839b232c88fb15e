"""Deals for the rules that random boards seldom reach, or never."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import or_

import attrs
import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import Context, auction_filters
from pybridgecore.bidding.bulk.arrays import bid_boards
from pybridgecore.bidding.jobs.alternatives import SOUGHT, SOUGHT_CALL, SOUGHT_RULE
from pybridgecore.datasets.dataset import VULNERABILITIES, Record
from pybridgecore.dealing import deal_bits, order_of
from pybridgecore.errors import InputError
from pybridgecore.game import Auction, Side
from pybridgecore.game.calls import CALLS, NO_CALL
from pybridgecore.game.seats import SEATS
from pybridgecore.game.seeds import derive_seed
from pybridgecore.lab.audits.tables import Sides, Tables, Turns

# A rule with fewer uses than this is rare.
_FEW_USES = 150
_AUCTIONS_A_RULE, _DEALS_AN_AUCTION = 4, 60
# The dealer's rounds have the right shapes and HCP. So many come to some 4,000 deals.
_MOST_ROUNDS = 7


def near_misses(sides: Sides, is_unused: NDArray[np.bool_], tables: Tables) -> Turns:
    """Turns at which another hand would have met an unused rule, with that rule and its call."""
    auctions = sides.bid(tables, np.where(is_unused, SOUGHT, 0))
    others = auctions.notes[..., SOUGHT_CALL]
    rows, turns = np.nonzero(others != NO_CALL)
    supposed = auctions._replace(rules=auctions.notes[..., SOUGHT_RULE])
    found, kept = supposed.sample(rows, turns, np.zeros_like(rows), _AUCTIONS_A_RULE)
    found.calls[np.arange(len(found)), found.turns] = others[rows[kept], turns[kept]]
    return found


def auctions_to_deal(seen: Turns, uses: NDArray[np.int64], most: int) -> Turns:
    """Of the rare rules' calls, a first for each rule before any has a second."""
    rare = seen.take(uses[seen.rules] < _FEW_USES)
    rare = rare.take(np.argsort(rare.rules, kind="stable"))
    ranks = np.arange(len(rare)) - np.searchsorted(rare.rules, rare.rules)
    # If there is no time for all, rules that come earlier in the auction cover more boards.
    order = np.lexsort((-uses[rare.rules], rare.turns, ranks))
    return rare.take(order[ranks[order] < _AUCTIONS_A_RULE][:most])


def deal_for(sides: Sides, seed: int, wanted: Turns) -> Tables:
    """Fresh boards on which each of these auctions is bid again, as far as its rule's call."""
    hands, rows = [np.zeros((0, len(SEATS)), np.int64)], list[int]()
    for row, board in enumerate(wanted.records()):
        calls, rule = wanted.calls[row, : wanted.turns[row] + 1], int(wanted.rules[row])
        # Another player's call may fit no hand, and some auctions are too rare to deal.
        with suppress(InputError):
            hands += _reaching(sides, board, calls, rule, derive_seed(seed, *board, rule))
        rows += [row] * (sum(map(len, hands)) - len(rows))
    like = wanted.take(np.array(rows, np.intp))
    return attrs.evolve(Tables.of(like), hands=np.concatenate(hands), focus=like.rules)


def _reaching(
    sides: Sides, board: Record, calls: NDArray[np.int8], rule: int, seed: int
) -> Iterator[NDArray[np.int64]]:
    auction = Auction([CALLS[call] for call in calls], dealer=SEATS[board.dealer])
    systems, at_risk = (
        dict(zip(Side, sides.systems, strict=True)),
        VULNERABILITIES[board.vulnerable],
    )
    filters = auction_filters(auction, vulnerable=at_risk, system=systems)
    cells = [filters[seat].cells for seat in SEATS]
    # Other rules may make the same call far more often.
    shares = Context(auction, at_risk, systems).meanings[-1].shares
    own = (share for offer, share in shares if offer.option.number == rule)
    cells[auction.seat_of(len(calls) - 1).index] &= reduce(or_, own, 0)
    wanted = _DEALS_AN_AUCTION
    for hands in islice(deal_bits(1, seed, order_of(), cells), _MOST_ROUNDS):
        dealers, vulnerable = (np.full(len(hands), it) for it in (board.dealer, board.vulnerable))
        bids = bid_boards(hands, dealers, vulnerable, sides.systems, len(calls))
        if bids.calls.shape[1] == len(calls):
            reach = (bids.calls == calls).all(axis=1) & (bids.rules[:, -1] == rule)
            yield hands[reach][:wanted]
            if (wanted := wanted - int(reach.sum())) <= 0:
                return
