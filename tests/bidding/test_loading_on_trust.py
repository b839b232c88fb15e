"""A shipped system is loaded with no search for faults, so this is where they are found."""

import pytest

import pybridgecore as pb
from pybridgecore.bidding import system as systems
from pybridgecore.bidding.files.assembly import Assembly
from pybridgecore.bidding.files.checks import checked_language, language_of
from pybridgecore.bidding.files.loader import shipped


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
