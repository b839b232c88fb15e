"""Each feature and each fault of the formats, in a record of its own."""

import io
from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore import Note
from pybridgecore.formats import lin, pbn, source

DEAL = "N:KJ93.QJ4.876.K62 T762.93.KQ9.J974 Q84.AK875.A52.53 A5.T62.JT43.AQT8"
HEAD = f'[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{DEAL}"]\n'
BID = f'{HEAD}[Auction "N"]\n1H Pass 2H AP\n'
MD = "md|3SQ84HAK875DA52C53,SA5HT62DJT43CAQT8,SKJ93HQJ4D876CK62,|"
LIN = f"{MD}sv|o|mb|1H|mb|p|mb|2H|mb|p|mb|p|mb|p|"
VIEWER = "https://www.bridgebase.com/tools/handviewer.html"


def one(text):
    (board,) = pb.read_boards(text)
    return board


def sift(text):
    errors = []
    return list(pb.read_boards(text, on_error=errors.append)), [error.line for error in errors]


def test_pbn_notes_suffixes_and_comments():
    board = one(
        f'{{before}}\n{HEAD}[Auction "W"]\n- 1H!? =1= Pass {{slow}} 2H $1 AP ; quick\n'
        '[Note "1:Alert: five; or four"]\n[Note "2:spare"]\n'
        '[Play "E"]\nS2 S4 SA=1= S3 *\n[Note "1:top"]'
    )
    assert board.notes == (
        Note("before"),
        Note("spare"),
        Note("speculative call", call=0),
        Note("five; or four", call=0, alert=True),
        Note("slow", call=1),
        Note("good call", call=2),
        Note("quick", call=5),
        Note("top", card=2),
    )


def test_pbn_tags_and_tables_are_kept():
    board = one(
        '[event "The \\"Cup\\" {a}"] [Site "?"][Mine "x"]\n[Mine "y"]\n[Round 3]\n[Dir "C:\\"]\n'
        '[Board "12a"]\n[ScoreTable "Names\\20L;Score\\4R"]\n"A; [B]" 420\n%skip\n"C" -50\n'
    )
    assert board.number is None
    assert board.tags == {
        "Event": 'The "Cup" {a}',
        "Mine": "x",
        "Round": "3",
        "Dir": "C:\\",
        "StatedBoard": "12a",
        "ScoreTable": 'Names\\20L;Score\\4R\n"A; [B]" 420\n"C" -50',
    }


def test_pbn_values_pass_to_later_games_even_from_a_faulty_one():
    boards, lines = sift(
        '[Event "##Cup"][Site "Oslo"][Dealer "Q"]\n\n'
        '[Site "#"][Room "#"]\n\n[Event "Plate"]\n\n[A "b"]'
    )
    assert lines == [1]
    assert boards[0].tags == {"Event": "Cup", "Site": "Oslo", "Room": ""}
    assert [board.tags["Event"] for board in boards] == ["Cup", "Plate", "Cup"]


def test_a_second_table_never_takes_the_cards_of_the_game_before_a_faulty_one():
    boards, lines = sift(f'{HEAD}\n[Deal "N:x"][Contract "1H"]\n\n[Contract "2H"][Declarer "N"]\n')
    assert (len(boards), lines) == (1, [5, 5])


@pytest.mark.parametrize(
    ("text", "tricks"),
    [
        (f'{BID}[Result "EW 4"]', 9),
        (f'{BID}[Result "EW 5 NS 8"]', 8),
        (f'{BID}[Result "0"]', 0),
        (f'{BID}[Result "?"]', None),
        (f'{BID}[Result "0"]\n[Play "E"]\nS2 S4 SA S3\n- - + -', None),
        (f"{LIN}pc|S2|", None),
        (f"{LIN}pc|S2|mc|0|", 0),
        (f"{LIN}mc|10", 10),
    ],
)
def test_results(text, tricks):
    board = one(text)
    assert board.declarer_tricks == tricks
    assert (board.score_ns is None) == (tricks is None)


def test_moves_after_a_gap_are_kept_as_a_note():
    board = one(f'{BID}[Play "E"]\nS2 - SA S3\n*')
    assert board.played == (pb.Card.parse("S2"),)
    assert board.notes == (Note("Cards whose order of play is unknown: - SA S3"),)
    board = one(f'{HEAD}[Contract "2H"][Declarer "N"][Auction "N"]\n1H - 2H *')
    assert (str(board.auction), str(board.contract)) == ("N: 1H", "2H by N")
    assert board.notes == (Note("Calls after an unknown one: - 2H"),)


