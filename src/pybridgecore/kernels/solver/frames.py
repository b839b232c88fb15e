"""The state of the tricks in progress."""

from pybridgecore.kernels.bits import count
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.features import describe_trick
from pybridgecore.kernels.solver.ranks import whole_suit
from pybridgecore.kernels.solver.vectors import lengths
from pybridgecore.kernels.solver.workspace import (
    BEST,
    DOOMED,
    FORCED,
    FRAME_SIZE,
    FRAMES,
    HANDS,
    LED,
    LIVE_TRUMPS,
    NEED,
    PLAYED,
    SHAPE,
    SPARE,
    TRUMPS,
    TURN_SIZE,
    TURNS,
    WINNER,
    Hands,
    Words,
)


@inline
def frame_at(left: int) -> int:
    """Where the frame starts for the trick with ``left`` tricks to go."""
    return FRAMES + FRAME_SIZE * left


@inline
def turn_at(left: int, seat: int) -> int:
    """Where a seat's turn starts in that frame."""
    return frame_at(left) + TURNS + TURN_SIZE * seat


@inline
def hands_from(work: Words, frame: int, first: int) -> Hands:
    """A frame's hands, clockwise from the seat ``first``."""
    hands = frame + HANDS
    return (
        work[hands + first],
        work[hands + ((first + 1) & 3)],
        work[hands + ((first + 2) & 3)],
        work[hands + ((first + 3) & 3)],
    )


@inline
def tricks_left(hands: Hands) -> int:
    """The size of a hand without spare cards. Only one side can have those."""
    return min(count(hands[0]), count(hands[1]))


@inline
def shape_of(hands: Hands) -> int:
    """The sixteen suit lengths, as a frame keeps them."""
    return (
        lengths(hands[0])
        | lengths(hands[1]) << 4
        | lengths(hands[2]) << 8
        | lengths(hands[3]) << 12
    )


@inline
def live_trumps(work: Words, hands: Hands) -> int:
    """The trump suit's cards, or 0 if the play is now in effect at notrump."""
    return work[TRUMPS] if (hands[0] | hands[1] | hands[2] | hands[3]) & work[TRUMPS] else 0


@inline
def begin_trick(work: Words, left: int, hands: Hands, need: int, doomed: int, forced: int) -> None:
    """Fill in a frame. Nothing writes to the leader's turn but this, so it has no cards."""
    frame = frame_at(left)
    work[frame + HANDS], work[frame + HANDS + 1] = hands[0], hands[1]
    work[frame + HANDS + 2], work[frame + HANDS + 3] = hands[2], hands[3]
    work[frame + SHAPE] = shape_of(hands)
    work[frame + LIVE_TRUMPS] = live_trumps(work, hands)
    work[frame + FORCED] = forced
    work[turn_at(left, 0) + NEED] = need
    work[turn_at(left, 0) + DOOMED] = doomed
    work[turn_at(left, 0) + SPARE] = count(hands[0] | hands[2]) - count(hands[1] | hands[3])
    describe_trick(work, frame, hands)


@inline
def choices(work: Words, left: int, seat: int) -> int:
    """The top card of each run of touching cards that the seat may play."""
    hand = work[frame_at(left) + HANDS + seat]
    legal = hand & work[turn_at(left, seat) + LED] or hand
    return legal & ~(legal >> 1)


@inline
def play(work: Words, left: int, seat: int, card: int) -> None:
    """Set up the next turn."""
    turn = turn_at(left, seat)
    following = turn + TURN_SIZE
    led = work[turn + LED] if seat else whole_suit(card)
    # Trumps are the highest bits, so one comparison covers ruffs too.
    winning = seat == 0 or (1 << card) & (led | work[TRUMPS]) > work[turn + BEST]
    work[following + NEED] = left + 1 - work[turn + NEED]
    work[following + PLAYED] = work[turn + PLAYED] | 1 << card
    work[following + LED] = led
    work[following + BEST] = 1 << card if winning else work[turn + BEST]
    work[following + WINNER] = seat if winning else work[turn + WINNER]
    work[following + SPARE] = -work[turn + SPARE]
