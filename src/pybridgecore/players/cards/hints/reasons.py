"""Why a card is played, in words."""

from pybridgecore.game import Card
from pybridgecore.kernels.bits import suit_mask, suit_of
from pybridgecore.kernels.policy.holdings import above
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.policy.sight import FIRST, FOURTH, after
from pybridgecore.plain.words import Technique
from pybridgecore.players.cards.decision import Decision, Edge
from pybridgecore.players.cards.hints.purposes import purpose_of
from pybridgecore.players.cards.techniques import technique_of
from pybridgecore.players.position.safe_cards import Safety
from pybridgecore.players.position.situation import Situation

_EDGES = {
    Edge.SIGNAL: "is clearer to partner",
    Edge.BLIND_PLAY: "fares better in trial plays with the cards hidden",
}
# A smaller difference, in tricks or in chances, would be printed as none.
_LEAST_SHOWN = 0.01
_ALMOST_ALL = 0.995


def reason_for(situation: Situation, card: int, decision: Decision | None = None) -> str:
    """Why the decision's card is played, or else Standard's. ``card`` is that or an equal one."""
    usual = card_of(situation.standard)
    weighed = decision.card if decision else usual
    if situation.legal.bit_count() == 1:
        return "It is the only legal card."
    words = _with_certainty(purpose_of(situation, card), situation, weighed)
    if decision and weighed != usual:
        words += f" {_comparison(decision, situation)}"
    if decision and decision.sure:
        share = f"{decision.sure:.0%}" if decision.sure < _ALMOST_ALL else "all or almost all"
        words += f" The contract is then sure on {share} of the likely layouts."
    if situation.declaring and card != weighed:
        words += f" It equals the {Card.from_index(weighed)}: vary such cards, to be hard to read."
    return words


def technique_for(situation: Situation, card: int) -> Technique | None:
    """The technique of a card that was chosen. One that was forced has none."""
    is_forced = situation.legal.bit_count() == 1
    return None if is_forced else technique_of(situation.public, situation.sight, card)


def _with_certainty(words: str, situation: Situation, card: int) -> str:
    """The words for a card, with what is certain once it is played."""
    if not situation.allows(card):
        return words
    if situation.safety is Safety.ASKED_FOR:
        return "Partner's Lightner double asks for an unusual lead, and this is the likeliest suit."
    if situation.safety is Safety.UNLESS_RUFFED:
        return f"{words} It beats the contract unless declarer's side has a surprise ruff."
    if situation.safety is not Safety.SURE:
        return words
    if situation.tricks_wanted == 1 and _wins_outright(situation, card):
        trick = "trick that makes the contract" if situation.declaring else "setting trick"
        return f"Take the {trick}."
    fate = "made" if situation.declaring else "beaten"
    return f"{words} The contract can then be {fate} however the hidden cards lie."


def _wins_outright(situation: Situation, card: int) -> bool:
    """Whether no opponent who is still to play could beat the card."""
    public, seen = after(situation.public, card), situation.sight
    to_come = seen.left * (situation.public.place != FOURTH)
    to_come |= seen.right * (situation.public.place == FIRST)
    higher = above(to_come & suit_mask(suit_of(card)), card)
    ruffs = to_come & suit_mask(public.trump) & ~suit_mask(suit_of(card))
    return public.best == card and not higher | ruffs


def _comparison(decision: Decision, situation: Situation) -> str:
    """What a card gains over Standard's."""
    card, tricks, chances = decision.card, decision.estimates, decision.chances
    usual = card_of(situation.standard)
    gain, edge = tricks[card] - tricks[usual], decision.edge and _EDGES.get(decision.edge)
    is_sure = situation.safety is Safety.SURE
    if decision.edge is Edge.PLAN:
        does = "leaves less to guesswork"
    elif not is_sure and chances[card] - chances[usual] >= _LEAST_SHOWN:
        goal = "makes" if situation.declaring else "beats"
        does = (
            f"{goal} the contract on {chances[card]:.0%} of the likely layouts, "
            f"against {chances[usual]:.0%}"
        )
    elif gain >= _LEAST_SHOWN:
        does = f"takes {gain:.2f} tricks more on average"
    elif gain > -_LEAST_SHOWN:
        does = f"takes as many tricks, and {edge}" if edge else "does just as well"
    else:
        does = f"{edge or 'scores better'}, though it takes {-gain:.2f} tricks fewer on average"
    return f"By rule of thumb you would play the {Card.from_index(usual)}, but this card {does}."
