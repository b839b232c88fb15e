"""What calls mean. Everything here follows from the calls alone, so anyone may be shown it."""

from __future__ import annotations

import attrs

from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.auction.point import Point
from pybridgecore.bidding.files.schema import Status
from pybridgecore.bidding.hands import key_of, stretched
from pybridgecore.bidding.handsets.projection import projection
from pybridgecore.bidding.handsets.ranges import Lengths, Range, hcp_of, lengths_of, ranges_as_dict
from pybridgecore.bidding.shown import Shown, shown_by
from pybridgecore.bidding.system import System, Systems, opening_point, systems_by_side
from pybridgecore.bidding.wording.frequencies import weighed_shares
from pybridgecore.bidding.wording.objections import objection
from pybridgecore.bidding.wording.statements import statements, status_of
from pybridgecore.game import Auction, Call, Hand, Seat, Vulnerability
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.calls import CALLS
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.seats import SEATS
from pybridgecore.game.texts import text_of
from pybridgecore.plain import AlternativeDict, ExplanationDict

MAX_STRETCH = 10
_ASKS = {
    Status.SIGN_OFF: "Partner is asked to pass.",
    Status.NON_FORCING: "",
    Status.INVITATIONAL: "Invitational: partner bids on with a maximum.",
    Status.FORCING: "Forcing: partner must bid again.",
    Status.GAME_FORCING: "Forcing to game.",
}


@attrs.frozen
class Alternative:
    """One rule that makes a call, and the hands that it is made on."""

    rule: str
    """The rule's id, as ``place.rule``."""
    text: str
    hcp: Range
    lengths: Lengths

    def to_dict(self) -> AlternativeDict:
        """The alternative as plain data."""
        return {"rule": self.rule, "text": self.text, **ranges_as_dict(self.hcp, self.lengths)}


@attrs.frozen(repr=False)
class Explanation(Drawable):
    """The meaning of one call, which never changes as the auction goes on.

    The ranges allow for the seat's earlier calls, as a partner's would. Each part is worked out
    when it is first read.
    """

    _dealer: Seat
    _calls: tuple[Call, ...]
    _vulnerable: Vulnerability
    _systems: tuple[System, System]
    _meaning: Meaning = attrs.field(eq=False)

    @property
    def call(self) -> Call:
        """The call explained."""
        return self._calls[-1]

    @property
    def seat(self) -> Seat:
        """The seat that made it."""
        return SEATS[(self._dealer.index + len(self._calls) - 1) % len(SEATS)]

    @property
    def hcp(self) -> Range:
        """The high-card points that the call can be made on."""
        return hcp_of(self._meaning.shown)

    @property
    def lengths(self) -> Lengths:
        """The length that each suit can have."""
        return lengths_of(self._meaning.shown)

    @property
    def forcing(self) -> bool:
        """Whether partner must bid again if the next player passes."""
        return self._meaning.forcing

    @property
    def status(self) -> Status:
        """What the call asks of partner. Below game, an earlier game force still holds."""
        return status_of(self._meaning)

    @property
    def artificial(self) -> bool:
        """Whether the call says something other than what it names."""
        return self._meaning.artificial

    @property
    def in_system(self) -> bool:
        """False for a call that has no agreement, and so is read naturally."""
        return not self._meaning.off_table

    @property
    def passes_force(self) -> bool:
        """Whether this is a pass of partner's forcing call."""
        return self._meaning.passed and self._meaning.at.forced

    @property
    def contradicts(self) -> bool:
        """Whether no hand fits both this call and the seat's earlier ones."""
        return self._meaning.reading.contradicts

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        """One for each rule that makes this call here, commonest first; none without agreement."""
        if not self.in_system:
            return ()
        by_rule: dict[tuple[str, str], int] = {}
        for offer, cells, _ in weighed_shares(self._meaning):
            key = offer.option.id, offer.option.sentence.text(self._meaning.at)
            by_rule[key] = by_rule.get(key, 0) | cells
        return tuple(
            Alternative(rule, text, hcp_of(projection(cells)), lengths_of(projection(cells)))
            for (rule, text), cells in by_rule.items()
        )

    @property
    def shown(self) -> Shown:
        """What the seat has shown with this call and its earlier ones."""
        return shown_by(self._meaning)

    @property
    def text(self) -> str:
        """The meaning in a few sentences for a learner."""
        if self.passes_force:
            return "Passes partner's forcing call. That is legal, but partner expected a bid."
        first, *others = statements(self._meaning) or [""]
        # A sign-off may leave partner to pass or correct.
        is_told = self.status is Status.SIGN_OFF and "partner passes" in first.lower()
        parts = [
            "There is no agreement for this call, so it is read naturally." * (not self.in_system),
            first,
            *(f"Or: {sentence}" for sentence in others),
            "Artificial." * self.artificial,
            _ASKS[self.status] * (not is_told),
            "It does not fit this player's earlier calls." * self.contradicts,
        ]
        return " ".join(filter(None, parts))

    def admits(self, hand: Hand | str, *, stretch: int = 0) -> bool:
        """Whether a hand of 13 cards fits this call, its aces, stoppers and suit quality too.

        ``stretch`` allows that many points either way. The seat's earlier calls are not tested
        again: ask their own explanations.
        """
        points = whole_number(stretch, "stretch", 0, MAX_STRETCH)
        return any(map(self._meaning.admits, stretched(key_of(hand), points)))

    def why_not(self, hand: Hand | str) -> str:
        """What is wrong with making this call on a hand, for its holder; empty if nothing is."""
        key = key_of(hand)
        return "" if self._meaning.admits(key) else objection(self._meaning, key)

    def to_dict(self) -> ExplanationDict:
        """The explanation as plain data, ready for JSON."""
        return {
            "seat": text_of(self.seat),
            "call": text_of(self.call),
            "text": self.text,
            **ranges_as_dict(self.hcp, self.lengths),
            "forcing": self.forcing,
            "status": self.status.value,
            "artificial": self.artificial,
            "in_system": self.in_system,
            "passes_force": self.passes_force,
            "contradicts": self.contradicts,
            "alternatives": [alternative.to_dict() for alternative in self.alternatives],
            "shown": self.shown.to_dict(),
        }

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (self._dealer, self._calls, self._vulnerable, self._systems)

    def __str__(self) -> str:
        return f"{self.call}: {self.text}"

    def __repr__(self) -> str:
        return f"<Explanation of {self.call} by {self.seat}>"


