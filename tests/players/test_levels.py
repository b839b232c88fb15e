import asyncio
import pickle
import signal
import subprocess
import sys
import textwrap

import pytest

import pybridgecore as pb
from pybridgecore.players import LEVELS, ask, seated
from pybridgecore.players.cards import expert
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.sampling import hidden_hands
from tests.players.tables import bid_boards, choosers_view, played_on, position, redealt

BOARDS = bid_boards(6)


def bot(level, **options):
    return pb.computer(level, seed=1, samples=4 if level == "master" else 32, **options)


@pytest.mark.parametrize("level", LEVELS)
def test_no_choice_depends_on_a_hidden_card(level):
    for board, cards in zip(BOARDS, (0, 5, 12, 18, 23, 26), strict=True):
        real = played_on(board, cards)
        view = choosers_view(real)
        other = redealt(real, view, seed=cards)
        assert other.deal != real.deal
        assert bot(level).choose_card(view) == bot(level).choose_card(choosers_view(other))


@pytest.mark.parametrize("level", LEVELS)
def test_no_call_at_a_table_depends_on_a_hidden_card(level):
    for board in BOARDS:
        north, east, south, west = board.deal.hands
        choices = []
        for deal in (board.deal, pb.Deal(north, south, west, east)):
            with pb.Table(humans=list("NESW"), deals=[deal], first_dealer="W") as table:
                table.call("1C")
                choices.append((table.view("N"), bot(level).choose_call(table.view("N"))))
        assert choices[0] == choices[1]


def test_master_chooses_alike_on_one_thread_and_two():
    for board, cards in zip(BOARDS, (12, 16, 20, 24, 28, 32), strict=True):
        view = choosers_view(played_on(board, cards))
        one, two = (pb.suggest_card(view, level="master", samples=8, threads=n) for n in (1, 2))
        assert one == two


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_legally_after_random_cards(level):
    for board in BOARDS[:2]:
        board = played_on(board, 16, bot("easy"))
        for cards in range(17, 53):
            view = choosers_view(board)
            assert ask(seated(bot(level)), view).failure is None
            board = played_on(board, cards, bot("easy"))


@pytest.mark.parametrize("level", ["expert", "master"])
@pytest.mark.parametrize("auction", ["P P P 7NT", "1C 2C 3C 4C 5C 6C 7C X XX", "2NT 3NT 4NT 6NT"])
def test_an_absurd_auction_stalls_nobody(level, auction):
    calls = pb.Auction.parse(f"{auction} AP")
    view = choosers_view(played_on(pb.Board(deal=BOARDS[0].deal, auction=calls), 20))
    assert ask(seated(bot(level)), view).failure is None


def test_a_contract_without_its_auction_can_be_played():
    view = choosers_view(pb.Board(deal=BOARDS[0].deal, contract="4S by S"))
    assert ask(seated(bot("expert")), view).failure is None


def test_expert_leaves_standards_card_only_for_a_tenth_of_a_trick():
    gains = {True: [], False: []}
    for board in BOARDS:
        for cards in range(40):
            board = played_on(board, cards)
            view = choosers_view(board)
            usual = bot("standard").choose_card(view)
            suggestion = pb.suggest_card(view, seed=1, samples=40)
            allowed = map(pb.Card.from_index, Situation(view).candidates())
            best = max(suggestion.estimates[card] for card in allowed)
            assert suggestion.card == usual or suggestion.estimates[suggestion.card] > best - 0.03
            gains[suggestion.card == usual].append(round(best - suggestion.estimates[usual], 9))
    assert 0 < max(gains[True]) < 0.1 == min(gains[False])


def test_expert_tries_every_card_on_one_batch_of_the_size_asked(monkeypatch):
    batches = []
    real = hidden_hands.continuations
    monkeypatch.setattr(
        hidden_hands, "continuations", lambda *job, **how: batches.append(job) or real(*job, **how)
    )
    situation = Situation(choosers_view(BOARDS[0]))
    expert.decide(situation, 1, 77)
    ((_, layouts, cards, _),) = batches
    assert (len(layouts), len(cards)) == (77, len(situation.runs()))


def test_easy_leads_at_random_and_usually_wins_cheaply():
    deal = "N:AQ4.KJ3.K985.Q54 J962.T98.Q4.KT97 K53.AQ2.A732.632 T87.7654.JT6.AJ8"
    easy = [pb.computer("easy", seed=seed) for seed in range(200)]
    lead, fourth = (position(deal, "1NT P 3NT AP", played) for played in ("", "S2 S3 ST"))
    assert {player.choose_card(lead) for player in easy} == set(lead.legal_cards)
    cards = [str(player.choose_card(fourth)) for player in easy]
    assert set(cards) == {"SA", "SQ", "S4"}
    assert cards.count("SQ") > 140


def test_easy_passes_one_time_in_five_but_never_a_transfer():
    deal = "N:AQ4.KJ3.K985.Q54 J962.T98.Q4.KT97 K53.AQ2.A732.632 T87.7654.JT6.AJ8"
    easy = [pb.computer("easy", seed=seed) for seed in range(300)]
    opening, reply = (pb.View.of(pb.Board(deal=deal, auction=a), "N") for a in ("", "1NT P 2D P"))
    assert 40 < [str(player.choose_call(opening)) for player in easy].count("Pass") < 80
    assert {str(player.choose_call(reply)) for player in easy} == {"2H"}


