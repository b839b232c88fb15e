"""Any board reads back as it was written."""

import html
import io
import os
import random
import re
import tempfile

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pybridgecore as pb
from pybridgecore.formats import lin, pbn
from tests.formats.other_programs import as_linked, check_endplay_reads_lin, check_endplay_reads_pbn

AWKWARD = [
    *'"\\{}[]|;%#?,=!&<*- \t\r\n\0\x1a\ufeff\ud800\u2028é♠桥n1',
    *("\n\n", "##", "&#", "&#10;", "&#;", "Alert", "Alert: ", '"]', '[Deal "', "md|", "x" * 240),
    "https://a.example/?lin=",
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join)
names = st.sampled_from(
    ["Event", "North", "West", "Room", "ScoreTable", "Assisted", "LinZz", "LinMb"]
)


@st.composite
def boards(draw):
    chance = random.Random(draw(st.integers(0, 10**6)))

    def maybe(value):
        return chance.choice([value, value, value, None])

    deal = pb.Deal.random(seed=chance.getrandbits(32))
    auction = pb.Auction(dealer=chance.choice(list(pb.Seat)))
    for _ in range(chance.choice([0, 2, 99, 99, 99])):
        if not auction.is_over:
            auction = auction.after(chance.choice([*auction.legal_calls[:4], "P", "P"]))
    contract, played, claimed = auction.contract, (), None
    if contract:
        position = pb.Position(deal, strain=contract.strain, leader=contract.leader)
        for _ in range(chance.choice([0, 52, chance.randrange(52)])):
            position = position.after(chance.choice(position.legal_cards))
        played, claimed = position.played, maybe(position.tricks(contract.declarer))
    shown = maybe(chance.choice([auction, pb.Auction(auction.calls[:3], dealer=auction.dealer)]))
    places = [{}, *({"call": at} for at in range(len(shown.calls) if shown else 0))]
    places += [{"card": at} for at in range(0, len(played), 7)]
    return pb.Board(
        number=maybe(chance.randrange(40)),
        dealer=maybe(auction.dealer),
        vulnerable=maybe(chance.choice(list(pb.Vulnerability))),
        deal=maybe(pb.Deal(*map(maybe, deal.hands))),
        auction=shown,
        contract=contract,
        passed_out=auction.passed_out,
        played=played,
        claimed=claimed,
        tags=draw(st.dictionaries(names, texts)),
        notes=[
            pb.Note(text, alert=chance.random() < 0.4, **chance.choice(places))
            for text in draw(st.lists(texts, max_size=8))
        ],
    )


def longest_line(text):
    return max(map(len, text.encode().splitlines(keepends=True)))


def urls(some):
    return "\n".join(map(lin.handviewer_url, some))


@settings(max_examples=250)
@given(st.lists(boards(), min_size=1, max_size=3))
def test_round_trip(some):
    for write in (pbn.dumps, lin.dumps):
        assert list(pb.read_boards(io.BytesIO(write(some).encode()))) == some
    assert lin.loads(urls(some)) == [*map(as_linked, some)]
    text = pbn.dumps(some)
    assert not re.search("[\x00-\x1f]", text.replace("\r\n", ""))
    if longest_line(text) > 255:
        assert any("ScoreTable" in board.tags for board in some)
        assert "% EXPORT" not in text


@settings(max_examples=100)
@given(st.lists(boards(), min_size=1, max_size=3))
def test_endplay_reads_any_board(some):
    check_endplay_reads_lin(some)
    # A table needs the names of its columns, and these have none.
    check_endplay_reads_pbn([board for board in some if "ScoreTable" not in board.tags])


BOARD = pb.Board(number=2, vulnerable="NS", deal=pb.Deal.random(seed=1), auction="E: 1NT AP")


@pytest.mark.parametrize("auction", ["E: 1C 1D P", "E: 1C P P", "N: 1C X XX P"])
def test_made_up_calls_keep_the_auction_open_for_declarer(auction):
    board = attrs.evolve(BOARD, dealer=auction[0], auction=auction, contract="4D by W")
    check_endplay_reads_lin([board])
    assert lin.loads(lin.dumps([board])) == [board]


