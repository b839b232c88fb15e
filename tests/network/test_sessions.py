"""Our host against our clients, when nothing goes wrong."""

import re

import attrs
import pytest

import pybridgecore as pb
from pybridgecore import lab, network
from pybridgecore.network import client
from tests.network.wire import (
    FLAT,
    HANG_UP,
    STANDARD,
    TEAMS,
    TIMEOUT,
    TRANSFER,
    VOID,
    Scripted,
    Tap,
    hosting,
    session,
)

AUCTIONS = (VOID, "1NT P 2D X XX P 4H AP"), (FLAT, "P P P P")
BOARDS = [
    pb.Board(number=7, dealer="N", vulnerable="EW", deal=VOID),
    pb.Board(number=8, dealer="N", vulnerable="All", deal=FLAT),
]


def tapped(**rules):
    return {seat: Tap(**rules) for seat in TEAMS}


def bare(boards):
    return [attrs.evolve(board, notes=(), tags={}) for board in boards]


@pytest.fixture(scope="module")
def clean():
    taps, player = tapped(), Scripted(*AUCTIONS)
    return *session(BOARDS, player, taps), taps, player


def test_the_lines_are_those_of_the_protocol(clean):
    _, _, taps, _ = clean
    north, south = taps["N"], taps["S"]
    assert south.said[:12] == [
        'Connecting "Reds" as South using protocol version 18',
        "South ready for teams",
        "South ready to start",
        "South ready for deal",
        "South ready for cards",
        "South ready for North's bid",
        "South ready for East's bid",
        f"South bids 2D Alert. {pb.explain('1NT P 2D')[-1].text}",
        "South ready for West's bid",
        "South ready for North's bid",
        "South ready for East's bid",
        "South bids 4H",
    ]
    assert taps["W"].heard[:7] == [
        'West ("Blues") seated',
        'Teams : N/S : "Reds" E/W : "Blues"',
        "Start of board",
        "Board number 7. Dealer North. E/W vulnerable.",
        "West's cards : S T 7 6 5 2. H -. D 5 3 2. C A K T 6 3.",
        "North bids 1NT",
        "East passes",
    ]
    assert {"West doubles", "North redoubles"} < set(taps["E"].heard)
    assert "Dummy's cards : S A Q 3. H K 7 2. D A J 6 4. C Q 8 2." in south.heard
    assert {"South to lead", "Dummy to lead"} < set(south.heard)
    assert "North ready for dummy's card to trick 13" in north.said
    assert "North ready for dummy" not in north.said
    assert sum(" plays " in line for line in north.heard) == 52
    assert sum(bool(re.fullmatch(r"North plays [2-9TJQKA][SHDC]", it)) for it in south.said) == 13
    clock = r"this board  \d\d:\d\d,  total  \d:\d\d:\d\d"
    timing = f"Timing - N/S : {clock}.  E/W : {clock}"
    assert sum(bool(re.fullmatch(timing, line)) for line in north.heard) == 2
    assert north.heard[-1] == "End of session"


def test_each_client_has_the_boards_that_the_host_has(clean):
    hosted, joined, _, _ = clean
    assert [str(board.contract) for board in hosted] == ["4H by S", "None"]
    assert (len(hosted[0].played), hosted[1].passed_out) == (52, True)
    for seat, (played, passed) in joined.items():
        assert bare([played]) == bare(hosted[:1])
        assert played.tags == hosted[0].tags == {s.full_name: TEAMS[str(s)] for s in pb.Seat}
        assert (passed.number, passed.vulnerable, passed.passed_out) == (8, pb.Vulnerability.ALL, 1)
        assert [hand for hand in passed.deal.hands if hand] == [pb.Deal.parse(FLAT)[seat]]


def test_a_player_sees_just_what_it_would_at_home(clean):
    hosted, _, _, player = clean
    assert len(player.views) == 10 + 52 + 4
    for view in player.views:
        board = hosted[view.vulnerable is pb.Vulnerability.ALL]
        so_far = pb.Board(
            vulnerable=board.vulnerable, deal=board.deal, auction=view.auction, played=view.played
        )
        assert view == pb.View.of(so_far, view.seat)


