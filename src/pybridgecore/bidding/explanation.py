"""What calls mean. Everything here follows from the calls alone, so anyone may be shown it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from pybridgecore.bidding.calls import STRAIN_NAMES
from pybridgecore.bidding.cells import hands_in
from pybridgecore.bidding.hands import key_of
from pybridgecore.bidding.meaning import Meaning
from pybridgecore.bidding.ranges import (
    Lengths,
    Range,
    hcp_of,
    lengths_of,
    limits_in_words,
    ranges_as_dict,
)
from pybridgecore.bidding.schema import Status
from pybridgecore.bidding.shown import projection
from pybridgecore.bidding.situation import Situation
from pybridgecore.bidding.system import System, Systems, opening_situation, systems_by_side
from pybridgecore.game import Auction, Call, Hand, Seat, Suit, Vulnerability
from pybridgecore.game.calls import CALLS
from pybridgecore.game.seats import SEATS

# The share of a call's hands that a rule must account for to be mentioned in its text.
_WORTH_SAYING = 0.01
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

    def to_dict(self) -> dict[str, Any]:
        """The alternative as plain data."""
        return {"rule": self.rule, "text": self.text, **ranges_as_dict(self.hcp, self.lengths)}


@attrs.frozen
class Shown:
    """All that a seat's calls so far say about its hand."""

    text: str
    hcp: Range
    lengths: Lengths
    length_points: Range
    aces: tuple[int, ...]
    """The numbers of aces that it can hold: ``(0, 4)`` after a 5C answer to Blackwood."""
    kings: tuple[int, ...]
    stoppers: tuple[Suit, ...]
    """The suits in which it has promised a stopper."""
    agreed: Suit | None
    """The partnership's agreed trump suit."""

    def to_dict(self) -> dict[str, Any]:
        """The same as plain data."""
        return {
            "text": self.text,
            **ranges_as_dict(self.hcp, self.lengths),
            "length_points": self.length_points.to_dict(),
            "aces": list(self.aces),
            "kings": list(self.kings),
            "stoppers": [str(suit) for suit in self.stoppers],
            "agreed": self.agreed and str(self.agreed),
        }


@attrs.frozen(repr=False)
class Explanation:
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
        meaning = self._meaning
        if meaning.forcing:
            committed = meaning.game_force or meaning.at.partner.game_force
            return Status.GAME_FORCING if committed and not meaning.at.game else Status.FORCING
        lapsed = meaning.status in (Status.FORCING, Status.GAME_FORCING)
        return Status.NON_FORCING if lapsed else meaning.status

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
        """One for each rule that makes this call here; none if it has no agreement."""
        if not self.in_system:
            return ()
        by_rule: dict[tuple[str, str], int] = {}
        for option, cells in self._meaning.shares():
            key = option.id, option.sentence.text(self._meaning.at)
            by_rule[key] = by_rule.get(key, 0) | cells
        return tuple(
            Alternative(rule, text, hcp_of(projection(cells)), lengths_of(projection(cells)))
            for (rule, text), cells in by_rule.items()
        )

    @property
    def shown(self) -> Shown:
        """What the seat has shown with this call and its earlier ones."""
        meaning, suits = self._meaning, tuple(Suit)
        shown = meaning.shown
        return Shown(
            ", ".join([*limits_in_words(shown), *_honours_in_words(meaning)]) or "nothing definite",
            self.hcp,
            self.lengths,
            Range(shown.min_points, shown.max_points),
            meaning.aces,
            meaning.kings,
            tuple(suits[suit] for suit in sorted(meaning.stoppers, reverse=True)),
            suits[meaning.agreed[0]] if meaning.agreed else None,
        )

    @property
    def text(self) -> str:
        """The meaning in a few sentences for a learner."""
        if self.passes_force:
            return "Passes partner's forcing call. That is legal, but partner expected a bid."
        first, *others = self._sentences() or [""]
        parts = [
            "There is no agreement for this call, so it is read naturally." * (not self.in_system),
            first,
            *(f"Or: {sentence}" for sentence in others),
            "Artificial." * self.artificial,
            _ASKS[self.status],
            "It does not fit this player's earlier calls." * self.contradicts,
        ]
        return " ".join(filter(None, parts))

    def admits(self, hand: Hand | str) -> bool:
        """Whether a hand of 13 cards fits this call, its aces, stoppers and suit quality too.

        The seat's earlier calls are not tested again: ask their own explanations.
        """
        return self._meaning.admits(key_of(hand))

    def to_dict(self) -> dict[str, Any]:
        """The explanation as plain data, ready for JSON."""
        return {
            "seat": str(self.seat),
            "call": str(self.call),
            "text": self.text,
            **ranges_as_dict(self.hcp, self.lengths),
            "forcing": self.forcing,
            "status": str(self.status),
            "artificial": self.artificial,
            "in_system": self.in_system,
            "passes_force": self.passes_force,
            "contradicts": self.contradicts,
            "alternatives": [alternative.to_dict() for alternative in self.alternatives],
            "shown": self.shown.to_dict(),
        }

    def _sentences(self) -> list[str]:
        """The rules' sentences, commonest first, without those that hardly ever apply."""
        meaning = self._meaning
        hands: dict[str, float] = {}
        for option, cells in meaning.shares():
            sentence = option.sentence.text(meaning.at)
            hands[sentence] = hands.get(sentence, 0) + hands_in(cells)
        least = _WORTH_SAYING * sum(hands.values())
        return sorted((text for text in hands if hands[text] >= least), key=lambda t: -hands[t])

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (self._dealer, self._calls, self._vulnerable, self._systems)

    def __str__(self) -> str:
        return f"{self.call}: {self.text}"

    def __repr__(self) -> str:
        return f"<Explanation of {self.call} by {self.seat}>"