def test_export_form():
    tags = {"Zone": "1", "ScoreTable": "Score\\4R\n90", "North": "Ann", "Annotator": "Bo"}
    text = pbn.dumps(
        [attrs.evolve(BOARD, tags=tags, claimed=7, played=[next(iter(BOARD.deal.south))])]
    )
    assert text.startswith("% PBN 2.1\r\n% EXPORT\r\n")
    assert " ".join(re.findall(r"^\[(\w+)", text, re.MULTILINE)) == (
        "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer"
        " Contract Result Annotator Zone Auction Play ScoreTable"
    )
    assert f'[Deal "E:{BOARD.deal.east} ' in text
    assert ' - - -\r\n*\r\n[ScoreTable "Score\\4R"]\r\n90\r\n' in text


def test_many_long_notes_in_any_script():
    auction = pb.Auction([*pb.Auction().legal_calls[1:], "P", "P", "P"])
    notes = [pb.Note(f"{at} ♠ ставка 叫牌 " * at, call=at, alert=at % 2 == 0) for at in range(38)]
    board = pb.Board(auction=auction, notes=[*notes, pb.Note("é" * 999)], tags={"Site": '"' * 999})
    assert pbn.loads(pbn.dumps([board])) == lin.loads(lin.dumps([board])) == [board]
    assert longest_line(pbn.dumps([board])) <= 255


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("a.pbn", pb.Board(tags={"my tag": "x"}), "record 2 .* no PBN tag name"),
        ("a.pbn", pb.Board(tags={"event": "x"}), "PBN's own Event"),
        ("a.lin", pb.Board(tags={"Contract": "x"}), "from the board itself"),
        ("a.lin", pb.Board(notes=[pb.Note("x" * 2**20)]), "over the limit"),
        ("a.txt", "board", "record 2 .* not a deal"),
        ("a.html", 5, "record 2 .* not a deal"),
        ("a.pbn", None, "record 2 .* not a deal"),
        ("a.csv", BOARD, "names no format"),
    ],
)
def test_a_failed_write_changes_nothing(name, bad, message, tmp_path):
    (tmp_path / name).write_text("precious")
    with pytest.raises(pb.InputError, match=message):
        pb.write_boards(tmp_path / name, [BOARD, bad])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_many_notes_on_one_call_keep_to_the_line_length():
    board = attrs.evolve(BOARD, notes=[pb.Note(str(number), call=0) for number in range(200)])
    assert pbn.loads(pbn.dumps([board])) == [board]
    assert longest_line(pbn.dumps([board])) <= 255


def test_a_call_cites_one_note_and_the_others_follow_its_tag():
    notes = [pb.Note("15-17", call=0, alert=True), pb.Note("slow", call=0)]
    text = pbn.dumps([attrs.evolve(BOARD, notes=notes)])
    assert '1NT =1= Pass Pass Pass\r\n[Note "1:Alert: 15-17"]\r\n{=1= slow}\r\n' in text


@pytest.mark.parametrize(
    "parts",
    [
        {"number": None},
        {"vulnerable": None},
        {"dealer": None, "auction": None},
        {"tags": {"ScoreTable": "Score\n" + "9" * 254}},
        {
            "auction": pb.Auction(pb.Auction().legal_calls[1:]),
            "contract": None,
            "notes": [pb.Note(str(at), call=at) for at in range(33)],
            "dealer": None,
        },
    ],
)
def test_only_the_export_format_is_marked_as_such(parts):
    text = pbn.dumps([BOARD, attrs.evolve(BOARD, **parts)])
    assert "EXPORT" not in text
    assert '""' not in text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", [None, "", "\r\n"])
@pytest.mark.parametrize("before", ["", "%"])
def test_pbn_has_crlf_however_a_text_file_translates(encoding, newline, before):
    with tempfile.NamedTemporaryFile("w", encoding=encoding, newline=newline) as file:
        file.writelines(before)
        pbn.dump([BOARD], file)
        file.write("%")
        file.flush()
        with open(os.dup(file.fileno()), "rb") as written:
            written.seek(0)
            assert written.read() == f"{before}{pbn.dumps([BOARD])}%".encode(encoding)