def test_a_seat_is_sent_only_its_own_hand_and_dummy_after_the_lead(clean):
    hosted, _, taps, _ = clean
    for seat, tap in taps.items():
        name = pb.Seat.parse(seat).full_name
        shown = [line.partition("'s")[0] for line in tap.heard if "cards" in line]
        assert shown == [name, *["Dummy"] * (seat != "N"), name]
        if seat != "N":
            at = next(at for at, line in enumerate(tap.heard) if line.startswith("Dummy's"))
            lead = hosted[0].played[0]
            before = "West to lead" if seat == "W" else f"West plays {lead.rank}{lead.suit}"
            assert tap.heard[at - 1] == before


@pytest.mark.parametrize(
    ("version", "alerts", "is_explained", "is_known"),
    [
        ("18", "bids", False, False),
        ("18.", "bids", False, False),
        ("19", "bids", True, True),
        ("18 and more", "bids", True, True),
        ("18", "all", True, False),
    ],
)
def test_extras_go_only_to_programs_known_to_read_them(version, alerts, is_explained, is_known):
    taps = tapped(up=[("18$", version), ("^West doubles.*", "West doubles Alert. Takeout")])
    hosted, joined = session(BOARDS[:1], Scripted(*AUCTIONS), taps, alerts=alerts)
    text = pb.explain("1NT P 2D")[-1].text
    for seat in "EW":
        assert "South bids 2D Alert." + f" {text}" * is_explained in taps[seat].heard
    assert "West doubles" + " Alert. Takeout" * is_explained in taps["N"].heard
    assert "South bids 2D" in taps["N"].heard
    assert "West doubles" in taps["E"].heard
    assert {pb.Note(text, call=2, alert=True), pb.Note("Takeout", call=3, alert=True)} <= set(
        hosted[0].notes
    )
    assert taps["N"].heard[1] == 'Teams : N/S : "Reds" E/W : "Blues"' + ". Playing IMP" * is_known
    assert joined["N"][0].tags.get("Scoring") == ("IMP" if is_known else None)


@pytest.mark.parametrize(
    ("words", "tag", "scoring"),
    [
        ("IMPs.", "IMP", "imps"),
        ("MP", "MP", "matchpoints"),
        ("matchpoints", "MP", "matchpoints"),
        ("for fun", None, "imps"),
    ],
)
def test_a_client_plays_for_the_scoring_that_the_manager_names(words, tag, scoring):
    player, tap = Scripted(*AUCTIONS), Tap(down=[("^Teams.*", rf"\g<0>. Playing {words}")])
    _, joined = session([FLAT], player, {"N": tap}, players=dict.fromkeys("ESW", STANDARD))
    assert (joined["N"][0].tags.get("Scoring"), player.views[0].scoring) == (tag, scoring)


def then(line):
    return rf"\g<0>\r\n{line}"