def test_an_ending_keeps_its_strain():
    board = one('[Deal "N:A... K... Q... J..."][Contract "NT"][Declarer "S"]')
    assert (len(board.deal.north), board.contract) == (1, None)
    assert board.tags == {"StatedContract": "NT", "StatedDeclarer": "S"}


def test_games_without_a_blank_line_between_are_not_lost():
    assert pbn.loads(BID * 3) == pbn.loads(BID) * 3


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f'{HEAD}[Auction "N"]\n1H Pass\n1C', 6, "must be higher"),
        (f'{HEAD}[Auction "N"]\n1H\n9NT', 6, "not a call"),
        (f'{HEAD}[Auction "N"]\n1H ^I 1C', 5, "irregularity"),
        (f'{HEAD}[Auction "E"]\n1H', 4, "Dealer tag says North"),
        (f'{HEAD}[Auction "N"]\n1H AP 2H', 5, "after the end"),
        (f'{BID}[Play "E"]\nS2 S4 SA S3\nDK DA S5 D6', 8, "must follow suit"),
        (f'{BID}[Play "E"]\nSK', 7, "does not hold SK"),
        (f'{BID}[Play "E"]\nS2 - SK S3', 7, "column of West"),
        (f'{HEAD}[Auction "N"]\n1H-Pass-2H', 5, "not a call"),
        (f'{HEAD}[Auction "N"]\n1H Pass\nPas Pass', 6, "not a call"),
        (f'{HEAD}[Auction "N"]\n2S *\n[Declarer "N"][Contract "2H"]', 6, "has reached 2S"),
        (f"{HEAD}[Dea", 4, "not a tag"),
        (f'{HEAD}[Two words "x"]', 4, "not a tag"),
        (f'{BID}[Contract "3H"]', 6, "auction ends in 2H"),
        (f'{BID}[Result "+1"]', 6, "declarer's total"),
        (f'{BID}[Result "13"]\n[Play "E"]\nS2 S4 SA S3', 6, "0 to 12"),
        (f'{HEAD}[Event "open', 4, "not a tag"),
        (f'{HEAD}Event "x"]', 4, "never opened"),
        (f"{HEAD}{{open", 4, "never closed"),
        (f'[Site "x"]\n{HEAD}{HEAD}', 5, "blank line"),
        ('[Deal "#"]', 1, "cannot use #"),
        (f'\n[Deal "{DEAL.replace("KJ93", "KJ92")}"]', 2, "S2 is held by North and East"),
        (f'[Deal "{DEAL[2:]}"]', 1, "first hand's seat"),
        ("Pass 1H\nPass Pass", 1, "outside any game"),
        (f"{LIN}\npc|S2|\npc|H5|", 3, "must follow suit"),
        (f"{MD}\nmb|1H|\nmb|r|", 3, "redouble"),
        (f"{MD}mb|1H|\npc|S2|", 2, "without a contract"),
        (f"{MD}\nsv|q|", 2, "not a vulnerability"),
        (f"{LIN}\nmc|14|", 2, "not a claim"),
        (f"{LIN}mc|1", 1, "cut short"),
        (f"{LIN}pc|S", 1, "not a card"),
        ("pn|a,b,c,d|md|9SA|", 1, "not a deal"),
        ("pn|a,b,c,d|mb|1H|", 1, "without a deal"),
        (f"{VIEWER}?lin=pn|a|", 1, "no deal"),
    ],
)
def test_a_fault_has_its_line_and_cause_and_spares_its_neighbours(text, line, cause):
    with pytest.raises(pb.FormatError, match=cause) as caught:
        list(pb.read_boards(text))
    assert caught.value.line == line
    good = f"qx|o1|{LIN}\n" if "|" in text else f"{BID}{{note}}\n"
    if "|" in text and "?" not in text:
        text = f"qx|o2|{text}"
    assert sift(f"{good}\n{text}\n\n{good}") == ([one(good)] * 2, [good.count("\n") + 1 + line])


@pytest.mark.parametrize("opening", ["", "pn|a,b,c,d|", "qx|o1|pn|a,b,c,d|"])
def test_a_damaged_lin_line_costs_only_its_own_board(opening):
    good = f"{opening}{LIN}"
    for bar in (at for at, character in enumerate(good[:-1]) if character == "|"):
        boards, lines = sift(f"{good}\n{good[:bar]}{good[bar + 1 :]}\n{good}\n")
        assert (boards, lines) == ([one(good)] * 2, [2]), good[:bar]


def test_lin_alerts_chat_and_unknown_keys():
    board = one(
        f"pn|A,,~~M1,|{MD}nt|hi|ah|Board 3|mb|1H!|an|5+ !H|nt|hm|mb|P!|mb|2h|an|raise|zz|3.5|"
    )
    assert (board.number, board.vulnerable) == (3, None)
    assert board.tags == {"South": "A", "North": "~~M1", "LinZz": "3.5"}
    assert board.notes == (
        Note("hi"),
        Note("5+ !H", call=0, alert=True),
        Note("hm", call=0),
        Note("", call=1, alert=True),
        Note("raise", call=2),
    )


