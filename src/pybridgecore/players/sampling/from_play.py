"""How far a seat lets the cards played, and the signals among them, sway its layouts."""

import importlib.resources
from functools import cache
from typing import NamedTuple

import numpy as np

from pybridgecore.bidding.files.schema import Carding
from pybridgecore.kernels.evidence import signals
from pybridgecore.kernels.evidence.likelihood import (
    ALWAYS_LOW,
    STANDARD,
    STYLES,
    UPSIDE_DOWN,
    Floats,
    Ints,
    Singles,
)
from pybridgecore.players.position.seen import Seen

# These are set and not fitted, since no record says what a pair had agreed. They are the chances,
# before a card is played, that a defender plays as the average person, always plays low, signals as
# the side has declared, and signals the other way round.
_PARTNER = (0.14, 0.12, 0.70, 0.04)
_OPPONENT = (0.35, 0.20, 0.35, 0.10)
_NO_SIGNALS = (0.5, 0.5, 0.0, 0.0)
# How often a partner who signals can afford to, and does. After the first trick a lead more often
# has other work to do.
_PARTNERS_FIDELITY, _IN_LATER_LEADS = 0.8, 0.5
_ALWAYS_LOW_FIDELITY = 0.9

# The cards of one player are not the independent evidence that the model takes them for.
_TEMPER = 0.9
# Weights are flattened until the layouts are worth so many equal ones, or this share of them.
_LEAST_WORTH, _LEAST_SHARE, _FLATTENING = 24, 0.1, 0.85


class Fitted(NamedTuple):
    """The numbers that training/fit_evidence.py fits."""

    inputs: Singles
    outputs: Singles
    fidelity: Floats
    """By topic, how often a person who has a style of signalling keeps to it."""


@cache
def fitted() -> Fitted:
    """The numbers that come with the library."""
    path = importlib.resources.files("pybridgecore.kernels.evidence") / "weights.npz"
    with path.open("rb") as file, np.load(file) as stored:
        inputs, outputs = (stored[name].astype(np.float32) for name in ("inputs", "outputs"))
        return Fitted(inputs, outputs, stored["fidelity"])


def likelihoods(seen: Seen, layouts: Ints) -> Floats:
    """For each layout, the chance that the other players would play as they have."""
    from pybridgecore.kernels.evidence.compiled import weigh_layouts

    inputs, outputs, _ = fitted()
    opening, played = (np.array(ints, np.int64) for ints in (seen.opening, seen.played))
    found, viewer = np.empty(len(layouts)), seen.view.seat.index
    weigh_layouts(opening, played, viewer, layouts, inputs, outputs, *_trust(seen), found)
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


def _trust(seen: Seen) -> tuple[Floats, Floats]:
    """By seat, the chance of each style; and by seat, style and topic, how well it is kept to."""
    viewer = seen.view.seat.index
    beliefs, fidelity = np.empty((4, STYLES)), np.tile(fitted().fidelity, (4, STYLES, 1))
    fidelity[:, ALWAYS_LOW, : signals.OPENING_LEAD] = _ALWAYS_LOW_FIDELITY
    faithful = np.full(len(signals.TOPICS), _PARTNERS_FIDELITY)
    faithful[signals.NEW_SUIT :] = _IN_LATER_LEADS
    for seat in range(4):
        carding, is_partner = seen.carding(seat), seat == viewer ^ 2
        if Carding.NONE in (carding, seen.carding(viewer)):
            beliefs[seat] = _NO_SIGNALS
            continue
        average, low, declared, reverse = _PARTNER if is_partner else _OPPONENT
        style = STANDARD if carding is Carding.STANDARD else UPSIDE_DOWN
        beliefs[seat] = average, low, reverse, reverse
        beliefs[seat, style] = declared
        # Opponents have reason to mislead, so they are placed between partner and the average.
        fidelity[seat, style] = faithful if is_partner else (faithful + fitted().fidelity) / 2
    return beliefs, fidelity
