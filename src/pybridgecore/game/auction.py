"""The auction and its laws."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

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
    """A legal sequence of calls, finished or not.

    ``len``, iteration and ``"1NT" in auction`` work. It is true even before the first call, so
    ``if board.auction`` asks whether a board has one.
    """

    calls: tuple[Call, ...]
    dealer: Seat = attrs.field(kw_only=True)

    def __init__(
        self, calls: Iterable[Call | str] = (), *, dealer: Seat | str | None = None
    ) -> None:
        """North deals by default, but the calls of another auction keep their dealer."""
        if isinstance(calls, Auction):
            first = _agreed(calls.dealer, dealer)
        else:
            first = Seat.parse(Seat.NORTH if dealer is None else dealer)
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
        calls = self.calls
        return None if _is_over(calls) else SEATS[(self.dealer.index + len(calls)) % 4]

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
        calls = self.calls
        last = _last_bid(calls)
        if last is None or not _is_over(calls):
            return None
        first = last % 2
        while calls[first].strain is not calls[last].strain:
            first += 2
        # Before the closing passes stands the bid itself, a double (1) or a redouble (2).
        final = calls[-4].index
        return _contract(calls[last].index, self.seat_of(first), final if final < FIRST_BID else 0)

    def seat_of(self, index: int) -> Seat:
        """The seat that makes call number ``index``, counting from 0."""
        return SEATS[(self.dealer.index + index) % len(SEATS)]

    def after(self, call: Call | str) -> Auction:
        """The auction with one more call. Raises :class:`IllegalCallError` if it is unlawful."""
        made = _lawful(Call.parse(call), self.calls, self.dealer)
        return lawful_auction((*self.calls, made), self.dealer)

    def __contains__(self, call: object) -> bool:
        return call in self.calls

    def __iter__(self) -> Iterator[Call]:
        return iter(self.calls)

    def __len__(self) -> int:
        return len(self.calls)

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return " ".join((f"{self.dealer}:", *map(str, self.calls)))

    def __repr__(self) -> str:
        return f"Auction.parse('{self}')"


# A learner makes an auction at every step, and these cost half as much as the constructor.
_set_calls, _set_dealer = (vars(Auction)[field].__set__ for field in ("calls", "dealer"))


def lawful_auction(calls: Iterable[Call], dealer: Seat) -> Auction:
    """An auction of calls that are known to be lawful, which saves checking them again."""
    auction = object.__new__(Auction)
    _set_calls(auction, Calls(calls))
    _set_dealer(auction, dealer)
    return auction


@cache
def _contract(bid: int, declarer: Seat, doubled: int) -> Contract:
    level, strain = CALLS[bid].level, CALLS[bid].strain
    assert level is not None
    assert strain is not None
    return Contract(level, strain, declarer, doubled=doubled)


def _agreed(named: Seat, dealer: Seat | str | None) -> Seat:
    if dealer is not None and (other := Seat.parse(dealer)) is not named:
        raise InputError(
            f"the auction starts with {named.full_name}, but the dealer is {other.full_name}"
        )
    return named


def _is_over(calls: Sequence[Call]) -> bool:
    return len(calls) > 3 and not (calls[-1].index or calls[-2].index or calls[-3].index)


def _last_bid(calls: Sequence[Call], lowest: int = FIRST_BID) -> int | None:
    """Where the latest call with an index of ``lowest`` or more stands."""
    at = len(calls)
    while at:
        at -= 1
        if calls[at].index >= lowest:
            return at
    return None


def _lawful(call: Call, calls: Sequence[Call], dealer: Seat) -> Call:
    if _is_over(calls):
        raise IllegalCallError(f"the auction is over, so {call} cannot follow")
    if not call.index:
        return call
    fault = None
    if call.index >= FIRST_BID:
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
    if call.index == Call.DOUBLE.index:
        return None if theirs.is_bid else "double: only an opponent's undoubled bid can be doubled"
    if theirs.index == Call.DOUBLE.index:
        return None
    return "redouble: only an opponent's double can be redoubled"
