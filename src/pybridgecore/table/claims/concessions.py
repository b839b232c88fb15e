"""The tricks that cannot be conceded: the fewest that a side takes when all four help it to lose.

A concession ends the deal, so the real layout may be used. There are too many orders of cards to
try, so the search chooses only the outline of each trick: the suit led, who follows or ruffs, and
who wins. Which card follows is left to :class:`SuitRounds`. Which card is discarded is left open
too: a hand that has made enough discards may later turn out to have thrown the rest of a suit.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count, product
from typing import NamedTuple, TypeVar

from pybridgecore.game import Board, Seat, Side, Suit
from pybridgecore.game.board import play_of
from pybridgecore.game.cards import suit_bits
from pybridgecore.game.play import TRICK_SIZE, Play, trick_winner
from pybridgecore.table.claims.suit_rounds import Lengths, Rounds, SuitRounds

T = TypeVar("T")

# Seats and suits go by index. A fifth seat holds the best card of the trick in progress.
_TABLE = TRICK_SIZE
_DISCARD = -1


class _Hand(NamedTuple):
    lengths: Lengths
    """By suit, counting cards that were discarded but are not yet named."""
    discards: int
    """How many such cards there are. None is a trump."""


class _Outline(NamedTuple):
    leader: int
    hands: tuple[_Hand, ...]
    rounds: tuple[Rounds, ...]
    """By suit, the tricks that rank in that suit decided."""

    def lengths(self, suit: int) -> Lengths:
        return tuple([hand.lengths[suit] for hand in self.hands])


def unlosable_tricks(board: Board, side: Side) -> int:
    """How many unfinished tricks the side would win however badly everyone played."""
    play = play_of(board)
    assert play is not None
    return _Search(play, side).fewest()


class _Search:
    def __init__(self, play: Play, side: Side) -> None:
        self._ours = [seat.index for seat in side.seats]
        self._theirs = [seat.index for seat in side.opponents.seats]
        self._trumps = None if play.strain.suit is None else play.strain.suit.index
        finished, leader = len(play.cards) // TRICK_SIZE, play.leaders[-1]
        self._left = play.size - finished
        self._down = play.cards[finished * TRICK_SIZE :]
        held = [play.held[seat] for seat in Seat]
        hands = [tuple((hand & suit_bits(suit)).bit_count() for suit in Suit) for hand in held]
        self._start = _Outline(leader.index, tuple(_Hand(h, 0) for h in hands), ((),) * len(Suit))
        if self._down:
            self._ahead = trick_winner(self._down, play.strain, leader).index
            self._best = self._down[(self._ahead - leader.index) % TRICK_SIZE]
            held.append(1 << self._best.index)
        self._suits = [SuitRounds([hand & suit_bits(suit) for hand in held]) for suit in Suit]
        self._ways = cache(self._ways_to_play)
        self._sure_trumps = cache(self._count_sure_trumps)
        self._at_least: dict[_Outline, int] = {}
        self._next: dict[_Outline, list[_Outline]] = {}

    def fewest(self) -> int:
        return next(most for most in count() if self._within(self._start, self._left, most))

    def _within(self, outline: _Outline, left: int, most: int) -> bool:
        """Whether the tricks left can be so played that our side takes at most so many."""
        if most >= left:
            return True
        if most < self._at_least.get(outline, 0):
            return False
        if outline not in self._next:
            begun = bool(self._down) and left == self._left
            self._next[outline] = sorted(self._tricks(outline, begun), key=self._floor)
        for after in self._next[outline]:
            if self._floor(after) > most:
                break
            if self._within(after, left - 1, most - (after.leader in self._ours)):
                return True
        self._at_least[outline] = most + 1
        return False

    def _floor(self, outline: _Outline) -> int:
        """The fewest that we can take, counting the trick just played."""
        won, trumps = int(outline.leader in self._ours), self._trumps
        if trumps is None:
            return won
        return won + self._sure_trumps(trumps, outline.lengths(trumps), outline.rounds[trumps])

    def _count_sure_trumps(self, trumps: int, lengths: Lengths, rounds: Rounds) -> int:
        """The tricks that our trumps must win, even if anyone could ruff at any time."""
        longer, shorter = sorted(self._ours, key=lengths.__getitem__, reverse=True)
        # Those that are not beaten fall two to a trick, so only beating the longer hand's helps.
        sure = lengths[longer]
        pairs = [tuple(self._ours)] if lengths[shorter] else []
        for winner, beaten in product(self._theirs, [*pairs, (longer,)]):
            if sure and lengths[winner]:
                more = self._suits[trumps].after(rounds, (winner, beaten))
                if more is not None:
                    rest = tuple(n - (seat in (winner, *beaten)) for seat, n in enumerate(lengths))
                    sure = min(sure, self._sure_trumps(trumps, rest, more))
        return sure

    def _tricks(self, outline: _Outline, begun: bool) -> Iterator[_Outline]:
        """Each way that the next trick can go, or the one in progress can end."""
        down = self._down if begun else []
        seats = [(outline.leader + at) % TRICK_SIZE for at in range(len(down), TRICK_SIZE)]
        for led in [down[0].suit.index] if down else range(len(Suit)):
            ways = [self._ways(outline.hands[seat], led) for seat in seats]
            if not down:
                ways[0] = [way for way in ways[0] if way[0] == led]
            for chosen in product(*ways):
                hands = list(outline.hands)
                suits = {_TABLE: self._best.suit.index} if down else {}
                for seat, way in zip(seats, chosen, strict=True):
                    suits[seat], hands[seat] = way
                yield from self._winners(outline._replace(hands=tuple(hands)), led, suits)

    def _winners(self, played: _Outline, led: int, suits: dict[int, int]) -> Iterator[_Outline]:
        """Each way that a trick can be won, given the suit that each seat plays to it."""
        trumps = self._trumps
        top = trumps if trumps is not None and trumps in suits.values() else led
        rivals = sorted(seat for seat in suits if suits[seat] == top)
        for winner in rivals:
            beaten = tuple([seat for seat in rivals if seat != winner])
            more = self._suits[top].after(played.rounds[top], (winner, beaten))
            if more is not None:
                rounds = _with(played.rounds, top, more)
                if led != trumps:
                    simplest = self._suits[led].simplest(rounds[led], played.lengths(led))
                    rounds = _with(rounds, led, simplest)
                yield _Outline(self._ahead if winner == _TABLE else winner, played.hands, rounds)

    def _ways_to_play(self, hand: _Hand, led: int) -> list[tuple[int, _Hand]]:
        """Each suit that a hand may play, or a discard, with what it then holds."""
        (lengths, discards), trumps = hand, self._trumps
        has_plain = sum(n for suit, n in enumerate(lengths) if suit != trumps) > discards
        ways = []
        if lengths[led] <= (0 if led == trumps else discards):
            void, unnamed = _with(lengths, led, 0), discards - lengths[led]
            if trumps is not None and void[trumps]:
                ways.append((trumps, _Hand(_with(void, trumps, void[trumps] - 1), unnamed)))
            if has_plain:
                ways.append((_DISCARD, _Hand(void, unnamed + 1)))
        if lengths[led] and (has_plain or led == trumps):
            ways.append((led, _Hand(_with(lengths, led, lengths[led] - 1), discards)))
        return ways


def _with(by_suit: tuple[T, ...], suit: int, value: T) -> tuple[T, ...]:
    return (*by_suit[:suit], value, *by_suit[suit + 1 :])
