"""The workspace: one flat array of int64 that holds all of a solver's state.

Inside the search, seats count from the leader to the trick, trumps are always the top suit, and
ranks are relative: the highest card left in each suit is its ace, and the others follow without
gaps.
"""

from typing import Protocol

from pybridgecore.kernels.bits import RANKS, SPADES, SUIT_BITS

Hands = tuple[int, int, int, int]


class Words(Protocol):
    """A pointer to int64s: the recursion would spend much of its time passing an array."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


LINE = 8  # words in a cache line
TRUMP_SUIT = SPADES
TRUMP_SHIFT = SUIT_BITS * TRUMP_SUIT
TRUMP_CARDS = RANKS << TRUMP_SHIFT

# A result is the set of cards whose ranks it depends on, with these flags in spare bits.
WON = 1 << 14
STOPPED = 1 << 15

# Each pruning can be switched off, so that tests can check it apart from the others.
USE_TABLE = 1
USE_SURE_TRUMPS = 2
USE_QUICK_TRICKS = 4
USE_SMALL_CARDS = 8
USE_DEFERRAL = 16
USE_KEEPERS = 32
ALL_PRUNINGS = 63

# Single words.
PRUNINGS = 0
TRUMPS = 1  # TRUMP_CARDS, or 0 at notrump
NODES = 2  # tricks completed so far
NODE_LIMIT = 3  # the search stops when NODES reaches this
STOPPED_AT = 4  # the frame in which it last stopped
IN_USE = 5  # 0 asks for the table, the killers and the history to be emptied
END = 6  # of the workspace
KEEPERS, TAKERS = 7, 8  # the rest of the latest result: see ``keepers``

# A header for each half of the table.
HALVES = 2 * LINE
HEADER_SIZE = 5 * LINE

VALUES = HALVES + 2 * HEADER_SIZE  # the answer for each card

# A frame for each number of tricks left.
FRAMES = VALUES + 64
FRAME_SIZE = 176
HANDS = 0  # four, as they were when the trick began
SHAPE = 4  # the sixteen suit lengths, four bits each, by suit and then seat
LIVE_TRUMPS = 5  # TRUMPS, or 0 once none are left
FORCED = 6  # cards that their holders must play to this trick
# For move ordering.
TOP_TRICKS = 7  # a byte for each side's, and one for the aces
SUIT_FEATURES = 8  # four
SUITS = 12  # four, each with a lane for each seat
# Within a frame, a turn for each seat and a fifth for the completed trick.
TURNS = 16
TURN_SIZE = 32
NEED = 0  # tricks that the side to play must take, this one included
PLAYED = 1  # the cards on the table
LED = 2  # every card of the suit led
BEST = 3  # the card that is winning, as a set
WINNER = 4  # its seat
DOOMED = 5  # 1 if every card is expected to fail
SPARE = 6  # positive if the side to play has deferred a discard, negative if the other has
CARD = 7  # the one being tried
SPOT = 8  # for its killer, or 0 if there is no choice
UNTRIED = 9
UNPROVED = 10  # legal cards, less the suits in which any small card fails
DEFERRABLE = 11  # 1 while a deferred discard is still to be tried
THROWN_IN = 12  # 1 while every card tried has won the trick in some line
FAILED, FAILED_RANKS, FAILED_KEEPERS, FAILED_TAKERS = 13, 14, 15, 16  # cards, and their results
MOVES = 17  # up to thirteen

# A scored move is its score and then its card.
CARD_BITS = 6
CARD_MASK = (1 << CARD_BITS) - 1

KILLER_BITS = 13
KILLERS = FRAMES + 14 * FRAME_SIZE
HISTORY_BITS = 11
HISTORY = KILLERS + (1 << KILLER_BITS)

# The move-ordering network. Weights are int8, so that more stay in the cache; sums are int16.
ROW_SIZE = LINE // 2
MODEL_ROWS = 2368
MODELS = 14
CONTEXT = HISTORY + (1 << HISTORY_BITS)
WEIGHTS = CONTEXT + LINE

TABLE = WEIGHTS + MODELS * MODEL_ROWS * ROW_SIZE