VARIATIONS = {
    "WBridge5 and OpenSpiel": {
        "up": [
            ("as (North) using", r"as  \1  using"),
            ("ready for", "ready  for "),
            ("dummy's", "Dummy's"),
            (r"^\w+ (passes|doubles|redoubles)", lambda found: found[0].upper()),
            ("plays ..", lambda found: found[0].lower()),
        ],
        "down": [
            ("^Teams : N/S : (.*) E/W : ", r"Teams: N/S \1 E/W "),
            ("Start of board", "start of board"),
            (r"cards : (S.*?\.) (H.*?\.) (D.*?\.) (C.*?\.)", r"cards: \4 \3 \2 \1"),
            ("plays ..", lambda found: found[0].lower()),
            ("^Dummy to lead", "SOUTH to lead"),
            ("^North plays", "dummy plays"),
            (r"(\d+:[\d:]+)", r"[\1]"),
        ],
    },
    "BEN and ZBridge": {
        "up": [
            ("version 18", "version 18 and more"),
            ("(passes|bids 4H)", r"\1 Infos. Natural"),
            ("(plays ..)", r"\1. A signal"),
            ("dummy's", "North's"),
        ],
        "down": [
            (r'\((".*")\)', r"\1"),
            ("^(Teams.*) E/W : (.*)", r"\1. E/W : \2. Playing IMP"),
            ("Start of board", "Start of Board"),
            (r"-\.", "-"),
            ("(plays ..)", r"\1. A signal"),
            ("^Dummy's", "North's"),
        ],
    },
    "asides and repeats": {
        "up": [
            (r"^(\w+) ready for dummy$", then(r"\1 received dummy")),
            (r"^(\w+) ready for cards", then(r"\1 received cards\r\nGood luck, all")),
            ("^.* (ready to start|ready for deal|bids 1NT)", then(r"\g<0>")),
        ],
        "down": [
            ("^(Teams|Start of board|Dummy's cards|.* to lead).*", then(r"\g<0>")),
            ("^Timing.*", then(r'\g<0>\r\nTeams : N/S : "Reds" E/W : "Blues"')),
            ("^Board number.*", then("Welcome to round 2")),
            ("^End of session", r"NS: 620 EW: 0\r\n\g<0>"),
        ],
    },
    "bridge_env and loose ends": {
        "up": [
            ("version 18", "version 19"),
            ("plays (.)(.)", r"plays \2\1"),
            ("passes", "passes."),
            ("^North plays", "Dummy plays"),
            ("$", "\n"),
        ],
        "down": [
            (r'\("(.*)"\)', r"\1"),
            (r" Alert\. ", ""),
            ("plays (.)(.)", r"plays \2\1"),
            (" T ", " 10 "),
            ("^Timing.*", ""),
        ],
    },
}


@pytest.mark.parametrize("rules", VARIATIONS.values(), ids=VARIATIONS)
def test_other_programs_spellings_give_the_same_boards(clean, rules, monkeypatch):
    monkeypatch.setattr(client, "_PAUSE", 0)
    taps = tapped(**rules)
    hosted, joined = session(BOARDS, Scripted(*AUCTIONS), taps)
    assert bare(hosted) == bare(clean[0])
    assert all(bare(joined[seat]) == bare(clean[1][seat]) for seat in TEAMS)
    used = set().union(*(tap.changed for tap in taps.values()))
    assert used == {pattern for pattern, _ in rules["up"] + rules["down"]}
    assert not any("signal" in line for tap in taps.values() for line in tap.heard)


def test_no_text_passes_between_partners_and_a_visitors_text_stays_text(tmp_path):
    text = 'spades ♠ \x1b[2J"] [Result "13"] {|pg|}\rEast bids 7NT'
    taps = tapped()
    taps["N"].up = [("passes", lambda _: f"passes Infos. {text}")]
    taps["E"].up = [("passes", "passes, holding a heart honour")]
    taps["S"].up = taps["W"].up = [("18$", "19")]
    for output in tmp_path / "out.pbn", tmp_path / "out.lin":
        hosted, _ = session([FLAT], Scripted(*AUCTIONS), taps, output=output)
        assert tuple(pb.read_boards(output)) == hosted
    plain = 'spades S ?[2J"] [Result "13"] {|pg|}?East bids 7NT'
    assert hosted[0].notes == (pb.Note(plain, call=0),)
    assert f"North passes Infos. {plain}" in taps["W"].heard
    assert "North passes" in taps["S"].heard
    assert not any("honour" in line for tap in taps.values() for line in tap.heard)


@pytest.mark.parametrize(
    ("alerts", "told"), [("bids", ["2S"]), ("all", ["doubles", "2S"]), ("none", [])]
)
def test_which_calls_are_alerted(alerts, told):
    auction = "1C 1S X P 2C P 2S P 3NT AP"
    player, tap = Scripted((TRANSFER, auction)), Tap(up=[("18$", "19")])
    player.system = "acol"
    players = dict.fromkeys("NSW", player)
    session([TRANSFER], player, {"E": tap}, players=players, alerts=alerts, timing=False)
    assert tap.heard[-1] == "End of session"
    assert re.findall(r"South (?:bids )?(\w+) Alert\. \w", " ".join(tap.heard)) == told


