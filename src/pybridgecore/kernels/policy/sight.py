"""What everyone at the table knows, and what the seat to play may add to it."""

from typing import NamedTuple

from pybridgecore.kernels.bits import (
    DECK,
    NOTRUMP,
    RANKS,
    SUIT_BITS,
    TWOS,
    count,
    holding,
    suit_of,
)

# A mark is a fact about a seat and a suit, kept at bit ``16 * suit + kind + seat``.
VOID, OPENED, BID = 0, 4, 8

# With so few tricks left, a winner that is not taken may never be.
ENDGAME = 4

FIRST, SECOND, THIRD, FOURTH = range(4)
# Where dummy sits, in seats clockwise from the one to play. Declarer's side sees ``OPPOSITE``.
ON_LEFT, OPPOSITE, ON_RIGHT = 1, 2, 3


class Public(NamedTuple):
    """The play so far. ``led``, ``best`` and ``winner`` mean nothing until a card is led."""

    trump: int
    declarer: int
    turn: int
    unplayed: int
    marks: int
    """Who has shown out of each suit, who first led it, and who bid it."""
    place: int
    """How many cards are already in this trick."""
    led: int
    best: int
    winner: int
    to_beat: int
    """How many more tricks the defenders need."""


class Sight(NamedTuple):
    """The cards that each seat may hold, as far as the seat to play can tell."""

    hand: int
    left: int
    partner: int
    right: int
    exposed: int
    """Where the other hand in sight is."""


def mark(kind: int, seat: int, suit: int) -> int:
    """The bit that records a fact."""
    return 1 << (SUIT_BITS * suit + kind + seat)


def is_marked(public: Public, kind: int, offset: int, suit: int) -> bool:
    """Whether a fact holds for the seat ``offset`` places clockwise from the one to play."""
    return public.marks & mark(kind, (public.turn + offset) & 3, suit) != 0


def void_cards(marks: int, seat: int) -> int:
    """Every card of the suits in which a seat has shown out."""
    return (marks >> (VOID + seat) & TWOS) * RANKS


def trumps_in(cards: int, trump: int) -> int:
    """The trumps among some cards, as a holding."""
    return holding(cards, trump & 3) * (trump != NOTRUMP)


def start(trump: int, declarer: int, level: int, marks: int) -> Public:
    """The table before the opening lead."""
    return Public(trump, declarer, (declarer + 1) & 3, DECK, marks, FIRST, 0, 0, 0, 8 - level)


def after(public: Public, card: int) -> Public:
    """The table after the next card."""
    trump, declarer, seat, unplayed, marks, place, led, best, winner, to_beat = public
    suit = suit_of(card)
    if place == FIRST:
        led, best, winner = suit, card, seat
        marks |= mark(OPENED, seat, suit) * (marks >> (SUIT_BITS * suit + OPENED) & 15 == 0)
    else:
        marks |= mark(VOID, seat, led) * (suit != led)
        wins = ((suit == suit_of(best)) & (card > best)) | (
            (suit == trump) & (suit != suit_of(best))
        )
        best, winner = best + (card - best) * wins, winner + (seat - winner) * wins
    turn = winner if place == FOURTH else (seat + 1) & 3
    to_beat -= (place == FOURTH) * ((winner ^ declarer) & 1)
    unplayed &= ~(1 << card)
    return Public(
        trump, declarer, turn, unplayed, marks, (place + 1) & 3, led, best, winner, to_beat
    )


def exposed_seat(public: Public) -> int:
    """The other hand that the seat to play can see: dummy, or declarer when dummy plays."""
    dummy = public.declarer ^ 2
    return dummy ^ 2 * (public.turn == dummy)


def leader(public: Public) -> int:
    """The seat that led to this trick, or is about to."""
    return (public.turn - public.place) & 3


def declarer_to_play(public: Public) -> bool:
    """Whether the next card is declarer's or dummy's."""
    return (public.turn ^ public.declarer) & 1 == 0


def declarer_won_trick(public: Public) -> bool:
    """Whether the last card completed a trick for declarer's side."""
    return (public.place == FIRST) & declarer_to_play(public)


def is_opening_lead(public: Public) -> bool:
    """Whether dummy is still face down."""
    return public.unplayed == DECK


def legal_cards(public: Public, hand: int) -> int:
    """The cards that the seat to play may choose from."""
    following = (hand & RANKS << SUIT_BITS * public.led) * (public.place != FIRST)
    return following | hand * (following == 0)


def to_make(public: Public, hand: int) -> int:
    """How many more tricks declarer needs, given the hand that is to play."""
    return count(hand) + 1 - public.to_beat


def partner_is_winning(public: Public) -> bool:
    """Whether partner's card is the best so far in this trick."""
    return public.winner == public.turn ^ 2


def look(public: Public, hand: int, exposed: int) -> Sight:
    """Place the unplayed cards, given only the two hands in sight."""
    hidden = public.unplayed & ~(hand | exposed)
    left = hidden & ~void_cards(public.marks, (public.turn + ON_LEFT) & 3)
    right = hidden & ~void_cards(public.marks, (public.turn + ON_RIGHT) & 3)
    if declarer_to_play(public):
        return Sight(hand, left, exposed, right, OPPOSITE)
    partner = hidden & ~void_cards(public.marks, public.turn ^ 2)
    if (public.turn + ON_RIGHT) & 3 == public.declarer:
        return Sight(hand, exposed, partner, right, ON_LEFT)
    return Sight(hand, left, partner, exposed, ON_RIGHT)


def dummy_cards(sight: Sight) -> int:
    """Dummy's cards, as a defender sees them."""
    return sight.left if sight.exposed == ON_LEFT else sight.right


def declarer_cards(sight: Sight) -> int:
    """The cards that declarer may hold, as far as a defender can tell."""
    return sight.right if sight.exposed == ON_LEFT else sight.left
