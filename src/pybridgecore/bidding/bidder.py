"""Choosing calls: the first rule that a hand meets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Never

import attrs

from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.explanation import Context, Explanation
from pybridgecore.bidding.hands import key_of
from pybridgecore.bidding.handsets.sums import count_of
from pybridgecore.bidding.handsets.terms import POINTS, HandKey
from pybridgecore.bidding.language.calls import PASS, STRAIN_NAMES
from pybridgecore.bidding.system import Systems, opening_point, systems_by_side
from pybridgecore.errors import InputError, ParseError
from pybridgecore.game import Auction, Call, Hand, Seat, Vulnerability
from pybridgecore.game.auction import lawful_auction
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal import DealLike, all_hands
from pybridgecore.game.sketches import deal_to_bid, hand_to_bid
from pybridgecore.game.texts import text_of
from pybridgecore.plain import CallSuggestionDict


class Gains(Mapping[Call, float]):
    """What calls are expected to gain over the system's, best first. ``gains["4S"]`` works."""

    def __init__(self, by_call: Mapping[Call, float] | None = None) -> None:
        self._by_call = dict(by_call or {})

    def __getitem__(self, call: Call | str) -> float:
        try:
            return self._by_call[Call.parse(call)]
        except ParseError:
            raise KeyError(call) from None

    def __iter__(self) -> Iterator[Call]:
        return iter(self._by_call)

    def __len__(self) -> int:
        return len(self._by_call)

    def __repr__(self) -> str:
        return f"<Gains{','.join(f' {call} {gain:+.2f}' for call, gain in self.items())}>"


@attrs.frozen(eq=False, repr=False)
class CallSuggestion:
    """The call for one hand. ``rule`` and ``reason`` are private, since they give the hand away."""

    call: Call
    rule: str
    """The id of the rule that the hand met; or ``judgement.stretch`` or ``judgement.placement``."""
    _reason: str | Callable[[], str]
    explanation: Explanation
    estimates: Gains = attrs.field(factory=Gains)
    """For each call that Master tried, its expected gain over the system's; else empty."""

    @cached_property
    def reason(self) -> str:
        """Why the call is made. It is put into words when first read."""
        return self._reason if isinstance(self._reason, str) else self._reason()

    if TYPE_CHECKING:

        @property
        def card(self) -> Never:
            """There is none. This lets ``table.hint().card`` have the type ``Card``."""

    def to_dict(self) -> CallSuggestionDict:
        """The suggestion as plain data, ready for JSON."""
        return {
            "call": text_of(self.call),
            "rule": self.rule,
            "reason": self.reason,
            "explanation": self.explanation.to_dict(),
            "estimates": {text_of(call): gain for call, gain in self.estimates.items()},
        }

    def _parts(self) -> tuple[Call, str, str, Explanation, Gains]:
        return self.call, self.rule, self.reason, self.explanation, self.estimates

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CallSuggestion) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash((self.call, self.rule, self.explanation))

    def __reduce__(self) -> tuple[object, ...]:
        return CallSuggestion, self._parts()

    def __repr__(self) -> str:
        return f"<CallSuggestion of {self.call} by {self.rule}: {self.reason!r}>"


def suggest_call(
    hand: Hand | str,
    auction: Auction | str = "",
    *,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
    easy: bool = False,
) -> CallSuggestion:
    """The call that the system makes on this hand, for the seat whose turn it is.

    ``easy`` counts HCP alone and never starts a slam.
    """
    context = Context(auction, vulnerable, system)
    key, at = key_of(hand, hcp_only=easy), context.point
    if at.over:
        raise InputError("the auction is over, so there is no call to make")
    option = at.choose_without_slam(key) if easy else at.choose(key)
    call = CALLS[option.call]

    def reason() -> str:
        counts = _counts(hand_to_bid(hand), key, option)
        return f"The hand has {counts}. {call}: {option.sentence.text(at)}"

    return CallSuggestion(call, option.id, reason, context.next(option.call))


def must_bid(
    auction: Auction | str,
    *,
    hand: Hand | str | None = None,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> bool:
    """Whether a pass now would pass partner's forcing call, or is barred to the hand."""
    at = Context(auction, vulnerable, system).point
    return at.forced if hand is None else at.bars(PASS, key_of(hand))


def bid_deal(
    deal: DealLike,
    *,
    dealer: Seat | str = Seat.NORTH,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> Auction:
    """The auction when all four hands follow their side's system."""
    first = Seat.parse(dealer)
    hands = [key_of(hand) for hand in all_hands(deal_to_bid(deal))]
    at = opening_point(first, Vulnerability.parse(vulnerable), systems_by_side(system))
    options = bid_out(at, hands[first.index :] + hands[: first.index])
    return lawful_auction([CALLS[option.call] for option in options], first)


def bid_out(at: Point, hands: Sequence[HandKey]) -> list[Option]:
    """The rule behind each remaining call, given the hands from the next to call round."""
    made: list[Option] = []
    while not at.over:
        made.append(at.choose(hands[len(made) % 4]))
        at = at.after(made[-1].call)
    return made


def _counts(hand: Hand, key: HandKey, option: Option) -> str:
    """The hand's HCP and shape, with any other point count that the rule looks at."""
    counts = [f"{key.hcp} HCP"]
    for term in sorted(option.offer.hand.terms, key=repr):
        if term == POINTS:
            label = "with length"
        elif term.name == "support" and isinstance(term.argument, int):
            label = f"support points for {STRAIN_NAMES[term.argument]}"
        else:
            continue
        if (points := count_of(term).value(key)) != key.hcp:
            counts.append(f"{points} {label}")
    return f"{', '.join(counts)} and {'='.join(map(str, hand.shape))} shape"
