from concurrent.futures import ThreadPoolExecutor
from functools import partial

import attrs
import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore import analysis, lab, scoring
from pybridgecore.lab import gains
from tests.lab.players import Faulty, Opener, Standard

match = partial(lab.match, seed=1, workers=1)
STRONG = pb.System.load("standard")
WEAK = STRONG.with_params(nt_min=14, nt_max=16)
# North takes every trick in spades, and none in notrump. Nobody else has over 10 HCP.
SUITS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


@pytest.mark.parametrize(
    ("level", "boards"), [("easy", 10), ("standard", 10), ("expert", 2), ("master", 1)]
)
def test_a_player_ties_with_itself(level, boards):
    bot = pb.computer(level, samples=2)
    result = match(bot, bot, boards=boards)
    assert (result.imps_per_board, result.differed, result.failures) == (0, 0, ())
    assert all(board.open_room == board.closed_room for board in result.boards)
    assert any(len(board.open_room.played) == 52 for board in result.boards)
    assert result.names == (f"{level} #1", f"{level} #2")


def test_a_level_named_twice_ties_exactly():
    assert match("easy", " Easy", boards=10).interval == (0, 0)


def test_the_score_is_the_first_players():
    board = pb.Board(dealer="N", vulnerable="NS", deal=SUITS)
    result = match(Opener("7S", 10), Opener("1S", 10), boards=[board], play="double-dummy")
    (only,) = result.boards
    assert (only.open_room.score_ns, only.closed_room.score_ns) == (2210, 260)
    assert only.imps == result.imps == 18
    assert [str(auction) for auction in only.auctions] == [
        "N: 7S Pass Pass Pass",
        "N: 1S Pass Pass Pass",
    ]
    assert list(result.by_opening) == ["7S vs 1S"]


def test_the_first_player_is_named_first_from_either_side():
    result = match(
        Opener("7H", 10),
        Opener("1H", 10),
        boards=[SUITS],
        dealer="E",
        vulnerable="None",
        play="double-dummy",
    )
    assert result.imps == scoring.imps(1510 - 260)
    assert list(result.by_opening) == ["7H vs 1H"]


def test_changing_places_changes_the_sign():
    one, other = match("standard", "easy", boards=20), match("easy", "standard", boards=20)
    assert [board.imps for board in one.boards] == [-board.imps for board in other.boards]
    assert one.imps > 0
    for board in one.boards:
        assert board.imps == scoring.imps(board.open_room.score_ns - board.closed_room.score_ns)


def test_double_dummy_solves_only_contracts_that_differ(monkeypatch):
    solved = []

    def counting(deal, contract, **options):
        solved.append(deal)
        return analysis.contract_tricks(deal, contract, **options)

    monkeypatch.setattr(gains, "contract_tricks", counting)
    result = match(WEAK, STRONG, boards=40, play="double-dummy")
    rooms = [(board.open_room, board.closed_room) for board in result.boards]
    assert solved
    assert set(solved) == {one.deal for one, other in rooms if one.contract != other.contract}
    for room in (room for pair in rooms for room in pair if room.declarer_tricks is not None):
        assert room.declarer_tricks == analysis.contract_tricks(room.deal, room.contract)


def test_computers_bid_as_they_would_through_views():
    quick = match(WEAK, "standard", boards=40, play="double-dummy")
    assert match(WEAK, Standard, boards=40, play="double-dummy").boards == quick.boards


def test_the_rules_where_the_auctions_parted():
    deals = pb.deals(
        4,
        seed=1,
        north="hcp == 14 and shape('4=3=3=3')",
    )
    result = match(WEAK, STRONG, boards=deals, dealer="N", play="double-dummy")
    rules = tuple(pb.suggest_call(deals[0].north, "", system=each).rule for each in (WEAK, STRONG))
    assert {board.rules for board in result.boards} == {rules}
    assert list(result.by_rule) == [" vs ".join(rules)]
    assert list(result.by_opening) == ["1NT vs 1C"]
    odd = match(Opener("2D", 14), STRONG, boards=deals[:1], dealer="N")
    assert odd.boards[0].rules == (None, rules[1])


def test_players_get_the_views_that_a_board_gives():
    views = []

    class Spy(Standard):
        def choose_call(self, view):
            views.append(view)
            return super().choose_call(view)

        def choose_card(self, view):
            views.append(view)
            return super().choose_card(view)

    board = match(Spy, Spy, boards=pb.deals(1, seed=3, east="hcp > 15")).boards[0].open_room
    assert len(views) == 2 * (len(board.auction.calls) + 52)
    for view in views:
        so_far = pb.Board(
            deal=board.deal, vulnerable=board.vulnerable, auction=view.auction, played=view.played
        )
        assert view == pb.View.of(so_far, view.seat)


