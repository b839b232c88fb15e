"""What a player may weigh in choosing a card, as small whole numbers.

Of the two hands that the player sees, a card is described by their holdings in its suit and their
numbers of trumps, and by nothing else. So layouts that agree in those share the work.
"""

from typing import NamedTuple

from pybridgecore.kernels.bits import (
    HEARTS,
    NOTRUMP,
    TEN,
    count,
    highest,
    holding,
    lowest,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.evidence.past import Past, played_by
from pybridgecore.kernels.policy.holdings import above, below
from pybridgecore.kernels.policy.lead_conventions import agreed_lead
from pybridgecore.kernels.policy.sight import (
    BID,
    FIRST,
    ON_LEFT,
    ON_RIGHT,
    OPENED,
    OPPOSITE,
    VOID,
    Public,
    declarer_to_play,
    is_marked,
    is_opening_lead,
    partner_is_winning,
    trumps_in,
)

# The kinds of choice: a defender's three, the same three for declarer, and the opening lead.
LEAD, FOLLOW, SHOW_OUT = range(3)
BY_DECLARER, OPENING = 3, 6
KINDS = 7

VALUES = 16
"""Every feature is below this."""
MOST_TRUMPS = 7


class Suit(NamedTuple):
    """One suit as the seat to play sees it. ``facing`` is the other hand in its sight."""

    suit: int
    mine: int
    facing: int
    my_trumps: int
    facing_trumps: int


def kind_of(public: Public, card: int) -> int:
    """The kind of choice that playing this card was."""
    if is_opening_lead(public):
        return OPENING
    kind = LEAD if public.place == FIRST else FOLLOW if suit_of(card) == public.led else SHOW_OUT
    return kind + BY_DECLARER * declarer_to_play(public)


def suit_seen(public: Public, hand: int, exposed: int, suit: int) -> Suit:
    """What the features may use of a suit."""
    mine = min(count(trumps_in(hand, public.trump)), MOST_TRUMPS)
    facing = min(count(trumps_in(exposed, public.trump)), MOST_TRUMPS)
    return Suit(suit, holding(hand, suit), holding(exposed, suit), mine, facing)


def suit_features(public: Public, past: Past, seen: Suit) -> tuple[int, ...]:
    """What holds for every card of a suit."""
    suit, mine, facing, my_trumps, facing_trumps = seen
    live = holding(public.unplayed, suit)
    unseen_trumps = count(trumps_in(public.unplayed, public.trump)) - my_trumps - facing_trumps
    own = holding(played_by(past, public, public.turn), suit)
    role = 0 if public.trump == NOTRUMP else 1 + (suit == public.trump)
    return (
        4 * public.place + ((public.turn - public.declarer) & 3),
        role + 3 * (suit == past.last_led) + 6 * ((suit >= HEARTS) & is_opening_lead(public)),
        min(count(mine), 7),
        min(count(facing), 6),
        4 * min(count(mine), 3) + min(count(facing), 3),
        min(count(live ^ mine ^ facing), 10),
        min(count(own), 3) + 4 * (own & holding(past.discards, suit) != 0),
        _best_four(mine, live),
        _best_four(facing, live),
        min(count(mine >> TEN), 3) + 4 * min(count(facing >> TEN), 3),
        min(my_trumps, 5),
        min(facing_trumps, 5),
        min(unseen_trumps, 7),
        _marked(public, OPENED, suit),
        _marked(public, BID, suit) & 5,
        _marked(public, BID, suit) & 10,
        _marked(public, VOID, suit),
        count(public.unplayed) // 8,
        max(0, min(public.to_beat, 6)),
    )


def card_features(public: Public, seen: Suit, rank: int) -> tuple[int, ...]:
    """What sets a card apart from the others of its suit."""
    suit, mine, facing = seen.suit, seen.mine, seen.facing
    others = holding(public.unplayed, suit) ^ mine
    unseen = others ^ facing
    contested = (public.place != FIRST) & (suit == suit_of(public.best))
    best = rank_of(public.best) if contested else -1
    rivals = others | (1 << best + 1) >> 1
    higher, lower = above(mine, rank), below(mine, rank)
    equals_above = count(below(higher, lowest(above(rivals, rank) | 1 << VALUES)))
    equals_below = count(above(lower, highest(below(rivals, rank))))
    wins = (rank > best) & (contested | (suit == public.trump) | (public.place == FIRST))
    outcome = wins * (1 + (above(lower, best) != 0))
    return (
        rank,
        min(count(lower), 3) + 4 * min(count(higher), 3),
        min(count(above(unseen, rank)), 7),
        min(count(above(unseen, rank)), 3) + 4 * min(count(above(facing, rank)), 3),
        min(equals_above, 2) + 3 * min(equals_below, 2),
        outcome + 3 * ((public.place != FIRST) & partner_is_winning(public)),
        1 + min(count(above(unseen, best)), 3) + 4 * min(count(above(facing, best)), 2)
        if contested
        else 0,
        1 + max(0, best - TEN + 1) if contested else 0,
        min(count(above(below(unseen, rank), highest(lower))), 3) + 4 * (lower == 0),
        min(count(below(above(unseen, rank), lowest(higher | 1 << VALUES))), 3) + 4 * (higher == 0),
        min(count(above(below(unseen, rank), best)), 4),
        min(count(above(below(facing, rank), highest(lower))), 2) + 3 * (rank > highest(facing)),
        int((public.place == FIRST) & (rank == agreed_lead(mine, public.trump))),
    )


def _best_four(held: int, live: int) -> int:
    """A bit for each of the four best cards left in the suit that is held."""
    pattern = 0
    for place in range(min(4, count(live))):
        top = highest(live)
        pattern |= (held >> top & 1) << place
        live ^= 1 << top
    return pattern


def _marked(public: Public, kind: int, suit: int) -> int:
    """A bit for each seat of which a fact holds, clockwise from the one to play."""
    return (
        is_marked(public, kind, 0, suit)
        + 2 * is_marked(public, kind, ON_LEFT, suit)
        + 4 * is_marked(public, kind, OPPOSITE, suit)
        + 8 * is_marked(public, kind, ON_RIGHT, suit)
    )