def test_a_link_holds_no_other_names():
    tags = {"North": "Ann", "Annotator": "Zed", "ScoreTable": 'Names\n"Zed - Zoe"', "LinZz": "Zed"}
    board = attrs.evolve(BOARD, tags=tags, notes=[pb.Note("Zed won"), pb.Note("weak", call=0)])
    link = lin.handviewer_url(board)
    assert "Zed" not in link
    (shown,) = lin.loads(link)
    assert (shown.tags, shown.notes) == ({"North": "Ann"}, (pb.Note("weak", call=0),))


def test_lin_has_stand_ins_for_a_missing_dealer_and_auction():
    board = pb.Board(number=2, deal=BOARD.deal, contract="4SX by W", claimed=9)
    text = lin.dumps([board])
    assert "|md|4S" in text
    assert re.findall(r"mb\|(\w+)", text) == ["p", "p", "4S", "d", "p", "p", "p"]
    assert "not recorded" in text
    assert lin.loads(text) == lin.loads(lin.handviewer_url(board)) == [board]


def test_lin_written_by_the_first_release_reads_the_same():
    hands = "SQ84HAK875DA52C53,SA5HT62DJT43CAQT8,SKJ93HQJ4D876CK62,ST762H93DKQ9CJ974"
    (board,) = lin.loads(f"pn|,,,|st||md|{hands}|rh||xt|Contract=4SX by W|nt|hi|mc|9|pg||")
    assert board == pb.Board(deal=board.deal, contract="4SX by W", claimed=9, notes=[pb.Note("hi")])


@pytest.mark.parametrize(
    "parts",
    [
        {"passed_out": "no"},
        {"auction": "1H", "passed_out": True},
        {"auction": "1H 2S", "contract": "2H by N"},
    ],
)
def test_a_board_refuses_an_impossible_outcome(parts):
    with pytest.raises(pb.InputError):
        pb.Board(**parts)


def test_a_finished_match_exports_with_its_explanations(tmp_path):
    with pb.Table(scoring="chicago", level="standard", humans=[], seed=3) as table:
        table.play_match()
        played = list(table.boards)
    assert all(len(board.notes) == len(board.auction.calls) for board in played)
    for name in ("match.pbn", "match.lin"):
        pb.write_boards(tmp_path / name, played)
        assert list(pb.read_boards(tmp_path / name)) == played
    theirs = pytest.importorskip("endplay.parsers.pbn").loads(pbn.dumps(played))
    for ours, other in zip(played, theirs, strict=True):
        assert other.deal.to_pbn() == str(ours.deal)
        for note, call in zip(ours.notes, other.auction, strict=True):
            assert html.unescape(call.announcement).endswith(note.text)


def test_convert(run, tmp_path):
    source, target = tmp_path / "in.pbn", tmp_path / "out.LIN"
    source.write_bytes(pbn.dumps([BOARD]).encode() + b'[Dealer "Q"]')
    assert "in.pbn, line 22" in run("convert", source, target, status=1).stderr
    assert not target.exists()
    done = run("convert", source, target, "--skip-bad")
    assert "line 22" in done.stderr
    assert list(pb.read_boards(target)) == [BOARD]
    assert "for good" in run("convert", source, source, "--skip-bad", status=1).stderr
    url = run("convert", "-", "--to", "url", typed=target.read_text()).stdout.strip()
    assert pbn.loads(run("convert", url).stdout) == [BOARD]


def test_numbered_boards_follow_the_duplicate_cycle():
    cycle = [pb.Board.numbered(number, BOARD.deal) for number in range(1, 18)]
    assert "".join(str(board.dealer) for board in cycle) == "NESW" * 4 + "N"
    assert " ".join(str(board.vulnerable) for board in cycle) == (
        "None NS EW All NS EW All None EW All None NS All None NS EW None"
    )


@pytest.mark.parametrize("name", ["a.pbn", "a.lin", "a.txt", "a.html"])
def test_deals_are_written_as_numbered_boards(name, tmp_path):
    first, second, third = (pb.Deal.random(seed=seed) for seed in range(3))
    own = pb.Board.numbered(9, second)
    boards = [pb.Board.numbered(1, first), own, pb.Board.numbered(3, third)]
    pb.write_boards(tmp_path / name, iter([first, own, str(third)]))
    pb.write_boards(tmp_path / f"as boards {name}", boards)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"as boards {name}").read_bytes()
    with pytest.raises(pb.InputError, match="not a list of boards or deals"):
        pb.write_boards(tmp_path / name, first)
