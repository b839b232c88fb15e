import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import pybridgecore as pb
from pybridgecore.files import check_writable, read_text, replacing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = '[North "Bjørn Müller"]\n'
    (tmp_path / "a").write_text(text, encoding=encoding)
    assert read_text(tmp_path / "a", limit=100) == text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Żółć", "Małgorzata Dąbrowska"]),
        ("cp1251", ["Иван Петров"]),
        ("gbk", ["张伟", "王小明"]),
        ("big5", ["陳大文", "黃光輝"]),
        ("cp1252", ["Hélène Martin", "Michèle Durand", "Irène Petit", "Geneviève Roux"]),
        ("cp1252", ["Begoña Ibáñez", "Nuño Muñiz", "Toño Peña"]),
        ("cp1252", ["Nicolò Calò", "Giosuè Mulè"]),
        ("cp1252", ["François Lefèvre", "Søren Kjær"]),
    ],
)
def test_a_few_names_among_the_cards_show_the_code_page(encoding, names, tmp_path, caplog):
    boards = [pb.Board(deal=pb.Deal.random(seed=1), tags={"North": name}) for name in names]
    pb.write_boards(tmp_path / "a.pbn", boards)
    assert not caplog.text
    (tmp_path / "b.pbn").write_bytes((tmp_path / "a.pbn").read_text("utf-8").encode(encoding))
    assert list(pb.read_boards(tmp_path / "b.pbn")) == boards
    assert "b.pbn: read as" in caplog.text


@pytest.mark.parametrize(
    ("data", "encoding"),
    [(b'[Board "1"]\n[North "Bj\xf8rn"]', "utf-8"), (b'[Board "1"]\n[North "\x81\x98"]', "cp1252")],
)
def test_no_byte_is_replaced(data, encoding, tmp_path):
    (tmp_path / "a.pbn").write_bytes(data)
    with pytest.raises(pb.FormatError, match=f"line 2: the byte 0x.. is not {encoding}"):
        list(pb.read_boards(tmp_path / "a.pbn", encoding=encoding))


def test_nor_is_half_a_character(tmp_path):
    (tmp_path / "a.pbn").write_bytes('[North "Bjørn"]'.encode("utf-16")[:-1])
    with pytest.raises(pb.FormatError, match="the byte"):
        list(pb.read_boards(tmp_path / "a.pbn"))


def test_the_next_save_clears_away_a_killed_ones_draft(tmp_path):
    killed = "import os, sys; from pybridgecore.files import replacing\n"
    killed += "with replacing(sys.argv[1]): os._exit(1)"
    for _ in range(2):
        subprocess.run([sys.executable, "-c", killed, tmp_path / "a"])
        assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "a") as file:
        file.write(b"whole")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]


def test_saves_that_overlap_each_write_a_whole_file(tmp_path):
    def save(letter):
        with replacing(tmp_path / "a") as file:
            for _ in range(3):
                file.write(bytes([letter]) * 10_000)
        return len(set((tmp_path / "a").read_bytes()))

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(save, range(60))) == {1}
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_a_full_disk_is_reported_with_the_files_name(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*a\.pbn"):
        pb.write_boards(tmp_path / "a.pbn", [])
    assert not list(tmp_path.iterdir())


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "a").write_text("12345")
    with pytest.raises(pb.FormatError, match="limit of 4 bytes"):
        read_text(tmp_path / "a", limit=4)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(TypeError), replacing(tmp_path / "a") as file:
        file.writelines([b"new", None])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def read_only(path):
    path.write_text("old")
    path.chmod(0o444)


def pipe(path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    os.mkfifo(path)


@pytest.mark.parametrize("write", [check_writable, lambda path: pb.write_boards(path, [])])
@pytest.mark.parametrize(
    ("make", "cause"), [(read_only, "read-only"), (pipe, "pipe"), (os.mkdir, "directory")]
)
def test_only_a_writable_regular_file_is_replaced(write, make, cause, tmp_path):
    make(tmp_path / "a.pbn")
    before = (tmp_path / "a.pbn").stat()
    with pytest.raises(OSError, match=f"{cause}.*a.pbn"):
        write(tmp_path / "a.pbn")
    assert [path.stat() for path in tmp_path.iterdir()] == [before]


def test_checking_a_target_leaves_nothing(tmp_path):
    check_writable(tmp_path / ("a" * 250))
    with pytest.raises(FileNotFoundError, match=r"b\.csv'"):
        check_writable(tmp_path / "a" / "b.csv")
    assert not list(tmp_path.iterdir())