def test_vugraph_heads_apply_to_each_room():
    first, second = lin.loads(
        "vg|Cup,Final,I,5,6,Us,3,Them,0|\nrs|,,2HN=,2HN+1|\npn|a,b,c,d,e,f,g,h|pg||\n"
        f"qx|o5|pg||\nqx|o6|{LIN}\nqx|c6|{LIN}mc|9|nt|well\nplayed|\n"
    )
    assert (first.number, first.declarer_tricks, first.tags["StatedResult"]) == (6, None, "2HN=")
    assert (first.tags["South"], second.tags["South"], second.tags["Room"]) == ("a", "e", "Closed")
    assert {"Event": "Cup", "Scoring": "IMP", "VisitTeam": "Them"}.items() <= second.tags.items()
    assert second.notes == (Note("well\nplayed", call=5),)


@pytest.mark.parametrize("joint", ["", "\n"])
def test_names_stay_with_their_own_record(joint):
    boards = lin.loads(joint.join([f"pn|a|{MD}", f"pn|b|{MD}", MD, f"ah|Board 2|{MD}pn|c|"]))
    assert [board.tags.get("South") for board in boards] == ["a", "b", None, "c"]


def test_handviewer_parameters():
    board = one(
        f"{VIEWER}?s=sq84hak875da52c53&w=SA5H1062DJ1043CAQ108&amp;n=SKJ93HQJ4D876CK62&d=n&v=b&b=4"
        "&sn=J%C3%B8rn,+Jr&a=1h!(five|more)dr{hm}2c2hppp&p=S2S4{ah}SA&c=9"
    )
    assert (str(board.deal), str(board.auction)) == (DEAL, "N: 1H X XX 2C 2H Pass Pass Pass")
    assert (board.number, board.score_ns, board.tags) == (4, 140, {"South": "Jørn, Jr"})
    assert board.notes == (
        Note("five|more", call=0, alert=True),
        Note("hm", call=2),
        Note("ah", card=1),
    )
    assert one(f"{VIEWER}?s=sakq&a=-4sxe").contract == pb.Contract.parse("4SX by E")
    assert one(f"{VIEWER}?bbo=y&lin={LIN}an|Q&A #1|").notes == (Note("Q&A #1", call=5),)


