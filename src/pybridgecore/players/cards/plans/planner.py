"""The likeliest assumptions under which the contract is sure.

A line is first found for even breaks, if need be with an honour or two placed. The assumptions are
then eased one step at a time, the likeliest first, for as long as some line stays sure. A search
that fails costs far more than one that succeeds, so each gets nodes in proportion to its prize.
"""

from collections.abc import Collection, Iterator
from functools import partial, reduce
from itertools import combinations, islice
from typing import NamedTuple

from pybridgecore.kernels.policy.holdings import top_cards
from pybridgecore.kernels.proof.workspace import ENDPLAYS, NO_CARD, PLAIN, SQUEEZES
from pybridgecore.players.cards.plans.assumptions import Assumptions, Odds, Step
from pybridgecore.players.position.prover import Prover, Question, tricks_left
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling.hidden_hands import Layouts

# A search is given nodes as if its prize were at least this chance, and at most that.
_LEAST_PRIZE, _MOST_PRIZE = 0.03, 0.3
_LARGE, _MOST_STUCK = 0.2, 2
# Steps that gain less than this are first tried together, and those that gain less than that not
# at all, but to tidy a plan for telling.
_SMALL, _RARE = 0.06, 0.004
# An honour that is so often with one defender is taken to be there from the start.
_MARKED = 0.85
_MOST_HONOURS, _MOST_PLACINGS, _MOST_SHAPES = 2, 5, 4
# The part of a placing's chance that a plan which needs it can hope to reach.
_PLACED = 0.9
_SQUEEZE_TRICKS = 8
# The whole budget is that of so many searches for the greatest prize.
_SEARCHES = 8


class Proof(NamedTuple):
    """Assumptions under which the contract is sure after a card."""

    assumptions: Assumptions
    card: int
    chance: float


