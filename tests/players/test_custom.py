"""Functions and halves of players in a match."""

from functools import partial, wraps

import pytest

import pybridgecore as pb
from pybridgecore import lab
from tests.lab.players import TINY, Opener, Standard

match = partial(lab.match, seed=1, workers=1, boards=2)


def by_the_book(view):
    return pb.suggest_call(view.hand, view.auction, vulnerable=view.vulnerable).call


def opens(view, call="1NT", hcp=12):
    return Opener(call, hcp).choose_call(view)


def with_system(view, system):
    return pb.suggest_call(view.hand, view.auction, system=system).call


def opening_on(hcp):
    return lambda view: opens(view, hcp=hcp)


class Network:
    def __call__(self, *args, **kwargs):
        return by_the_book(*args, **kwargs)


class OnlyBids:
    system = None

    def choose_call(self, view):
        return by_the_book(view)


class OnlyPlays:
    def choose_card(self, view):
        return pb.suggest_card(view, level="standard").card


class OwnSystem(Standard):
    system = object()


@pytest.mark.parametrize(
    ("player", "name"),
    [
        (by_the_book, "by_the_book"),
        (lambda view: str(by_the_book(view)).lower(), "lambda"),
        (lambda view=None: by_the_book(view), "lambda"),
        (partial(by_the_book), "by_the_book"),
        (wraps(by_the_book)(lambda *args: by_the_book(*args)), "by_the_book"),
        (lambda: by_the_book, "by_the_book"),
        (Network(), "Network"),
        (OnlyBids().choose_call, "choose_call"),
        (OnlyBids, "OnlyBids"),
        (OnlyPlays(), "OnlyPlays"),
        (OwnSystem(), "plain"),
    ],
)
def test_standard_supplies_what_a_player_lacks(player, name):
    result = match(player, "standard")
    assert (result.names[0], result.differed, result.failures) == (name, 0, ())
    assert len(result.boards[0].open_room.played) == 52


def test_a_functions_calls_are_its_own_and_it_may_declare_a_system():
    def wild(view):
        return opens(view, "7NT", 0)

    wild.system = TINY
    result = match(wild, "standard")
    assert str(result.boards[0].auctions[0].calls[0]) == "7NT"
    assert result.fingerprints[0] == TINY.fingerprint
    wild.system = "precisoin"
    with pytest.raises(pb.InputError, match="system = None"):
        match(wild, "standard")


def test_a_function_may_wrap_a_player_that_has_no_system():
    inner = OwnSystem()
    assert match(lambda view: inner.choose_call(view), "standard").differed == 0


def test_a_factory_with_defaults_is_still_a_factory():
    assert match(lambda hcp=3: Opener(hcp=hcp), Opener) == match(Opener(hcp=3), Opener)


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda hand, auction: "Pass", "takes just a view"),
        (lambda: "Pass", "not a player"),
        (lambda: Opener, "must return one"),
        (pb.View, "needs arguments"),
        (type("Bot", (OnlyPlays,), {"choose_bid": by_the_book}), "has choose_bid"),
    ],
)
def test_what_is_no_player_is_refused(player, reason):
    with pytest.raises(pb.InputError, match=reason):
        match(player, "standard")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (opening_on(12), opening_on(13)),
        (partial(with_system, system="sayc"), partial(with_system, system="standard")),
        (partial(opens, hcp=12), partial(opens, hcp=13)),
        (lambda view: opens(view, "1S"), lambda view: opens(view, "1H")),
        (Opener(hcp=12).choose_call, Opener(hcp=13).choose_call),
    ],
)
def test_a_checkpoint_tells_functions_apart(tmp_path, one, other):
    saved = partial(match, second="standard", checkpoint=tmp_path / "run")
    assert saved(one) == saved(one)
    with pytest.raises(pb.FormatError, match="different experiment"):
        saved(other)
