"""Declarer's plan, as a value."""

from typing import TYPE_CHECKING

import attrs

from pybridgecore.errors import StateError
from pybridgecore.game import Card
from pybridgecore.game.drawable import Drawable, Picture
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.game.texts import text_of
from pybridgecore.kernels.proof.workspace import NO_CARD
from pybridgecore.plain import PlanDict
from pybridgecore.plain.words import Technique
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.view import View, checked

if TYPE_CHECKING:
    from pybridgecore.players.cards.plans.planner import Planner, Proof

# The nodes for finding a plan, and again for each of listing its cards and telling it.
_NODES = 3_000_000
_LAYOUTS = 4096


@attrs.frozen(kw_only=True)
class Plan(Drawable):
    """A line that makes the contract against any defence, unless the cards lie badly."""

    cards: tuple[Card, ...]
    """The legal cards that are known to keep it, that of the ``text`` first."""
    chance: float
    """The share of the likely deals on which it is sure. It may make on others too."""
    unless: tuple[str, ...]
    """Each lie of the cards that it does not cover, the likeliest first."""
    techniques: tuple[Technique, ...]
    """Those of the cards that the ``text`` tells of, in order."""
    text: str

    def to_dict(self) -> PlanDict:
        """The plan as plain data for JSON."""
        return {
            "cards": [text_of(card) for card in self.cards],
            "chance": self.chance,
            "unless": list(self.unless),
            "techniques": list(self.techniques),
            "text": self.text,
        }

    def _picture(self) -> Picture:
        from pybridgecore.render import Grid

        return Grid([(self.text,)], prose=True)

    def __str__(self) -> str:
        return self.text


def plan(view: View, *, seed: int | None = 0) -> Plan | None:
    """The likeliest line found that is sure of the contract; None if none is found.

    It may assume limits on the breaks, and the places of one or two honours. The view must be
    declarer's, with declarer or dummy to play. ``seed`` decides the deals that give the chances.
    """
    situation = Situation(checked(view))
    if not situation.declaring:
        raise StateError(f"only declarer has a plan, and {view.seat.full_name} is defending")
    if not situation.tricks_wanted:
        made = "The contract is already made."
        return Plan(cards=view.legal_cards, chance=1.0, unless=(), techniques=(), text=made)
    planner = planner_for(situation, seed_or_random(seed))
    proof = planner.best() if situation.tricks_wanted <= situation.tricks_left else None
    return proof and plan_from(planner, proof)


def planner_for(situation: Situation, seed: int, nodes: int = _NODES) -> "Planner":
    """A planner, with the likely deals. Only this imports numpy and numba."""
    from pybridgecore.players.cards.plans.assumptions import Odds
    from pybridgecore.players.cards.plans.planner import Planner
    from pybridgecore.players.sampling import hidden_hands

    layouts = hidden_hands.sample(situation, _LAYOUTS, situation.seed(seed))
    odds = Odds(situation, layouts, hidden_hands.likelihoods(situation, layouts))
    return Planner(situation, odds, nodes)


def plan_from(planner: "Planner", proof: "Proof", card: int = NO_CARD) -> Plan:
    """A proof in words, from the card if one is given."""
    from pybridgecore.players.cards.plans import line, risks, steps, words

    situation = planner.situation
    planner.renew()
    proof = planner.tidied(proof, card)
    planner.renew()
    tricks, is_whole = line.line_of(planner, proof, card)
    first = tricks[0].plays[0].card if tricks else proof.card
    planner.renew()
    runs = [run for run in situation.runs() if first in run or planner.keeps(proof, run[0])]
    cards = sorted((card for run in runs for card in run), key=lambda card: card != first)
    unless, fate = risks.risks(situation, planner.odds, proof.assumptions)
    has_more = sum(trick.is_won for trick in tricks) < situation.tricks_wanted
    told = f"Begin with {words.card_name(first)}."
    if tricks:
        told = steps.told(tricks, is_whole=is_whole, has_more=has_more)
    return Plan(
        cards=tuple(map(Card.from_index, cards)),
        chance=round(proof.chance, 4),
        unless=unless,
        techniques=steps.techniques_in(tricks),
        text=f"{told} This makes {fate}.",
    )
