import os

import pytest

import pybridgecore as pb
from pybridgecore.files import check_writable, read_text, replacing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = '[North "Bjørn Müller"]\n'
    (tmp_path / "a").write_text(text, encoding=encoding)
    assert read_text(tmp_path / "a", limit=100) == text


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
