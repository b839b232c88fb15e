"""What the move-ordering network sees. Each feature's value picks one row of weights."""

from pybridgecore.kernels.bits import ACE, TWOS, highest, lowest, rank_of, suit_of
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.ranks import SUIT_START, whole_suit
from pybridgecore.kernels.solver.vectors import least, lengths, most, top_cards, total
from pybridgecore.kernels.solver.workspace import (
    BEST,
    HANDS,
    LED,
    LIVE_TRUMPS,
    MODEL_ROWS,
    MODELS,
    NEED,
    ROW_SIZE,
    SHAPE,
    SUIT_FEATURES,
    SUITS,
    TOP_TRICKS,
    TRUMP_SHIFT,
    WEIGHTS,
    WINNER,
    Hands,
    Words,
)

_NIBBLES = 0x1111 * TWOS

# A suit has four features of 64 values each: who holds its top three cards and its next three,
# and the lengths of the leading side and of the other.
_HONOURS, _SPOTS, _EVEN_LENGTHS, _ODD_LENGTHS = range(4)
# Where each group of rows starts in a model.
_SIDE_SUIT = 0
_TRUMP_SUIT = 256
_OWN_SUIT = 512  # the suit of the card; from 768 when it is trumps
_HIGHER = 1024  # how many higher cards each seat has
_LOWER = 1280
_EFFECT = 1536  # whether the card wins so far, who can beat it, and the cards that touch it
_TARGET = 1792  # the tricks needed and to spare
_WINNING = 1856  # the card to beat
_LED_HONOURS = 1920
_LED_VOIDS = 1984
_RACE = 2048  # how far each side's top tricks fall short of its need
_ENTRIES = 2112  # each seat's aces


@inline
def _up_to_three(counts: int) -> int:
    """Four lanes as four fields of two bits, where 3 stands for three or more."""
    return (least(counts, 3 * TWOS) * (1 << 48 | 1 << 34 | 1 << 20 | 1 << 6)) >> 48 & 255


@inline
def _interleave(first: int, second: int, width: int, even: int) -> tuple[int, int]:
    swap = (first >> width ^ second) & even
    return first ^ swap << width, second ^ swap


@inline
def _by_suit(hands: Hands) -> Hands:
    """Transpose: a word for each suit, with a lane for each seat."""
    a, b = _interleave(hands[0], hands[1], 16, 0xFFFF_0000_FFFF)
    c, d = _interleave(hands[2], hands[3], 16, 0xFFFF_0000_FFFF)
    a, c = _interleave(a, c, 32, 0xFFFF_FFFF)
    b, d = _interleave(b, d, 32, 0xFFFF_FFFF)
    return a, b, c, d


@inline
def _top_tricks(hand: int, partner: int) -> int:
    return total(least(top_cards(hand | partner), most(lengths(hand), lengths(partner))))


@inline
def describe_trick(work: Words, frame: int, hands: Hands) -> None:
    """Work out, for all suits at once, the features that last for the whole trick."""
    a, b, c, d = _by_suit(hands)
    work[frame + SUITS], work[frame + SUITS + 1] = a, b
    work[frame + SUITS + 2], work[frame + SUITS + 3] = c, d
    aces = (a >> ACE & TWOS) + (b >> ACE & TWOS) + (c >> ACE & TWOS) + (d >> ACE & TWOS)
    work[frame + TOP_TRICKS] = (
        _top_tricks(hands[0], hands[2])
        | _top_tricks(hands[1], hands[3]) << 8
        | _up_to_three(aces) << 16
    )
    odd, far = hands[1] | hands[3], hands[2] | hands[3]
    three = 7 * TWOS
    features = frame + SUIT_FEATURES
    work[features + _HONOURS] = (odd >> 10 & three) | (far >> 10 & three) << 3
    work[features + _SPOTS] = (odd >> 7 & three) | (far >> 7 & three) << 3
    shape = work[frame + SHAPE]
    capped = shape | (shape >> 3 & _NIBBLES) * 7
    work[features + _EVEN_LENGTHS] = (capped & three) | (capped >> 8 & three) << 3
    work[features + _ODD_LENGTHS] = (capped >> 4 & three) | (capped >> 12 & three) << 3


@inline
def honours(work: Words, frame: int, card: int) -> int:
    """Who holds the top three cards of a card's suit, in six bits."""
    return work[frame + SUIT_FEATURES + _HONOURS] >> (card & SUIT_START) & 63


@inline
def side_lengths(work: Words, frame: int, seat: int, card: int) -> int:
    """The lengths that a seat's side has in a card's suit, in six bits."""
    return work[frame + SUIT_FEATURES + _EVEN_LENGTHS + (seat & 1)] >> (card & SUIT_START) & 63


