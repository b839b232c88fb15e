"""Where an environment's boards come from, and what their contracts are worth."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from pybridgecore.analysis import TrickTable, contract_tricks, par, trick_table
from pybridgecore.datasets import Dataset, as_dataset
from pybridgecore.datasets.dataset import VULNERABILITIES, record_of
from pybridgecore.datasets.distinct import distinct_boards
from pybridgecore.datasets.observations import holders_in_hands, holders_in_rows
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Board, Call, Contract, Deal, Seat, Vulnerability
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.cards import PACK, STRAINS
from pybridgecore.game.deal import DealLike, all_hands, sound_deal
from pybridgecore.game.deal_arrays import hand_bits
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.seats import SEATS

Boards = Dataset | FilePath | Iterable[Board | DealLike]

_PLACES = int, np.integer
_UNKNOWN = 255
_ENTRIES = len(SEATS) * len(STRAINS)
# Ample for nearly every deal, and many environments often run side by side.
_SOLVER_MB = 16


class Drawn(NamedTuple):
    """The board of one episode."""

    place: int
    """Its place in the stock. The last is for a board from elsewhere."""
    number: int | None
    dealer: Seat
    vulnerable: Vulnerability
    hands: list[int]
    holders: bytes
    """The same cards, in the observation's order."""

    @property
    def deal(self) -> Deal:
        """Most episodes never need it."""
        return sound_deal(self.hands)

    def after(self, calls: Sequence[Call]) -> DealState:
        """It is made only when wanted, since it would take longer than all the rest of a step."""
        return DealState.dealt(self.deal, self.dealer, self.vulnerable).after_legal(calls)


class Stock:
    """The caller's boards, or else fresh deals. What is solved for the former is kept."""

    def __init__(
        self,
        boards: Boards | None,
        dealer: Seat | str | None,
        vulnerable: Vulnerability | str | None,
    ) -> None:
        self._dealer = None if dealer is None else Seat.parse(dealer)
        self._vulnerable = None if vulnerable is None else Vulnerability.parse(vulnerable)
        data = None if boards is None else _dataset(boards)
        self._count = 0 if data is None else len(data)
        self._tricks = bytearray([_UNKNOWN]) * _ENTRIES * (self._count + 1)
        self._pars: dict[int, int] = {}
        if data is not None:
            facts = data.numbers, data.dealers, data.vulnerable, hand_bits(data.deals)
            self._rows = np.column_stack(facts)
            self._holders = holders_in_rows(data.deals)
            if data.tricks is not None:
                self._tricks[:-_ENTRIES] = data.tricks.tobytes()

    def draw(self, random: Random, choice: int | Board | DealLike | None) -> Drawn:
        """The board at a place or the one given, or else any."""
        if (place := self._place(random, choice)) < self._count:
            number, dealer, vulnerable, *hands = self._rows[place].tolist()
            holders = self._holders[len(PACK) * place : len(PACK) * (place + 1)]
        else:
            if choice is None:
                number, dealer, vulnerable = None, random.getrandbits(2), random.getrandbits(2)
                hands = [hand.bits for hand in all_hands(Deal.random(seed=random.getrandbits(128)))]
            else:
                assert not isinstance(choice, _PLACES)
                number, dealer, vulnerable, (*hands,) = record_of(1, choice)
            holders = holders_in_hands(dict(enumerate(hands)))
            self._tricks[-_ENTRIES:] = [_UNKNOWN] * _ENTRIES
            self._pars.pop(place, None)
        return Drawn(
            place,
            number,
            self._dealer or SEATS[dealer],
            self._vulnerable or VULNERABILITIES[vulnerable],
            hands,
            holders,
        )

    def _place(self, random: Random, choice: int | Board | DealLike | None) -> int:
        if choice is None:
            return int(random.random() * self._count)
        if not isinstance(choice, _PLACES):
            return self._count
        if not self._count:
            raise InputError("a board can be chosen by its place only if boards are given")
        return whole_number(int(choice), "the board's place", 0, self._count - 1)

    def tricks(self, board: Drawn, contract: Contract) -> int:
        """Declarer's double-dummy tricks."""
        at = _ENTRIES * board.place + len(STRAINS) * contract.declarer.index + contract.strain.index
        if self._tricks[at] == _UNKNOWN:
            self._tricks[at] = contract_tricks(board.deal, contract, memory_mb=_SOLVER_MB)
        return self._tricks[at]

    def par_ns(self, board: Drawn) -> int:
        """North-South's score at par."""
        if board.place not in self._pars:
            entries = slice(_ENTRIES * board.place, _ENTRIES * (board.place + 1))
            if _UNKNOWN in self._tricks[entries]:
                rows = trick_table(board.deal, memory_mb=_SOLVER_MB).rows
                self._tricks[entries] = b"".join(map(bytes, rows))
            table = TrickTable(np.reshape(self._tricks[entries], (len(SEATS), -1)).tolist())
            best = par(table, dealer=board.dealer, vulnerable=board.vulnerable)
            self._pars[board.place] = best.score_ns
        return self._pars[board.place]


def _dataset(boards: Boards) -> Dataset:
    if (data := as_dataset(boards)) is None:
        if isinstance(boards, str | os.PathLike):
            return distinct_boards(boards)
        data = Dataset.of(boards)
    if not data:
        raise InputError("boards must hold at least one board")
    return data
