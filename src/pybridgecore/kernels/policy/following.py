"""Following suit in second, third and fourth seat."""

from pybridgecore.kernels.bits import (
    JACK,
    NOTRUMP,
    TEN,
    count,
    highest,
    holding,
    lowest,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy.holdings import above, below, cheapest_equal, equals, masters
from pybridgecore.kernels.policy.reasons import choice
from pybridgecore.kernels.policy.sight import (
    ENDGAME,
    FOURTH,
    ON_LEFT,
    OPPOSITE,
    SECOND,
    THIRD,
    Public,
    Sight,
    dummy_cards,
    partner_is_winning,
)


def follow(public: Public, sight: Sight, noise: int) -> int:
    """The choice from two or more cards of the suit led."""
    suit = public.led
    mine = holding(sight.hand, suit)
    declaring = sight.exposed == OPPOSITE
    last_and_winning = (public.place == FOURTH) & partner_is_winning(public)
    if public.place == THIRD and should_unblock(public, sight, mine):
        rank, reason = highest(mine), why.UNBLOCK
    elif (suit_of(public.best) != suit) | (highest(mine) < rank_of(public.best)) | last_and_winning:
        rank = lowest(mine)
        reason = why.PARTNER_WINS if partner_is_winning(public) else why.CANNOT_WIN
    elif public.place == SECOND and declaring:
        rank, reason = declarer_second(public, sight, mine)
    elif public.place == SECOND:
        rank, reason = defender_second(public, sight, mine, noise & 1 == 1)
    elif public.place == THIRD and declaring:
        rank, reason = declarer_third(public, sight, mine)
    elif public.place == THIRD:
        rank, reason = defender_third(public, sight, mine)
    elif declaring and should_hold_up(public, sight, mine):
        rank, reason = lowest(mine), why.HOLD_UP
    else:
        rank, reason = lowest(above(mine, rank_of(public.best))), why.WIN
    return choice(suit, rank, reason)


def declarer_second(public: Public, sight: Sight, mine: int) -> tuple[int, int]:
    """Play low if the other hand can deal with the trick, and otherwise win it or try to."""
    best = rank_of(public.best)
    partner, left = holding(sight.partner, public.led), holding(sight.left, public.led)
    beaters = above(mine, best)
    winners = masters(beaters, left)
    lesser = below(left, highest(left))
    seconds = masters(beaters ^ winners, lesser)
    if masters(above(partner, best), left):
        if count(winners) >= 2 and count(mine) < count(partner):
            return lowest(winners), why.UNBLOCK
        if seconds and not winners and below(partner, highest(left)) <= lesser:
            return lowest(seconds), why.FINESSE
        return lowest(mine), why.SECOND_HAND_LOW
    if masters(above(partner, best), lesser) and count(winners) <= 1:
        return lowest(mine), why.SECOND_HAND_LOW
    if count(winners) == 1 and seconds and count(partner) > 1 and best < TEN:
        return lowest(seconds), why.FINESSE
    if winners:
        if should_hold_up(public, sight, mine):
            return lowest(mine), why.HOLD_UP
        return lowest(winners), why.WIN
    if seconds and (count(seconds) >= 2 or best >= TEN):
        return lowest(seconds), why.COVER
    if not above(partner, best):
        return lowest(beaters), why.COVER
    return lowest(mine), why.SECOND_HAND_LOW


def defender_second(public: Public, sight: Sight, mine: int, eager: bool) -> tuple[int, int]:
    """Play low, but cover an honour, split a sequence and take a trick that might run away."""
    best = rank_of(public.best)
    left, right = holding(sight.left, public.led), holding(sight.right, public.led)
    beaters = above(mine, best)
    winners = masters(beaters, left)
    higher_out = count(above(left | holding(sight.partner, public.led), best))
    if winners:
        dummy = count(left) if sight.exposed == ON_LEFT else count(right) + 1
        may_vanish = public.trump not in (NOTRUMP, public.led) and dummy <= 2
        now_or_never = may_vanish or public.to_beat == 1 or count(sight.hand) <= ENDGAME
        if eager or now_or_never or count(winners) >= 2:
            return lowest(winners), why.WIN
        if not above(left, best) or (best >= TEN and higher_out <= 3):
            return lowest(winners), why.WIN
    if count(mine) <= 3:
        # Of dummy's touching honours, cover the last.
        touching = sight.exposed != ON_LEFT and best >= TEN and above(right, best - 2) != 0
        if best >= TEN and higher_out <= 1 and not touching:
            return lowest(beaters), why.COVER
        sequence = equals(beaters, highest(mine), left)
        if count(sequence) >= 2 and count(above(left, highest(mine))) <= 1:
            return lowest(sequence), why.COVER
    return lowest(mine), why.SECOND_HAND_LOW


def declarer_third(public: Public, sight: Sight, mine: int) -> tuple[int, int]:
    """Finesse, unless the missing honour is more likely to drop or is known to be offside."""
    best = rank_of(public.best)
    partner, left = holding(sight.partner, public.led), holding(sight.left, public.led)
    beaters = above(mine, best)
    winners = masters(beaters, left)
    winning = partner_is_winning(public)
    if winning and best > highest(left):
        right = holding(sight.right, public.led)
        # The rounds, with this one, until neither defender has a card left.
        rounds = count(left) // 2 + 1 if left and right else max(count(left), count(right) + 1)
        if not partner and count(masters(mine, left | right)) >= min(count(mine), rounds):
            return lowest(beaters), why.OVERTAKE
        return lowest(mine), why.PARTNER_WINS
    tops = count(masters(mine | partner, left))
    offside = not holding(sight.right, public.led)
    no_loser = not partner and public.trump not in (NOTRUMP, public.led)
    if winners and (count(left) < 2 * tops or offside or no_loser):
        return lowest(winners), why.WIN
    if winning and count(above(left, best)) <= 1:
        return lowest(mine), why.FINESSE
    return finesse_depth(public, mine, left, tops, partner != 0)


def finesse_depth(
    public: Public, mine: int, left: int, tops: int, can_repeat: bool
) -> tuple[int, int]:
    """How high declarer plays in third seat while an honour is missing."""
    best = rank_of(public.best)
    winners = masters(above(mine, best), left)
    tries = above(mine, best) ^ winners
    if winners:
        # With two top cards, cash one first if the finesse can still be taken afterwards.
        missing = count(above(left, highest(tries)))
        deep = count(mine) >= 3 and tops == 1
        if not tries or missing > (2 if deep else 1) or tops > (1 if can_repeat else 2):
            return lowest(winners), why.WIN
    elif count(above(left, highest(tries))) == 1:
        # With king and jack, say, play for the queen to be onside rather than the ace.
        deeper = below(tries, highest(below(left, highest(tries))))
        if deeper and count(above(left, highest(deeper))) <= 2 and count(left) >= 4:
            return cheapest_equal(deeper, highest(deeper), left), why.FINESSE
    if partner_is_winning(public) and not below(above(left, best), highest(tries)):
        return lowest(mine), why.PARTNER_WINS
    rank = cheapest_equal(tries, highest(tries), left)
    return rank, why.FINESSE if winners else why.THIRD_HAND_HIGH


def defender_third(public: Public, sight: Sight, mine: int) -> tuple[int, int]:
    """Play high, but no higher than needed, and let partner's honour force out a higher one."""
    best, top = rank_of(public.best), highest(mine)
    left = holding(sight.left, public.led)
    if partner_is_winning(public):
        # Partner may have no card left to lead to a suit that now runs.
        unseen = holding(sight.partner, public.led)
        rest = holding(sight.left | sight.right, public.led)
        runs = count(masters(mine, rest)) >= min(count(mine), count(rest))
        if (count(unseen) <= 2) & runs:
            return lowest(masters(above(mine, best), left)), why.OVERTAKE
        gains_nothing = not below(above(left, best), top)
        if gains_nothing or (best >= TEN and top < highest(left)):
            return lowest(mine), why.PARTNER_WINS
    second = highest(below(above(mine, best), top))
    if sight.exposed != ON_LEFT and second >= TEN and public.to_beat != 1:
        # Keep the top card over dummy's honour, if the next is beaten by just one unseen card more.
        between = count(below(above(left, second), top))
        if between == 1 and highest(holding(sight.right, public.led)) > second:
            return cheapest_equal(above(mine, best), second, left), why.FINESSE
    return cheapest_equal(above(mine, best), top, left), why.THIRD_HAND_HIGH


def should_unblock(public: Public, sight: Sight, mine: int) -> bool:
    """Whether a defender, at notrump, drops a doubleton honour on the honour that partner led."""
    return (
        (public.trump == NOTRUMP)
        & (sight.exposed != OPPOSITE)
        & partner_is_winning(public)
        & (count(mine) == 2)
        & (min(highest(mine), rank_of(public.best)) >= JACK)
        # An honour in dummy would be promoted, and late in the play partner has no length left.
        & (highest(holding(dummy_cards(sight), public.led)) < TEN)
        & (count(holding(sight.partner, public.led)) >= 5)
    )


def should_hold_up(public: Public, sight: Sight, mine: int) -> bool:
    """Whether declarer, at notrump, keeps a lone stopper back from the defenders' first suit."""
    theirs = holding(sight.left | sight.right, public.led)
    ours = mine | holding(sight.partner, public.led)
    return (
        public.trump == NOTRUMP
        and count(sight.hand) >= 12
        and public.to_beat > 3
        and count(ours) <= 5
        and count(masters(ours, below(theirs, highest(theirs)))) == 1
        and count(above(mine, rank_of(public.best))) == 1
        and highest(mine) > highest(theirs)
    )