@inline
def model_for(work: Words, frame: int, turn: int, seat: int) -> int:
    """Where the weights for this turn start."""
    void = seat > 0 and not work[frame + HANDS + seat] & work[turn + LED]
    number = seat + (3 if void else 0) + (MODELS // 2 if work[frame + LIVE_TRUMPS] else 0)
    return WEIGHTS + number * MODEL_ROWS * ROW_SIZE


@inline
def _suit_row(work: Words, frame: int, group: int, feature: int, shift: int) -> int:
    return group + ROW_SIZE * (64 * feature + (work[frame + SUIT_FEATURES + feature] >> shift & 63))


@inline
def _suit_rows(work: Words, frame: int, group: int, shift: int) -> tuple[int, int, int]:
    return (
        _suit_row(work, frame, group, _HONOURS, shift),
        _suit_row(work, frame, group, _EVEN_LENGTHS, shift),
        _suit_row(work, frame, group, _ODD_LENGTHS, shift),
    )


@inline
def context_rows(
    work: Words, frame: int, turn: int, seat: int, left: int, model: int
) -> tuple[int, ...]:
    """The rows that all the cards of a turn share."""
    trumps, need, best = work[frame + LIVE_TRUMPS], work[turn + NEED], work[turn + BEST]
    side = model + ROW_SIZE * _SIDE_SUIT
    last = model + ROW_SIZE * (_TRUMP_SUIT if trumps else _SIDE_SUIT)
    tops = work[frame + TOP_TRICKS]
    our_lack = need - (tops >> 8 * (seat & 1) & 15)
    their_lack = left + 1 - need - (tops >> 8 * (~seat & 1) & 15)
    race = min(max(our_lack + 2, 0), 7) + 8 * min(max(their_lack + 2, 0), 7)
    led = lowest(work[turn + LED]) & SUIT_START
    winning = min(ACE - rank_of(highest(best | 1)), 7) + 8 * work[turn + WINNER]
    shape = work[frame + SHAPE] >> led
    held = (shape | shape >> 1 | shape >> 2 | shape >> 3) & 0x1110
    voids = (held >> 4 | held >> 7 | held >> 10) & 7
    return (
        _suit_rows(work, frame, side, 0)
        + _suit_rows(work, frame, side, 16)
        + _suit_rows(work, frame, side, 32)
        + _suit_rows(work, frame, last, TRUMP_SHIFT)
        + (
            model + ROW_SIZE * (_TARGET + 8 * min(need - 1, 7) + min(left - need, 7)),
            model + ROW_SIZE * (_RACE + race),
            model + ROW_SIZE * (_ENTRIES + (tops >> 16)),
            model + ROW_SIZE * (_WINNING + (winning + (32 if best & trumps else 0) if seat else 0)),
            model + ROW_SIZE * (_LED_HONOURS + (honours(work, frame, led) if seat else 0)),
            model + ROW_SIZE * (_LED_VOIDS + (voids + 8 * min(shape & 15, 7) if seat else 0)),
        )
    )


@inline
def _can_beat(hand: int, led: int, trumps: int, best: int) -> int:
    """1 if the hand has a legal card above ``best``. Trumps are the highest bits."""
    return 1 if (hand & led or hand & trumps) > best else 0


@inline
def card_rows(
    work: Words, frame: int, turn: int, seat: int, model: int, card: int
) -> tuple[int, ...]:
    """The rows for playing ``card``, the top of a run."""
    hands = frame + HANDS
    trumps, shift, bit = work[frame + LIVE_TRUMPS], card & SUIT_START, 1 << card
    holdings, rank = work[frame + SUITS + suit_of(card)], TWOS << rank_of(card)
    higher, lower = lengths(holdings & ~(2 * rank - TWOS)), lengths(holdings & (rank - TWOS))

    led = work[turn + LED] if seat else whole_suit(card)
    best = max(work[turn + BEST], bit & (led | trumps)) if seat else bit
    threats = (
        _can_beat(work[hands + 1], led, trumps, best)
        | _can_beat(work[hands + 2], led, trumps, best) << 1
        | _can_beat(work[hands + 3], led, trumps, best) << 2
    ) & (7 << seat)
    touching = (work[hands + seat] << 2 >> card) & 3
    effect = threats | touching << 3 | (32 if best == bit else 0) | (work[turn + WINNER] & 1) << 6
    is_trump = 1 if bit & trumps else 0
    own = model + ROW_SIZE * (_OWN_SUIT + 256 * is_trump)
    return _suit_rows(work, frame, own, shift) + (  # noqa: RUF005
        _suit_row(work, frame, own, _SPOTS, shift),
        model + ROW_SIZE * (_HIGHER + _up_to_three(higher)),
        model + ROW_SIZE * (_LOWER + _up_to_three(lower)),
        model + ROW_SIZE * (_EFFECT + effect + 128 * is_trump),
    )
