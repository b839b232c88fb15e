"""A board being put together from a record, with the place where each part was read."""

import re
from collections.abc import Callable
from typing import TypeVar

import attrs

from pybridgecore.errors import InputError
from pybridgecore.formats.source import RecordError
from pybridgecore.game import Auction, Board, Call, Card, Contract, Deal, Note, Seat, Vulnerability
from pybridgecore.game.play import Play

T = TypeVar("T")

NUMBER = re.compile(r"[0-9]{1,18}")


def parsed(parse: Callable[[str], T], text: str, at: int) -> T:
    """The value of some text, or its fault at this offset."""
    try:
        return parse(text)
    except InputError as error:
        raise RecordError(error, at) from None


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

    def close_auction(self) -> None:
        """Make the calls an auction; a finished one settles the contract."""
        if self.dealer is None:
            raise RecordError(
                "the record has an auction but no dealer", (*self.calls_at, self.result_at)[0]
            )
        try:
            self.auction = Auction(self.calls, dealer=self.dealer)
        except InputError:
            self._blame_call(Auction(dealer=self.dealer))
            raise
        if self.auction.is_over:
            self.contract = self.auction.contract
            self.passed_out = self.contract is None

    def board(self) -> Board:
        """The finished board, checked against the laws."""
        try:
            return Board(
                number=self.number,
                dealer=self.dealer,
                vulnerable=self.vulnerable,
                deal=self.deal,
                auction=self.auction,
                contract=self.contract,
                passed_out=self.passed_out,
                played=self.cards,
                claimed=self.claimed,
                tags=self.tags,
                notes=self.notes,
            )
        except InputError as error:
            self._blame_card()
            early = self.cards and self.contract is None
            raise RecordError(error, self.cards_at[0] if early else self.result_at) from None

    # Sound records are checked once, whole. Only a faulty one is replayed, to find the place.

    def _blame_call(self, auction: Auction) -> None:
        for call, at in zip(self.calls, self.calls_at, strict=True):
            auction = parsed(auction.after, str(call), at)

    def _blame_card(self) -> None:
        if self.contract is None:
            return
        play = Play(self.deal, self.contract.strain, self.contract.leader)
        for card, at in zip(self.cards, self.cards_at, strict=True):
            try:
                play.add(card)
            except InputError as error:
                raise RecordError(error, at) from None
