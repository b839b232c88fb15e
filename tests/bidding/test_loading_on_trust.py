"""A shipped system is loaded with no search for faults, so this is where they are found."""

import gc
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import pybridgecore as pb
from pybridgecore.bidding import system as systems
from pybridgecore.bidding.files.assembly import Assembly
from pybridgecore.bidding.files.checks import checked_language, language_of
from pybridgecore.bidding.files.loader import shipped
from pybridgecore.bidding.language import syntax


@pytest.mark.parametrize("name", shipped("system"))
def test_a_shipped_system_has_no_fault_and_the_same_labels_either_way(name):
    assembly = Assembly()
    labels = assembly.system(name)
    draft = assembly.draft()
    table = draft.table(*labels)
    assert checked_language(table, draft.sources, draft.faults).labels == language_of(table).labels


def test_check_finds_a_fault_that_loading_took_on_trust(tmp_path):
    path = tmp_path / "faulty.toml"
    rule = 'id = "one"\ncall = "1C"\nhand = "hpc > 12"\ntext = "Strong"'
    path.write_text(f'format = 2\n[[place]]\nid = "open"\n[[place.rule]]\n{rule}')
    trusted = systems._shipped.__wrapped__(path)
    with pytest.raises(pb.FormatError, match="hpc"):
        trusted.check()


def test_a_shipped_system_does_not_wait_for_its_encoding_to_be_guessed():
    script = "import sys, pybridgecore as pb; pb.System.load('acol'); print(*sys.modules)"
    assert "chardet" not in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_threads_can_read_conditions_while_the_collector_runs_finalisers():
    def read(number, depth):
        return read(number, depth - 1) if depth else syntax.parse(f"hcp > {number} and " * 40 + "x")

    gc.callbacks.append(lambda *_: time.sleep(0.0005))
    try:
        with ThreadPoolExecutor(8) as pool:
            trees = [pool.submit(read, number, number % 7) for number in range(100)]
    finally:
        gc.callbacks.pop()
    assert {len(tree.result().values) for tree in trees} == {41}
