import pytest

import pybridgecore as pb
from pybridgecore.files import read_text, replacing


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
