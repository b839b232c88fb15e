"""A line as a teacher tells it. Each step says what is done on one or more tricks in a row."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pybridgecore.kernels.bits import (
    NOTRUMP,
    count,
    highest,
    holding,
    rank_of,
)
from pybridgecore.kernels.policy.holdings import above, below, masters
from pybridgecore.plain.words import Technique
from pybridgecore.players.cards.plans.phrases import CASH, phrase_for
from pybridgecore.players.cards.plans.rounds import Round
from pybridgecore.players.cards.plans.words import (
    card_name,
    counted,
    listed,
    number,
    rank_name,
    suit_name,
)
from pybridgecore.players.cards.techniques import Play

_TIMES = {1: "", 2: " twice"}
_MOST_NAMED = 2


class Step(NamedTuple):
    """Words with a gap for the number of tricks or the cards, and the trick that they tell of."""

    words: str
    trick: Round


def techniques_in(line: Sequence[Round]) -> tuple[Technique, ...]:
    """Those of the tricks that are told, in order, once each."""
    used = (step.trick.point()[0] for step in _steps(line)[0])
    return tuple(dict.fromkeys(filter(None, used)))


def told(line: Sequence[Round], *, is_whole: bool, has_more: bool) -> str:
    """The sentence for a line, which may have been cut short, or stop short of some winners."""
    steps, cashes = _steps(line)
    clauses = list(_clauses(steps))
    if steps[-1].trick.point()[0] != "endplay" and (cashes or has_more):
        winners = "take your other winners" if clauses[-1].startswith(CASH) else "cash your winners"
        clauses.append(winners if is_whole else "go on from there")
    sentence = listed(clauses, "and", comma=True)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _clauses(steps: Sequence[Step]) -> Iterator[str]:
    """A clause for each run of like steps. Winners cashed in a row are gathered by suit."""
    for verb, group in groupby(steps, key=lambda step: step.words.split()[0]):
        run = list(group)
        if verb == CASH and _crosses([step.trick for step in run]):
            yield f"cross to {card_name(run[-1].trick.end.best)}"
        elif verb == CASH:
            suits = dict.fromkeys(step.trick.end.led for step in run)
            cashed = ([step.trick for step in run if step.trick.end.led == suit] for suit in suits)
            yield f"cash {listed([_winners(tricks) for tricks in cashed], 'and')}"
        elif verb == "ruff" and len(run) > _MOST_NAMED and _alternates(run):
            yield f"crossruff {number(len(run))} tricks"
        else:
            for words, alike in groupby(run, key=lambda step: step.words):
                yield _filled(words, [step.trick for step in alike])


def _alternates(run: Sequence[Step]) -> bool:
    """Whether the tricks are won in each hand in turn."""
    return all(one.trick.end.turn == other.trick.end.turn ^ 2 for one, other in pairwise(run))


def _crosses(tricks: Sequence[Round]) -> bool:
    """Whether one winner, or some spare trumps, take the lead to the other hand."""
    lead, end = tricks[0].plays[0], tricks[-1].end
    is_short = len(tricks) == 1 or all(trick.end.led == end.trump for trick in tricks)
    return is_short and lead.leads and end.turn != lead.public.turn and not _has_tenace(lead)


def _steps(line: Sequence[Round]) -> tuple[list[Step], bool]:
    """The steps up to the last that is more than taking a winner, and whether winners follow."""
    steps = [
        Step(words, trick)
        for trick in line
        if (words := phrase_for(trick, is_first=trick is line[0]))
    ]
    for at, step in enumerate(steps):
        if step.trick.point()[0] == "endplay":
            # What follows is for the defenders to choose.
            return steps[: at + 1], False
    end = len(steps)
    while end > 1 and _is_routine(steps[end - 1], steps[end:]):
        end -= 1
    return steps[:end], end < len(steps)


def _is_routine(step: Step, later: Sequence[Step]) -> bool:
    """Whether a step takes a winner, other than in a suit whose top cards must go in order."""
    if step.words != CASH:
        return step.trick.is_spare_ruff
    lead = step.trick.plays[0]
    rounds = 1 + sum(each.trick.end.led == lead.suit for each in later)
    return not (_has_tenace(lead) and rounds > count(masters(lead.ours, lead.theirs)))


def _has_tenace(lead: Play) -> bool:
    """Whether a bad break would call for a finesse in the suit."""
    tops, lesser = masters(lead.ours, lead.theirs), below(lead.theirs, highest(lead.theirs))
    may_fail = count(tops) < min(lead.longer, count(lead.theirs))
    # Three top cards leave time to finesse against two.
    missing = 1 + count(above(lesser, highest(lead.ours ^ tops)))
    return may_fail and missing <= (2 if count(tops) >= 3 else 1)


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
