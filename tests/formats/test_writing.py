"""Any board reads back as it was written."""

import html
import io
import random
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pybridgecore as pb
from pybridgecore.formats import lin, pbn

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


def urls(some):
    return "\n".join(map(lin.handviewer_url, some))


@settings(max_examples=250)
@given(st.lists(boards(), min_size=1, max_size=3))
def test_round_trip(some):
    for write in (pbn.dumps, lin.dumps, urls):
        assert list(pb.read_boards(io.BytesIO(write(some).encode()))) == some
    for line in pbn.dumps(some).split("\r\n"):
        assert len(line) <= 255 or any("ScoreTable" in board.tags for board in some)
        assert not re.search("[\x00-\x1f]", line)


BOARD = pb.Board(number=2, vulnerable="NS", deal=pb.Deal.random(seed=1), auction="E: 1NT AP")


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
    assert max(map(len, pbn.dumps([board]).splitlines())) <= 255


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("a.pbn", pb.Board(tags={"my tag": "x"}), "record 2 .* no PBN tag name"),
        ("a.pbn", pb.Board(tags={"event": "x"}), "PBN's own Event"),
        ("a.lin", pb.Board(tags={"Contract": "x"}), "from the board itself"),
        ("a.lin", pb.Board(notes=[pb.Note("x" * 2**20)]), "over the limit"),
        ("a.txt", "board", "not a Board"),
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
    assert max(map(len, pbn.dumps([board]).splitlines())) <= 255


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
    for name in ("match.pbn", "match.lin", "match.txt"):
        pb.write_boards(tmp_path / name, played)
        assert list(pb.read_boards(tmp_path / name)) == played
    theirs = pytest.importorskip("endplay.parsers.pbn").loads(pbn.dumps(played))
    for ours, other in zip(played, theirs, strict=True):
        assert other.deal.to_pbn() == str(ours.deal)
        for note, call in zip(ours.notes, other.auction, strict=True):
            assert html.unescape(call.announcement).endswith(note.text)


def test_convert(command, tmp_path):
    source, target = tmp_path / "in.pbn", tmp_path / "out.LIN"
    source.write_bytes(pbn.dumps([BOARD]).encode() + b'[Dealer "Q"]')
    assert "in.pbn, line 22" in command("convert", source, target, status=1).stderr
    assert not target.exists()
    done = command("convert", source, target, "--skip-bad")
    assert "line 22" in done.stderr
    assert list(pb.read_boards(target)) == [BOARD]
    assert "for good" in command("convert", source, source, "--skip-bad", status=1).stderr
    url = command("convert", "-", "--to", "url", typed=target.read_text()).stdout.strip()
    assert pbn.loads(command("convert", url).stdout) == [BOARD]


def test_numbered_boards_follow_the_duplicate_cycle():
    cycle = [pb.Board.numbered(number, BOARD.deal) for number in range(1, 18)]
    assert "".join(str(board.dealer) for board in cycle) == "NESW" * 4 + "N"
    assert " ".join(str(board.vulnerable) for board in cycle) == (
        "None NS EW All NS EW All None EW All None NS All None NS EW None"
    )
