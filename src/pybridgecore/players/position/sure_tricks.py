"""Which cards are sure to make or to beat the contract, however the hidden cards lie.

The side plays against opponents who are given more than any real ones have: each holds every card
that it may hold, never has to discard, and chooses after seeing both of the side's cards. So a line
that succeeds here succeeds at the table. Lines that need a squeeze or an endplay are not found.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pybridgecore.kernels.bits import (
    NOTRUMP,
    SUIT_BITS,
    TWOS,
    highest,
    holding,
    lowest,
    suit_mask,
    suit_of,
)
from pybridgecore.kernels.policy.holdings import above, below, masters
from pybridgecore.kernels.policy.sight import FIRST, ON_LEFT, ON_RIGHT, OPPOSITE, declarer_to_play
from pybridgecore.players.position.seen import Seen

# The most tricks tried for one card, after which it does not count as sure.
_EFFORT = 300
# With more tricks left than this, the side gives up the lead only with the card in question.
_ENDING = 4
# A hidden hand is *likely* to hold one in so many of a suit's unseen cards.
_LIKELY_SHARE = 4

_SUITS = tuple(suit_mask(suit) for suit in range(NOTRUMP + 1))
_NO_CARD = -1
# Who leads: the hand to play now, the other hand of declarer's side, or a seat not in our control.
_HAND, _OTHER, _THEY = range(3)


class _Ending(NamedTuple):
    hand: int
    other: int
    """Declarer's other hand. Empty for a defender."""
    unseen: tuple[int, int, int]
    """What the left opponent, the right one and a defender's partner may hold."""
    lengths: tuple[int, int]
    """The fewest cards that each opponent has in each suit, in that suit's bits."""
    leader: int
    wanted: int


def sure_cards(
    seen: Seen, cards: Iterable[int], wanted: int, *, likely: bool = False
) -> Callable[[int], bool] | None:
    """A test of whether a card is sure of ``wanted`` more tricks; None if none of ``cards`` is.

    Most positions hold no sure card, so a hasty search looks for one first.
    """
    hasty = _Proof(seen, wanted, likely=likely, patient=False)
    if not hasty.is_in_reach or (found := next(filter(hasty.holds_after, cards), None)) is None:
        return None
    patient = _Proof(seen, wanted, likely=likely, patient=True)
    return cache(lambda card: card == found or patient.holds_after(card))


