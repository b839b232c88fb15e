"""What a defender's card shows: the one definition, by which signals are given, read and explained.

A card's *topic* follows from what everyone can see. Which cards tell the truth about it follows
from the hand.
"""

from pybridgecore.kernels.bits import (
    ACE,
    JACK,
    KING,
    NOTRUMP,
    QUEEN,
    RANKS,
    TEN,
    count,
    highest,
    holding,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.evidence.past import Past, played_by
from pybridgecore.kernels.policy.holdings import above, below
from pybridgecore.kernels.policy.lead_conventions import agreed_lead, agreed_return
from pybridgecore.kernels.policy.sight import (
    FIRST,
    OPENED,
    OPPOSITE,
    SECOND,
    THIRD,
    VOID,
    Public,
    declarer_to_play,
    is_marked,
    is_opening_lead,
    trumps_in,
)

(
    NOTHING,
    # High or low
    ATTITUDE,
    COUNT,
    FIRST_DISCARD,
    PREFERENCE,
    RUFF_PREFERENCE,
    # A particular card of the holding
    OPENING_LEAD,
    NEW_SUIT,
    RETURN,
) = range(9)

SPOTS = (1 << TEN) - 1
"""The two to the nine. An honour is too dear to signal with, whatever the samples say."""

# With so few cards of partner's suit unseen, a defender who is long in it expects a ruff.
_FEW_UNSEEN = 3


def topic_of(public: Public, past: Past, dummy: int, suit: int) -> int:
    """What the seat to play speaks of by its choice among the ``telling_ranks`` of a suit.

    ``dummy`` is the cards that dummy still holds, and none before the opening lead.
    """
    if declarer_to_play(public) or suit == public.trump:
        return NOTHING
    own = played_by(past, public, public.turn)
    rounds = count(holding(own, suit))
    if public.place == FIRST:
        return _topic_of_lead(public, suit, rounds)
    if suit != public.led:
        return NOTHING if own & past.discards else FIRST_DISCARD
    if rounds:
        return NOTHING
    if public.place != THIRD:
        return COUNT
    dummy_is_last = (public.turn + 1) & 3 == public.declarer ^ 2
    dummy_will_ruff = count(holding(dummy, suit)) <= dummy_is_last
    return PREFERENCE if dummy_will_ruff and trumps_in(dummy, public.trump) else ATTITUDE


def _topic_of_lead(public: Public, suit: int, rounds: int) -> int:
    if is_opening_lead(public):
        return OPENING_LEAD
    if is_marked(public, VOID, OPPOSITE, suit):
        can_ruff = public.trump != NOTRUMP and not is_marked(public, VOID, OPPOSITE, public.trump)
        return RUFF_PREFERENCE if can_ruff else NOTHING
    if rounds == 0:
        return NEW_SUIT
    return RETURN if rounds == 1 and is_marked(public, OPENED, OPPOSITE, suit) else NOTHING


def telling_ranks(public: Public, topic: int, suit: int) -> int:
    """The ranks that carry the signal. The others are played to do something."""
    if topic == NOTHING:
        return 0
    if topic >= OPENING_LEAD:
        return RANKS
    if public.place > SECOND and suit == suit_of(public.best):
        return below(SPOTS, rank_of(public.best))
    return SPOTS


def truthful(
    public: Public, topic: int, hand: int, dummy: int, suit: int, upside_down: bool
) -> int:
    """The ranks in a hand that tell the truth on a topic. The highest tells it most clearly."""
    mine = holding(hand, suit)
    if topic == RETURN and _expects_ruff(public, hand, dummy, suit):
        topic = RUFF_PREFERENCE
    if topic == RETURN:
        return 1 << agreed_return(mine)
    if topic >= OPENING_LEAD:
        return 1 << agreed_lead(mine, public.trump)
    spots = mine & telling_ranks(public, topic, suit)
    if affirms(public, topic, hand, suit) != is_reversed(topic, upside_down):
        return spots & (spots - 1)
    return spots & -spots


def is_reversed(topic: int, upside_down: bool) -> bool:
    """Whether a low card says yes. Suit preference is the same in both cardings."""
    return upside_down and topic < PREFERENCE


def affirms(public: Public, topic: int, hand: int, suit: int) -> bool:
    """Whether the hand likes the suit, has an even number of it, or prefers the higher suit."""
    mine = holding(hand, suit)
    if topic == COUNT:
        return count(mine) & 1 == 0
    if topic == FIRST_DISCARD:
        return _top_cards(public, hand, suit) > 0
    if topic == ATTITUDE:
        return _likes_lead(public, hand, mine)
    lower, higher = other_suits(public.trump, suit)
    return _appeal(public, hand, higher) > _appeal(public, hand, lower)


def other_suits(trump: int, suit: int) -> tuple[int, int]:
    """The lower and the higher of the two suits that are neither trumps nor this side suit."""
    others = 15 ^ 1 << trump ^ 1 << suit
    return highest(others & -others), highest(others)


def _likes_lead(public: Public, hand: int, mine: int) -> bool:
    """A high honour, the jack behind partner's honour, or a doubleton that can ruff in time."""
    honour_led = public.winner == public.turn ^ 2 and rank_of(public.best) >= QUEEN
    if mine >> QUEEN:
        return True
    if honour_led and rank_of(public.best) < ACE and mine >> JACK:
        return True
    top_led = honour_led and rank_of(public.best) >= KING
    return top_led and count(mine) == 2 and trumps_in(hand, public.trump) != 0


def _top_cards(public: Public, hand: int, suit: int) -> int:
    """2 for the best card left in a suit, and 1 more for the second best."""
    left, mine = holding(public.unplayed, suit), holding(hand, suit)
    if not mine:
        return 0
    best = highest(left)
    seconds = above(below(mine, best), highest(below(left & ~mine, best)))
    return 2 * (mine >> best) + (seconds != 0)


def _appeal(public: Public, hand: int, suit: int) -> int:
    """How soon a lead of the suit would put the hand on lead: a void that can ruff is an ace."""
    if not holding(hand, suit) and trumps_in(hand, public.trump):
        return 2
    return _top_cards(public, hand, suit)


def _expects_ruff(public: Public, hand: int, dummy: int, suit: int) -> bool:
    unseen = count(holding(public.unplayed & ~(hand | dummy), suit))
    if public.trump == NOTRUMP or is_marked(public, VOID, OPPOSITE, public.trump):
        return False
    return count(holding(hand, suit)) >= 3 and unseen <= _FEW_UNSEEN
