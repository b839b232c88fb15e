"""Whether a claimer's cards are sure to win the tricks claimed, judged from that seat's view alone.

The search plays the claimer's cards (and dummy's, for declarer) against every card that each other
seat *might* hold. Such a seat may always show out, unless it has too few other cards to, so the
search never counts on a break or on where a card lies. Its discards are not removed, which only
leaves it stronger. A claim that stands here therefore stands on every layout.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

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


class _Goal(NamedTuple):
    left: int
    """The unfinished tricks."""
    wanted: int
    """How many of them must be won."""
    spare: int
    """How many may be lost on the way."""


def rest_is_sure(view: View, *, but: int = 0) -> bool:
    """Whether the viewer wins the unfinished tricks, ``but`` some, however the unseen cards lie."""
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
    # Lines that give up the lead have far more branches, so the shorter ones are tried first.
    left = HAND_SIZE - finished
    goals = (_Goal(left, left - but, spare) for spare in range(but + 1))
    return any(search.wins(hands, play.leaders[-1].index, trick, goal) for goal in goals)


class _Search:
    def __init__(self, strain: Strain, ours: set[int], partner: int) -> None:
        self._trumps = 0 if strain.suit is None else suit_bits(strain.suit)
        self._ours = ours
        self._theirs = [seat for seat in range(TRICK_SIZE) if seat not in ours]
        self._partner = partner
        self._known: dict[tuple[_Hands, int, _Goal], bool] = {}

    def wins(self, hands: _Hands, leader: int, trick: tuple[int, ...], goal: _Goal) -> bool:
        """Whether the goal is sure, from the real trick in progress."""
        best, winner = 0, leader
        for seat, card in enumerate(trick, leader):
            if self._beats(card, best):
                best, winner = card, seat % TRICK_SIZE
        # A defender's partner counts as an opponent from here on, but not for a card already down.
        if trick and winner == self._partner:
            winner += TRICK_SIZE
        led = _suit_of(trick[0]) if trick else 0
        return self._turn(hands, leader + len(trick), len(trick), led, best, winner, goal)

    def _trick(self, hands: _Hands, leader: int, goal: _Goal) -> bool:
        if goal.wanted <= (self._cashable(hands, leader) if leader in self._ours else 0):
            return True
        key = (hands, leader, goal)
        if key not in self._known:
            if len(self._known) >= _MAX_POSITIONS:
                return False
            enough = self._most_tricks(hands, goal.spare) >= goal.wanted
            self._known[key] = enough and self._turn(hands, leader, 0, 0, 0, leader, goal)
        return self._known[key]

    def _cashable(self, hands: _Hands, leader: int) -> int:
        """A quick floor: what the leader can cash, trumps first, without losing the lead."""
        others = hands[:leader] + hands[leader + 1 :]
        tricks = 0
        for suit in sorted(_SUITS, key=lambda suit: suit != self._trumps):
            held, rivals = hands[leader] & suit, [hand & suit for hand in others]
            tops = (held >> max(rivals).bit_length()).bit_count()
            drawn = tops >= max(map(int.bit_count, rivals))
            tricks += held.bit_count() if drawn else tops
            if suit == self._trumps and not drawn:
                break
        return tricks

    def _most_tricks(self, hands: _Hands, spare: int) -> int:
        """A quick ceiling on sure tricks, which spares the search most hopeless claims."""
        ours = [hands[seat] for seat in self._ours]
        anywhere = reduce(and_, (hands[seat] for seat in self._theirs))
        tricks = (sum(ours) & self._trumps).bit_count()
        for suit in _SUITS:
            if suit != self._trumps:
                longest = max((hand & suit).bit_count() for hand in ours)
                tricks += _suit_tricks(sum(ours) & suit, anywhere & suit, longest, spare)
        return tricks

    def _turn(
        self, hands: _Hands, seat: int, played: int, led: int, best: int, winner: int, goal: _Goal
    ) -> bool:
        if played == TRICK_SIZE:
            return self._after_trick(hands, winner, goal)
        seat %= TRICK_SIZE
        ours = seat in self._ours
        moves = self._our_moves if ours else self._their_moves
        for card, after in moves(hands, seat, led, best, goal):
            top, taker = (card, seat) if self._beats(card, best) else (best, winner)
            suit = led or _suit_of(card)
            if self._turn(after, seat + 1, played + 1, suit, top, taker, goal) == ours:
                return ours
        return not ours

    def _after_trick(self, hands: _Hands, winner: int, goal: _Goal) -> bool:
        left, wanted, spare = goal
        if winner in self._ours or winner >= TRICK_SIZE:
            return self._trick(hands, winner % TRICK_SIZE, _Goal(left - 1, wanted - 1, spare))
        if not spare:
            return False
        # Cards that are equal against ours are tried as one, so any of them may really have won.
        rest = _Goal(left - 1, wanted, spare - 1)
        return all(self._trick(hands, leader, rest) for leader in self._theirs)

    def _our_moves(
        self, hands: _Hands, seat: int, led: int, best: int, goal: _Goal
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
        self, hands: _Hands, seat: int, led: int, best: int, goal: _Goal
    ) -> Iterator[tuple[int, _Hands]]:
        held = hands[seat]
        if led and (held & ~led).bit_count() >= goal.left:
            void = (*hands[:seat], held & ~led, *hands[seat + 1 :])
            yield from self._plays(void, held & ~led & self._trumps, best, goal)
            yield 0, void
        for suit in (led,) if led else _SUITS:
            yield from self._plays(hands, held & suit, best, goal)

    def _plays(
        self, hands: _Hands, cards: int, best: int, goal: _Goal
    ) -> Iterator[tuple[int, _Hands]]:
        """Of one suit's cards: each that beats ``best``, and of the rest the lowest.

        While one trick is not enough to break the claim, an unblock may help, so all are tried.
        """
        claimers = sum(hands[seat] for seat in self._ours)
        for card in reversed(_one_of_each_run(cards, claimers | best)):
            if goal.spare or self._beats(card, best) or card == cards & -cards:
                yield card, tuple(hand & ~card for hand in hands)

    def _beats(self, card: int, best: int) -> bool:
        if not best or card & _suit_of(best):
            return card > best
        return bool(card & self._trumps)


def _suit_tricks(ours: int, theirs: int, rounds: int, spare: int) -> int:
    """What a suit yields from the top if one opponent holds the rest, and ``spare`` may be lost."""
    won = 0
    for _ in range(rounds):
        card = 1 << ours.bit_length() - 1
        higher = theirs & -card
        if higher and not spare:
            break
        cheapest = higher or theirs
        ours, theirs = ours ^ card, theirs ^ cheapest & -cheapest
        won, spare = won + (not higher), spare - bool(higher)
    return won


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
