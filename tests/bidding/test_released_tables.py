"""What was written for release 1.0 goes on working."""

import json
import re
from pathlib import Path

import pytest

import pybridgecore as pb

DATA = Path(__file__).parents[1] / "data"
# By shipped file, the ids, parameters and definitions that it had in 1.0.
RELEASED = json.loads((DATA / "names-v1.json").read_text(encoding="utf-8"))
CONVENTIONS = [name for name in RELEASED if name != "standard"]


def names_in(system):
    data = system.to_dict()
    rules = {f"{p['id']}.{r['id']}" for p in data["place"] for r in p.get("rule", ())}
    names = {*data["params"], *data["define"], *data.get("phrases", ())}
    return names, rules | {place["id"] for place in data["place"]}


@pytest.mark.parametrize("name", ["standard", "sayc", *CONVENTIONS])
def test_released_names_stand_and_new_ones_have_a_topic(name):
    """A format 1 file could not spell a topic, so it cannot clash with a name that has one."""
    standard = pb.System.load("standard")
    system = standard.with_conventions(name) if name in CONVENTIONS else pb.System.load(name)
    files = RELEASED if name == "sayc" else ("standard", name)
    released = {item for file in files for item in RELEASED[file]}
    names, ids = names_in(system)
    assert released <= names | ids
    assert not [new for new in names - released if "." not in new]
    assert not [new for new in ids - released if ":" not in new]


def test_shipped_tables_ask_for_the_later_hand_words_by_their_full_names():
    stored = json.dumps(pb.System.load("sayc").to_dict())
    bare = r"(?<![\w.'#:-])(?:control\(|key_cards\(|quick_tricks\b|second_length\b)"
    assert not re.findall(bare, stored)


def test_an_overlay_may_define_words_that_the_language_has_since_gained():
    overlay = {
        "format": 1,
        "params": {"quick_tricks": 3},
        "define": {"control": "aces >= quick_tricks", "key_cards(x, y)": "kings(x) + kings(y)"},
        "add": [{"place": "opening", "id": "aces", "call": "4NT", "hand": "control", "text": "A"}],
    }
    system = pb.System.load("sayc").with_conventions(overlay)
    assert pb.suggest_call("A43.A32.A985.654", system=system).rule == "opening.aces"
    assert pb.suggest_call("AK3.AK2.9875.654", system=system).rule == "opening.diamonds"
