"""A card of declarer's that gives up a sure line, which the solver alone cannot see."""

from typing import NamedTuple

from pybridgecore.game import Card
from pybridgecore.players.cards.plans.plan import Plan, plan_from, planner_for
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.view import View, valuation_of

_NODES = 1_500_000
# A plan less likely than this is no sure line, and a card whose own is within that has not left it.
_LIKELY, _NEAR = 0.6, 0.05


class Lapse(NamedTuple):
    """The plan that was left, and what leaving it risks."""

    plan: Plan
    sure: float
    """How often the contract is still sure after the card played."""
    stake: float
    """The swing between making the contract and going one down."""

    def cost_of_guessing(self, seen_by_solver: float) -> float:
        """What the guesses cost, beyond the chance of making that the solver too finds lost."""
        from pybridgecore.players.cards.master.keeping import GUESSED_RIGHT

        unseen = max(0.0, self.plan.chance - self.sure - seen_by_solver)
        return unseen * (1 - GUESSED_RIGHT) * self.stake

    def grounds(self) -> str:
        """What the better card does."""
        against = f"against {self.sure:.0%}" if self.sure else "which this card gives up"
        share = f"{self.plan.chance:.0%} of the likely layouts"
        return f"it keeps a line that is sure on {share}, {against}"


def lapse_of(view: View, card: Card, better: Card, seed: int) -> Lapse | None:
    """The plan that the better card keeps, if declarer's card is shown to give it up."""
    situation = Situation(view)
    if not (situation.declaring and 0 < situation.tricks_wanted <= situation.tricks_left):
        return None
    planner = planner_for(situation, seed, _NODES)
    proof = planner.best_after(better.index, above=_LIKELY)
    planner.renew()
    if proof is None or proof.chance < _LIKELY or planner.keeps(proof, card.index) is not False:
        return None
    fallback = planner.best_after(card.index)
    sure = fallback.chance if fallback else 0.0
    if sure > proof.chance - _NEAR:
        return None
    valuation, contract = valuation_of(view), situation.contract
    made, down = (valuation.points(contract, contract.tricks_needed - short) for short in (0, 1))
    return Lapse(plan_from(planner, proof, better.index), sure, valuation.swing(made - down))
