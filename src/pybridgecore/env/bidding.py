"""The PettingZoo environment."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from pybridgecore.datasets.observations import OBSERVATION_SIZE, Observations, mask_of
from pybridgecore.env.seating import Seating
from pybridgecore.env.stock import Drawn, Stock
from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Board, Call, Contract, Seat, Side, Vulnerability
from pybridgecore.game.arguments import quoted, whole_number
from pybridgecore.game.auction import lawful_auction
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal import is_array
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players import View
from pybridgecore.scoring import imps

_AGENTS = [seat.full_name.lower() for seat in Seat]
_SEATS = dict(zip(_AGENTS, Seat, strict=True))
_SIGNS = {name: 1 if seat.side is Side.NS else -1 for name, seat in _SEATS.items()}
_PLACES = {name: seat.index for name, seat in _SEATS.items()}
_ACTIONS: dict[object, Call] = dict(enumerate(CALLS))
_INTEGERS = {int, np.int64, np.int32}
_NO_CALLS = mask_of(())
_IDLE = "no auction is going on: call reset()"


class BiddingEnv(AECEnv):  # type: ignore[misc]
    """Made by :func:`bidding_env`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "bridge_bidding_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, stock: Stock, seating: Seating, seed: int, in_imps: bool, render_mode: str | None
    ) -> None:
        super().__init__()
        self._stock, self._seating, self._in_imps = stock, seating, in_imps
        self._seed(seed)
        self._drawn: Drawn | None = None
        self._calls: list[Call] = []
        self._seen = Observations()
        self.render_mode = render_mode
        self.possible_agents = [name for name in _AGENTS if _SEATS[name] not in seating.players]
        self.agents: list[str] = []
        self.agent_selection = self.possible_agents[0]
        self._cumulative_rewards: dict[str, float] = {}
        self.action_spaces = {name: spaces.Discrete(len(CALLS)) for name in self.possible_agents}
        self.observation_spaces = {name: _observation_space() for name in self.possible_agents}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin an auction. ``options={"board": ...}`` is a place in ``boards``, or any board."""
        if seed is not None:
            self._seed(whole_number(seed, "seed"))
        # A failure from here on must not leave the last auction with this board's tricks.
        self._drawn, self.agents = None, []
        board = self._stock.draw(self._random, options.get("board") if options else None)
        self._seen.begin(board.holders, board.dealer, board.vulnerable)
        self._calls = []
        if self._seating.players:
            self._show(self._seating.bid_on(board, ()).calls)
        self._drawn, self.agent_selection = board, _AGENTS[self._seen.turn]
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}

    def step(self, action: int | Call | str | None) -> None:
        """Make the selected agent's call. An illegal one raises an error and changes nothing."""
        seen = self._seen
        if not self.agents:
            raise StateError(_IDLE)
        if seen.stage.is_over:
            if action is not None:
                raise InputError(f"the auction is over, so step with None, not {quoted(action)}")
            self._retire()
            return
        call = (_ACTIONS.get(action) if type(action) in _INTEGERS else None) or _call(action)
        stage = seen.stage.following[call.index]
        if stage is None or self._seating.players:
            # The auction refuses an unlawful call. A call made here before was lawful.
            board = self._begun()
            made = lawful_auction(self._calls, board.dealer).after(call)
            auction = self._seating.bid_on(board, made.calls)
            if auction.is_over:
                self._finish(auction.contract)
            self._show(auction.calls)
        else:
            if stage.is_over:
                self._finish(lawful_auction((*self._calls, call), self._begun().dealer).contract)
            self._calls.append(call)
            seen.add(call.index)
        self.agent_selection = self.agents[0] if seen.stage.is_over else _AGENTS[seen.turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The agent's ``observation``, and an ``action_mask`` that is all zeros out of turn."""
        if self._drawn is None:
            raise StateError(_IDLE)
        seen, seat = self._seen, _PLACES[agent] if agent in _PLACES else Seat.parse(agent).index
        mask = seen.stage.mask if seat == seen.turn else _NO_CALLS
        return {"observation": seen.by_seat[seat].copy(), "action_mask": mask.copy()}

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The selected agent's observation, reward, termination, truncation and information."""
        agent = self.agent_selection
        try:
            reward, over = self._cumulative_rewards[agent], self.terminations[agent]
        except KeyError:
            raise StateError(_IDLE) from None
        seen = self.observe(agent) if observe else None
        return seen, reward, over, self.truncations[agent], self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """The selected agent, until all have finished. This is quicker than PettingZoo's own."""
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def view(self, agent: Seat | str) -> View:
        """What an agent sees, as any player would be shown it."""
        return self._seating.view(self._begun().after(self._calls), Seat.parse(agent))

    @property
    def board(self) -> Board:
        """The deal and the calls so far. It holds the hidden cards."""
        board = self._begun()
        return board.after(self._calls).board(board.number)

    def render(self) -> str | None:
        """The four hands and the calls, returned or printed as ``render_mode`` says."""
        if self.render_mode is None:
            raise StateError("to render, make the environment with render_mode='ansi' or 'human'")
        if self.render_mode == "ansi":
            return self.board.diagram()
        print(self.board.diagram())
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _seed(self, seed: int) -> None:
        self._random = Random(derive_seed(seed, "episodes"))
        self._seating.seed(seed)

    def _begun(self) -> Drawn:
        if self._drawn is None:
            raise StateError(_IDLE)
        return self._drawn

    def _show(self, calls: Sequence[Call]) -> None:
        """Take in those of an auction's calls that are new."""
        for call in calls[len(self._calls) :]:
            self._calls.append(call)
            self._seen.add(call.index)

    def _finish(self, contract: Contract | None) -> None:
        """Pay the rewards. All that can fail or be interrupted comes before any change."""
        board = self._begun()
        par_ns = self._stock.par_ns(board) if self._in_imps else None
        tricks, score_ns = None, 0
        if contract is not None:
            tricks = self._stock.tricks(board, contract)
            score_ns = _score_ns(contract, tricks, board.vulnerable)
        gain_ns = score_ns if par_ns is None else imps(score_ns - par_ns)
        for agent in self.agents:
            sign = _SIGNS[agent]
            self.rewards[agent] = self._cumulative_rewards[agent] = float(sign * gain_ns)
            self.terminations[agent] = True
            self.infos[agent] = {"contract": contract, "tricks": tricks, "score": sign * score_ns}

    def _retire(self) -> None:
        """An agent's last step. All end together, so this is simpler than ``_was_dead_step``."""
        agent = self.agents.pop(0)
        del self.terminations[agent], self.truncations[agent], self.infos[agent]
        del self._cumulative_rewards[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.bool_),
        action_mask=spaces.Box(0, 1, (len(CALLS),), np.int8),
    )


def _call(action: Any) -> Call:
    if isinstance(action, Call | str):
        return Call.parse(action)
    if is_array(action):
        # A sampled action is often an array or a tensor of one number.
        action = np.squeeze(action.tolist()).tolist()
    return CALLS[whole_number(action, "an action", 0, len(CALLS) - 1)]


@cache
def _score_ns(contract: Contract, tricks: int, vulnerable: Vulnerability) -> int:
    score = contract.score(tricks, vulnerable=vulnerable)
    return score if contract.declarer.side is Side.NS else -score
