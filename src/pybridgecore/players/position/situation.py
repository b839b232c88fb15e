"""A view of the play, in the ints that the kernels use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from pybridgecore.bidding.language.calls import SLAM_LEVEL
from pybridgecore.errors import StateError
from pybridgecore.game import Contract
from pybridgecore.game.seeds import derive_seed
from pybridgecore.kernels.bits import NOTRUMP, lowest, rank_of, suit_mask, suit_of
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.choose import choose, rate_lead
from pybridgecore.kernels.policy.holdings import above, below
from pybridgecore.kernels.policy.reasons import UNUSUAL, card_of, choice
from pybridgecore.kernels.policy.sight import Sight
from pybridgecore.players.position.safe_cards import ANY_CARD, Safety, safest_cards
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.view import View


class Situation(Seen):
    """Everything that bears on the next card, for the seat that chooses it.

    Unless ``safe_only`` is false, no card is chosen that passes over a sure result.
    """

    def __init__(self, view: View, *, safe_only: bool = True) -> None:
        if view.contract is None or not view.legal_cards:
            raise StateError(f"{view.seat.full_name} has no card to choose: {_why_not(view)}")
        super().__init__(view)
        self.contract: Contract = view.contract
        declarer, public = self.contract.declarer.index, self.public
        self.declaring = view.seat.index == declarer
        self.hand = self.known[public.turn] & public.unplayed
        self._exposed = self.known[sight.exposed_seat(public)] & public.unplayed
        self.legal = sight.legal_cards(public, self.hand)
        self._safe_only = safe_only

    @property
    def trick(self) -> list[int]:
        """The cards already in this trick."""
        return self.played[len(self.played) - self.public.place :]

    @property
    def tricks_left(self) -> int:
        """How many tricks are not yet complete."""
        return self.hand.bit_count()

    @property
    def tricks_wanted(self) -> int:
        """How many more tricks the side needs to make, or beat, the contract; 0 once it has."""
        to_make = self.contract.tricks_needed - self.declarer_won
        return max(0, to_make if self.declaring else self.public.to_beat)

    @property
    def sight(self) -> Sight:
        """The cards that each seat may hold."""
        return sight.look(self.public, self.hand, self._exposed)

    @cached_property
    def habit(self) -> int:
        """The policy's choice: a card and a reason, packed."""
        return choose(self.public, self.hand, self._exposed, noise=0)

    @cached_property
    def standard(self) -> int:
        """Standard's choice: its habit, unless another card is safer."""
        return next(chosen for chosen in self._by_preference() if self.allows(card_of(chosen)))

    @property
    def safety(self) -> Safety:
        """How safe the cards are that may be chosen."""
        return self._safest[0]

    @property
    def calls_for_plan(self) -> bool:
        """Whether declarer puts the contract first, and has no card that is simply sure of it."""
        in_doubt = 0 < self.tricks_wanted <= self.tricks_left and self.safety is not Safety.SURE
        return self.declaring and self._safe_only and in_doubt

    def allows(self, card: int) -> bool:
        """Whether a legal card is safe enough to be chosen."""
        return self._safest[1](card)

    @cached_property
    def _safest(self) -> tuple[Safety, Callable[[int], bool]]:
        if not self._safe_only or self.legal.bit_count() == 1:
            return ANY_CARD
        return safest_cards(self, self.runs, self.tricks_wanted)

    def __getstate__(self) -> dict[str, object]:
        # The test of safety is a function, which is soon made again.
        return {name: value for name, value in vars(self).items() if name != "_safest"}

    def _by_preference(self) -> Iterator[int]:
        """The habit, then the policy's lead from each suit by merit, then the cheapest cards."""
        yield self.habit
        public, tried = self.public, [self.habit]
        if public.place == sight.FIRST:
            tried = [chosen for _, chosen in sorted(self._leads(), reverse=True)]
            yield from (chosen for chosen in tried if chosen != self.habit)
        rest = [run[0] for run in self.runs() if not any(card_of(each) in run for each in tried)]
        for card in sorted(rest, key=lambda card: (suit_of(card) == public.trump, rank_of(card))):
            yield choice(suit_of(card), rank_of(card), UNUSUAL)

    def _leads(self) -> list[tuple[int, int]]:
        """The merit of each suit as a lead, and the policy's choice from it."""
        suits = (suit for suit in range(NOTRUMP) if self.hand & suit_mask(suit))
        return [rate_lead(self.public, self.sight, suit) for suit in suits]

    def runs(self) -> list[list[int]]:
        """The legal cards, grouped into runs that are bound to do equally well."""
        rivals = self.public.unplayed & ~self.hand | sum(1 << card for card in self.trick)
        runs: list[list[int]] = []
        cards, previous = self.legal, -1
        while cards:
            card = lowest(cards)
            if suit_of(card) != suit_of(previous) or above(below(rivals, card), previous):
                runs.append([])
            runs[-1].append(card)
            cards, previous = cards & (cards - 1), card
        return runs

    def equals(self, card: int) -> list[int]:
        """The run that a legal card belongs to, lowest first."""
        return next(run for run in self.runs() if card in run)

    def candidates(self) -> list[int]:
        """One card of each run that is safe enough, Standard's first.

        Of equals, it is the natural card or the lowest.
        """
        usual, natural = card_of(self.standard), self.natural_cards()
        others = (run for run in self.runs() if usual not in run)
        cards = (min(natural.intersection(run) or run) for run in others)
        return [usual, *filter(self.allows, cards)]

    def unproved_cards(self) -> list[int]:
        """One card of each run that is ruled out only for want of a proof that it is safe.

        There are none where a slam or a sure setting trick is at stake, which nothing outweighs.
        """
        doubtful = self.safety is (Safety.SURE if self.declaring else Safety.UNLESS_RUFFED)
        if not doubtful or self.contract.level >= SLAM_LEVEL:
            return []
        chosen = set(self.candidates())
        return [run[0] for run in self.runs() if chosen.isdisjoint(run)]

    def natural_cards(self) -> set[int]:
        """From each suit that may be played, the card that partner would expect."""
        if self.public.place == sight.FIRST:
            return {card_of(chosen) for _, chosen in self._leads()}
        suits = {suit_of(card.index) for card in self.view.legal_cards}
        return {card_of(self.standard), *(lowest(self.legal & suit_mask(suit)) for suit in suits)}

    def seed(self, seed: int) -> int:
        """A seed for this one decision."""
        view = self.view
        return derive_seed(seed, "card", view.seat, view.hand, view.auction, self.played)


def _why_not(view: View) -> str:
    if view.turn is None:
        return "the deal is over"
    if view.contract is None:
        return "the auction is not over"
    if view.turn is view.contract.dummy:
        return (
            f"dummy's cards are chosen from declarer's view, {view.contract.declarer.full_name}'s"
        )
    return f"it is {view.turn.full_name}'s turn"