@pytest.mark.parametrize(
    "stray",
    [
        "Thanks! Was 2H a good bid?",
        "Sent from my phone",
        "Ann | Bob",
        "```",
        "=========",
        "[provisional",
        "[Results]",
        ":-[",
        "https://example.com/search?s=bridge",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_stray_text_around_a_game_changes_nothing(stray, gap):
    passes = BID.replace("AP", "Pass\nPass Pass")
    claim = f'{BID}[Play "E"]\nS2 S4 SA S3\n*'
    played = (Path(__file__).parent.parent / "data/quirks/comment-lines.pbn").read_text()
    for game in (HEAD, BID, passes, claim, played, LIN, f"{VIEWER}?lin={LIN}"):
        assert one(gap.join((stray, game.strip(), stray))) == one(game), game


def test_a_heading_in_brackets_is_no_game():
    assert one(f"[Table 4]\n\n{BID}\n[Board 3 was fouled]\n") == one(BID)


@pytest.mark.parametrize(
    "frame", ["Seen this? {} Nice.", '7,"{}"', "<{}>", "[board]({})", "{}#top"]
)
@pytest.mark.parametrize(
    "record", [LIN, f"{VIEWER}?lin={LIN.replace('|', '%7C')}", f"{VIEWER}?s=sakq&a=1hp&d=w&v=b"]
)
def test_lin_and_links_inside_a_sentence(frame, record):
    assert one(frame.format(record)) == one(record)


def test_words_after_a_section_are_kept_if_the_game_goes_on():
    assert one(f'{BID}well bid!\n[Result "8"]').notes == (Note("well bid!", call=5),)


@pytest.mark.parametrize("comment", ["a { b\n\n{ {{ c", 'a\n\n% b\n[Site "c"]\n{ d'])
def test_braces_do_not_nest_and_may_hold_anything(comment):
    assert one(f'{HEAD}{{{comment}}}[Event "x"]').notes == (Note(comment),)


def test_comments_apart_from_any_game_are_kept():
    first, last = pbn.loads(f"{{about}}\n\n{BID}\n; next\n\n{BID}\n{{the end}}\n")
    assert (first.notes, last.notes) == ((Note("about"),), (Note("next"), Note("the end")))


@pytest.mark.parametrize("rest", ['[Play "E"]\nS2 S4 SA S3', '[Note "1:five"]'])
def test_a_part_cut_off_by_a_blank_line_is_no_board(rest):
    assert one(f"{BID}\n{rest}") == one(f"{BID}{rest}")
    assert sift(f'{HEAD}[Auction "N"]\n1H Pass 2H\n\nAP\n{rest}')[1] == [7]


def test_a_vugraph_board_that_is_never_shown_passes_on_its_chat():
    board = one(f"vg|Cup,,I,1,2,A,0,B,0|\nqx|o1|nt|late|pg||\nqx|o2|{LIN}\nqx|c2|pg||\n")
    assert (board.number, board.notes) == (2, (Note("late"),))


def test_lin_written_by_hand():
    assert one(LIN.replace("|", " | ")) == one(LIN)
    assert one(MD.rstrip("|")) == one(MD)
    board = one(f"qx|o1|{MD}ah|Round 3, Board 12|sv|EW|")
    assert (board.number, str(board.vulnerable)) == (12, "EW")
    assert board.tags == {"StatedBoard": "Round 3, Board 12"}


@pytest.mark.parametrize(("calls", "score"), [("", None), ("mb|p|" * 4, 0)])
def test_a_lin_claim_without_a_contract_is_no_result(calls, score):
    board = one(f"{MD}{calls}mc|0|")
    assert (board.declarer_tricks, board.score_ns, board.tags) == (
        None,
        score,
        {"StatedResult": "0"},
    )


def test_handviewer_words_and_wide_characters():
    board = one(f"{VIEWER}?s=sakq&d=West&v=none&i=Lesson&a=1h(%u017C)")
    assert (str(board.auction), str(board.vulnerable)) == ("W: 1H", "None")
    assert board.notes == (Note("Lesson"), Note("ż", call=0))


@pytest.mark.parametrize("query", ["linurl=a.lin", "bbo=y&myhand=M-1", "s=sakq&d=q"])
def test_a_link_without_a_readable_deal_is_reported(query):
    assert sift(f"{VIEWER}?lin={LIN}\n{VIEWER}?{query}\n") == ([one(LIN)], [2])


def test_a_long_run_of_spaces_in_a_heading_is_read():
    heading = f"a{' ' * 100_000}x"
    assert one(f"{MD}ah|{heading}|").tags == {"StatedBoard": heading}


def test_boards_come_one_at_a_time():
    boards = pb.read_boards(f'{BID}\n[Dealer "Q"]')
    assert next(boards).contract.level == 2
    with pytest.raises(pb.FormatError):
        next(boards)


def test_content_decides_the_format_not_the_name(tmp_path):
    (tmp_path / "a.pbn").write_text(LIN)
    (tmp_path / "b.lin").write_text(f"% {VIEWER}?lin={LIN}\n{BID}")
    assert one(tmp_path / "a.pbn") == one(str(tmp_path / "b.lin"))
    with pytest.raises(FileNotFoundError):
        pb.read_boards(str(tmp_path / "c.pbn"))


def test_an_empty_file_has_no_boards_but_another_kind_of_file_is_an_error():
    assert sift(io.BytesIO()) == sift("% PBN 2.1\n") == ([], [])
    assert sift("name,score\nAnn,3\n") == ([], [1])
    with pytest.raises(pb.FormatError, match="no deal"):
        lin.loads(BID)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: pb.read_boards(None),
        lambda: pb.read_boards(3),
        lambda: pb.read_boards(BID, on_error="skip"),
        lambda: pb.read_boards(io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8")),
        lambda: pbn.loads(b"[]"),
    ],
)
def test_wrong_arguments(attempt):
    with pytest.raises(pb.InputError):
        attempt()


def test_limits(monkeypatch, tmp_path):
    long = "x" * (source.MAX_RECORD + 1)
    for good, bad in (
        (BID, f'[Event "{long}"]'),
        (BID, f'[Event "{long * 3}"]'),
        (BID, f"{HEAD}{{{long}}}"),
        (LIN, f"{MD}nt|{long}|"),
    ):
        errors = []
        boards = list(pb.read_boards(f"{good}\n\n{bad}\n\n{good}", on_error=errors.append))
        assert boards == [one(good)] * 2
        assert [error.cause for error in errors] == [source.TOO_LONG]
    monkeypatch.setattr(source, "MAX_FILE", 10)
    (tmp_path / "a.pbn").write_text(BID)
    for given in (BID, io.StringIO(BID), tmp_path / "a.pbn"):
        with pytest.raises(pb.FormatError, match="over the limit"):
            pb.read_boards(given)
