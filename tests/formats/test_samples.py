"""Whole files against their expected readings."""

import csv
import io
from pathlib import Path

import pytest

import pybridgecore as pb
from pybridgecore.formats import lin, pbn
from tests.formats.other_programs import as_linked, check_endplay_reads_lin, check_endplay_reads_pbn

QUIRKS = Path(__file__).parent.parent / "data" / "quirks"


def rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def summary(board):
    calls = board.auction.calls if board.auction else ()
    parts = {
        "board": board.number,
        "dealer": board.dealer,
        "vulnerable": board.vulnerable,
        "deal": board.deal,
        "calls": " ".join(map(str, calls)).replace("Pass", "P"),
        "contract": "Pass" if board.passed_out else board.contract and str(board.contract)[:-5],
        "declarer": board.contract and board.contract.declarer,
        "cards_played": len(board.played),
        "tricks": board.declarer_tricks,
        "score_ns": board.score_ns,
    }
    return {name: "" if part is None else str(part) for name, part in parts.items()}


def check_folder(folder, faulty=()):
    expected = rows(folder / "expected.csv")
    boards = []
    for name in sorted({row["file"] for row in expected}):
        records = []
        for board in pb.read_boards(folder / name, on_error=records.append):
            records.append(board)
        found = [
            {"file": name, "index": str(index), **summary(record)}
            for index, record in enumerate(records)
            if isinstance(record, pb.Board)
        ]
        errors = {
            at: str(error) for at, error in enumerate(records) if isinstance(error, Exception)
        }
        assert list(errors) == [int(row["index"]) for row in faulty if row["file"] == name], errors
        assert found == [row for row in expected if row["file"] == name]
        boards += [record for record in records if isinstance(record, pb.Board)]
    return boards


@pytest.fixture(scope="module")
def quirks():
    return check_folder(QUIRKS)


@pytest.fixture(scope="module")
def records(shared_data):
    return check_folder(shared_data / "records", rows(shared_data / "records" / "faulty.csv"))


@pytest.mark.parametrize("row", rows(QUIRKS / "refused.csv"), ids=lambda row: row["file"])
def test_faulty_files_are_refused_at_their_line(row):
    with pytest.raises(pb.FormatError) as caught:
        list(pb.read_boards(QUIRKS / row["file"]))
    assert (caught.value.file, caught.value.line) == (str(QUIRKS / row["file"]), int(row["line"]))


@pytest.mark.parametrize("suffix", ["pbn", "lin"])
@pytest.mark.parametrize("sample", ["quirks", "records"])
def test_samples_match_and_read_back_unchanged(sample, suffix, request, tmp_path):
    boards = request.getfixturevalue(sample)
    pb.write_boards(tmp_path / f"all.{suffix}", boards)
    assert list(pb.read_boards(tmp_path / f"all.{suffix}")) == boards


@pytest.mark.parametrize("sample", ["quirks", "records"])
def test_links_keep_the_board_and_its_players_only(sample, request, tmp_path):
    boards = request.getfixturevalue(sample)
    pb.write_boards(tmp_path / "all.txt", boards)
    assert list(pb.read_boards(tmp_path / "all.txt")) == [*map(as_linked, boards)]


@pytest.mark.parametrize("check", [check_endplay_reads_pbn, check_endplay_reads_lin])
@pytest.mark.parametrize("sample", ["quirks", "records"])
def test_endplay_reads_what_we_write(sample, check, request):
    check(request.getfixturevalue(sample))


RESAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: text.replace("\n", "\n  ").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n\n", "\n\n \n\n") + "\n\n").encode(),
    "title": lambda text: f"Club night [week 3]; été\n{text}".encode("cp1252"),
    "signature": lambda text: f'{text}\n-- \nSent by "Ann" {{sic\n\x1a'.encode(),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_files_read_the_same_however_they_were_saved(resave):
    for name in {row["file"] for row in rows(QUIRKS / "expected.csv")}:
        resaved = io.BytesIO(resave((QUIRKS / name).read_text()))
        clean = pb.read_boards(QUIRKS / name)
        assert [*map(summary, pb.read_boards(resaved))] == [*map(summary, clean)], name


@pytest.mark.parametrize("module", [pbn, lin])
@pytest.mark.parametrize("kind", [io.StringIO, io.BytesIO])
def test_open_files_of_either_kind(module, kind, quirks):
    file = kind()
    module.dump(quirks, file)
    file.seek(0)
    assert module.load(file) == quirks
