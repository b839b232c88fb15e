"""Random legal and illegal actions on two tables, one of which is saved and loaded at whim."""

import json
import tempfile
from functools import cache
from pathlib import Path

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import pybridgecore as pb

pytestmark = pytest.mark.filterwarnings("ignore:Undo is off")

SEATS = st.sampled_from(pb.Seat)
ANY_SEAT = st.none() | SEATS
CALLS = st.sampled_from([*pb.Auction().legal_calls, "X", "XX", "8C"])
CARDS = st.builds(pb.Card, st.sampled_from(pb.Suit), st.sampled_from(pb.Rank))


@cache
def played_boards():
    table = pb.Table(scoring="imps", boards=3, seed=5)
    table.play_match()
    return table.boards


@st.composite
def duplicate_options(draw):
    """Boards cut at any point, some beside a record of their result."""
    boards = []
    for board in played_boards():
        calls, cards = st.integers(0, len(board.auction.calls) - 1), st.integers(0, 51)
        cut = {"calls": draw(calls)} if draw(st.booleans()) else {"cards": draw(cards)}
        boards.append(board.up_to(**cut))
        if draw(st.booleans()):
            boards.append(attrs.evolve(board.up_to(cards=0), claimed=draw(st.integers(0, 13))))
    return {
        "scoring": draw(st.sampled_from(["imps", "matchpoints"])),
        "boards": boards,
        "start": draw(st.sampled_from(["record", "deal"])),
    }


MATCHES = duplicate_options() | st.fixed_dictionaries(
    {"scoring": st.sampled_from(["rubber", "chicago"]), "first_dealer": SEATS}
)


def snapshot(table):
    views = [table.view(seat) for seat in pb.Seat]
    return views, table.phase, table.actor, table.score, table.assists, table.can_undo


