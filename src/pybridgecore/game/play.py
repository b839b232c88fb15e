"""Tricks, and the laws of play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from pybridgecore.errors import IllegalCardError, InputError
from pybridgecore.game.cards import PACK_BITS, Card, Strain, Suit, parse_cards, suit_bits
from pybridgecore.game.deal import Deal
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import SEATS, Seat, Side
from pybridgecore.game.texts import text_of
from pybridgecore.plain import TrickDict

TRICK_SIZE = len(SEATS)

_CLOCKWISE = {seat: SEATS[seat.index :] + SEATS[: seat.index] for seat in SEATS}
_SUIT_BITS = {suit: suit_bits(suit) for suit in Suit}
_NO_VOIDS = dict.fromkeys(SEATS, 0)
_TRUMPS = {strain: strain.suit for strain in Strain}


@attrs.frozen(init=False, repr=False)
class Trick:
    """Up to four cards, in order of play from the leader's."""

    cards: tuple[Card, ...]
    strain: Strain = attrs.field(kw_only=True)
    leader: Seat = attrs.field(kw_only=True)

    def __init__(
        self, cards: Iterable[Card | str] | str, *, strain: Strain | Suit | str, leader: Seat | str
    ) -> None:
        self.__attrs_init__(
            parse_cards(cards), strain=Strain.parse(strain), leader=Seat.parse(leader)
        )
        if len(self.cards) > TRICK_SIZE or len(set(self.cards)) < len(self.cards):
            raise InputError(f"a trick has at most four different cards, not {self}")

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who played each of the cards."""
        return (SEATS * 2)[self.leader.index : self.leader.index + len(self.cards)]

    @property
    def winner(self) -> Seat | None:
        """The seat that won the trick; None until it has four cards."""
        if len(self.cards) < TRICK_SIZE:
            return None
        return trick_winner(self.cards, self.strain, self.leader)

    def to_dict(self) -> TrickDict:
        """The trick as plain data for JSON."""
        return {
            "leader": text_of(self.leader),
            "cards": [text_of(card) for card in self.cards],
            "seats": [text_of(seat) for seat in self.seats],
            "winner": text_of(self.winner),
        }

    def __str__(self) -> str:
        return " ".join((f"{self.leader}:", *map(str, self.cards)))

    def __repr__(self) -> str:
        cards = " ".join(map(str, self.cards))
        return f"Trick('{cards}', strain='{self.strain}', leader='{self.leader}')"


def trick_winner(cards: Sequence[Card], strain: Strain, leader: Seat) -> Seat:
    """Who has played the best of these cards, which start with the leader's."""
    best, top, trumps = 0, cards[0], _TRUMPS[strain]
    for place, card in enumerate(cards):
        if card.index > top.index if card.suit is top.suit else card.suit is trumps:
            best, top = place, card
    return _CLOCKWISE[leader][best]


def cards_played(tricks: Iterable[Trick], seat: Seat) -> list[Card]:
    """A seat's cards in the tricks."""
    return [trick.cards[trick.seats.index(seat)] for trick in tricks if seat in trick.seats]


class Play:
    """The play of one deal as it goes on, checked against whichever hands are known.

    This is the mutable working state behind the frozen values.
    """

    __slots__ = ("cards", "held", "leaders", "size", "strain", "unplaced", "voids")

    def __init__(
        self, deal: Deal | None, strain: Strain, leader: Seat, cards: Iterable[Card] = ()
    ) -> None:
        hands = () if deal is None else deal.hands
        self.strain = strain
        self.cards: list[Card] = []
        # The leader to each trick; from the second on, each is also the last trick's winner.
        self.leaders = [leader]
        # Bit sets: each known hand's remaining cards; the cards that an unknown hand may hold;
        # and the suits in which each seat has shown out.
        self.held = {SEATS[seat]: hand.bits for seat, hand in enumerate(hands) if hand is not None}
        self.size = next(map(int.bit_count, self.held.values()), HAND_SIZE)
        self.unplaced = PACK_BITS & ~sum(self.held.values())
        self.voids = _NO_VOIDS.copy()
        self._extend(cards)

    def copy(self) -> Play:
        """An independent play in the same state."""
        twin = object.__new__(Play)
        twin.strain, twin.size, twin.unplaced = self.strain, self.size, self.unplaced
        twin.cards, twin.leaders = self.cards.copy(), self.leaders.copy()
        twin.held, twin.voids = self.held.copy(), self.voids.copy()
        return twin

    @property
    def turn(self) -> Seat | None:
        """The seat whose card comes next; None when all have been played."""
        if len(self.leaders) > self.size:
            return None
        return SEATS[(self.leaders[-1].index + len(self.cards)) % TRICK_SIZE]

    @property
    def led(self) -> Suit | None:
        """The suit led to the trick in progress."""
        played = len(self.cards) % TRICK_SIZE
        return self.cards[-played].suit if played else None

    @property
    def legal(self) -> int:
        """The cards that may come next, as a bit set; none if that hand is unknown."""
        turn, led = self.turn, self.led
        held = 0 if turn is None else self.held.get(turn, 0)
        return held if led is None else held & suit_bits(led) or held

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """Every trick that has a card in it."""
        starts = range(0, len(self.cards), TRICK_SIZE)
        return tuple(
            Trick(self.cards[start : start + TRICK_SIZE], strain=self.strain, leader=leader)
            for start, leader in zip(starts, self.leaders, strict=False)
        )

    def won(self, side: Side) -> int:
        """How many tricks the side has taken."""
        return sum(map(self.leaders[1:].count, side.seats))

    def add(self, card: Card) -> None:
        """Play a card, or raise :class:`IllegalCardError` and change nothing."""
        self._extend((card,))

    def _extend(self, cards: Iterable[Card]) -> None:
        # Reading a file spends much of its time here, so the state is held in local names.
        played, leaders, held, voids = self.cards, self.leaders, self.held, self.voids
        place = len(played) % TRICK_SIZE
        led = _SUIT_BITS[played[-place].suit] if place else 0
        seats = _CLOCKWISE[leaders[-1]]
        for card in cards:
            seat, bit = seats[place], 1 << card.index
            hand = held.get(seat)
            if not place:
                if len(leaders) > self.size:
                    raise IllegalCardError(
                        f"the last trick is complete, so {card} cannot be played"
                    )
                led = _SUIT_BITS[card.suit]
            if not (self.unplaced if hand is None else hand) & bit:
                if card in played:
                    raise IllegalCardError(f"{card} has already been played")
                raise IllegalCardError(f"{seat.full_name} is to play and does not hold {card}")
            if hand is None and voids[seat] & bit:
                raise IllegalCardError(
                    f"{seat.full_name} showed out of {card.suit.name.lower()} before"
                )
            if not led & bit:
                if hand and hand & led:
                    suit = played[-place].suit.name.lower().removesuffix("s")
                    raise IllegalCardError(f"{seat.full_name} holds a {suit} and must follow suit")
                voids[seat] |= led
            if hand is None:
                self.unplaced ^= bit
            else:
                held[seat] = hand ^ bit
            played.append(card)
            place += 1
            if place == TRICK_SIZE:
                leaders.append(trick_winner(played[-TRICK_SIZE:], self.strain, seats[0]))
                place, seats = 0, _CLOCKWISE[leaders[-1]]
