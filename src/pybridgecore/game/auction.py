"""The auction and its laws."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from pybridgecore.errors import IllegalCallError, InputError
from pybridgecore.game.arguments import several, typed
from pybridgecore.game.auction_text import read_calls
from pybridgecore.game.calls import CALLS, FIRST_BID, Call, Calls
from pybridgecore.game.contract import Contract
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.seats import SEATS, Seat


@attrs.frozen(init=False, repr=False)
class Auction(Drawable):
    """A legal sequence of calls, finished or not."""

    calls: tuple[Call, ...]
    dealer: Seat = attrs.field(kw_only=True)

    def __init__(
        self, calls: Iterable[Call | str] = (), *, dealer: Seat | str = Seat.NORTH
    ) -> None:
        first = Seat.parse(dealer)
        made: list[Call] = []
        for call in several(calls, "calls"):
            made.append(_lawful(Call.parse(call), made, first))
        self.__attrs_init__(Calls(made), dealer=first)

    @classmethod
    def parse(cls, text: Auction | str, *, dealer: Seat | str | None = None) -> Auction:
        """Read ``1NT P 2D``, ``1n-p-2d`` or ``E: 1NT Pass 3NT AP``. North deals by default.

        Brackets or semicolons, as in ``1H (1S) 2H 4H`` and ``1NT-2C; 2D-3NT``, mark a
        partnership's auction, and the passes left out between its calls are supplied.
        """
        if isinstance(text, Auction):
            return text if dealer is None else cls(text.calls, dealer=_agreed(text.dealer, dealer))
        named, _, rest = typed(text, "an auction", "write calls, as in 1NT P 2D").rpartition(":")
        first = _agreed(Seat.parse(named or dealer or Seat.NORTH), dealer)
        readings, all_pass = read_calls(rest, text)
        try:
            auction = cls(readings[0], dealer=first)
        except IllegalCallError as fault:
            try:
                auction = cls(readings[-1], dealer=first)
            except IllegalCallError:
                raise fault from None
        while all_pass and not auction.is_over:
            auction = auction.after(Call.PASS)
        return auction

    @property
    def is_over(self) -> bool:
        """Whether three passes have followed a call."""
        return _is_over(self.calls)

    @property
    def turn(self) -> Seat | None:
        """The seat to call; None once the auction is over."""
        return None if self.is_over else self.seat_of(len(self.calls))

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """Every call allowed now, pass first and bids rising."""
        if self.is_over:
            return ()
        last = _last_bid(self.calls)
        lowest = FIRST_BID if last is None else self.calls[last].index + 1
        doubles = (
            call
            for call in (Call.DOUBLE, Call.REDOUBLE)
            if _doubling_fault(call, self.calls) is None
        )
        return Calls((Call.PASS, *doubles, *CALLS[lowest:]))

    @property
    def passed_out(self) -> bool:
        """Whether all four players passed."""
        return self.is_over and _last_bid(self.calls) is None

    @property
    def contract(self) -> Contract | None:
        """The final contract; None until the auction is over, and if it is passed out."""
        last = _last_bid(self.calls)
        if last is None or not self.is_over:
            return None
        bid = self.calls[last]
        assert bid.level is not None
        assert bid.strain is not None
        first = next(
            at for at in range(last % 2, last + 1, 2) if self.calls[at].strain is bid.strain
        )
        # A pass, a double and a redouble have the indexes 0, 1 and 2.
        doubled = max([call.index for call in self.calls[last + 1 :]])
        return Contract(bid.level, bid.strain, self.seat_of(first), doubled=doubled)

    def seat_of(self, index: int) -> Seat:
        """The seat that makes call number ``index``, counting from 0."""
        return SEATS[(self.dealer.index + index) % len(SEATS)]

    def after(self, call: Call | str) -> Auction:
        """The auction with one more call. Raises :class:`IllegalCallError` if it is unlawful."""
        made = _lawful(Call.parse(call), self.calls, self.dealer)
        return lawful_auction((*self.calls, made), self.dealer)

    def __str__(self) -> str:
        return " ".join((f"{self.dealer}:", *map(str, self.calls)))

    def __repr__(self) -> str:
        return f"Auction.parse('{self}')"


def lawful_auction(calls: Iterable[Call], dealer: Seat) -> Auction:
    """An auction of calls that are known to be lawful, which saves checking them again."""
    auction = object.__new__(Auction)
    auction.__attrs_init__(Calls(calls), dealer=dealer)
    return auction


def _agreed(named: Seat, dealer: Seat | str | None) -> Seat:
    if dealer is not None and (other := Seat.parse(dealer)) is not named:
        raise InputError(
            f"the auction starts with {named.full_name}, but the dealer is {other.full_name}"
        )
    return named


def _is_over(calls: Sequence[Call]) -> bool:
    return len(calls) >= len(SEATS) and not (calls[-1].index or calls[-2].index or calls[-3].index)


def _last_bid(calls: Sequence[Call], lowest: int = FIRST_BID) -> int | None:
    """Where the latest call with an index of ``lowest`` or more stands."""
    for at in range(len(calls) - 1, -1, -1):
        if calls[at].index >= lowest:
            return at
    return None


def _lawful(call: Call, calls: Sequence[Call], dealer: Seat) -> Call:
    if _is_over(calls):
        raise IllegalCallError(f"the auction is over, so {call} cannot follow")
    if not call.index:
        return call
    fault = None
    if call.is_bid:
        last = _last_bid(calls)
        if last is not None and call.index <= calls[last].index:
            fault = f"bid {call}: a bid must be higher than the last one, {calls[last]}"
    else:
        fault = _doubling_fault(call, calls)
    if fault is not None:
        seat = SEATS[(dealer.index + len(calls)) % len(SEATS)]
        raise IllegalCallError(f"{seat.full_name} cannot {fault}")
    return call


def _doubling_fault(call: Call, calls: Sequence[Call]) -> str | None:
    last = _last_bid(calls, Call.DOUBLE.index)
    theirs = calls[last] if last is not None and (len(calls) - last) % 2 else Call.PASS
    if call == Call.DOUBLE:
        return None if theirs.is_bid else "double: only an opponent's undoubled bid can be doubled"
    if theirs == Call.DOUBLE:
        return None
    return "redouble: only an opponent's double can be redoubled"
