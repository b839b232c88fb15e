"""A table's limit on threads reaches every Master at it, and is no part of the match."""

import pytest

import pybridgecore as pb
from pybridgecore.players.cards.master import choice

OPTIONS = {"level": "master", "humans": "S", "scoring": "imps", "start": "record", "seed": 1}


@pytest.fixture
def limits(monkeypatch):
    """The limit that each of Master's cards was asked under. Standard then chooses."""
    asked = []

    def decide(situation, seed, samples, threads):
        asked.append(threads)
        raise RuntimeError

    monkeypatch.setattr(choice, "decide", decide)
    return asked


def table_at_the_lead(**options):
    board = pb.Board(deal=pb.Deal.random(seed=1), auction=pb.Auction.parse("1NT P P P"))
    return pb.Table(boards=[board], **OPTIONS, **options)


@pytest.mark.fallback
@pytest.mark.parametrize(
    ("players", "limit"),
    [({}, 3), ({"E": "master"}, 3), ({"E": pb.computer("master", threads=2)}, 2)],
)
def test_the_limit_holds_for_a_master_that_has_none_of_its_own(limits, players, limit):
    table_at_the_lead(players=players, threads=3).step()
    assert limits == [limit]


@pytest.mark.fallback
def test_the_limit_is_not_saved_but_given_again(limits, tmp_path):
    table = table_at_the_lead(players={"E": "master"}, threads=3)
    assert table.to_dict() == table_at_the_lead(players={"E": "master"}).to_dict()
    table.save(tmp_path / "game.json")
    pb.Table.load(tmp_path / "game.json").step()
    pb.Table.load(tmp_path / "game.json", threads=2).step()
    pb.Table.from_dict(table.to_dict(), threads=1).step()
    assert limits == [None, 2, 1]


def test_a_bad_limit_is_not_blamed_on_the_saved_match():
    with pytest.raises(pb.InputError, match="threads") as refusal:
        pb.Table.from_dict(pb.Table().to_dict(), threads=0)
    assert not isinstance(refusal.value, pb.FormatError)
