"""What a plan's assumptions rule out, in words."""

from pybridgecore.game.seats import SEATS
from pybridgecore.kernels.bits import NOTRUMP, count, suit_mask
from pybridgecore.kernels.proof.workspace import LEFT, RIGHT
from pybridgecore.players.cards.plans.assumptions import Assumptions, Odds, Step, cards_in
from pybridgecore.players.cards.plans.words import card_name, listed, number, suit_name
from pybridgecore.players.position.situation import Situation

# Of breaks that are each rarer than this, the text names no more than one.
_FREAKISH = 0.004


def risks(
    situation: Situation, odds: Odds, assumptions: Assumptions
) -> tuple[tuple[str, ...], str]:
    """Each lie of the cards outside the assumptions, likeliest first; and all in short."""
    steps = odds.steps(assumptions)
    told = {step: _risk(situation, odds, assumptions, step, steps) for step in steps}
    every = tuple(dict.fromkeys(told.values()))
    if not every:
        return every, "however the cards lie"
    named = [*dict.fromkeys(told[step] for step in steps if step.card or step.gain >= _FREAKISH)]
    short = [*named, "a suit breaks freakishly"] if len(every) > len(named) + 1 else every
    return every, f"unless {listed(short, 'or', comma=True)}"


def _risk(
    situation: Situation, odds: Odds, assumptions: Assumptions, step: Step, steps: list[Step]
) -> str:
    left, right = (SEATS[(situation.view.seat.index + seat) & 3] for seat in (LEFT, RIGHT))
    if step.card:
        holder = left if step.card & assumptions.lacks else right
        return f"{holder.full_name} has {card_name(next(cards_in(step.card)))}"
    # Breaks are told as the cards were dealt.
    cards = suit_mask(step.suit)
    gone = count(situation.known[left.index] & cards)
    dealt = count((situation.known[left.index] | situation.known[right.index]) & cards)
    dealt += count(situation.unseen & cards)
    on_left, possible = gone + step.length, odds.nothing.lengths[step.suit]
    is_trump = step.suit == situation.public.trump != NOTRUMP
    suit = "trumps" if is_trump else suit_name(step.suit)
    is_long = step.length >= assumptions.lengths[step.suit].stop
    longer = on_left if is_long else dealt - on_left
    others = {gone + each.length for each in steps if each.suit == step.suit and each != step}
    if others == {dealt - on_left}:
        return f"{suit} are {longer}-{dealt - longer}{' or worse' * (longer < dealt)}"
    holder, other = (left, right) if is_long else (right, left)
    if longer == dealt:
        return f"{other.full_name} has no {suit}"
    more = "" if step.length in (possible[0], possible[-1]) else " or more"
    began = "began with" if gone + count(situation.known[right.index] & cards) else "has"
    return f"{holder.full_name} {began} {number(longer)}{more} {suit}"
