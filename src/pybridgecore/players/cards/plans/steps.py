"""A line as a teacher tells it. Each step says what is done on one or more tricks in a row."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pybridgecore.kernels.bits import (
    NOTRUMP,
    SUIT_BITS,
    TEN,
    count,
    highest,
    holding,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.policy.holdings import above, below, masters
from pybridgecore.players.cards.plans.line import Round
from pybridgecore.players.cards.plans.words import (
    card_name,
    counted,
    listed,
    number,
    rank_name,
    suit_name,
)
from pybridgecore.players.cards.techniques import Play, Technique

# Of a trick's two cards, the one with the earlier of these techniques says what the trick is for.
TOLD: tuple[Technique, ...] = (
    "endplay",
    "loser-on-loser",
    "safety-play",
    "finesse",
    "hold-up",
    "duck",
    "draw-trumps",
    "overtake",
    "elimination",
    "overruff",
    "short-hand-ruff",
    "ruff",
    "discard-loser",
    "unblock",
    "drive-out",
    "lead-toward",
    "prepare-ruff",
    "establish",
    "exit",
)
_TIMES = {1: "", 2: " twice"}
_MOST_NAMED = 2


class Step(NamedTuple):
    """Words with a gap for the number of tricks or the cards, and the trick that they tell of."""

    words: str
    trick: Round


def techniques_in(line: Sequence[Round]) -> tuple[Technique, ...]:
    """Those of the tricks that are told, in order, once each."""
    used = (_point(step.trick)[0] for step in _steps(line)[0])
    return tuple(dict.fromkeys(filter(None, used)))


def told(line: Sequence[Round], *, is_whole: bool, has_more: bool) -> str:
    """The sentence for a line, which may have been cut short, or stop short of some winners."""
    steps, cashes = _steps(line)
    clauses = list(_clauses(steps))
    if _point(steps[-1].trick)[0] != "endplay" and (cashes or has_more):
        clauses.append("cash your winners" if is_whole else "go on from there")
    sentence = listed(clauses, "and", comma=True)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _clauses(steps: Sequence[Step]) -> Iterator[str]:
    """A clause for each run of like steps. Winners cashed in a row are gathered by suit."""
    for verb, group in groupby(steps, key=lambda step: step.words.split()[0]):
        run = list(group)
        if verb == "cash" and _crosses([step.trick for step in run]):
            yield f"cross to {card_name(run[-1].trick.end.best)}"
        elif verb == "cash":
            suits = dict.fromkeys(step.trick.end.led for step in run)
            cashed = ([step.trick for step in run if step.trick.end.led == suit] for suit in suits)
            yield f"cash {listed([_winners(tricks) for tricks in cashed], 'and')}"
        elif verb == "ruff" and len(run) > _MOST_NAMED and len({step.words for step in run}) > 1:
            yield f"crossruff {number(len(run))} tricks"
        else:
            for words, alike in groupby(run, key=lambda step: step.words):
                yield _filled(words, [step.trick for step in alike])


def _crosses(tricks: Sequence[Round]) -> bool:
    """Whether one winner, or some spare trumps, take the lead to the other hand."""
    lead, end = tricks[0].plays[0], tricks[-1].end
    is_short = len(tricks) == 1 or all(trick.end.led == end.trump for trick in tricks)
    return is_short and lead.leads and end.turn != lead.public.turn and not _has_tenace(lead)


def _steps(line: Sequence[Round]) -> tuple[list[Step], bool]:
    """The steps up to the last that is more than taking a winner, and whether winners follow."""
    steps = [Step(words, trick) for trick in line if (words := _words(trick, trick is line[0]))]
    for at, step in enumerate(steps):
        if _point(step.trick)[0] == "endplay":
            # What follows is for the defenders to choose.
            return steps[: at + 1], False
    end = len(steps)
    while end > 1 and _is_routine(steps[end - 1], steps[end:]):
        end -= 1
    return steps[:end], end < len(steps)


def _is_routine(step: Step, later: Sequence[Step]) -> bool:
    """Whether a step takes a winner, other than in a suit whose top cards must go in order."""
    if step.words != "cash":
        return _is_spare_ruff(step.trick)
    lead = step.trick.plays[0]
    rounds = 1 + sum(each.trick.end.led == lead.suit for each in later)
    return not (_has_tenace(lead) and rounds > count(masters(lead.ours, lead.theirs)))


def _has_tenace(lead: Play) -> bool:
    """Whether a bad break would call for a finesse in the suit."""
    tops, lesser = masters(lead.ours, lead.theirs), below(lead.theirs, highest(lead.theirs))
    may_fail = count(tops) < min(lead.longer, count(lead.theirs))
    return may_fail and count(above(lesser, highest(lead.ours ^ tops))) <= (
        count(tops) > _MOST_NAMED
    )


def _is_spare_ruff(trick: Round) -> bool:
    """Whether it is won by a ruff with a long trump, which would have been a winner anyway."""
    return any(
        play.ruff() and not play.theirs and count(play.mine) > count(play.partner)
        for play in trick.plays
    )


def _point(trick: Round) -> tuple[Technique | None, Play]:
    """What a trick is for, and the card that does it."""
    plays = {play.technique(): play for play in trick.plays}
    technique = next(
        (each for each in TOLD if each in plays and _came_off(plays[each], trick)), None
    )
    return technique, plays[technique] if technique else trick.plays[-1]


def _came_off(play: Play, trick: Round) -> bool:
    """Whether the rest of the trick bore a card's technique out, and it is worth telling."""
    match play.technique():
        case "endplay" | "safety-play" | "duck" | "prepare-ruff" | "establish" | "exit":
            return not trick.is_won
        case "drive-out":
            return not trick.is_won and suit_of(trick.end.best) == play.suit
        case "lead-toward":
            return not trick.plays[-1].wins()
        case "overtake":
            return play.suit != trick.end.trump
        case "unblock":
            return play.leads and masters(play.mine, play.theirs) == play.mine
    return True


