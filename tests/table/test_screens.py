"""A screen has all that its seat needs, and nothing that the seat may not know."""

import json
import random

import pytest
from pydantic import TypeAdapter

import pybridgecore as pb
from pybridgecore.plain import ScreenDict

pytestmark = pytest.mark.filterwarnings("ignore:Undo is off")

DEAL = "N:KJ.872.AQJ94.Q93 T852.Q3.T862.K84 AQ4.KJT5.K5.A765 9763.A964.73.JT2"
SCREEN = TypeAdapter(ScreenDict)


def test_a_screen_follows_the_deal():
    table = pb.Table(humans="S", names={"S": "Ada"}, practice=True, first_dealer="S", deals=[DEAL])
    first = table.screen("south")
    assert (first["phase"], first["actor"], first["hcp"]) == ("auction", "S", 17)
    assert (first["names"]["S"], first["hands"]["S"][:2]) == ("Ada", ["SA", "SQ"])
    assert first["choices"] == [table.explain(call).to_dict() for call in table.legal_calls]
    assert not any(first[key] for key in ("can_undo", "can_go_back", "can_claim"))
    assert first["suggestion"] is None
    table.call("1NT")
    assert [table.screen(seat)["can_undo"] for seat in "SN"] == [True, False]
    assert table.screen("W")["legal_calls"] == []
    table.advance()
    table.call("Pass")
    table.advance()
    playing = table.screen("S")
    assert (playing["turn"], playing["actor"], playing["board"]) == ("N", "S", None)
    assert playing["legal_cards"] == [str(card) for card in table.legal_cards]
    assert [seat for seat, cards in playing["hands"].items() if cards] == ["N", "S"]
    assert (playing["can_claim"], playing["can_go_back"], playing["assisted"]) == (
        True,
        True,
        False,
    )
    assert table.plan()
    assert table.screen("S")["suggestion"] is None
    hint = table.hint()
    assert table.screen("S")["suggestion"] == {"action": str(hint.card), "reason": hint.reason}
    table.play(hint.card)
    table.advance()
    assert table.screen("S")["suggestion"] is None
    assert table.replay(last_decision=True).screen("S")["suggestion"] is None
    table.assist("S", guided_play=True)
    assert table.screen("S")["suggestion"]["action"] == str(table.suggestion.card)
    assert table.screen("N")["suggestion"] is None
    table.concede()
    assert table.screen("S")["board"] == table.boards[0].to_dict()


def test_a_hint_stays_on_the_screen_while_another_person_gets_help():
    table = pb.Table(humans=["N", "S"], deals=[DEAL])
    hint = table.hint()
    table.assist("S", suggested_calls=True)
    assert table.screen("N")["suggestion"]["action"] == str(hint.call)


def test_a_dummy_who_plays_the_hand_keeps_their_own_seat():
    lesson = pb.Board(deal=DEAL, contract="3NT by S")
    table = pb.Table(
        scoring="imps", boards=[lesson], start="record", humans="N", play_for_declarer=True
    )
    assert table.screen("N")["hands"]["S"] is None
    table.advance()
    screen = table.screen("N")
    assert (screen["seat"], screen["hand"]) == ("N", "KJ.872.AQJ94.Q93")
    assert (len(screen["hands"]["S"]), screen["actor"]) == (13, "N")
    assert screen["legal_cards"]
    assert not table.screen("S")["legal_cards"]


def may_see(table, seat, plays_for_declarer):
    view = table.view("N")
    if not view.played:
        return {seat}
    dummy, declarer = view.contract.dummy, view.contract.declarer
    people = {each for each in table.humans if "takeover" not in table.aids(each)}
    stands_in = plays_for_declarer and seat is dummy and people & {dummy, declarer} == {dummy}
    return {seat, dummy, declarer} if stands_in else {seat, dummy}


def redealt(table, seen, rng):
    """The same table with another seed, and with the hidden cards elsewhere."""
    data, view = table.to_dict(systems={}), table.view("N")
    deal = pb.Deal.parse(data["deals"][-1]["deal"])
    hands = {seat: list(deal[seat]) for seat in pb.Seat}
    hidden = [seat for seat in pb.Seat if seat not in seen]
    void = {
        (seat, trick.cards[0].suit)
        for trick in view.tricks
        for seat, card in zip(trick.seats, trick.cards, strict=True)
        if card.suit is not trick.cards[0].suit
    }
    for _ in range(200):
        (one, at), (other, to) = ((seat, rng.randrange(13)) for seat in rng.sample(hidden, 2))
        given, taken = hands[one][at], hands[other][to]
        if (
            not {given, taken} & {*view.played}
            and not {(other, given.suit), (one, taken.suit)} & void
        ):
            hands[one][at], hands[other][to] = taken, given
    cards = str(pb.Deal(*map(pb.Hand, hands.values())))
    data["seed"], data["deals"][-1]["deal"] = str(rng.getrandbits(64)), cards
    if data["boards"]:
        elsewhere = {"contract": "7NT by N", "tricks": 13, "score_ns": 1520, "tables": 1}
        data["boards"][len(data["deals"]) - 1] |= {"deal": cards, "results": [elsewhere]}
    return pb.Table.from_dict(data)


def act(table, rng):
    """One action, by whoever has the turn, or now and then some help."""
    person = rng.choice(table.humans)
    if rng.random() < 0.05:
        rng.choice([table.takeover, table.hand_back, table.hand_back])(person)
    elif table.legal_calls:
        table.call(table.hint().call if rng.random() < 0.8 else table.legal_calls[0])
    elif table.legal_cards:
        table.play(rng.choice(table.legal_cards))
    else:
        table.step()


@pytest.mark.parametrize("seed", range(8))
def test_nothing_on_a_screen_depends_on_a_hidden_card_or_the_seed(seed):
    rng, plays_for_declarer = random.Random(seed), bool(seed % 2)
    table = pb.Table(
        scoring=rng.choice(["rubber", "chicago", "imps", "matchpoints"]),
        humans=rng.sample("NESW", rng.choice([1, 1, 2, 4])),
        practice=seed % 4 < 3,
        play_for_declarer=plays_for_declarer,
        seed=seed,
    )
    table.assist(table.humans[0], suggested_calls=True, guided_play=True)
    stop = rng.choice([20, 99, 99])
    for action in range(stop + 1):
        if action == stop:
            table.abandon()
        if table.score.results:
            break
        for seat in {table.actor or pb.Seat.NORTH, rng.choice(table.humans)}:
            screen = table.screen(seat)
            assert SCREEN.validate_python(screen, strict=True) == json.loads(json.dumps(screen))
            if rng.random() < 0.4 or action == stop:
                twin = redealt(table, may_see(table, seat, plays_for_declarer), rng)
                assert twin.screen(seat) == screen
        if table.turn is not None:
            act(table, rng)
