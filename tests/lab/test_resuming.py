"""A run resumes only with the players that began it."""

import runpy
from functools import partial

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore import env, lab
from pybridgecore.players.cards import easy
from tests.lab.players import TINY, Opener

match = partial(lab.match, second=Opener(hcp=40), boards=8, seed=1, workers=1)
dataset = partial(lab.dataset, boards=8, seed=1, workers=1, tricks=False, explanations=False)


def stop(done, total):
    if done == 4:
        raise KeyboardInterrupt


def model(call):
    """Its weights are in an array, which no setting shows."""
    scores = np.zeros(38)
    scores[pb.Call.parse(call).index] = 1
    return env.player(lambda observation: scores, system=TINY)


def loaded(tmp_path, source):
    file = tmp_path / f"bidder{len(list(tmp_path.iterdir()))}.py"
    file.write_text(source)
    return runpy.run_path(str(file))["bidder"]


def test_a_checkpoint_refuses_another_model_under_the_same_name(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        match(model("1S"), checkpoint=tmp_path / "run", progress=stop)
    before = (tmp_path / "run").read_bytes()
    with pytest.raises(pb.FormatError, match="on board 1, 'model' does not choose 1S"):
        match(model("3NT"), checkpoint=tmp_path / "run")
    assert (tmp_path / "run").read_bytes() == before
    assert match(model("1S"), checkpoint=tmp_path / "run") == match(model("1S"))


def test_a_data_set_does_too_unless_it_is_forced(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        dataset(tmp_path / "a.npz", bidder=model("1S"), progress=stop)
    with pytest.raises(pb.FormatError, match="on board 1, 'model' does not choose 1S"):
        dataset(tmp_path / "a.npz", bidder=model("3NT"))
    for call in "3NT", "2C":
        data = dataset(tmp_path / "a.npz", bidder=model(call), force=True)
        assert {str(board.auction.calls[0]) for board in data} == {call}
    assert [path.name for path in tmp_path.iterdir()] == ["a.npz"]


def test_a_data_set_leaves_alone_a_file_that_appears_meanwhile(tmp_path):
    path = tmp_path / "a.npz"
    with pytest.raises(FileExistsError, match=r"a-2\.npz"):
        dataset(path, bidder=TINY, progress=lambda *_: path.write_text("mine"))
    assert path.read_text() == "mine"
    assert len(lab.Dataset.load(tmp_path / "a-2.npz")) == 8


SOURCES = {
    "function": "def bidder(view):\n    return '7NT' if view.hand.hcp > 35 else 'P'",
    "lambda": "bidder = lambda view: '7NT' if view.hand.hcp > 35 else 'P'",
    "global": "MOST = 35\ndef bidder(view):\n    return '7NT' if view.hand.hcp > MOST else 'P'",
    "helper": "def huge(hand):\n    return hand.hcp > 35\n"
    "def bidder(view):\n    return '7NT' if huge(view.hand) else 'P'",
    "dict": "AT = {'most': 35}\ndef bidder(view):\n"
    "    return '7NT' if view.hand.hcp > AT['most'] else 'P'",
    "method's global": "MOST = 35\nclass bidder:\n    def choose_call(self, view):\n"
    "        return '7NT' if view.hand.hcp > MOST else 'P'",
    "method's helper": "def huge(hand):\n    return hand.hcp > 35\nclass bidder:\n"
    "    def choose_call(self, view):\n        return '7NT' if huge(view.hand) else 'P'",
    "class attribute": "class bidder:\n    most = 35\n    def choose_call(self, view):\n"
    "        return '7NT' if view.hand.hcp > self.most else 'P'",
    "base class": "class Base:\n    def huge(self, hand):\n        return hand.hcp > 35\n"
    "class bidder(Base):\n    def choose_call(self, view):\n"
    "        return '7NT' if self.huge(view.hand) else 'P'",
    "class": "class bidder:\n    def choose_call(self, view):\n"
    "        return '7NT' if view.hand.hcp > 35 else 'P'",
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_an_edit_that_no_saved_board_shows_is_refused_but_not_a_comment(source, tmp_path):
    saved = partial(match, boards=1, checkpoint=tmp_path / "run")
    result = saved(loaded(tmp_path, source))
    assert saved(loaded(tmp_path, f"# A note.\n\n{source}  # Another.\n")) == result
    with pytest.raises(pb.FormatError, match="different experiment: the first player's"):
        saved(loaded(tmp_path, source.replace("35", "36")))


def test_a_computer_that_has_learnt_to_play_otherwise_resumes(tmp_path, monkeypatch):
    saved = partial(match, pb.computer("easy", system=TINY), checkpoint=tmp_path / "run")
    with pytest.raises(KeyboardInterrupt):
        saved(progress=stop)
    before = lab.MatchResult.load(tmp_path / "run").boards
    monkeypatch.setattr(easy, "choose_card", lambda at, seed: (at.view.legal_cards[0].index, ""))
    assert saved().boards[:4] == before != saved(checkpoint=None).boards[:4]


def test_two_runs_cannot_share_a_file(tmp_path):
    def another(run):
        def progress(done, total):
            with pytest.raises(pb.FormatError, match="another run is using"):
                run()

        return progress

    saved = partial(match, Opener(), checkpoint=tmp_path / "run")
    assert saved(progress=another(saved)) == saved()
    made = partial(dataset, tmp_path / "a.npz", bidder=TINY)
    assert len(made(progress=another(made))) == 8


def test_a_function_may_count_its_calls(tmp_path):
    calls = 0

    def bidder(view):
        nonlocal calls
        calls += 1
        return "Pass"

    saved = partial(match, bidder, boards=1, checkpoint=tmp_path / "run")
    assert saved() == saved()


def test_a_loaded_checkpoint_says_that_it_is_unfinished(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        match(Opener(), checkpoint=tmp_path / "run", progress=stop)
    part = lab.MatchResult.load(tmp_path / "run")
    assert (part.is_finished, part.to_dict()["is_finished"]) == (False, False)
    assert "UNFINISHED" in str(part)
    assert "unfinished" in repr(part)
    match(Opener(), checkpoint=tmp_path / "run")
    assert lab.MatchResult.load(tmp_path / "run").is_finished
    assert match(Opener(hcp=0), only_differing=2).is_finished
