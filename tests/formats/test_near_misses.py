"""Records that are nearly right, partly right, or of another format."""

import io
import pickle

import attrs
import pytest

import pybridgecore as pb
from pybridgecore import Note
from pybridgecore.formats import lin, pbn
from pybridgecore.formats.rescue import read_deals
from tests.formats.test_reading import BID, DEAL, HEAD, LIN, MD, VIEWER, one

DEALT = pb.Board(dealer="N", vulnerable="None", deal=DEAL)
AUCTIONED = attrs.evolve(DEALT, auction="1H P 2H AP")
TRICK = '[Play "E"]\nS2 S4 SA S3\n'


def fault_of(source):
    errors = []
    assert not list(pb.read_boards(source, on_error=errors.append))
    (error,) = errors
    return error


@pytest.mark.parametrize(
    "calls", ["P P P P", "P P P\nP P P", "P P P AP", "AP Pass", "AP AP", "P P P * P", "P P P*"]
)
def test_surplus_passes_are_dropped(calls):
    assert one(f'{HEAD}[Auction "N"]\n1H P 2H {calls}') == AUCTIONED


def test_surplus_passes_in_lin_and_after_a_pass_out():
    assert one(f"{LIN}mb|p|mb|p|an|late|") == attrs.evolve(AUCTIONED, notes=[Note("late", call=5)])
    assert len(one(f'{HEAD}[Auction "N"]\nP P P P P P').auction.calls) == 4


@pytest.mark.parametrize("calls", ["P P P P 3H", "P P P X P P P", "* P P P"])
def test_other_calls_after_the_end_are_still_faults(calls):
    assert fault_of(f'{HEAD}[Auction "N"]\n1H P 2H {calls}').line == 5


@pytest.mark.parametrize(
    ("calls", "text"),
    [
        ("2H* AP", ""),
        ("2H**\nPass Pass Pass", ""),
        ('2H* =1= AP\n[Note "1:weak"]', "weak"),
        ('2H=1=* P P P\n[Note "1:weak"]', "weak"),
    ],
)
def test_a_star_on_a_call_is_an_alert(calls, text):
    alerted = attrs.evolve(AUCTIONED, notes=[Note(text, call=2, alert=True)])
    assert one(f'{HEAD}[Auction "N"]\n1H P {calls}') == alerted


def test_a_star_in_lin_and_on_the_last_call():
    assert one(LIN.replace("2H", "2H*")).notes == (Note("", call=2, alert=True),)
    assert one(f'{HEAD}[Auction "N"]\n1H P 2H*') == attrs.evolve(DEALT, auction="1H P 2H")


@pytest.mark.parametrize("inside", [f'[Deal "{DEAL}"]', '[Auction "E"]', '\n[Contract "3NT"]'])
def test_a_comment_may_hold_tags_and_a_second_brace(inside):
    comment = f"par\n{inside}\n{{par"
    first, second = pbn.loads(f"{HEAD}{{{comment}}}\n\n{BID}")
    assert (first, second) == (attrs.evolve(DEALT, notes=[Note(comment)]), AUCTIONED)