class _Proof:
    """A search for ``wanted`` more tricks for the side to play.

    With ``likely``, a hidden opponent is taken to follow to a suit of which many cards are unseen.
    A ``patient`` search also follows lines in which the opponents take several tricks first.
    """

    def __init__(self, seen: Seen, wanted: int, *, likely: bool, patient: bool) -> None:
        self._patient = patient
        self._public = public = seen.public
        self._trumps = _SUITS[public.trump]
        self._defending = not declarer_to_play(public)
        seats = (ON_LEFT, ON_RIGHT, OPPOSITE)
        left, right, partner = (_may_hold(seen, (public.turn + step) & 3) for step in seats)
        self._now = _Ending(
            seen.known[public.turn] & public.unplayed,
            0 if self._defending else partner,
            (left, right, partner if self._defending else 0),
            (
                _least_lengths(seen, (public.turn + ON_LEFT) & 3, left, likely),
                _least_lengths(seen, (public.turn + ON_RIGHT) & 3, right, likely),
            ),
            _HAND,
            wanted,
        )
        self._settled: dict[_Ending, bool] = {}
        self._effort = 0

    @property
    def is_in_reach(self) -> bool:
        """Whether there are winners enough for any card to be worth trying."""
        # The trick in progress may be won by a card that is not otherwise a winner.
        return 0 < self._now.wanted <= self._winners(self._now) + (self._public.place != FIRST)

    def holds_after(self, card: int) -> bool:
        """Whether the tricks are sure once this card is played."""
        public, now = self._public, self._now
        self._effort = _EFFORT if self._patient else _EFFORT // 4
        led = suit_of(card) if public.place == FIRST else public.led
        replies = self._cards(now.other, led, card, now) if public.place < OPPOSITE else [_NO_CARD]
        return any(
            all(map(self._holds, self._trick(now, led, card, reply, public.place)))
            for reply in replies
        )

    def _holds(self, now: _Ending) -> bool:
        if now.wanted <= 0:
            return True
        if now.wanted > now.hand.bit_count():
            return False
        if now in self._settled:
            return self._settled[now]
        theirs = (now.unseen[0] | now.unseen[1]) & self._trumps
        if any(_unbeaten(hand & self._trumps, theirs) >= now.wanted for hand in now[:2]):
            return True
        if self._winners(now) < now.wanted:
            return False
        if now.leader == _THEY:
            anyone = now.unseen[0] | now.unseen[1] | now.unseen[2]
            suits = [suit for suit in range(NOTRUMP) if anyone & _SUITS[suit]]
            # A suit without a stopper is the quickest to fail.
            ours = now.hand | now.other
            suits.sort(key=lambda suit: ours & _SUITS[suit] > anyone & _SUITS[suit])
            holds = all(self._holds_in(now, suit) for suit in suits)
        else:
            # Trumps first, since until they are drawn little else is sure.
            leader = now.hand if now.leader == _HAND else now.other
            suits = [suit for suit in range(NOTRUMP) if leader & _SUITS[suit]]
            suits.sort(key=lambda suit: suit != self._public.trump)
            holds = any(self._holds_in(now, suit) for suit in suits)
        if holds or self._effort > 0:
            self._settled[now] = holds
        return holds

    def _holds_in(self, now: _Ending, led: int) -> bool:
        """Whether some pair of cards on a trick in this suit keeps the tricks sure."""
        may_lose = (self._patient and now.leader == _THEY) or now.hand.bit_count() <= _ENDING
        risks = []
        for card, reply in self._pairs(now, led):
            if self._effort <= 0:
                return False
            self._effort -= 1
            outcomes = self._trick(now, led, card, reply, FIRST)
            if outcomes[0].wanted == now.wanted:
                risks.append(outcomes)
            elif all(map(self._holds, outcomes)):
                return True
        return may_lose and any(all(map(self._holds, outcomes)) for outcomes in risks)

    def _pairs(self, now: _Ending, led: int) -> Iterator[tuple[int, int]]:
        """The cards worth trying from the two hands, the shorter holding's high card first."""
        suit = _SUITS[led]
        swap = 0 < (now.other & suit).bit_count() < (now.hand & suit).bit_count()
        swap |= now.other & suit != 0 and not now.hand & suit
        first, second = (now.other, now.hand) if swap else (now.hand, now.other)
        for card in reversed(self._cards(first, led, _NO_CARD, now)):
            for reply in self._cards(second, led, card, now):
                yield (reply, card) if swap else (card, reply)

    def _cards(self, hand: int, led: int, beside: int, now: _Ending) -> list[int]:
        """The cards worth trying from a hand, cheapest first, beside its partner's card."""
        theirs = now.unseen[0] | now.unseen[1]
        if following := hand & _SUITS[led]:
            winners = masters(following, theirs & _SUITS[led])
            unblock = highest(below(following, beside))
            cards = {lowest(following), unblock, lowest(winners), highest(following)}
            return sorted(cards - {_NO_CARD})
        trumps = hand & self._trumps
        discards = [lowest(hand & suit) for suit in _SUITS if hand & suit & ~self._trumps]
        discards.sort(key=lambda card: card > highest(theirs & _SUITS[suit_of(card)]))
        ruffs = {lowest(trumps), lowest(masters(trumps, theirs & self._trumps))} - {_NO_CARD}
        return [*discards, *sorted(ruffs)] or [_NO_CARD]

    def _trick(self, now: _Ending, led: int, card: int, reply: int, place: int) -> list[_Ending]:
        """What may come of a trick to which ``place`` cards came before ours; any loss first."""
        suit, trumps = _SUITS[led], self._trumps
        ours = 1 << card | (reply != _NO_CARD) << max(reply, 0)
        table = ours | (place != FIRST) << self._public.best
        best = highest(table & trumps or table & suit)
        if best in (card, reply) and best != _NO_CARD:
            winner, won = _HAND if best == card else _OTHER, True
        else:
            won = place != FIRST and self._public.winner == self._public.turn ^ 2
            winner = _OTHER if won and not self._defending else _THEY

        waiting = (place < ON_RIGHT, place == FIRST, place < OPPOSITE)
        lengths = list(now.lengths)
        takers, spent = set(), 0
        for seat, cards in enumerate(now.unseen):
            if not waiting[seat]:
                continue
            is_opponent = seat < len(lengths)
            follows = is_opponent and holding(lengths[seat], led) > 0
            # Cards that an earlier seat may hold instead need not appear on this trick.
            gone = (held for held, waits in zip(now.unseen, waiting, strict=True) if not waits)
            if cards & suit and (follows or not any(held & cards & suit for held in gone)):
                spent |= 1 << lowest(cards & suit)
            ruffed = best != _NO_CARD and not suit >> best & 1
            higher = 0 if ruffed else above(cards & suit, best)
            ruffs = above(cards & trumps, best if ruffed else _NO_CARD) if suit != trumps else 0
            if is_opponent:
                lengths[seat] = _shortened(lengths[seat], led if follows else NOTRUMP)
                takers |= {lowest(higher), _NO_CARD if follows else lowest(ruffs)}
            elif higher or (ruffs and (cards & trumps).bit_count() >= now.hand.bit_count()):
                # Partner may have no choice but to take the trick.
                winner = _THEY

        def ending(gone: int, leader: int, wanted: int) -> _Ending:
            left, right, partner = now.unseen
            unseen = (left & ~gone, right & ~gone, partner & ~gone)
            hands = now.hand & ~ours, now.other & ~ours
            return _Ending(*hands, unseen, (lengths[0], lengths[1]), leader, wanted)

        outcomes = []
        for taker in sorted(takers - {_NO_CARD}):
            # The taker is played instead of the lowest card of its holding.
            spared = next(cards for cards in now.unseen if cards >> taker & 1) & suit
            gone_now = spent & ~spared if suit >> taker & 1 else spent
            outcomes.append(ending(gone_now | 1 << taker, _THEY, now.wanted))
        return [*outcomes, ending(spent, winner, now.wanted - won)]

    def _winners(self, now: _Ending) -> int:
        """How many tricks are in sight, were entries no trouble."""
        (left, right, _), trumps = now.unseen, self._trumps
        hand, other = now.hand & trumps, now.other & trumps
        rounds = max((left & trumps).bit_count(), (right & trumps).bit_count())
        shorter, longer = sorted((hand.bit_count(), other.bit_count()))
        ending = now.hand.bit_count() <= _ENDING
        total = _suit_tricks(hand, other, left & trumps, right & trumps, True)
        ruffers = []
        if not (self._patient or ending or (total == longer and longer >= rounds)):
            ruffers = [now.lengths[seat] for seat in range(2) if now.unseen[seat] & trumps]
        # Trumps that are not needed for drawing theirs may be made by ruffing.
        total += shorter if ending else max(0, shorter - rounds)
        for suit in range(NOTRUMP):
            cards = _SUITS[suit] & ~trumps
            if (now.hand | now.other) & cards:
                held = now.hand & cards, now.other & cards, left & cards, right & cards
                tricks = _suit_tricks(*held, ending)
                for lengths in ruffers:
                    tricks = min(tricks, holding(lengths, suit))
                total += tricks
        return total


