"""Boards as they are bid at one table, and the calls that the audited system makes there."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeVar

import attrs
import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import System
from pybridgecore.bidding.bulk.arrays import bid_boards, by_start
from pybridgecore.bidding.jobs.alternatives import ROW, Alternatives
from pybridgecore.bidding.jobs.running import run
from pybridgecore.bidding.system import rule_ids
from pybridgecore.game import Side
from pybridgecore.game.calls import CALLS, NO_CALL
from pybridgecore.game.seats import SEATS
from pybridgecore.lab.boards import Fixtures
from pybridgecore.lab.entrants import Entrant
from pybridgecore.lab.rows import padded, unpadded
from pybridgecore.players import partnerships, play_on
from pybridgecore.players.sampling.hidden_hands import GOLDEN_RATIO

#: The focus of a board that was dealt at random.
ANY_RULE = -1

Wider = TypeVar("Wider", bound="Tables")


@attrs.frozen(eq=False, kw_only=True)
class Tables(Fixtures):
    """Boards with the audited system North-South. One board's two rooms have the same place."""

    focus: NDArray[np.int16]
    """The rule that each was dealt to reach, whose calls alone count."""

    @classmethod
    def of(cls, boards: Fixtures) -> Tables:
        """The boards as they lie, on which every rule counts."""
        return cls(
            places=boards.places,
            numbers=boards.numbers,
            dealers=boards.dealers,
            vulnerable=boards.vulnerable,
            hands=boards.hands,
            focus=np.full(len(boards), ANY_RULE, np.int16),
        )

    def widened(self, kind: type[Wider], **more: Any) -> Wider:
        """These with more columns."""
        return kind(**attrs.asdict(self, recurse=False) | more)


@attrs.frozen(eq=False, kw_only=True)
class Turns(Tables):
    """Calls by the audited system: a row for each, with its board and whole auction."""

    calls: NDArray[np.int8]
    turns: NDArray[np.int16]
    rules: NDArray[np.int16]
    weights: NDArray[np.float64]
    """How many of its kind each row stands for."""

    @property
    def seats(self) -> NDArray[np.int16]:
        """Whose call it is."""
        return (self.dealers + self.turns) % len(SEATS)

    @property
    def made(self) -> NDArray[np.int8]:
        """The call."""
        return self.calls[np.arange(len(self)), self.turns]


class Auctions(NamedTuple):
    """Finished auctions. The arrays are by table and turn."""

    tables: Tables
    calls: NDArray[np.int8]
    rules: NDArray[np.int16]
    #: The row that `Alternatives` fills.
    notes: NDArray[np.int16]
    #: Whether the audited system made the call.
    is_ours: NDArray[np.bool_]

    @property
    def is_audited(self) -> NDArray[np.bool_]:
        """Whether the call counts."""
        focus = self.tables.focus[:, None]
        audited: NDArray[np.bool_] = self.is_ours & ((focus == ANY_RULE) | (focus == self.rules))
        return audited

    def sample(
        self, rows: NDArray[np.intp], turns: NDArray[Any], kinds: NDArray[Any], most: int
    ) -> tuple[Turns, NDArray[np.intp]]:
        """Of some calls, at most so many of each rule and kind; and which of them those are."""
        rules = self.rules[rows, turns]
        groups = rules.astype(np.int64) << 16 | kinds
        # Supplied boards may be sorted, so the first are no fair sample.
        order = np.lexsort((self.tables.places[rows] * GOLDEN_RATIO % 1, groups))
        _, starts, sizes = np.unique(groups[order], return_index=True, return_counts=True)
        is_kept = np.arange(len(order)) - starts.repeat(sizes) < most
        kept, weights = order[is_kept], np.maximum(sizes / most, 1).repeat(sizes)[is_kept]
        columns = {"turns": turns[kept].astype(np.int16), "rules": rules[kept], "weights": weights}
        tables = self.tables.take(rows[kept])
        return tables.widened(Turns, calls=self.calls[rows[kept]], **columns), kept


class Sides(NamedTuple):
    """The audited system's player, and its opponents unless it plays itself."""

    ours: Entrant
    theirs: Entrant | None

    @property
    def systems(self) -> tuple[System, System]:
        """North-South's and East-West's."""
        return self.ours.player.system, (self.theirs or self.ours).player.system

    @property
    def is_bulk(self) -> bool:
        """Whether the kernel can make every call."""
        return self.theirs is None or self.theirs.player.bids_by_system

    def finished(self, tables: Tables, begun: NDArray[np.int8] | None = None) -> NDArray[np.int8]:
        """The auctions, which go on from any calls in ``begun``."""
        if self.theirs is None or self.is_bulk:
            boards = tables.hands, tables.dealers, tables.vulnerable
            return bid_boards(*boards, self.systems, begun=begun).calls
        auctions, starts = [], [b""] * len(tables) if begun is None else unpadded(begun)
        for board, calls in zip(tables.records(), starts, strict=True):
            players = partnerships(self.ours.player, self.theirs.for_next_board(None))
            start = board.dealt().after_legal([CALLS[call] for call in calls])
            end, _ = play_on(start, players, self.systems, cards=False, board=board.number)
            auctions.append(bytes(call.index for call in end.auction.calls))
        return padded(auctions)

    def bid(self, tables: Tables, moves: NDArray[Any] | int = 0) -> Auctions:
        """The auctions, with the calls that each rule's ``moves`` find, a bit for each move."""
        calls, systems = self.finished(tables), self.systems
        wanted = np.zeros((len(Side), max(len(rule_ids(each)) for each in systems)), np.int16)
        wanted[: 1 if self.theirs else None, : len(rule_ids(systems[0]))] = moves
        rules, notes = np.zeros(calls.shape, np.int16), np.empty((*calls.shape, ROW), np.int16)
        for side in Side:
            dealt = np.flatnonzero(tables.dealers % 2 == side.index)
            boards = tables.hands[dealt], tables.dealers[dealt], tables.vulnerable[dealt]
            by_turn = np.roll(wanted, side.index, axis=0)
            for start, among, hands in by_start(*boards, systems):
                rows = dealt[among]
                own_rules, own_notes = rules[rows], np.full_like(notes[rows], NO_CALL)
                run(Alternatives(start, hands, calls[rows], own_rules, by_turn, own_notes))
                rules[rows], notes[rows] = own_rules, own_notes
        is_ours = calls != NO_CALL
        if self.theirs is not None:
            is_ours &= (tables.dealers[:, None] + np.arange(calls.shape[1])) % 2 == Side.NS.index
        return Auctions(tables, calls, rules, notes, is_ours)
