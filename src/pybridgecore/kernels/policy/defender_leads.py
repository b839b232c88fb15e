"""Which suit a defender leads, and which card of it."""

from pybridgecore.kernels.bits import (
    ACE,
    DECK,
    JACK,
    KING,
    NOTRUMP,
    TEN,
    count,
    highest,
    holding,
    lowest,
)
from pybridgecore.kernels.policy import reasons as why
from pybridgecore.kernels.policy import weights as w
from pybridgecore.kernels.policy.holdings import above, below, equals, masters, top_cards
from pybridgecore.kernels.policy.lead_conventions import basic_lead, heads_sequence, low_lead
from pybridgecore.kernels.policy.merit import NO_TRUMPS, TRUMPS_GONE, TRUMPS_OUT, column
from pybridgecore.kernels.policy.reasons import choice
from pybridgecore.kernels.policy.sight import (
    BID,
    ENDGAME,
    ON_LEFT,
    ON_RIGHT,
    OPENED,
    OPPOSITE,
    Public,
    Sight,
    declarer_cards,
    dummy_cards,
    is_marked,
    trumps_in,
)

# The tricks that beat a small slam.
_SLAM_TO_BEAT = 2


def rate_opening_lead(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """The merit of a suit as the opening lead, and the choice of card from it."""
    stage = NO_TRUMPS if public.trump == NOTRUMP else TRUMPS_OUT
    hand, mine = sight.hand, holding(sight.hand, suit)
    length, top = count(mine), highest(mine)
    if suit == public.trump:
        merit = w.OPEN_TRUMP_FROM_HONOUR if JACK <= top <= KING else w.OPEN_TRUMP
        return column(merit, stage), choice(suit, lowest(mine), why.TRUMP_LEAD)

    rank, reason = basic_lead(mine, public.trump)
    merit = w.OPEN_PER_CARD * length
    if reason == why.TOP_OF_SEQUENCE:
        merit += w.OPEN_SEQUENCE + w.OPEN_PER_SEQUENCE_RANK * (top - TEN)
    elif top == ACE:
        merit += w.OPEN_FROM_ACE
    elif top >= JACK and length <= 2:
        merit += w.OPEN_SHORT_HONOUR
    elif top >= JACK:
        merit += w.OPEN_FROM_HONOUR + w.OPEN_PER_HONOUR * count(above(mine, TEN - 1))
    if top == ACE and public.to_beat <= count(top_cards(hand, DECK ^ hand)):
        return column(w.SETTING_TRICKS, stage), choice(suit, top, why.CASH)
    if public.to_beat <= _SLAM_TO_BEAT:
        merit, rank, reason = against_a_slam(mine, public.trump)
    if length == 1 and (public.trump == NOTRUMP or trumps_in(hand, public.trump)):
        merit += w.OPEN_SINGLETON
    elif length == 2:
        merit += w.OPEN_DOUBLETON
    if is_marked(public, BID, OPPOSITE, suit):
        merit += w.OPEN_PARTNER_BID
        reason = reason if reason == why.TOP_OF_SEQUENCE else why.PARTNERS_SUIT
    elif is_marked(public, BID, ON_LEFT, suit) or is_marked(public, BID, ON_RIGHT, suit):
        merit += w.OPEN_THEY_BID
    return column(merit, stage), choice(suit, rank, reason)


def against_a_slam(mine: int, trump: int) -> tuple[int, int, int]:
    """A suit's merit as the lead against a slam, where length counts for nothing, with the card."""
    top = highest(mine)
    if top < JACK:
        rank, reason = basic_lead(mine, trump)
        return w.SLAM_PASSIVE, rank, why.PASSIVE if count(mine) > 2 else reason
    if heads_sequence(mine, top):
        return w.SLAM_SEQUENCE + w.OPEN_PER_SEQUENCE_RANK * (top - TEN), top, why.TOP_OF_SEQUENCE
    if top == ACE:
        return w.SLAM_ACE, top, why.CASH
    rank, reason = basic_lead(mine, trump)
    return w.SLAM_PER_HONOUR_RANK * (top - TEN), rank, reason


def rate_defender_lead(public: Public, sight: Sight, suit: int) -> tuple[int, int]:
    """The merit of leading a suit with dummy in view, and the choice of card from it."""
    trump = public.trump
    stage = defender_stage(public, sight)
    mine, partner = holding(sight.hand, suit), holding(sight.partner, suit)
    dummy, declarer = holding(dummy_cards(sight), suit), holding(declarer_cards(sight), suit)
    merit, rank, reason = handle_suit(mine, dummy, declarer, sight.exposed == ON_LEFT)
    winners, cashes = count(top_cards(sight.hand, sight.left | sight.right)), reason == why.CASH
    merit += w.WINNERS_TO_BEAT * (cashes & (winners >= public.to_beat)) + w.LAST_CHANCE * (
        cashes & (count(sight.hand) <= ENDGAME)
    )
    if suit == trump:
        merit += w.TRUMP_SWITCH + w.DRAWS_TRUMP * cashes
        return column(merit, stage), choice(suit, rank, reason if cashes else why.TRUMP_LEAD)

    dummy_ruffs = (dummy == 0) & (stage == TRUMPS_OUT)
    declarer_has_trumps = (trumps_in(declarer_cards(sight), trump) != 0) & (not dummy_ruffs)
    declarer_ruffs = declarer_has_trumps & (declarer == 0)
    partner_ruffs = (partner == 0) & (trumps_in(sight.partner, trump) != 0)
    partner_led = is_marked(public, OPENED, OPPOSITE, suit)
    they_led = is_marked(public, OPENED, ON_LEFT, suit) | is_marked(public, OPENED, ON_RIGHT, suit)
    sets_contract = (public.to_beat > 0) & (
        count(masters(mine, dummy | declarer)) >= public.to_beat
    )
    # With so few cards unseen, declarer is as likely as not to be void.
    both_void = (count(partner | declarer) <= 2) | (declarer == 0)
    merit = (
        merit * (not (dummy_ruffs | declarer_ruffs))
        + w.DUMMY_RUFFS * (dummy_ruffs & (not both_void))
        + w.RUFF_AND_DISCARD * (dummy_ruffs & both_void)
        + w.FORCE_DECLARER * declarer_ruffs
        + w.SETTING_TRICKS * (sets_contract & (not (dummy_ruffs | declarer_ruffs)))
        + w.PARTNER_RUFFS * partner_ruffs
        + w.PARTNER_LED * (partner_led & (not partner_ruffs))
        + w.OWN_SUIT * (is_marked(public, OPENED, 0, suit) & (not partner_ruffs))
        + w.DECLARER_LED * they_led
        + w.PARTNER_BID * is_marked(public, BID, OPPOSITE, suit)
        + w.PARTNER_HAS_NONE * (partner == 0)
        + w.PER_UNSEEN * count(partner)
        + w.SEEK_RUFF * ((count(mine) == 1) & (dummy != 0) & (trumps_in(sight.hand, trump) != 0))
    )
    if reason != why.CASH:
        reason = why.GIVE_RUFF if partner_ruffs else why.PARTNERS_SUIT if partner_led else reason
    return column(merit, stage), choice(suit, rank, reason)


def defender_stage(public: Public, sight: Sight) -> int:
    """The column of the weights that applies to a defender."""
    if not trumps_in(sight.left | sight.right, public.trump):
        return NO_TRUMPS
    return TRUMPS_OUT if trumps_in(dummy_cards(sight), public.trump) else TRUMPS_GONE


def handle_suit(mine: int, dummy: int, declarer: int, through_dummy: bool) -> tuple[int, int, int]:
    """How to lead a suit against dummy's holding: its merit, the rank to lead and why."""
    theirs = dummy | declarer
    length, top = count(mine), highest(mine)
    higher = count(above(theirs, top))
    sequence = count(equals(mine, top, theirs))
    merit = w.PER_OWN_CARD * length + w.PER_DUMMY_CARD * count(dummy)
    if higher == 0:
        running = sequence >= min(length, max(count(dummy), (count(declarer) + 1) // 2))
        lone = (sequence == 1) & (not running)
        merit += (
            w.RUNNING_SUIT * running
            + w.ONE_WINNER * lone
            + w.SETS_UP_DUMMY * (lone & (highest(dummy) > highest(below(declarer | mine, top))))
        )
        return merit, top, why.CASH

    strong = dummy > mine | declarer
    weak = (highest(dummy) < TEN) & (not strong)
    touching = (sequence >= 2) & (higher <= 3)
    exposed = (length > 1) & (not touching)
    merit += (
        (w.THROUGH_STRENGTH if through_dummy else w.INTO_STRENGTH) * strong
        + (w.THROUGH_WEAKNESS if through_dummy else w.UP_TO_WEAKNESS) * weak
        + w.SEQUENCE * (touching & (higher == 1))
        + w.FROM_SECOND_BEST * (exposed & (higher == 1))
        + w.FROM_THIRD_BEST * (exposed & (higher == 2))
    )
    short = (length <= 2) & (top > highest(dummy))
    low, reason = low_lead(mine)
    reason = why.TOP_OF_SEQUENCE if touching else why.SHORT_SUIT if short else reason
    return merit, top if touching | short else low, reason