def test_random_boards_are_the_seeds_deals_in_duplicate_rotation():
    rooms = [
        board.open_room for board in match(Opener, Opener, boards=5, play="double-dummy").boards
    ]
    assert [room.deal for room in rooms] == pb.deals(5, seed=1)
    assert [f"{room.number} {room.dealer} {room.vulnerable}" for room in rooms] == [
        "1 N None", "2 E NS", "3 S EW", "4 W All", "5 N NS"
    ]  # fmt: skip


def test_supplied_boards_keep_their_number_dealer_and_vulnerability(tmp_path):
    boards = [pb.Board(number=9, dealer="W", vulnerable="All", deal=SUITS)]
    pb.write_boards(tmp_path / "club.pbn", boards)
    result = match(Opener, Opener, boards=tmp_path / "club.pbn", play="double-dummy")
    assert result == match(Opener, Opener, boards=iter(boards), play="double-dummy")
    room = result.boards[0].open_room
    assert (room.number, str(room.dealer), str(room.vulnerable)) == (9, "W", "All")


def test_an_array_supplies_the_same_boards_as_a_list():
    assert match(Opener, Opener, boards=pb.deal_array(3, seed=5)) == match(
        Opener, Opener, boards=pb.deals(3, seed=5)
    )


def test_where_has_the_first_players_parameters():
    deals = pb.deals(40, seed=1)
    for boards in 2, deals:
        result = match(WEAK, STRONG, boards=boards, where="north.hcp == nt_min")
        assert {board.open_room.deal.north.hcp for board in result.boards} == {14}


def test_where_deals_the_boards_or_chooses_among_those_supplied():
    where, run = "north.hcp + south.hcp >= 22", partial(match, Opener, Opener, play="double-dummy")
    assert run(boards=3, where=where).boards == run(boards=pb.deals(3, seed=1, where=where)).boards
    deals = pb.deals(12, seed=1)
    strong = [at for at, deal in enumerate(deals, 1) if deal.north.hcp + deal.south.hcp >= 22]
    assert [board.number for board in run(boards=deals, where=where).boards] == strong


def test_a_data_sets_tables_are_used_in_place_of_the_solver(monkeypatch):
    run = partial(match, Opener("7H", 10), Opener("1NT", 10), dealer="E", play="double-dummy")
    solved = run(boards=[SUITS])
    data = lab.Dataset.of([SUITS], [analysis.trick_table(SUITS)])
    monkeypatch.setattr(gains, "contract_tricks", None)
    assert run(boards=data) == solved


def test_a_faulty_records_sound_deal_is_played(tmp_path, caplog):
    deals, path = pb.deals(3, seed=1), tmp_path / "club.pbn"
    games = [f'[Deal "{deal}"]\n' for deal in deals]
    path.write_text("\n".join([games[0], games[1] + '[Auction "E"]\n1S 1C\n', games[2]]))
    assert match(Opener, Opener, boards=path) == match(Opener, Opener, boards=deals)
    assert "club.pbn, line" in caplog.text
    path.write_text(games[0] + '\n[Deal "N:AA... - - -"]\n')
    with pytest.raises(pb.FormatError, match="line 3"):
        match(Opener, Opener, boards=path)


def test_only_a_computer_without_a_seed_takes_the_matchs():
    named = match("easy", Opener, boards=4)
    assert match(pb.computer("easy"), Opener, boards=4) == named
    assert match(pb.computer("easy", seed=2**128), Opener, boards=4) != named


def test_an_unseeded_match_reports_the_seed_that_repeats_it():
    result = lab.match("easy", "standard", boards=2, workers=1)
    assert lab.match("easy", "standard", boards=2, workers=1, seed=result.seed) == result


@pytest.mark.fallback
def test_failures_are_counted_and_shown(caplog):
    result = match("standard", Faulty(), boards=3, play="double-dummy", strict=False)
    assert result.imps == 0
    assert [(each.board, each.player, each.count) for each in result.failures] == [
        (board.number, "faulty", len(board.auctions[0].calls)) for board in result.boards
    ]
    for text in (str(result), result._repr_html_(), caplog.text):
        assert "RuntimeError: no idea" in text
    assert "failures" in repr(result)


@pytest.mark.fallback
def test_an_illegal_call_is_a_failure():
    result = match(Opener("XX", 0), "standard", boards=1, play="double-dummy", strict=False)
    assert "XX is not a legal call" in result.failures[0].cause


