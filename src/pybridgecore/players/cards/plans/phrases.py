"""The words for one trick of a line. Braces leave a gap for how many tricks in a row are alike."""

from pybridgecore.kernels.bits import (
    SUIT_BITS,
    TEN,
    count,
    highest,
)
from pybridgecore.kernels.policy.holdings import above
from pybridgecore.plain.words import Technique
from pybridgecore.players.cards.plans.rounds import Round
from pybridgecore.players.cards.plans.words import (
    card_name,
    counted,
    suit_name,
)
from pybridgecore.players.cards.techniques import Play

CASH = "cash"


def phrase_for(trick: Round, *, is_first: bool) -> str | None:
    """What is done on a trick; None for a later one that the defenders lead to no purpose."""
    (technique, play), led = trick.point(), trick.end.led
    thrown = next((each for each in trick.plays if each.suit not in (led, trick.end.trump)), None)
    we_led = trick.plays[0].place % 2 == 0
    if we_led and (words := _ruffing_finesse(trick)):
        return words
    if not (we_led or is_first) and trick.is_spare_ruff:
        return None
    if ruff := next((each for each in trick.plays if each.ruff()), None):
        return f"ruff {{{suit_name(led)}}} {'in dummy' if _is_dummys(ruff) else 'in hand'}"
    if thrown and not trick.is_won and thrown.has_trumps(thrown.seen.hand):
        loser = counted(1, thrown.suit)
        if we_led and trick.plays[0].leads:
            return f"lead {card_name(trick.plays[0].card)}, throwing {loser}"
        return f"throw {loser} rather than ruff"
    if not we_led:
        if technique == "hold-up":
            return f"hold up{{times}} in {suit_name(led)}"
        return _opening(trick) if is_first else None
    if not trick.plays[0].leads and technique not in ("finesse", "overtake"):
        return _opening(trick)
    return _own_lead(trick, technique, play, thrown)


def _own_lead(trick: Round, technique: Technique | None, play: Play, thrown: Play | None) -> str:
    suit = suit_name(trick.end.led)
    match technique:
        case "endplay":
            return f"exit with {{{suit}}}"
        case "safety-play" | "duck":
            return f"duck {{{suit}}}"
        case "finesse":
            return f"finesse {card_name(play.after.best)}"
        case "draw-trumps":
            return "draw {trumps}"
        case "overtake":
            return f"overtake {card_name(play.public.best)}"
        case "discard-loser" if thrown:
            return f"throw {{{suit_name(thrown.suit)}}} on the {suit}"
        case "drive-out":
            return f"drive out {card_name(trick.end.best)}"
        case "unblock":
            return f"unblock the {suit}"
        case "lead-toward":
            return f"lead toward {card_name(SUIT_BITS * play.suit + highest(play.honours_ahead()))}"
    if not trick.is_won:
        return f"give up {{{suit}}}"
    return CASH if trick.is_cashed else f"play {{{suit}}}"


def _ruffing_finesse(trick: Round) -> str | None:
    lead = trick.plays[0]
    higher = above(lead.theirs, lead.rank)
    is_placed = count(higher) == 1 and not higher & lead.right
    if lead.leads and lead.rank >= TEN and is_placed and lead.can_ruff(lead.seen.partner):
        return f"run {card_name(lead.card)}, ruffing if it is covered"
    return None


def _opening(trick: Round) -> str:
    """The words for the trick in progress, which is already led to."""
    if trick.winner and trick.is_cashed:
        technique, play = trick.point()
        throwing = f", throwing {counted(1, play.suit)}" if technique == "discard-loser" else ""
        return f"win with {card_name(trick.end.best)}{throwing}"
    play = trick.plays[0]
    if play.follows and play.is_lowest:
        return "play low from dummy" if _is_dummys(play) else "play low"
    return f"{'play' if play.follows else 'discard'} {card_name(play.card)}"


def _is_dummys(play: Play) -> bool:
    return play.public.turn != play.public.declarer