def test_a_host_with_no_alerts_records_a_visitors_but_relays_none():
    taps = tapped(up=[("18$", "19"), ("North passes", "North passes Alert. Weak")])
    hosted, _ = session([FLAT], Scripted(*AUCTIONS), taps, alerts="none")
    assert hosted[0].notes == (pb.Note("Weak", call=0, alert=True),)
    assert "North passes" in taps["E"].heard


def test_timing_can_be_left_out():
    tap, player = Tap(), Scripted(*AUCTIONS)
    session([FLAT], player, {"W": tap}, players=dict.fromkeys("NES", player), timing=False)
    assert tap.heard[-2:] == ["South passes", "End of session"]
    assert tap.heard[1] == 'Teams : N/S : "scripted" E/W : "Blues"'


def test_each_board_is_on_disk_as_it_ends_and_a_file_of_results_can_be_replayed(tmp_path):
    output, counts = tmp_path / "match.pbn", []
    hosted = network.Host(
        2,
        port=0,
        seed=1,
        players=dict.fromkeys("NESW", lambda view: "pass"),
        two_rooms=True,
        output=output,
        on_board=lambda _: counts.append(len(list(pb.read_boards(output)))),
    ).play()
    assert counts == [1, 2, 3, 4]
    assert tuple(pb.read_boards(output)) == hosted
    assert hosted[0].deal == hosted[1].deal != hosted[2].deal
    again = network.Host(output, port=0, players=dict.fromkeys("NESW", lambda view: "pass")).play()
    assert bare(again) == bare(hosted[::2])


def test_two_rooms_of_visitors_play_as_the_laboratory_does():
    players = {"Reds": STANDARD, "Blues": pb.computer("easy", system="acol", seed=1)}
    systems = {"Reds": "acol", "Blues": "standard"}
    with hosting([TRANSFER], two_rooms=True) as (host, hosted, pool):
        for team, player in players.items():
            for _ in range(4):
                options = {"team": team, "their_system": systems[team], "timeout": TIMEOUT}
                pool.submit(network.join, str(host.port), player, **options)
        boards = hosted.result()
    assert host.boards == boards
    first, second = boards[0].tags["HomeTeam"], boards[0].tags["VisitTeam"]
    (expected,) = lab.match(players[first], players[second], boards=[TRANSFER], workers=1).boards
    assert bare(boards) == [expected.open_room, expected.closed_room]
    assert (host.tally.boards, host.tally.imps) == (1, expected.imps)
    assert [(each.tags["Room"], each.tags["North"]) for each in boards] == [
        ("Open", first),
        ("Closed", second),
    ]


@pytest.mark.parametrize("system", [None, "standard"])
def test_a_strangers_calls_are_explained_only_if_it_names_a_system(system):
    def bidder(view):
        return Scripted(*AUCTIONS).choose_call(view)

    bidder.system = system
    tap = Tap(up=[("^West doubles", HANG_UP)])
    players = dict.fromkeys("NES", bidder)
    session([VOID], Scripted(*AUCTIONS), {"W": tap}, players=players)
    (line,) = (line for line in tap.heard if line.startswith("South bids 2D"))
    assert ("Alert" in line) == (system is not None)


@pytest.mark.fallback
def test_standard_stands_in_only_if_asked_to():
    players = dict.fromkeys("ESW", Scripted(*AUCTIONS))
    board = pb.Board(dealer="E", deal=FLAT)
    taps, lenient = {"N": Tap()}, {"strict": False}
    hosted, joined = session([board], lambda view: "8NT", taps, players=players, joining=lenient)
    assert hosted[0].passed_out
    assert joined["N"][0].notes[0].text.startswith("Standard chose for North: ParseError")


def test_given_boards_are_held_to_the_limit_of_a_session(monkeypatch):
    monkeypatch.setattr("pybridgecore.network.schedule.MOST_BOARDS", 2)
    deals = [pb.Deal.random(seed=seed) for seed in range(3)]
    network.Host(deals[:2], port=0).close()
    for boards in (deals, []):
        with pytest.raises(pb.InputError, match="at least one board, and at most 2"):
            network.Host(boards, port=0)
