"""Deals with a point: a technique makes the contract, and routine play does not."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Any

import attrs

from pybridgecore import dealing
from pybridgecore.analysis.workers import solve_each
from pybridgecore.bidding import System, Systems, bid_deal, systems_by_side
from pybridgecore.errors import InputError
from pybridgecore.game import Board, Deal, Note, Side, Strain
from pybridgecore.game.arguments import quoted
from pybridgecore.game.board import as_board, conditions_of
from pybridgecore.game.deal import all_hands
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.seeds import derive_seed, seed_or_random
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.plain.words import Technique
from pybridgecore.players.asking import partnerships, play_on
from pybridgecore.players.cards.plans.plan import Plan, plan_from, planner_for
from pybridgecore.players.cards.plans.rounds import TOLD
from pybridgecore.players.custom import seated
from pybridgecore.players.levels import computer
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.view import view_of

if TYPE_CHECKING:
    from pybridgecore.analysis.workers import Flag
    from pybridgecore.kernels.solver.engine import Solver
    from pybridgecore.players.cards.plans.planner import Planner

# The techniques that are sought in only one kind of contract.
_WITH_TRUMPS = {
    "loser-on-loser",
    "draw-trumps",
    "elimination",
    "overruff",
    "short-hand-ruff",
    "ruff",
    "discard-loser",
    "prepare-ruff",
}
_AT_NOTRUMP = {"hold-up"}
_MEMORY_MB = 64
# A line that is sure less often than this is too much of a guess to teach.
_LEAST_CHANCE = 0.4
# Most deals are sifted out by a search of so few nodes.
_SIFTING_NODES = 300_000
_BATCH = 500
# Standard holds up by habit, so random deals seldom teach it. These have one stopper in 3NT.
_ONE_STOPPER = "s.aces({0}) == 1 and s.hcp({0}) + n.hcp({0}) == 4 and s.length({0}) == 3"
_FOR_HOLD_UPS = {
    "north": "10 <= hcp <= 12 and spades <= 3 and hearts <= 3",
    "south": "balanced and 15 <= hcp <= 17",
    "where": " or ".join(f"{_ONE_STOPPER.format(x)} and w.length({x}) >= 5" for x in "SH"),
}


def lessons(
    technique: Technique,
    boards: Iterable[Board | Deal] | None = None,
    *,
    seed: int | None = None,
    system: Systems = "standard",
) -> Iterator[Board]:
    """Those of the boards whose :func:`plan` uses a technique, and which Standard would not make.

    Each comes back with the system's auction, if it had none, and with Standard's opening lead.
    The plan is sure as its cards lie, and is given in a note. The boards are read only as needed.
    With no boards, the lessons never end: they come from random deals, which ``seed`` repeats.
    """
    name = technique_named(technique)
    if boards is None:
        boards = deals_to_search(dealing.order_of(**conditions_for(name)), seed)
    if not isinstance(boards, Iterable) or isinstance(boards, str | bytes | Deal):
        raise InputError(f"{quoted(boards)} is not a list of boards or deals")
    systems = systems_by_side(system)
    return (lesson for board in boards if (lesson := _lesson(name, _bid(board, systems), systems)))


def conditions_for(technique: str) -> dict[str, Any]:
    """The dealer's options for deals among which a technique is often found."""
    return _FOR_HOLD_UPS if technique == "hold-up" else {}


def deals_to_search(order: dealing.Order, seed: int | None) -> Iterator[Deal]:
    """Deals without end."""
    first = seed_or_random(seed)
    batches = (dealing.deal_bits(_BATCH, derive_seed(first, batch), order) for batch in count())
    return (deal for batch in batches for deal in dealing.as_deals(batch, order))


def technique_named(text: str) -> Technique:
    """One of a plan's techniques, as a player types it."""
    name = str(text).strip().lower().replace(" ", "-").replace("_", "-")
    if name not in TOLD:
        raise InputError(
            f"{quoted(text)} is not one of a plan's techniques: {', '.join(sorted(TOLD))}"
        )
    return name


def _bid(given: Board | Deal, systems: tuple[System, System]) -> Board:
    board = as_board(given)
    if board.deal is None or not board.deal.is_complete:
        raise InputError("a lesson needs all 52 cards of a board")
    if board.contract or board.passed_out:
        return attrs.evolve(board, played=(), claimed=None, notes=())
    dealer, vulnerable = conditions_of(board)
    by_side = dict(zip(Side, systems, strict=True))
    auction = bid_deal(board.deal, dealer=dealer, vulnerable=vulnerable, system=by_side)
    return attrs.evolve(board, auction=auction, vulnerable=vulnerable, notes=())


def _lesson(technique: str, board: Board, systems: tuple[System, System]) -> Board | None:
    """The board as a lesson, if it is one. The cheapest tests come first."""
    if (contract := board.contract) is None or (deal := board.deal) is None:
        return None
    if technique in (_WITH_TRUMPS if contract.strain is Strain.NOTRUMP else _AT_NOTRUMP):
        return None
    start, standard = DealState.of(board), computer("standard", seed=0)
    led = start.after(standard.choose_card(view_of(start, contract.leader, systems)))
    situation = Situation(view_of(led, contract.declarer, systems))
    if _habits_make(situation, deal) or _is_beaten(situation, deal):
        return None
    left = led.play.held[contract.leader] if led.play else 0
    if not _teaching(planner_for(situation, 0, _SIFTING_NODES), left, technique):
        return None
    end, _ = play_on(led, partnerships(seated(standard), seated(standard)), systems)
    if (attrs.evolve(board, played=end.played).declarer_tricks or 0) >= contract.tricks_needed:
        return None
    if (plan := _teaching(planner_for(situation, 0), left, technique)) is None:
        return None
    return attrs.evolve(board, played=led.played, notes=[Note(plan.text, card=0)])


def _habits_make(situation: Situation, deal: Deal) -> bool:
    """Whether Standard's habits alone, which are quick to play out, make the contract."""
    import numpy as np

    from pybridgecore.players.sampling import hidden_hands

    layout = np.array([[hand.bits for hand in all_hands(deal)]], np.int64)
    tricks = hidden_hands.continuations(situation, layout, [card_of(situation.habit)], 0)
    return bool(tricks[0, 0] >= situation.tricks_wanted)


def _is_beaten(situation: Situation, deal: Deal) -> bool:
    """Whether the contract fails after the lead even with all the cards on view."""
    public, wanted = situation.public, situation.tricks_wanted
    hands = [hand.bits & public.unplayed for hand in all_hands(deal)]

    def tricks(solver: "Solver", leader: int, stop: "Flag") -> int:
        window = {"low": wanted - 1, "high": wanted}
        return solver.tricks(hands, public.trump, leader, situation.trick, **window, stop=stop)

    return solve_each(tricks, [sight.leader(public)], memory_mb=_MEMORY_MB)[0] < wanted


def _teaching(planner: "Planner", left: int, technique: str) -> Plan | None:
    """The plan, if it is likely, covers this hand on declarer's left, and has the technique."""
    proof = planner.best(above=_LEAST_CHANCE)
    if proof is None or proof.chance < _LEAST_CHANCE or not proof.assumptions.fit(left):
        return None
    plan = plan_from(planner, proof)
    return plan if technique in plan.techniques else None
