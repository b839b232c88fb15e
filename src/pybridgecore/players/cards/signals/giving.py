"""Choosing among cards that do equally well: a defender signals, and declarer varies."""

from pybridgecore.bidding.files.schema import Carding
from pybridgecore.game import Card
from pybridgecore.kernels.bits import (
    NOTRUMP,
    SUIT_BITS,
    TEN,
    highest,
    holding,
    lowest,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.evidence import signals
from pybridgecore.kernels.policy.sight import FIRST
from pybridgecore.players.cards.hints.suggestion import CardSuggestion
from pybridgecore.players.cards.signals.explaining import signal_text
from pybridgecore.players.position.situation import Situation

_NO_GAIN = 0.05


def chosen(situation: Situation, card: int, free: set[int], *, seed: int = 0) -> int:
    """The card to play in place of ``card``, from the ``free`` ones that cost nothing against it.

    ``seed`` is the player's own.
    """
    public = situation.public
    equal = [each for each in situation.equals(card) if each in free or each == card]
    if situation.declaring:
        # Always playing the same one of equals would tell the defenders who has the other.
        concealed = public.turn == public.declarer
        return equal[situation.seed(seed) % len(equal)] if concealed else card
    if situation.carding(public.turn) is Carding.NONE:
        return card
    signal = _signal(situation, card, sum(1 << each for each in {card, *free}))
    if signal is not None:
        return signal
    return equal[-1] if public.place == FIRST and rank_of(card) >= TEN else equal[0]


def reason_with_signal(situation: Situation, suggested: CardSuggestion) -> str:
    """The reason for a suggestion, with what its card tells partner."""
    card = suggested.card.index
    public, suit, rank = situation.public, suit_of(card), rank_of(card)
    topic, mine = situation.topic(suit), holding(situation.hand, suit)
    spots = mine & signals.telling_ranks(public, topic, suit)
    if not truthful(situation, suit) >> rank & 1 or spots.bit_count() < 2:
        return suggested.reason
    if topic >= signals.OPENING_LEAD:
        return f"{suggested.reason} It is the agreed card to lead from this holding."
    high = rank != lowest(mine)
    signal = signal_text(public, topic, suit, high, situation.carding(public.turn))
    if high:
        low = SUIT_BITS * suit + lowest(mine)
        if low in situation.equals(card) or _gain(suggested, card, low) < _NO_GAIN:
            # The reason given was that for playing low, or for a difference too small to matter.
            return f"This card can be spared for a signal. {signal}"
    return f"{suggested.reason} {signal}"


def _gain(suggested: CardSuggestion, card: int, other: int) -> float:
    tricks = suggested.estimates
    return tricks.get(Card.from_index(card), 0.0) - tricks.get(Card.from_index(other), 0.0)


def truthful(situation: Situation, suit: int) -> int:
    """The ranks of a suit that would give partner a true signal."""
    public, carding = situation.public, situation.carding(situation.public.turn)
    topic = situation.topic(suit)
    if topic == signals.NOTHING or carding is Carding.NONE or not holding(situation.legal, suit):
        return 0
    upside_down = carding is Carding.UPSIDE_DOWN
    return signals.truthful(public, topic, situation.hand, situation.dummy, suit, upside_down)


def _signal(situation: Situation, card: int, free: int) -> int | None:
    suit, topic = suit_of(card), situation.topic(suit_of(card))
    if not signals.telling_ranks(situation.public, topic, suit) >> rank_of(card) & 1:
        return None
    true = truthful(situation, suit)
    if topic in (signals.NEW_SUIT, signals.RETURN) and rank_of(card) >= TEN:
        # An honour was chosen to win or to hold the lead; a low card would leave it to partner.
        true &= ~signals.SPOTS
    if true & holding(free, suit):
        return SUIT_BITS * suit + highest(true & holding(free, suit))
    if topic == signals.FIRST_DISCARD:
        for other in range(NOTRUMP):
            if ranks := truthful(situation, other) & holding(free, other):
                return SUIT_BITS * other + highest(ranks)
    if topic < signals.OPENING_LEAD and 0 < true < 1 << rank_of(card):
        return SUIT_BITS * suit + lowest(holding(free, suit))
    return None