class Explanations(Drawable, tuple[Explanation, ...]):
    """A tuple that draws itself."""

    __slots__ = ()


class Context:
    """An auction with its vulnerability and systems, read up to the next call."""

    def __init__(
        self, auction: Auction | str, vulnerable: Vulnerability | str, system: Systems
    ) -> None:
        self.auction = Auction.parse(auction)
        self._vulnerable = Vulnerability.parse(vulnerable)
        self._systems = systems_by_side(system)
        self.meanings: list[Meaning] = []
        self.point: Point = opening_point(self.auction.dealer, self._vulnerable, self._systems)
        for call in self.auction.calls:
            self.point = self.point.after(call.index)
            self.meanings.append(self.point.rho)

    def made(self) -> tuple[Explanation, ...]:
        """The explanation of each call so far."""
        calls = self.auction.calls
        return tuple(
            Explanation(self.auction.dealer, calls[:end], self._vulnerable, self._systems, meaning)
            for end, meaning in enumerate(self.meanings, start=1)
        )

    def next(self, call: int) -> Explanation:
        """The explanation that a legal call would have if it were made now."""
        return self._of_next(self.point.after(call).rho)

    def choices(self) -> list[Explanation]:
        """The same for every legal call. Few will be made, so the engine keeps none."""
        legal = self.auction.legal_calls
        return [self._of_next(self.point.meaning_of(call.index)) for call in legal]

    def _of_next(self, meaning: Meaning) -> Explanation:
        calls = (*self.auction.calls, CALLS[meaning.call])
        return Explanation(self.auction.dealer, calls, self._vulnerable, self._systems, meaning)


def explain(
    auction: Auction | str,
    *,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> tuple[Explanation, ...]:
    """The meaning of each call of any legal auction, read by its own side's system."""
    return Explanations(Context(auction, vulnerable, system).made())


def explain_choices(
    auction: Auction | str,
    *,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> tuple[Explanation, ...]:
    """What each legal call would mean if it were made now, in the order of ``legal_calls``."""
    return Explanations(Context(auction, vulnerable, system).choices())


def meaning_of(explanation: Explanation) -> Meaning:
    """The engine's own record of the call."""
    return explanation._meaning


def _rebuilt(
    dealer: Seat, calls: tuple[Call, ...], vulnerable: Vulnerability, systems: tuple[System, System]
) -> Explanation:
    at = opening_point(dealer, vulnerable, systems)
    for call in calls:
        at = at.after(call.index)
    return Explanation(dealer, calls, vulnerable, systems, at.rho)
