"""Expert's card play: Standard's, checked by playing samples out."""

from pybridgecore.players import hidden
from pybridgecore.players.decision import Decision
from pybridgecore.players.situation import Situation


def decide(situation: Situation, seed: int, samples: int) -> Decision:
    """Standard's card, unless another averages at least a tenth of a trick more."""
    cards = situation.candidates()
    seed = situation.seed(seed)
    layouts = hidden.sample(situation, samples, seed)
    totals: list[int] = hidden.continuations(situation, layouts, cards, seed).sum(axis=0).tolist()
    best = totals.index(max(totals))
    # Whole numbers, so that a gain of exactly a tenth is never lost to rounding.
    card = cards[best] if 10 * (totals[best] - totals[0]) >= samples else cards[0]
    return Decision(card, {c: total / samples for c, total in zip(cards, totals, strict=True)})