class Context:
    """An auction with its vulnerability and systems, read up to the next call."""

    def __init__(
        self, auction: Auction | str, vulnerable: Vulnerability | str, system: Systems
    ) -> None:
        self.auction = Auction.parse(auction)
        self._vulnerable = Vulnerability.parse(vulnerable)
        self._systems = systems_by_side(system)
        self.meanings: list[Meaning] = []
        self.situation: Situation = opening_situation(
            self.auction.dealer, self._vulnerable, self._systems
        )
        for call in self.auction.calls:
            self.situation = self.situation.after(call.index)
            self.meanings.append(self.situation.rho)

    def made(self) -> tuple[Explanation, ...]:
        """The explanation of each call so far."""
        calls = self.auction.calls
        return tuple(
            Explanation(self.auction.dealer, calls[:end], self._vulnerable, self._systems, meaning)
            for end, meaning in enumerate(self.meanings, start=1)
        )

    def next(self, call: int) -> Explanation:
        """The explanation that a legal call would have if it were made now."""
        calls, meaning = (*self.auction.calls, CALLS[call]), self.situation.after(call).rho
        return Explanation(self.auction.dealer, calls, self._vulnerable, self._systems, meaning)


def explain(
    auction: Auction | str,
    *,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> tuple[Explanation, ...]:
    """The meaning of each call of any legal auction, read by its own side's system."""
    return Context(auction, vulnerable, system).made()


def explain_choices(
    auction: Auction | str,
    *,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> tuple[Explanation, ...]:
    """What each legal call would mean if it were made now, in the order of ``legal_calls``."""
    context = Context(auction, vulnerable, system)
    return tuple(context.next(call.index) for call in context.auction.legal_calls)


def shown_cells(explanation: Explanation) -> int:
    """The set of cells, never empty, that the seat has shown up to and including this call."""
    return explanation._meaning.shown.cells


def _honours_in_words(meaning: Meaning) -> Iterator[str]:
    for name, counts in (("ace", meaning.aces), ("king", meaning.kings)):
        if len(counts) <= 2:
            yield f"{' or '.join(map(str, counts))} {name}{'' if counts == (1,) else 's'}"
    for suit in sorted(meaning.stoppers, reverse=True):
        yield f"{STRAIN_NAMES[suit]} stopped"


def _rebuilt(
    dealer: Seat, calls: tuple[Call, ...], vulnerable: Vulnerability, systems: tuple[System, System]
) -> Explanation:
    at = opening_situation(dealer, vulnerable, systems)
    for call in calls:
        at = at.after(call.index)
    return Explanation(dealer, calls, vulnerable, systems, at.rho)
