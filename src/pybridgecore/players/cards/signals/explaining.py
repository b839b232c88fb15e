"""What a defender's card shows by the side's carding, in words."""

from functools import reduce
from operator import and_, or_

from pybridgecore.bidding import Systems, systems_by_side
from pybridgecore.bidding.files.schema import Carding
from pybridgecore.errors import InputError
from pybridgecore.game import Board, Rank, Suit
from pybridgecore.game.arguments import quoted, whole_number
from pybridgecore.kernels.bits import (
    NOTRUMP,
    RANKS,
    TEN,
    count,
    highest,
    holding,
    lowest,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.evidence import signals
from pybridgecore.kernels.evidence.past import Past, noted
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.holdings import above, below
from pybridgecore.kernels.policy.lead_conventions import agreed_lead
from pybridgecore.kernels.policy.sight import Public

_NAMES = {
    signals.ATTITUDE: "Attitude",
    signals.COUNT: "Count",
    signals.FIRST_DISCARD: "First discard",
    signals.PREFERENCE: "Suit preference",
    signals.RUFF_PREFERENCE: "Suit preference",
}
_SUITS = {suit.index: suit.name.lower() for suit in Suit}
_RANKS = {rank.index: rank.name.lower() for rank in Rank}


def explain_card(board: Board, index: int, *, system: Systems = "standard") -> str:
    """What ``board.played[index]`` shows by its side's carding; "" if it is no signal.

    Only dummy and the cards played before it are looked at, so the answer is what the card says,
    which need not be true. ``system`` is one for both sides, or ``{"NS": a, "EW": b}``.
    """
    if not isinstance(board, Board):
        raise InputError(f"explain_card takes a Board, not {quoted(board)}")
    systems, contract = systems_by_side(system), board.contract
    if contract is None or not board.played:
        raise InputError("the board has no card to explain: none has been played")
    played = [card.index for card in board.played]
    index = whole_number(index, "the card's index", -len(played), len(played) - 1)
    public = sight.start(contract.strain.index, contract.declarer.index, contract.level, 0)
    past = Past()
    for card in played[:index]:
        past, public = noted(past, public, card), sight.after(public, card)
    dummy = None if board.deal is None else board.deal[contract.dummy]
    in_sight = 0 if dummy is None or sight.is_opening_lead(public) else dummy.bits & public.unplayed
    carding = Carding(systems[public.turn % 2].carding)
    return meaning(public, past, in_sight, played[index], carding)


def meaning(public: Public, past: Past, dummy: int, card: int, carding: Carding) -> str:
    """What the next card would show to someone who sees only dummy."""
    suit, rank = suit_of(card), rank_of(card)
    topic = signals.topic_of(public, past, dummy, suit)
    telling = signals.telling_ranks(public, topic, suit)
    is_last_trick = count(public.unplayed) <= 4
    if carding is Carding.NONE or not telling >> rank & 1 or is_last_trick:
        return ""
    unseen = holding(public.unplayed & ~dummy, suit) ^ 1 << rank
    spots = unseen & telling & signals.SPOTS
    lower, higher = count(below(spots, rank)), count(above(spots, rank))
    if topic == signals.RETURN:
        return _return_text(public, suit, rank)
    if topic >= signals.OPENING_LEAD:
        return _lead_text(public.trump, rank, unseen, looks_high=lower > 2 * higher + 1)
    if not unseen & signals.SPOTS:
        # The only small card that the player could hold is neither high nor low.
        return ""
    high = lower > higher
    text = signal_text(public, topic, suit, high, carding)
    if lower and higher:
        return f"{text} It only looks {'high' if high else 'low'}: that depends on the cards kept."
    return text


def signal_text(public: Public, topic: int, suit: int, high: bool, carding: Carding) -> str:
    """What a high or a low card says on a topic."""
    yes = high != signals.is_reversed(topic, carding is Carding.UPSIDE_DOWN)
    name = _SUITS[suit]
    if topic == signals.COUNT:
        says = f"shows an {'even' if yes else 'odd'} number of {name}"
    elif topic == signals.ATTITUDE:
        says = f"{'encourages' if yes else 'discourages'} {name}"
    elif topic == signals.FIRST_DISCARD:
        verb, shows = ("encourages", "shows") if yes else ("discourages", "denies")
        says = f"{verb} {name}, and {shows} one of the two best cards left in the suit"
    else:
        asked = _SUITS[signals.other_suits(public.trump, suit)[yes]]
        says = f"asks for {asked}" + ("" if yes else ", or has no preference")
    return f"{_NAMES[topic]}: a {'high' if high else 'low'} card {says}."


def _lead_text(trump: int, rank: int, unseen: int, *, looks_high: bool) -> str:
    if rank >= TEN:
        return _honour_text(trump, rank, unseen)
    if looks_high:
        return "Top of a doubleton, or a singleton: it is too high to be a likely fourth best."
    return "Fourth best from length, or lowest of three; from a short suit, the top card."


def _honour_text(trump: int, rank: int, unseen: int) -> str:
    """What is true of every holding from which this honour is the agreed lead, unless short."""
    longer = (held for held in range(RANKS + 1) if count(held) > 2 and below(held, rank))
    holdings = [held for held in longer if agreed_lead(held, trump) == rank]
    shown = highest(below(reduce(and_, holdings), rank))
    denied = lowest(RANKS ^ reduce(or_, holdings))
    if shown < 0:
        return "The ace is led with or without the king: against a suit it is not underled."
    led, under = _RANKS[rank], _RANKS[shown]
    if not unseen >> shown & 1:
        return f"The {under} has been seen, so the {led} does not show it, and may be short."
    denies = f" and denies the {_RANKS[denied]}" if denied > rank else ""
    return f"Top of a sequence: the {led} shows the {under}{denies}, unless it is short."


def _return_text(public: Public, suit: int, rank: int) -> str:
    if rank >= TEN:
        return "Returning partner's suit: the higher of two cards left, or the top of a sequence."
    text = "Returning partner's suit: the higher of two cards left, or the lowest of more."
    if public.trump == NOTRUMP:
        return text
    lower, higher = (_SUITS[each] for each in signals.other_suits(public.trump, suit))
    return f"{text} If it is led for a ruff, a high card asks for {higher} and a low one {lower}."
