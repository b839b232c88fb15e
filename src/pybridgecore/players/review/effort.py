"""A bound on the solving that goes into one seat's review, however hard the deal.

The budget goes first to the likely mistakes.
"""

import attrs

from pybridgecore.players.cards.card_players import CardPlayer, MasterCardPlayer
from pybridgecore.players.cards.decision import Decision
from pybridgecore.players.cards.hints.suggestion import Judge
from pybridgecore.players.position.situation import Situation

# In the solver's nodes: a seat's budget, and the least that a decision is given.
NODES_PER_SEAT, _LEAST_NODES = 4_000_000, 100_000
# The part of what is left that one decision may use. Most use far less.
_SHARE = 3
# Dealing and weighing layouts for a comparison takes the time of so many nodes.
_NODES_TO_DEAL = 50_000
# So does costing a call; but however many calls went wrong, so much is kept for the cards.
_NODES_FOR_A_CALL, _KEPT_FOR_CARDS = 500_000, 2_000_000
# Times the square of the tricks left, what the rest of the play is likely to need.
_RESERVE = 15_000


@attrs.define
class NodeBudget:
    """The nodes that a seat has left. Each seat has its own, so none bears on another's costs."""

    nodes: int = NODES_PER_SEAT

    def pay_for_call(self) -> None:
        """Take off the work of costing a call."""
        self.nodes -= min(_NODES_FOR_A_CALL, max(self.nodes - _KEPT_FOR_CARDS, 0))

    def has_spare(self, tricks_left: int, *, urgent: bool) -> bool:
        """Whether a further look can be paid for. An urgent one may draw on the reserve."""
        return self.nodes > (0 if urgent else _RESERVE * tricks_left**2)


@attrs.frozen
class _ThriftyMaster(MasterCardPlayer):
    budget: NodeBudget = attrs.field(eq=False)
    comparing: bool = False

    def decide(self, situation: Situation) -> Decision:
        from pybridgecore.players.cards.master import choice

        nodes = max(self.budget.nodes // _SHARE, _LEAST_NODES)
        decision = choice.decide(situation, self.seed, self.samples, self.threads, nodes=nodes)
        self.budget.nodes -= decision.nodes + _NODES_TO_DEAL * self.comparing
        return decision


def within(budget: NodeBudget, player: CardPlayer) -> CardPlayer:
    """The player, drawing on the budget if it solves."""
    if not isinstance(player, MasterCardPlayer):
        return player
    return _ThriftyMaster(player.seed, player.samples, player.threads, budget)


def for_comparing(judge: Judge) -> Judge:
    """The judge, which if it draws on a budget now also pays for dealing further layouts."""
    return attrs.evolve(judge, comparing=True) if isinstance(judge, _ThriftyMaster) else judge