def test_progress_counts_up_to_the_total():
    seen = []
    match(Opener, Opener, boards=3, progress=lambda *counts: seen.append(counts))
    assert seen == [(0, 3), (1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"first": "exprt"}, "the levels are easy"),
        ({"first": 7}, "not a player"),
        ({"second": dict}, "not a player: it has no choose_call"),
        ({"boards": 0}, "boards must be"),
        ({"boards": 2.0}, "boards must be"),
        ({"boards": []}, "at least one board"),
        ({"boards": [3]}, "not a deal"),
        ({"boards": np.zeros((2, 52))}, "have the shape"),
        ({"boards": np.full((1, 4, 13), 4)}, "from 0 to 3"),
        ({"boards": np.zeros((1, 4, 13))}, "13"),
        ({"boards": [pb.Board(number=4)]}, "board 4 lacks"),
        ({"play": "poker"}, "cards, double-dummy or estimated"),
        ({"seed": "1"}, "seed"),
        ({"names": ["a", "a"]}, "2 different strings"),
        ({"names": "ab"}, "list of names"),
        ({"workers": 0}, "workers"),
        ({"executor": "dask"}, "get_executor"),
        ({"executor": ThreadPoolExecutor()}, "not both"),
        ({"checkpoint": 1}, "path"),
        ({"progress": True}, "function"),
        ({"dealer": "Q"}, "seat"),
        ({"scoring": "pairs"}, "form of scoring"),
        ({"strict": "no"}, "True or False"),
        ({"timeout": 0}, "seconds above 0"),
        ({"timeout": float("nan")}, "seconds above 0"),
        ({"timeout": "5"}, "seconds above 0"),
        ({"only_differing": True}, "only_differing must be a whole number"),
        ({"where": "hcp > 3"}, "north.hcp"),
        ({"where": "north.spades < 13", "boards": [SUITS]}, "none of the boards"),
    ],
)
def test_bad_arguments(options, reason):
    with pytest.raises(pb.InputError, match=reason):
        match(**{"first": "easy", "second": "easy", "boards": 1, **options})


def test_round_robin():
    players = {"timid": Opener(hcp=40), "standard": "standard", "wild": Opener("7NT", 12)}
    seen = []
    table = lab.round_robin(
        players, boards=6, seed=1, workers=1, progress=lambda *counts: seen.append(counts)
    )
    assert table.names == ("standard", "timid", "wild")
    direct = match(players["wild"], "standard", boards=6)
    assert table["wild", "standard"] == direct.tally == -table["standard", "wild"]
    assert sum(table.to_dict()["imps_per_board"].values()) == pytest.approx(0)
    assert f"{direct.imps_per_board:+.3f}" in str(table)
    assert seen == sorted(seen)
    assert seen[-1] == (18, 18)
    with pytest.raises(pb.InputError, match="two of the players"):
        table["wild", "wild"]
    with pytest.raises(pb.InputError, match="at least two"):
        lab.round_robin(["easy"])


BOARD = pb.Board(
    number=3,
    vulnerable="EW",
    deal=pb.Deal.random(seed=1),
    auction="E: 1NT P P P",
    claimed=13,
    tags={"Score": "EW 270"},
    notes=[pb.Note("15-17", call=0), pb.Note("Well played")],
)


def test_play_out_keeps_the_auction_and_gives_each_side_its_player():
    played = lab.play_out(BOARD, declarer=Opener(), defenders="standard")
    assert attrs.evolve(played, played=()) == attrs.evolve(
        BOARD, claimed=None, tags={}, notes=[pb.Note("15-17", call=0)]
    )
    position = pb.Position(BOARD.deal, strain="NT", leader="S")
    lowest = {pb.Side.NS: [], pb.Side.EW: []}
    for card in played.played:
        lowest[position.turn.side].append(card == min(position.legal_cards))
        position = position.after(card)
    assert position.is_over
    assert all(lowest[pb.Side.EW])
    assert not all(lowest[pb.Side.NS])


@pytest.mark.fallback
def test_play_out_notes_failures(caplog):
    class Revoker(Standard):
        def choose_card(self, view):
            return None

    with pytest.raises(pb.BridgeError, match="'plain' failed at South's card"):
        lab.play_out(BOARD, declarer="standard", defenders=Revoker())
    played = lab.play_out(BOARD, declarer="standard", defenders=Revoker(), strict=False)
    assert sum(note.card is not None for note in played.notes) == 26
    assert "South's card" in caplog.text


def test_play_out_needs_a_deal_and_an_outcome():
    play_out = partial(lab.play_out, declarer="easy", defenders="easy")
    assert len(play_out(pb.Board(deal=SUITS, contract="7S by N")).played) == 52
    assert play_out(pb.Board(deal=SUITS, auction="P P P P")).score_ns == 0
    for board in (pb.Board(deal=SUITS, auction="1S"), pb.Board(contract="7S by N"), SUITS):
        with pytest.raises(pb.InputError):
            play_out(board)
