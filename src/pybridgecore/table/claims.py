"""Whether a claimer's cards are sure to win the rest, judged from that seat's view alone.

The search plays the claimer's cards (and dummy's, for declarer) against every card that each other
seat *might* hold. Such a seat may always show out, unless it has too few other cards to, so the
search never counts on a break or on where a card lies. Its discards are not removed, which only
leaves it stronger. A claim that stands here therefore stands on every layout.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_, or_

from pybridgecore.game import Seat, Strain, Suit
from pybridgecore.game.cards import PACK_BITS, SUIT_WIDTH, suit_bits
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.play import TRICK_SIZE, Play
from pybridgecore.players import View

# Doubt goes against the claimer, so a line of play too hard to find is no sure claim.
_MAX_POSITIONS = 10_000
_SUITS = tuple(map(suit_bits, Suit))

# By seat, as bit sets: what the claimer's seats hold, and what the others may hold.
_Hands = tuple[int, ...]


def rest_is_sure(view: View) -> bool:
    """Whether the viewer wins every unfinished trick however the unseen cards lie."""
    assert view.contract is not None
    contract, seen = view.contract, {view.seat: view.hand.bits}
    if view.dummy is not None:
        seen[contract.dummy] = view.dummy.bits
    play = Play(None, contract.strain, contract.leader, view.played)
    unseen = PACK_BITS & ~sum(seen.values()) & ~sum(1 << card.index for card in view.played)
    hands = tuple(seen.get(seat, unseen & ~play.voids[seat]) for seat in Seat)
    ours = {seat.index for seat in seen if seat.side is view.seat.side}

    search = _Search(contract.strain, ours, view.seat.partner.index)
    finished = len(view.played) // TRICK_SIZE
    trick = tuple(1 << card.index for card in view.played[finished * TRICK_SIZE :])
    return search.wins(hands, play.leaders[-1].index, trick, HAND_SIZE - finished)


class _Search:
    def __init__(self, strain: Strain, ours: set[int], partner: int) -> None:
        self._trumps = 0 if strain.suit is None else suit_bits(strain.suit)
        self._ours = ours
        self._partner = partner
        self._known: dict[tuple[_Hands, int], bool] = {}

    def wins(self, hands: _Hands, leader: int, trick: tuple[int, ...], left: int) -> bool:
        """Whether ``left`` tricks are sure, from the real trick in progress."""
        best, winner = 0, leader
        for seat, card in enumerate(trick, leader):
            if self._beats(card, best):
                best, winner = card, seat % TRICK_SIZE
        # A defender's partner counts as an opponent from here on, but not for a card already down.
        if trick and winner == self._partner:
            winner += TRICK_SIZE
        led = _suit_of(trick[0]) if trick else 0
        return self._turn(hands, leader + len(trick), len(trick), led, best, winner, left)

    def _trick(self, hands: _Hands, leader: int, left: int) -> bool:
        if not left:
            return True
        key = (hands, leader)
        if key not in self._known:
            if len(self._known) >= _MAX_POSITIONS:
                return False
            enough = self._most_tricks(hands) >= left
            self._known[key] = enough and self._turn(hands, leader, 0, 0, 0, leader, left)
        return self._known[key]

    def _most_tricks(self, hands: _Hands) -> int:
        """A quick ceiling on sure tricks, which spares the search most hopeless claims."""
        ours = [hands[seat] for seat in self._ours]
        anywhere = reduce(and_, (hand for seat, hand in enumerate(hands) if seat not in self._ours))
        tricks = (sum(ours) & self._trumps).bit_count()
        for suit in _SUITS:
            if suit != self._trumps:
                theirs, longest = anywhere & suit, max((hand & suit).bit_count() for hand in ours)
                tops = ((sum(ours) & suit) >> theirs.bit_length()).bit_count()
                # One opponent may hold them all, and then stops the suit unless they all drop.
                tricks += longest if tops >= theirs.bit_count() else min(tops, longest)
        return tricks

    def _turn(
        self, hands: _Hands, seat: int, played: int, led: int, best: int, winner: int, left: int
    ) -> bool:
        if played == TRICK_SIZE:
            ours = winner in self._ours or winner >= TRICK_SIZE
            return ours and self._trick(hands, winner % TRICK_SIZE, left - 1)
        seat %= TRICK_SIZE
        ours = seat in self._ours
        moves = self._our_moves if ours else self._their_moves
        for card, after in moves(hands, seat, led, best, left):
            top, taker = (card, seat) if self._beats(card, best) else (best, winner)
            suit = led or _suit_of(card)
            if self._turn(after, seat + 1, played + 1, suit, top, taker, left) == ours:
                return ours
        return not ours

    def _our_moves(
        self, hands: _Hands, seat: int, led: int, best: int, left: int
    ) -> Iterator[tuple[int, _Hands]]:
        held = hands[seat]
        others = reduce(or_, hands) & ~held | best
        if held & led:
            cards = _one_of_each_run(held & led, others)
        else:
            # Leads are tried from the top and trumps first; a discard is the lowest of its suit.
            cards = []
            for suit in sorted(_SUITS, key=lambda suit: (suit == self._trumps) == bool(led)):
                runs = _one_of_each_run(held & suit, others)
                if not led:
                    cards += reversed(runs)
                else:
                    cards += runs if suit == self._trumps else runs[:1]
        for card in cards:
            yield card, (*hands[:seat], held ^ card, *hands[seat + 1 :])

    def _their_moves(
        self, hands: _Hands, seat: int, led: int, best: int, left: int
    ) -> Iterator[tuple[int, _Hands]]:
        held = hands[seat]
        if led and (held & ~led).bit_count() >= left:
            void = (*hands[:seat], held & ~led, *hands[seat + 1 :])
            yield from self._plays(void, held & ~led & self._trumps, best)
            yield 0, void
        for suit in (led,) if led else _SUITS:
            yield from self._plays(hands, held & suit, best)

    def _plays(self, hands: _Hands, cards: int, best: int) -> Iterator[tuple[int, _Hands]]:
        """Of one suit's cards: each that beats ``best``, and of the rest the lowest."""
        claimers = sum(hands[seat] for seat in self._ours)
        for card in reversed(_one_of_each_run(cards, claimers | best)):
            if self._beats(card, best) or card == cards & -cards:
                yield card, tuple(hand & ~card for hand in hands)

    def _beats(self, card: int, best: int) -> bool:
        if not best or card & _suit_of(best):
            return card > best
        return bool(card & self._trumps)


def _suit_of(card: int) -> int:
    return _SUITS[(card.bit_length() - 1) // SUIT_WIDTH]


def _one_of_each_run(cards: int, others: int) -> list[int]:
    """From the bottom up, the lowest of each run of cards that none of ``others`` divides."""
    runs, previous = [], 0
    while cards:
        card = cards & -cards
        if not previous or others & (card - 2 * previous):
            runs.append(card)
        cards, previous = cards ^ card, card
    return runs
