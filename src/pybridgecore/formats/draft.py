"""A board being put together from a record, with the place where each part was read."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import TypeVar, TypeVarTuple

import attrs

from pybridgecore.errors import InputError
from pybridgecore.formats.source import RecordError
from pybridgecore.game import Auction, Board, Call, Card, Contract, Deal, Note, Seat, Vulnerability
from pybridgecore.game.board import Origin
from pybridgecore.game.play import Play
from pybridgecore.game.seats import SEATS

T = TypeVar("T")
Given = TypeVar("Given")
Args = TypeVarTuple("Args")

NUMBER = re.compile(r"[0-9]{1,18}")


def parsed(parse: Callable[[Given], T], given: Given, at: int) -> T:
    """What ``parse`` makes of some text or a move, or its fault at this offset."""
    try:
        return parse(given)
    except InputError as error:
        raise RecordError(error, at) from None


def ends_auction(calls: Sequence[object]) -> bool:
    """Whether these end in a call and three passes."""
    return len(calls) >= len(SEATS) and bool(calls[-4]) and calls[-3:] == [Call.PASS] * 3


@attrs.define
class Draft:
    """The parts read so far. Names ending in ``_at`` are offsets in the text."""

    result_at: int
    number: int | None = None
    dealer: Seat | None = None
    vulnerable: Vulnerability | None = None
    deal: Deal | None = None
    calls: list[Call] = attrs.Factory(list)
    calls_at: list[int] = attrs.Factory(list)
    auction: Auction | None = None
    contract: Contract | None = None
    passed_out: bool = False
    cards: list[Card] = attrs.Factory(list)
    cards_at: list[int] = attrs.Factory(list)
    claimed: int | None = None
    tags: dict[str, str] = attrs.Factory(dict)
    notes: list[Note] = attrs.Factory(list)
    stray: list[str] = attrs.Factory(list)
    """Text in the record that is no part of its board."""
    fault: RecordError | None = None
    origin: Callable[[], Origin] = Origin

    def close_auction(self) -> None:
        """Make the calls an auction; a finished one settles the contract."""
        if self.dealer is None:
            raise RecordError(
                "the record has an auction but no dealer", (*self.calls_at, self.result_at)[0]
            )
        self._drop_surplus_passes()
        try:
            self.auction = Auction(self.calls, dealer=self.dealer)
        except InputError:
            self._blame_call(Auction(dealer=self.dealer))
            raise
        if self.auction.is_over:
            self.contract = self.auction.contract
            self.passed_out = self.contract is None

    def attempt(self, read: Callable[[*Args], object], *arguments: *Args) -> bool:
        """Read one part, and say if it was sound. A fault waits until the others are read."""
        try:
            read(*arguments)
        except RecordError as fault:
            self.fault = self.fault or fault
            return False
        return True

    def forget_bidding(self) -> None:
        """Drop the calls and the contract, and so all that follows from them."""
        self.auction = self.contract = self.claimed = None
        self.passed_out, self.cards = False, []

    def board(self) -> Board:
        """The finished board, checked against the laws; or the first fault, with what is sound."""
        if self.fault is None:
            try:
                return self._board(self.cards, self.claimed, self.notes)
            except InputError as error:
                self.attempt(self._blame_card)
                at = self.cards_at[0] if self.cards and self.contract is None else self.result_at
                self.fault = self.fault or RecordError(error, at)
        self.fault.board = self._sound_parts()
        raise self.fault

    def _board(self, cards: list[Card], claimed: int | None, notes: list[Note]) -> Board:
        return Board(
            number=self.number,
            dealer=self.dealer,
            vulnerable=self.vulnerable,
            deal=self.deal,
            auction=self.auction,
            contract=self.contract,
            passed_out=self.passed_out,
            played=cards,
            claimed=claimed,
            tags=self.tags,
            notes=notes,
            _origin=self.origin(),
        )

    def _sound_parts(self) -> Board | None:
        if self.deal is None or not any(self.deal.hands):
            return None
        calls = len(self.auction.calls) if self.auction else 0
        notes = [note for note in self.notes if note.call is None or note.call < calls]
        for cards, claimed in product((self.cards, []), (self.claimed, None)):
            kept = [note for note in notes if note.card is None or note.card < len(cards)]
            with suppress(InputError):
                return self._board(cards, claimed, kept)
        # Only the bidding is left to be at fault.
        self.forget_bidding()
        return self._sound_parts()

    def _drop_surplus_passes(self) -> None:
        """Some programs fill the auction's last row, or add three passes to every auction."""
        while self.calls[-1:] == [Call.PASS] and ends_auction(self.calls[-5:-1]):
            del self.calls[-1], self.calls_at[-1]
        last = len(self.calls) - 1
        self.notes = [
            note if note.call is None or note.call <= last else attrs.evolve(note, call=last)
            for note in self.notes
        ]

    # Sound records are checked once, whole. Only a faulty one is replayed, to find the place.

    def _blame_call(self, auction: Auction) -> None:
        for call, at in zip(self.calls, self.calls_at, strict=True):
            auction = parsed(auction.after, call, at)

    def _blame_card(self) -> None:
        if self.contract is None:
            return
        play = Play(self.deal, self.contract.strain, self.contract.leader)
        for card, at in zip(self.cards, self.cards_at, strict=True):
            parsed(play.add, card, at)
