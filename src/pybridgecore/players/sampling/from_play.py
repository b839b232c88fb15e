"""How far a seat lets the cards played, and the signals among them, sway its layouts."""

import importlib.resources
from functools import cache

import numpy as np

from pybridgecore.bidding.files.schema import Carding
from pybridgecore.kernels.evidence.likelihood import Floats, Ints, Singles
from pybridgecore.players.position.seen import Seen

# The share of a defender's cards taken to be chosen for the declared signal: partner's, and an
# opponent's, who has reason to mislead. They are set, since no record says what a pair had agreed.
_PARTNER_SIGNALS, _OPPONENT_SIGNALS = 0.6, 0.3

# The cards of one player are not the independent evidence that the model takes them for.
_TEMPER = 0.9
# Weights are flattened until the layouts are worth so many equal ones, or this share of them.
_LEAST_WORTH, _LEAST_SHARE, _FLATTENING = 24, 0.1, 0.85


@cache
def network() -> tuple[Singles, Singles]:
    """The weights of the inputs and of the outputs, which training/fit_evidence.py fits."""
    path = importlib.resources.files("pybridgecore.kernels.evidence") / "weights.npz"
    with path.open("rb") as file, np.load(file) as stored:
        return stored["inputs"].astype(np.float32), stored["outputs"].astype(np.float32)


def likelihoods(seen: Seen, layouts: Ints) -> Floats:
    """For each layout, the chance that the other players would play as they have."""
    from pybridgecore.kernels.evidence.compiled import weigh_layouts

    opening, played = (np.array(ints, np.int64) for ints in (seen.opening, seen.played))
    found, viewer = np.empty(len(layouts)), seen.view.seat.index
    signalling = np.array([_signalling(seen, seat) for seat in range(4)])
    upside_down = np.array([seen.carding(seat) is Carding.UPSIDE_DOWN for seat in range(4)])
    weigh_layouts(opening, played, viewer, layouts, *network(), signalling, upside_down, found)
    return found


def tempered(chances: Floats) -> Floats:
    """Weights from likelihoods, flattened so far that a few layouts cannot decide everything."""
    weights: Floats = (chances / chances.max()) ** _TEMPER
    while worth(weights) < min(_LEAST_WORTH, _LEAST_SHARE * len(weights)):
        weights **= _FLATTENING
    return weights


def worth(weights: Floats) -> float:
    """How many layouts of equal weight would say as much: the effective size of the sample."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def _signalling(seen: Seen, seat: int) -> float:
    """The share of a seat's cards that the viewer takes for signals."""
    viewer = seen.view.seat.index
    if Carding.NONE in (seen.carding(seat), seen.carding(viewer)):
        return 0.0
    return _PARTNER_SIGNALS if seat == viewer ^ 2 else _OPPONENT_SIGNALS