@lru_cache(maxsize=4096)
def _suit_tricks(hand: int, other: int, left: int, right: int, slow: bool) -> int:
    """The tricks from the top of a suit; if ``slow``, also those after its stoppers have gone."""
    ours, tricks = hand | other, 0
    for _ in range(max(hand.bit_count(), other.bit_count())):
        card = highest(ours)
        ours ^= 1 << card
        stopper = above(left | right, card)
        if stopper and not slow:
            break
        tricks += not stopper
        stopper &= -stopper
        left, right = (
            cards ^ stopper if cards & stopper else cards & (cards - 1) for cards in (left, right)
        )
    return tricks


def _unbeaten(trumps: int, theirs: int) -> int:
    """How many of a hand's trumps win however they are played: each higher one beats only one."""
    tricks = 0
    while trumps:
        beater = above(theirs, lowest(trumps))
        tricks += not beater
        theirs ^= beater & -beater
        trumps &= trumps - 1
    return tricks


def _shortened(lengths: int, suit: int) -> int:
    """The least lengths after a card of a suit, or after one that could be of any (``NOTRUMP``)."""
    if suit != NOTRUMP:
        return lengths - (1 << SUIT_BITS * suit)
    return lengths - ((lengths | lengths >> 1 | lengths >> 2 | lengths >> 3) & TWOS)


def _open_to_others(seen: Seen, seat: int) -> int:
    """The unseen cards that another seat may hold."""
    cards = 0
    for other in range(4):
        if other != seat and seen.lacking[other]:
            cards |= seen.unseen & ~seen.barred[other]
    return cards


def _may_hold(seen: Seen, seat: int) -> int:
    """The unplayed cards that a seat holds or may hold."""
    if not seen.lacking[seat]:
        return seen.known[seat] & seen.public.unplayed
    marked = seen.unseen & ~_open_to_others(seen, seat)
    return marked if marked.bit_count() == seen.lacking[seat] else seen.unseen & ~seen.barred[seat]


def _least_lengths(seen: Seen, seat: int, cards: int, likely: bool) -> int:
    """The fewest cards that a seat can have in each suit, given those that it may hold."""
    shared = cards & _open_to_others(seen, seat)
    # Of the cards that others may hold too, how many are theirs.
    elsewhere = cards.bit_count() - seen.lacking[seat] if shared else 0
    lengths = 0
    for suit in range(NOTRUMP):
        doubtful = holding(shared, suit).bit_count()
        least = max(doubtful - elsewhere, likely * doubtful // _LIKELY_SHARE)
        lengths |= holding(cards & ~shared, suit).bit_count() + least << SUIT_BITS * suit
    return lengths
