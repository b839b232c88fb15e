"""Expert's card play: Standard's, checked by playing samples out."""

from pybridgecore.players.cards.decision import Decision
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands

# Between cards that differ by less than this many tricks, sampling noise would otherwise choose.
_NATURAL_BONUS = 0.03


def decide(situation: Situation, seed: int, samples: int, *, compiled: bool = True) -> Decision:
    """Standard's card, unless another averages at least a tenth of a trick more."""
    cards = situation.candidates()
    seed = situation.seed(seed)
    layouts = hidden_hands.sample(situation, samples, seed, compiled=compiled)
    tricks = hidden_hands.continuations(situation, layouts, cards, seed, compiled=compiled)
    totals: list[int] = tricks.sum(axis=0).tolist()
    # Whole numbers, so that a gain of exactly a tenth is never lost to rounding.
    better = [
        (total, card)
        for total, card in zip(totals, cards, strict=True)
        if 10 * (total - totals[0]) >= samples
    ]
    natural, nudge = situation.natural_cards(), _NATURAL_BONUS * samples
    _, card = max(
        better, key=lambda pair: pair[0] + nudge * (pair[1] in natural), default=(0, cards[0])
    )
    chances: list[float] = (tricks >= situation.tricks_wanted).mean(axis=0).tolist()
    return Decision(
        card,
        {each: total / samples for each, total in zip(cards, totals, strict=True)},
        dict(zip(cards, chances, strict=True)),
        dict(zip(cards, map(tuple, tricks.T.tolist()), strict=True)),
    )