@pytest.mark.parametrize(
    ("text", "sound"),
    [
        (f'{HEAD}[Auction "N"]\n1H {{hm}} P 1C', DEALT),
        (f'{BID}[Declarer "S"]\n{TRICK}', DEALT),
        (f'{BID}[Event "open', DEALT),
        (f'{BID}[Result "+1"]\n{TRICK}', attrs.evolve(AUCTIONED, played="S2 S4 SA S3")),
        (f'{BID}[Result "13"]\n{TRICK}', attrs.evolve(AUCTIONED, played="S2 S4 SA S3")),
        (f'{BID}[Result "8"]\n{TRICK}DK {{oh}} DA S5 D6', attrs.evolve(AUCTIONED, claimed=8)),
        (f"{BID}{TRICK}D1", AUCTIONED),
        (BID.replace('"None"', '"Some"'), attrs.evolve(AUCTIONED, vulnerable=None)),
        (BID.replace('Dealer "N"', 'Dealer "Q"'), AUCTIONED),
        (LIN.replace("2H", "1C"), DEALT),
        (f"{MD}mb|9H|sv|o|pc|S2|", DEALT),
        (f"{LIN}pc|S2|pc|H5|mc|8|", attrs.evolve(AUCTIONED, claimed=8)),
        (f"{LIN}pc|S1|pc|S2|", AUCTIONED),
        (f"{LIN}mc|14|", AUCTIONED),
        (f"{LIN}mc|1", DEALT),
        (f"{VIEWER}?lin={LIN}mb|3H|", DEALT),
        (BID.replace("KJ93", "KJ92"), None),
        (BID.replace('AQT8"]', "AQ"), None),
        (f'[Site "x"]\n{HEAD}{HEAD}', None),
        (LIN.replace("SQ84", "SQ85"), None),
        ('[Auction "N"]\n1H 1C', None),
    ],
)
def test_a_fault_carries_the_sound_parts(text, sound):
    error = fault_of(text)
    assert error.board == pickle.loads(pickle.dumps(error)).board == sound


BRI = "".join(f"{card:02}" for card in range(1, 40)).encode()
DGE = b"\x06AKQJ\x03AKQ\x04AKQ\x05AKQ\x06T98\x03JT98\x04JT9\x05JT9"
DGE += b"\x06765\x03765\x048765\x05876\x06432\x03432\x04432\x055432"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ((BRI + b" " * 32 + bytes(18)) * 8, "BRI"),
        ((DGE + bytes(60)) * 8, "DGE"),
        ((BRI + DGE + b"YN1  1 8  ") * 8, "DUP"),
        (b"[Document]\r\nFrom board=1\r\nTo board=8\r\n", "DLM"),
        (b'\n<!-- saved -->\n<HTML><script>f(["a"]) {</script>', "web page"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1 Board 1}", "RTF"),
        (b"PK\x03\x04\x14\x00", "ZIP"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_named(data, name):
    assert name in fault_of(io.BytesIO(data)).cause
    with pytest.raises(pb.FormatError, match=name):
        lin.load(io.BytesIO(data))


def test_a_file_name_tells_the_format_only_if_the_content_does_not(tmp_path):
    (tmp_path / "a.DGE").write_text("unlike anything")
    assert "DGE" in fault_of(tmp_path / "a.DGE").cause
    (tmp_path / "a.html").write_text(f"<html><pre>\n{BID}\n</pre></html>")
    assert one(tmp_path / "a.html") == AUCTIONED


@pytest.mark.parametrize(
    ("listed", "is_doubted"),
    [("2HN+1", False), ("", False), ("2HN=", True), ("2hn-1", True), ("3HN=", True)],
)
def test_a_vugraph_claim_is_checked_against_the_list_of_results(listed, is_doubted, caplog):
    board = one(f"vg|Cup,,I,5,5,A,0,B,0|\nrs|,{listed}|\nqx|c5|{LIN}\nmc|9|")
    assert board.declarer_tricks == 9
    doubt = "line 4: on board 5, closed room, the claim gives 9 tricks in 2H by N, but rs says"
    assert [message.startswith(f"{doubt} {listed}") for message in caplog.messages] == (
        [True] * is_doubted
    )


@pytest.mark.parametrize("text", [HEAD.replace("KJ93", "KJ92"), LIN.replace("SQ84", "SQ85")])
def test_a_player_is_not_shown_the_cards_of_a_files_only_deal(text):
    with pytest.raises(pb.FormatError, match="the record is faulty"):
        list(read_deals(io.StringIO(text), to_play=True))


@pytest.mark.parametrize("name", [0, "<stdin>"])
def test_standard_input_is_called_so(name):
    file = io.BytesIO(b'[Deal "N:x"]')
    file.name = name
    assert str(fault_of(file)).startswith("standard input, line 1")