class Planner:
    """Plans for declarer's next card, on a budget of nodes.

    ``lost`` are any layouts on which the contract is known to fail, which saves searching them.
    """

    def __init__(
        self, situation: Situation, odds: Odds, nodes: int, lost: Layouts | None = None
    ) -> None:
        self.situation, self.odds = situation, odds
        self._prover = Prover(situation, nodes, compiled=True)
        self._nodes_for_certainty = nodes / _SEARCHES / _MOST_PRIZE
        likeliest = odds.placings[:_MOST_HONOURS]
        marked = [each for each in likeliest if odds.chance(each) >= _MARKED]
        self._even = reduce(Assumptions.placing, marked, odds.even_breaks())
        self._lost = odds.left[:0] if lost is None else odds.on_left(lost)

    def renew(self) -> None:
        """Begin the budget again, keeping what has been found."""
        self._prover.renew()

    def best(self, favourite: int = NO_CARD, *, above: float = 0) -> Proof | None:
        """The likeliest proof found, leaving out any that could not be ``above`` a chance."""
        return self._best(NO_CARD, favourite, above)

    def best_after(self, card: int, *, above: float = 0) -> Proof | None:
        """The same, for one card."""
        return self._best(card, card, above)

    def keeps(self, proof: Proof, card: int) -> bool | None:
        """Whether the contract is sure after this card too; None if the nodes ran out."""
        if card in self.situation.equals(proof.card):
            return True
        return self._answer(self.question(proof.assumptions), card, card, _MOST_PRIZE / 2)

    def tidied(self, proof: Proof, card: int) -> Proof:
        """The proof without the limits that it does not need, after the card if one is given."""
        for step in self.odds.steps(proof.assumptions):
            further: Step | None = step
            while further and further.gain < _SMALL:
                wider = further.taken_from(proof.assumptions)
                if not (eased := self._proved(wider, card, proof.card, _SMALL)):
                    break
                proof = eased
                further = next(filter(further.leads_to, self.odds.steps(wider)), None)
        return proof

    def question(self, assumptions: Assumptions) -> Question:
        """Whether the contract is sure under these."""
        situation, holdings = self.situation, assumptions.holdings(self.odds.unlimited)
        return Question(situation.public, holdings, situation.tricks_wanted)

    def sure_card(
        self, question: Question, card: int, favourite: int, prize: float = _MOST_PRIZE
    ) -> int | None:
        """The card if it is found sure; for ``NO_CARD`` any that is, the favourite first."""
        return self._prover.card if self._answer(question, card, favourite, prize) else None

    def _answer(self, question: Question, card: int, favourite: int, prize: float) -> bool | None:
        nodes = int(min(max(prize, _LEAST_PRIZE), _MOST_PRIZE) * self._nodes_for_certainty)
        widest = SQUEEZES if tricks_left(question.public) <= _SQUEEZE_TRICKS else ENDPLAYS
        # A bad card can take far longer to rule out than a good one to prove, so where the prize
        # is large, a card on which the nodes run out makes way for the next.
        stuck, may_stick = 0, _MOST_STUCK if card == NO_CARD and prize >= _LARGE else 0
        for breadth in range(PLAIN, widest + 1):
            search = partial(
                self._prover.is_sure, question, card, breadth=breadth, favourite=favourite
            )
            while (is_sure := search(shunned=stuck, nodes=nodes // 2 if stuck else nodes)) is None:
                if stuck.bit_count() == may_stick or not self._prover.nodes_left:
                    return None
                stuck |= 1 << self._prover.card
            if is_sure:
                return True
        return None if stuck else False

    def _best(self, card: int, favourite: int, above: float) -> Proof | None:
        ordinary = self._eased(self.odds.even_breaks())
        if best := self._proved(ordinary, card, favourite, 0):
            return best
        for prize, start in self._usual_starts():
            if proof := self._proved(start, card, favourite, prize):
                best = self._widest(proof, card)
                break
        for placing, start in self._placed_starts():
            hope = _PLACED * self.odds.chance(placing)
            if hope <= max(above, best.chance if best else 0):
                break
            if proof := self._proved(start, card, favourite, hope / 2):
                proof = self._widest(proof, card)
                best = proof if best is None or proof.chance > best.chance else best
        return best

    def _usual_starts(self) -> Iterator[tuple[float, Assumptions]]:
        """Even breaks, and then each of the likeliest shapes, with what it is worth searching."""
        yield _MOST_PRIZE, self._even
        for shape in self.odds.likeliest_shapes(_MOST_SHAPES):
            yield _LEAST_PRIZE, shape.placing(self._even)

    def _placed_starts(self) -> Iterator[tuple[Assumptions, Assumptions]]:
        """The placings of one or two honours that might help, each also with even breaks."""
        odds, even = self.odds, self._even
        doubtful = [each for each in odds.placings if _SMALL < odds.chance(each) < _MARKED]
        plain, wanted = self._in_sight(even), self.situation.tricks_wanted
        helpful = [each for each in doubtful if self._in_sight(even.placing(each)) > plain]
        pairs = [one.placing(other) for one, other in combinations(helpful, _MOST_HONOURS)]
        # An honour also matters by which defender it puts on lead.
        entries = [each for each in doubtful if each not in helpful and self._is_entry(each)]
        placings = sorted([*helpful, *entries, *pairs], key=odds.chance, reverse=True)
        starts = ((each, even.placing(each)) for each in placings)
        hopeful = (
            (each, start)
            for each, start in starts
            if odds.chance(start) and self._in_sight(start) >= wanted
        )
        return islice(hopeful, _MOST_PLACINGS)

    def _in_sight(self, assumptions: Assumptions) -> int:
        return self._prover.tricks_in_sight(self.question(assumptions))

    def _is_entry(self, placing: Assumptions) -> bool:
        """Whether an honour is the defenders' best of its suit, and just above one of ours."""
        card, (own, left, dummy, right) = placing.holds | placing.lacks, self.odds.unlimited.cards
        return bool(top_cards(card, (left | right) ^ card) and (own | dummy) & card >> 1)

    def _widest(self, proof: Proof, card: int) -> Proof:
        failed: set[Step] = set()
        may_leap = True
        while steps := self._steps(proof.assumptions, failed):
            if may_leap and steps[0].gain < _SMALL and len(steps) > 1:
                may_leap, wider = False, self._eased(proof.assumptions, failed)
                proof = self._proved(wider, card, proof.card, 0) or proof
                continue
            wider, prize = steps[0].taken_from(proof.assumptions), steps[0].gain
            if eased := self._proved(wider, card, proof.card, prize):
                proof = eased
            else:
                failed.add(steps[0])
        return proof

    def _steps(self, assumptions: Assumptions, failed: Collection[Step]) -> list[Step]:
        steps = self.odds.steps(assumptions)
        return [step for step in steps if step.gain >= _RARE and step not in failed]

    def _eased(self, assumptions: Assumptions, failed: Collection[Step] = ()) -> Assumptions:
        """The assumptions after every step that is not rare, and has not failed."""
        while steps := self._steps(assumptions, failed):
            assumptions = reduce(lambda now, step: step.taken_from(now), steps, assumptions)
        return assumptions

    def _proved(
        self, assumptions: Assumptions, card: int, favourite: int, prize: float
    ) -> Proof | None:
        chance = self.odds.chance(assumptions)
        if not chance or assumptions.allow(self._lost).any():
            return None
        sure = self.sure_card(self.question(assumptions), card, favourite, prize)
        return None if sure is None else Proof(assumptions, sure, chance)