class TwinTables(RuleBasedStateMachine):
    @initialize(
        humans=st.sets(SEATS) | st.just({pb.Seat.SOUTH}),
        match=MATCHES,
        names=st.dictionaries(SEATS, st.just("Ada")),
        level=st.sampled_from(["easy", "standard"]),
        practice=st.booleans(),
        play_for_declarer=st.booleans(),
        seed=st.integers(0, 1000),
    )
    def sit_down(self, match, **options):
        self.table, self.twin = pb.Table(**match, **options), pb.Table(**match, **options)
        self.scoring = match["scoring"]
        self.events = []
        self.table.subscribe(self.events.append)
        self.assists = ()

    def attempt(self, name, *arguments, **options):
        """Do the same at both tables. Returns the error, having checked that it changed nothing."""
        outcomes = []
        for table in (self.table, self.twin):
            before = snapshot(table), len(self.events)
            try:
                getattr(table, name)(*arguments, **options)
                outcomes.append(None)
            except pb.BridgeError as error:
                outcomes.append(str(error))
                assert (snapshot(table), len(self.events)) == before
        assert outcomes[0] == outcomes[1]
        return outcomes[0]

    @rule(call=CALLS, seat=ANY_SEAT)
    def any_call(self, call, seat):
        legal = str(call) in map(str, self.table.legal_calls) and seat in (None, self.table.actor)
        assert (self.attempt("call", call, seat=seat) is None) == legal

    @rule(card=CARDS, seat=ANY_SEAT)
    def any_card(self, card, seat):
        legal = card in self.table.legal_cards and seat in (None, self.table.actor)
        assert (self.attempt("play", card, seat=seat) is None) == legal

    @precondition(lambda self: self.table.legal_cards)
    @rule()
    def revoke(self):
        table = self.table
        for card in set(table.view(table.turn).hand) - set(table.legal_cards):
            if table.view(table.turn).seat is table.turn:
                assert f"{table.turn.full_name} holds a" in self.attempt("play", card)

    @rule(count=st.sampled_from([1, 1, 5, 25]), pick=st.integers(0, 3))
    def lawful_actions(self, count, pick):
        for _ in range(count):
            if choices := self.table.legal_calls or self.table.legal_cards:
                name = "call" if self.table.legal_calls else "play"
                assert self.attempt(name, choices[pick % len(choices)]) is None
                pick //= 2
            elif self.table.turn is not None:
                assert self.attempt("step") is None

    @rule(name=st.sampled_from(["step", "advance", "think", "hint", "next_deal", "close"]))
    def plain_action(self, name):
        self.attempt(name)

    @rule(name=st.sampled_from(["takeover", "hand_back", "claim", "concede"]), seat=SEATS)
    def action_for_a_seat(self, name, seat):
        assert self.attempt(name, seat=seat) is not None or seat in self.table.humans

    @precondition(lambda self: len(self.table.view("N").played) > 30)
    @rule(tricks=st.integers(0, 6))
    def claim_some(self, tricks):
        table = self.table
        seat = table.actor
        if table.legal_cards and self.attempt("claim", tricks=tricks) is None:
            board, won = table.boards[-1], table.view(seat).to_dict()["tricks_won"]
            declaring = seat.side is board.contract.declarer.side
            taken = board.declarer_tricks if declaring else 13 - board.declarer_tricks
            assert taken >= won[str(seat.side)] + tricks

    @rule(seat=SEATS, calls=st.booleans(), cards=st.booleans())
    def assist(self, seat, calls, cards):
        self.attempt("assist", seat, suggested_calls=calls, guided_play=cards)
        assert self.table.suggestion == self.twin.suggestion

    @rule()
    def undo(self):
        allowed, calls = self.table.can_undo, self.table.view("N").auction.calls
        assert (self.attempt("undo") is None) == allowed
        assert self.table.view("N").auction.calls == (calls[:-1] if allowed else calls)

    @rule()
    def go_back(self):
        table, people = self.table, self.table.humans
        if people and table.screen(people[0])["can_go_back"]:
            used = len(table.assists)
            self.table, self.twin = (it.replay(last_decision=True) for it in (table, self.twin))
            self.table.subscribe(self.events.append)
            self.assists = self.table.assists
            assert (self.table.actor, self.table.score) == (people[0], table.score)
            assert len(self.assists) == used + 1
        elif table.turn is not None:
            assert self.attempt("replay", last_decision=True) is not None

    @precondition(lambda self: len(self.events) > 60)
    @rule()
    def abandon(self):
        self.attempt("abandon")
        assert self.table.phase is pb.Phase.MATCH_OVER

    @rule()
    def save_and_load(self):
        with tempfile.TemporaryDirectory() as folder:
            self.twin.save(Path(folder, "game.json"))
            self.twin = pb.Table.load(Path(folder, "game.json"))
        assert self.twin.boards == self.table.boards

    @rule()
    def to_a_database_and_back(self):
        systems = {}
        row = json.dumps(self.twin.to_dict(systems=systems))
        self.twin = pb.Table.from_dict(json.loads(row), systems=systems)
        assert self.twin.boards == self.table.boards

    @invariant()
    def each_duplicate_board_is_compared(self):
        sheet = self.table.score
        assert self.table.view("N").scoring == self.scoring
        if isinstance(sheet, pb.scoring.Duplicate):
            assert [bool(each.others) for each in sheet.comparisons] == [True] * len(sheet.results)
            both = sheet.total("NS") + sheet.total("EW")
            assert both == pytest.approx(0 if self.scoring == "imps" else 100)

    @invariant()
    def the_tables_agree_and_help_stays_on_record(self):
        assert snapshot(self.table) == snapshot(self.twin)
        assert self.table.assists[: len(self.assists)] == self.assists
        self.assists = self.table.assists
        assert [e.kind for e in self.events].count("deal") == len(self.table.score.results)

    @invariant()
    def a_defender_sees_only_its_own_hand_and_dummys(self):
        view = self.table.view("E")
        if view.contract is None or view.contract.declarer.side is pb.Side.NS:
            assert (view.dummy is None) == (not view.played)
            hidden = self.table.view("W").hand
            assert len(hidden) < 3 or f'"{hidden}"' not in json.dumps(view.to_dict())


TestTwinTables = TwinTables.TestCase
TestTwinTables.settings = settings(max_examples=30, stateful_step_count=40)
