"""Keeping declarer to a plan.

The solver sees every card, so it gets each later guess right, and counts a line that needs one as
good as a line that needs none. A plan's chance needs no guess, but leaves out all further luck.
"""

import numpy as np

from pybridgecore.bidding.language.calls import SLAM_LEVEL
from pybridgecore.game import Contract
from pybridgecore.players.cards.master.candidates import Candidates
from pybridgecore.players.cards.master.racing import FEWEST_SOLVED, USUAL_SAMPLES, Course
from pybridgecore.players.cards.master.trick_values import Floats, succeeds
from pybridgecore.players.cards.plans.assumptions import Odds
from pybridgecore.players.cards.plans.planner import Planner
from pybridgecore.players.position.situation import Situation

# A plan that is sure less often than this is left to the solver, which sees the further luck.
_LEAST_CHANCE = 0.45
# A search seldom repays its time unless the plan could be likelier than this.
_WORTH_SEEKING = 0.55
# A card whose own plan is no further behind than this may be played for the overtricks.
_AS_GOOD = 0.01
# Of the layouts that only the solver makes, the share that declarer is taken to make too.
GUESSED_RIGHT = 0.6
# The part of a plan's chance that a card is taken to lose, at most, if its search did not end.
_IN_DOUBT = 0.2
# For each of a computer's ``samples``, the nodes for planning a partscore, a game and a slam; and
# the most for any.
_NODES, _MOST_NODES = (20_000, 40_000, 80_000), 10_000_000
_LEAST_GAME = 400
# In a race for the contract alone, what it is worth in tricks.
_CONTRACT = 4


def may_have_plan(situation: Situation, course: Course, chance: float) -> bool:
    """Whether a plan is worth seeking, when the best card made the contract so often."""
    # No plan is likelier than perfect play, but blind play-outs set no such bound.
    was_blind = course.solutions.count < FEWEST_SOLVED
    return situation.calls_for_plan and (chance >= _WORTH_SEEKING or was_blind)


class Keeper:
    """Weighs the winner of a race against the best plan."""

    def __init__(
        self, situation: Situation, odds: Odds, course: Course, candidates: Candidates
    ) -> None:
        self._situation, self._course, self._candidates = situation, course, candidates
        nodes = _nodes(situation.contract, course.samples)
        self._planner = Planner(situation, odds, nodes, course.solutions.lost(candidates.cards))

    def choose(self, own: int, scores: Floats) -> tuple[int, float]:
        """The card to play, and how often the contract is then sure.

        It is the best scorer among those that keep the plan, unless ``own`` is likelier to make.
        """
        planner, cards = self._planner, self._candidates.cards
        proof = planner.best(own, above=_WORTH_SEEKING)
        if proof is None or proof.chance < _LEAST_CHANCE:
            return own, 0.0
        if own_keeps := planner.keeps(proof, own):
            return own, proof.chance
        others = (cards[at] for at in np.argsort(-scores, kind="stable") if cards[at] != own)
        keeper = next(card for card in others if planner.keeps(proof, card))
        fallback = planner.best_after(own, above=_LEAST_CHANCE / 2)
        sure = fallback.chance if fallback else 0.0
        if sure > proof.chance - _AS_GOOD:
            return own, sure
        # A guess loses about half the time, and a card may only have been too hard to prove.
        gap = min(proof.chance - sure, proof.chance * (_IN_DOUBT if own_keeps is None else 0.5))
        margin = gap * (1 - GUESSED_RIGHT) / GUESSED_RIGHT
        if proof.chance + margin < 1 and self._is_likelier(own, keeper, margin):
            return own, sure
        return keeper, proof.chance

    def _is_likelier(self, card: int, other: int, margin: float) -> bool:
        """Whether the solver makes the contract more often after a card, by more than a margin."""
        pair = self._candidates.pair(other, card, margin * _CONTRACT)
        return self._course.race(pair, succeeds(self._situation) * _CONTRACT).leader == 1


def _nodes(contract: Contract, samples: int) -> int:
    is_game = contract.score(contract.tricks_needed, vulnerable="None") >= _LEAST_GAME
    stakes = _NODES[is_game + (contract.level >= SLAM_LEVEL)]
    return min(max(samples, USUAL_SAMPLES // 2) * stakes, _MOST_NODES)