@pytest.mark.parametrize("level", ["standard", "expert", "master"])
def test_the_upper_levels_bid_by_their_own_system(level):
    view = pb.View.of(pb.Board(deal="N:AQ4.KJ3.K985.J54 - - -"), "N")
    light = pb.System.load("standard").with_params(nt_min=14, nt_max=16)
    assert str(bot(level).choose_call(view)) == "1D"
    assert str(bot(level, system=light).choose_call(view)) == "1NT"


def test_a_computer_is_a_picklable_player():
    player = pb.computer(" Expert ", seed=3, samples=64)
    assert isinstance(player, pb.Player)
    assert (player.name, player.seed, player.samples) == ("expert", 3, 64)
    assert pickle.loads(pickle.dumps(player)) == player
    assert pb.computer("easy").seed != pb.computer("easy").seed


@pytest.mark.parametrize(
    "options",
    [
        {"level": "wizard"},
        {"level": 3},
        {"samples": 0},
        {"samples": 2.5},
        {"samples": 10**9},
        {"threads": 0},
        {"seed": "x"},
    ],
)
def test_bad_options(options):
    with pytest.raises(pb.InputError):
        pb.computer(**options)


def test_a_computer_refuses_to_act_out_of_turn():
    view = pb.View.of(BOARDS[0], BOARDS[0].contract.declarer)
    for act in (bot("easy").choose_call, bot("expert").choose_card, pb.suggest_card):
        with pytest.raises(pb.StateError):
            act(view)
        with pytest.raises(pb.InputError, match="needs a View"):
            act(BOARDS[0])


class Faulty:
    name = "faulty"
    system = pb.System.load("standard")

    def __init__(self, act):
        self.choose_call = self.choose_card = act


def raising(error):
    def act(view):
        raise error

    return act


@pytest.mark.fallback
@pytest.mark.parametrize(
    ("act", "failure"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: None, "ParseError"),
        (lambda view: sys.exit(3), "SystemExit: 3"),
        (raising(asyncio.CancelledError()), "CancelledError"),
        (raising(GeneratorExit()), "GeneratorExit"),
        (raising(BaseExceptionGroup("tasks", [asyncio.CancelledError()])), "BaseExceptionGroup"),
    ],
)
def test_a_faulty_player_is_replaced_by_standard(act, failure):
    card = choosers_view(BOARDS[0])
    call = pb.View.of(pb.Board(deal=BOARDS[0].deal), "N")
    assert ask(seated(Faulty(act)), card).choice == bot("standard").choose_card(card)
    assert ask(seated(Faulty(act)), call).choice == bot("standard").choose_call(call)
    assert failure in ask(seated(Faulty(act)), card).failure


def test_ctrl_c_or_a_signal_handlers_exit_is_not_blamed_on_the_player():
    view = choosers_view(BOARDS[0])
    with pytest.raises(KeyboardInterrupt):
        ask(seated(Faulty(raising(KeyboardInterrupt()))), view)
    usual = signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        with pytest.raises(SystemExit):
            ask(seated(Faulty(lambda view: signal.raise_signal(signal.SIGTERM))), view)
    finally:
        signal.signal(signal.SIGTERM, usual)


@pytest.mark.fallback
def test_an_illegal_answer_is_a_failure():
    view = pb.View.of(pb.Board(deal=BOARDS[0].deal), "N")
    assert ask(seated(Faulty(lambda view: "XX")), view).failure == "XX is not a legal call here"
    assert ask(seated(Faulty(lambda view: "7nt")), view) == (pb.Call.parse("7NT"), None)


def test_another_process_chooses_alike_from_the_cached_kernels():
    view = choosers_view(played_on(BOARDS[1], 20))
    hints = [pb.suggest_card(view, level=level, samples=8).to_dict() for level in LEVELS]
    script = f"""
        import pickle, sys
        import pybridgecore as pb
        view = pickle.load(sys.stdin.buffer)
        print([pb.suggest_card(view, level=level, samples=8).to_dict() for level in {LEVELS}])
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    done = subprocess.run(command, input=pickle.dumps(view), capture_output=True, check=True)
    assert done.stdout.decode().strip() == str(hints)


@pytest.mark.fallback
def test_every_level_survives_a_broken_numba():
    script = """
        import sys
        sys.modules["numba"] = None
        import pybridgecore as pb
        from pybridgecore.players import ask, seated
        deal = pb.Deal.random(seed=1)
        view = pb.View.of(pb.Board(deal=deal, auction="1NT AP"), "E")
        usual = pb.computer("standard").choose_card(view)
        for level in ("expert", "master"):
            assert pb.computer(level).choose_card(view) == usual
            assert "numba" in ask(seated(pb.computer(level)), view).failure
            assert pb.suggest_card(view, level=level).card == usual
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Master failed, so Standard chose the card" in done.stderr
