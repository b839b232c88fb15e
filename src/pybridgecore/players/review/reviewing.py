"""Going through a board, one decision at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import attrs

from pybridgecore.bidding import Systems, systems_by_side
from pybridgecore.errors import InputError
from pybridgecore.game import Auction, Board, Call, Card, Deal, Hand, Seat
from pybridgecore.game.arguments import checked_progress
from pybridgecore.game.board import checked_board
from pybridgecore.game.cards import PACK_BITS
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.play import cards_played
from pybridgecore.game.seats import SEATS, parse_seats
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.plain.words import Level, ScoringForm
from pybridgecore.players.levels import coach_of, computer
from pybridgecore.players.review.calls import call_verdict
from pybridgecore.players.review.cards import card_verdict
from pybridgecore.players.review.effort import NodeBudget
from pybridgecore.players.review.hindsight import Hindsight
from pybridgecore.players.review.verdicts import Verdict, Verdicts
from pybridgecore.players.view import view_of
from pybridgecore.scoring import Sheet
from pybridgecore.scoring.values import form_of_scoring


def review(
    board: Board,
    *,
    seats: Iterable[Seat | str] | Seat | str | None = None,
    level: Level = "master",
    system: Systems = "standard",
    scoring: ScoringForm | None = None,
    score: Sheet | None = None,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[Verdict, ...]:
    """A verdict on each call and card that the seats chose, in order, by what they could see.

    Dummy's cards are declarer's. A claim is not judged, nor, if dummy's hand is not known, any
    card after the opening lead. Nor are the calls and cards that a ``Prepared`` tag counts.

    :param seats: by default, each whose 13 cards are known.
    :param level: the computer whose choices are the measure. Standard stands in for Easy.
    :param scoring: the unit of the costs follows from it. It is by default that of the sheet
        ``score``, as it stood before the deal, or else ``imps``.
    :param progress: called in the calling thread with the verdicts finished and their total.
        An error that it raises stops the work.
    """
    checked_board(board)
    report = checked_progress(progress)
    systems, scoring = systems_by_side(system), form_of_scoring(scoring, score)
    seed = seed_or_random(seed)
    players = [
        coach_of(computer(level, system=each, seed=seed, threads=threads)) for each in systems
    ]
    board = _with_hands_shown(board)
    chosen = _reviewable(board, seats)
    turns = [
        (view_of(state, seat, systems, score, scoring), action)
        for state, action in islice(_turns(board), _prepared(board), None)
        if (seat := state.chooser) is not None and seat in chosen
    ]
    verdicts, hindsight = [], Hindsight(board)
    budgets = {seat: NodeBudget() for seat in chosen}
    for view, action in turns:
        player, budget = players[view.seat.side.index], budgets[view.seat]
        if isinstance(action, Call):
            verdicts.append(call_verdict(player, view, action, hindsight, budget))
        else:
            verdicts.append(card_verdict(player, view, action, hindsight, budget))
        report(len(verdicts), len(turns))
    return Verdicts(verdicts)


def _with_hands_shown(board: Board) -> Board:
    """The board with any hand that its play, or the other three, give away."""
    hands = list((board.deal or Deal()).hands)
    if any(hand is not None and len(hand) < HAND_SIZE for hand in hands):
        raise InputError(f"a review needs hands of {HAND_SIZE} cards, and this board is an ending")
    for seat in SEATS:
        if len(cards := cards_played(board.tricks, seat)) == HAND_SIZE:
            hands[seat.index] = Hand(cards)
    if hands.count(None) == 1:
        rest = PACK_BITS & ~sum(hand.bits for hand in hands if hand is not None)
        hands[hands.index(None)] = Hand.from_bits(rest)
    return attrs.evolve(board, deal=Deal(*hands))


def _reviewable(board: Board, seats: Iterable[Seat | str] | Seat | str | None) -> frozenset[Seat]:
    known = frozenset(seat for seat in SEATS if board.deal and board.deal[seat] is not None)
    if seats is None:
        if not known:
            raise InputError("the board gives no hand, so there is nothing to judge a choice by")
        return known
    wanted = parse_seats(seats)
    for seat in SEATS:
        if seat in wanted - known:
            raise InputError(f"the review needs {seat.full_name}'s hand, which the board lacks")
    return wanted


def _prepared(board: Board) -> int:
    """How many calls and cards came with the board, and were not its players' choices."""
    count = board.tags.get("Prepared", "")
    return int(count) if re.fullmatch("[0-9]{1,3}", count) else 0


def _turns(board: Board) -> Iterator[tuple[DealState, Call | Card]]:
    """Each call and card that can be judged, with the deal as it stood before it."""
    end = DealState.of(board)
    dealer = end.auction.dealer
    state = DealState(board.deal, end.vulnerable, Auction(dealer=dealer), dealer)
    for call in end.auction.calls:
        yield state, call
        state = state.after(call)
    if board.contract is None or board.deal is None:
        return
    # A record may give the contract without the calls, or with only some of them.
    state = DealState.of(attrs.evolve(board, played=(), claimed=None, notes=()))
    for card in board.played[: 1 if board.deal[board.contract.dummy] is None else None]:
        yield state, card
        state = state.after(card)