def _words(trick: Round, is_first: bool) -> str | None:
    """What is done on a trick; None for a later one that the defenders lead to no purpose."""
    (technique, play), led = _point(trick), trick.end.led
    thrown = next((each for each in trick.plays if each.suit not in (led, trick.end.trump)), None)
    we_led = trick.plays[0].place % 2 == 0
    if we_led and (words := _ruffing_finesse(trick)):
        return words
    if not (we_led or is_first) and _is_spare_ruff(trick):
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
    return "cash" if _is_winner(trick) else f"play {{{suit}}}"


def _is_winner(trick: Round) -> bool:
    """Whether the trick is taken by a card that no defender could have beaten in its suit."""
    winner = next((each for each in trick.plays if each.card == trick.end.best), None)
    return winner.wins() if winner else trick.plays[-1].partner_wins()


def _ruffing_finesse(trick: Round) -> str | None:
    lead = trick.plays[0]
    higher = above(lead.theirs, lead.rank)
    is_placed = count(higher) == 1 and not higher & lead.right
    if lead.leads and lead.rank >= TEN and is_placed and lead.can_ruff(lead.seen.partner):
        return f"run {card_name(lead.card)}, ruffing if it is covered"
    return None


def _opening(trick: Round) -> str:
    """The words for the trick in progress, which the defenders led."""
    winner = next((each for each in trick.plays if each.card == trick.end.best), None)
    if winner and _is_winner(trick):
        return f"win with {card_name(winner.card)}"
    play = trick.plays[0]
    if play.follows and play.is_lowest:
        return "play low from dummy" if _is_dummys(play) else "play low"
    return f"{'play' if play.follows else 'discard'} {card_name(play.card)}"


def _is_dummys(play: Play) -> bool:
    return play.public.turn != play.public.declarer


def _filled(words: str, tricks: Sequence[Round]) -> str:
    """The words for so many tricks of one kind."""
    times = len(tricks)
    gaps = {suit_name(suit): counted(times, suit) for suit in range(NOTRUMP)}
    gaps["times"] = _TIMES.get(times, f" {number(times)} times")
    gaps["trumps"] = _trumps(tricks)
    return words.format_map(gaps)


def _trumps(tricks: Sequence[Round]) -> str:
    lead, end = tricks[-1].plays[0], tricks[-1].end
    if not holding(end.unplayed, end.led) & lead.theirs:
        first = tricks[0]
        takes_care = _has_tenace(first.plays[0]) and first.is_won
        return f"trumps, starting with the {_ranks([first.end.best])}" if takes_care else "trumps"
    rounds = "a round" if len(tricks) == 1 else f"{number(len(tricks))} rounds"
    if len(tricks) > _MOST_NAMED or not all(trick.is_won for trick in tricks):
        return f"{rounds} of trumps"
    return f"{rounds} of trumps with the {_ranks(trick.end.best for trick in tricks)}"


def _winners(tricks: Sequence[Round]) -> str:
    lead, end = tricks[-1].plays[0], tricks[-1].end
    if not holding(end.unplayed, end.led) & lead.ours:
        return f"the {suit_name(end.led)}"
    if len(tricks) > _MOST_NAMED:
        return counted(len(tricks), end.led)
    return f"the {_ranks(trick.end.best for trick in tricks)} of {suit_name(end.led)}"


def _ranks(cards: Iterable[int]) -> str:
    return listed([rank_name(rank_of(card)) for card in cards], "and")
