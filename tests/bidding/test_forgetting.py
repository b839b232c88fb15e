import gc
import weakref

import pybridgecore as pb
from pybridgecore.bidding.forgetting import SYSTEMS_KEPT

DEAL = pb.Deal.random(seed=1)


def tiny(least):
    rule = {"id": "one", "call": "1NT", "hand": f"hcp >= {least} and aces < 4", "text": "Strong"}
    other = {"id": "two", "call": "1NT", "hand": "stopper(spades)", "text": "Stopped"}
    return pb.System.from_dict({"format": 2, "place": [{"id": "open", "rule": [rule, other]}]})


def test_a_system_that_was_used_in_every_way_is_let_go():
    system = tiny(12.5)
    pb.bid_deals([DEAL], system=system)
    for each in pb.explain_choices("", system=system):
        each.to_dict()
    with pb.Table(level="master", system=system, deals=[DEAL], seed=1, samples=1) as table:
        while len(table.view("N").auction.calls) < 4 or table.phase is not pb.Phase.PLAY:
            table.step()
        for _ in range(5):
            table.step()
    rulebook = weakref.ref(system._rulebook)
    del system, table, each

    for least in range(SYSTEMS_KEPT):
        pb.bid_deal(DEAL, system=tiny(least + 0.25))
    gc.collect()
    assert rulebook() is None


def test_a_system_that_is_held_is_not_compiled_again():
    held = tiny(11.5)
    for least in range(SYSTEMS_KEPT):
        tiny(least + 0.75)
    assert tiny(11.5)._rulebook is held._rulebook
