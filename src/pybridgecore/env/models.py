"""A view as a model's input, and a model as a player. None of this needs PettingZoo."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pybridgecore.bidding import System
from pybridgecore.datasets.observations import Observations, holders_in_hands, mask_of
from pybridgecore.errors import InputError, StateError
from pybridgecore.files import FilePath
from pybridgecore.game import Call, Card
from pybridgecore.game.arguments import quoted
from pybridgecore.game.calls import CALLS
from pybridgecore.players import Player, View, computer
from pybridgecore.players.view import checked

Model = Callable[[NDArray[np.bool_]], ArrayLike]


def observe(view: View) -> NDArray[np.bool_]:
    """The vulnerability, the calls and the seat's 13 cards, as 480 booleans in pgx's layout.

    They cannot show the play, so a view from after the opening lead, or of the turn to make it, is
    refused.
    """
    if checked(view).played or view.legal_cards:
        raise StateError("an observation shows only the auction, and this view is of the play")
    seen = Observations()
    seen.begin(
        holders_in_hands({view.seat.index: view.hand.bits}), view.auction.dealer, view.vulnerable
    )
    for call in view.auction.calls:
        seen.add(call.index)
    return seen.by_seat[view.seat.index].copy()


def action_mask(view: View) -> NDArray[np.int8]:
    """For each of the 38 calls, by ``call.index``, 1 if the view's seat may make it now, else 0."""
    return mask_of(checked(view).legal_calls)


def player(model: Model, *, name: str = "model", system: System | FilePath = "standard") -> Player:
    """A player that makes the legal call which ``model`` scores highest. Standard plays its cards.

    :param model: a function from what :func:`observe` gives to 38 scores, by ``call.index``.
    :param system: by which the other players read its calls.
    """
    if not callable(model):
        raise InputError(f"a model is a function of an observation, not {quoted(model)}")
    return ModelPlayer(str(name), System.load(system), model)


@attrs.frozen
class ModelPlayer:
    """Made by :func:`player`."""

    name: str
    system: System
    model: Model

    def choose_call(self, view: View) -> Call:
        if not (legal := checked(view).legal_calls):
            raise StateError(f"it is not {view.seat.full_name}'s turn to call")
        scores = _scores(self.model(observe(view)))[[call.index for call in legal]]
        if np.isnan(scores).any():
            raise InputError("the model gave a legal call a score that is not a number (NaN)")
        return legal[scores.argmax()]

    def choose_card(self, view: View) -> Card:
        return computer("standard", system=self.system, seed=0).choose_card(view)


def _scores(answer: Any) -> NDArray[np.float64]:
    # A tensor's own list needs no detaching, and no moving from its device.
    scores = np.squeeze(answer.tolist() if hasattr(answer, "tolist") else answer)
    if scores.shape != (len(CALLS),) or scores.dtype.kind not in "biuf":
        raise InputError(f"a model must return a score for each of 38 calls, not {quoted(answer)}")
    return np.asarray(scores, np.float64)
