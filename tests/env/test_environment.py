import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import pybridgecore as pb
from pybridgecore import analysis, env, lab
from tests.lab.players import TINY, TINY_PATH, Asked

# Each seat holds one suit, so the solver has nothing to do: trumps take all, and notrump none.
ONE_SUITERS = "N:...AKQJT98765432 ..AKQJT98765432. .AKQJT98765432.. AKQJT98765432..."


@pytest.fixture(scope="module")
def store():
    """The tables are made up, so a reward that matches them was not solved."""
    tables = np.random.default_rng(1).integers(0, 14, (16, 4, 5))
    return lab.Dataset.of(pb.deal_array(16, seed=1), tables)


def bid(game, calls, **options):
    game.reset(options=options)
    for call in calls.split():
        game.step(call)
    return game


def episode(game, seed=None):
    game.reset(seed=seed)
    for _ in game.agent_iter():
        game.step(None if game.last()[2] else 0)
    return game.board


def test_the_published_layout():
    board = pb.Board(deal=ONE_SUITERS, vulnerable="NS", auction="N: P 1NT X XX")
    expected = [1, 2, 4, 57, 62, 67, *range(428, 480, 4)]
    view = pb.View.of(board, "N")
    assert np.flatnonzero(env.observe(view)).tolist() == expected
    assert (env.observe(view).dtype, env.observe(view).shape) == (bool, (480,))
    assert np.flatnonzero(env.action_mask(view)).tolist() == [0, *range(8, 38)]
    assert not env.action_mask(pb.View.of(board, "E")).any()


def test_a_view_of_the_play_has_no_observation():
    bare = {"deal": ONE_SUITERS, "auction": "E: 1D P P P"}
    views = [pb.View.of(pb.Board(**bare, played="HA"), seat) for seat in pb.Seat]
    for view in (*views, pb.View.of(pb.Board(**bare), "S")):
        with pytest.raises(pb.StateError, match="this view is of the play"):
            env.observe(view)
    # A learner's last step is given the finished auction.
    assert env.observe(pb.View.of(pb.Board(**bare), "N")).sum() == 2 + 1 + 13


def test_observations_and_masks_are_open_spiels():
    pytest.importorskip("pyspiel")
    from benchmarks.environment import ANY, LOWEST, compare, random_calls

    chance, game = random.Random(1), env.bidding_env()
    for number, deal in enumerate(pb.deals(16, seed=2), 1):
        # The last call is left out, since it would have the deal solved.
        calls = random_calls(chance, ANY if number % 3 else LOWEST)[:-1]
        assert compare(game, pb.Board.numbered(number, deal), calls) == (len(calls), 0)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "options", [{}, {"opponents": "easy", "reward": "imps"}, {"partner": "easy"}]
)
def test_pettingzoos_own_tests(options, store):
    from pettingzoo.test import api_test, seed_test

    api_test(env.bidding_env(boards=store, **options))
    seed_test(lambda: env.bidding_env(boards=store, **options))


def test_rewards_come_from_the_stores_tables(store):
    points, imps = (env.bidding_env(boards=store, reward=kind) for kind in ("points", "imps"))
    for place, board in enumerate(store):
        contract = pb.Contract(3, "H", board.dealer.partner, doubled=1)
        table = analysis.TrickTable(store.tricks[place])
        tricks = table[contract.declarer, "H"]
        score_ns = pb.Board(contract=contract, claimed=tricks, vulnerable=board.vulnerable).score_ns
        par = analysis.par(table, dealer=board.dealer, vulnerable=board.vulnerable)
        for game, gain in (points, score_ns), (imps, pb.scoring.imps(score_ns - par.score_ns)):
            bid(game, "P P 1H P 3H X P P P", board=place)
            assert list(game.rewards.values()) == [gain, -gain, gain, -gain]
            assert game.infos["west"] == {
                "contract": contract,
                "tricks": tricks,
                "score": -score_ns,
            }


def test_an_unsolved_board_is_solved_and_not_confused_with_the_last():
    game = env.bidding_env(vulnerable="None")
    assert bid(game, "7C P P P", board=ONE_SUITERS).rewards["north"] == 1440
    turned = "E" + ONE_SUITERS[1:]
    assert bid(game, "7C P P P", board=turned).rewards["north"] == -650
    assert set(bid(game, "P P P P").rewards.values()) == {0}
    # West makes 7S, for 1510.
    against_par = env.bidding_env(boards=[ONE_SUITERS], reward="imps")
    assert bid(against_par, "P P P P").rewards["north"] == 17


def test_a_seed_repeats_the_boards_and_the_computers(store):
    one, other = (env.bidding_env(seed=1, boards=store, opponents="easy") for _ in range(2))
    boards = [episode(one) for _ in range(6)]
    assert boards == [episode(other) for _ in range(6)] != boards[:1] * 6
    assert episode(one, seed=1) == boards[0]
    fresh = env.bidding_env(seed=1)
    boards = [episode(fresh) for _ in range(40)]
    assert [
        len({getattr(b, part) for b in boards}) for part in ("deal", "dealer", "vulnerable")
    ] == [40, 4, 4]


def test_computers_fill_the_other_seats_by_their_systems(store):
    ours = pb.computer("standard")
    game = env.bidding_env(boards=store, partner=ours, opponents=TINY_PATH)
    assert game.possible_agents == ["north"]
    for place, board in enumerate(store[:6]):
        game.reset(options={"board": place})
        while not game.terminations["north"]:
            assert (game.last()[0]["observation"] == env.observe(game.view("north"))).all()
            game.step(ours.choose_call(game.view("north")))
        terms = {"dealer": board.dealer, "vulnerable": board.vulnerable}
        systems = {"NS": "standard", "EW": TINY}
        assert game.board.auction == pb.bid_deal(board.deal, system=systems, **terms)


def test_a_failing_opponent_is_an_error_and_changes_nothing(store):
    game = bid(env.bidding_env(boards=store, opponents=lambda view: "1C"), "", board=0)
    with pytest.raises(pb.BridgeError, match="failed at East's call: 1C is not a legal"):
        game.step("1S")
    assert (game.board.auction.calls, game.agent_selection) == ((), "north")


def test_a_bad_action_changes_nothing(store):
    game = env.bidding_env(boards=store)
    for early in (game.last, lambda: game.step(0), lambda: game.observe("north")):
        with pytest.raises(pb.StateError, match="reset"):
            early()
    before = bid(game, "1S").last()[0]
    for action in (3, 2, -1, 38, None, 1.0, True, "9C", np.array([0, 1])):
        with pytest.raises(pb.InputError):
            game.step(action)
    assert all((game.last()[0][key] == before[key]).all() for key in before)
    for action in (np.int32(0), np.array(0), np.array([0])):
        game.step(action)
    with pytest.raises(pb.InputError, match="step with None"):
        game.step(0)


def test_a_call_that_was_lawful_once_is_refused_elsewhere(store):
    game = env.bidding_env(boards=store)
    for _ in range(2):
        assert bid(game, "1S X XX P P P", board=0).infos["north"]["contract"].doubled == 2
        for calls in "1S X P XX", "1S P X", "1S X XX 1H", "P X":
            with pytest.raises(pb.IllegalCallError):
                bid(game, calls, board=0)
            assert game.board.auction == pb.Auction(calls.split()[:-1])


def test_boards_that_are_not_there_are_not_replaced_by_fresh_ones(store):
    with pytest.raises(pb.InputError, match="at least one"):
        env.bidding_env(boards=store[:0])
    for boards, place in (None, 0), (store, 16), (store, -1):
        with pytest.raises(pb.InputError, match="place"):
            env.bidding_env(boards=boards).reset(options={"board": place})


def test_pettingzoos_wrapper_turns_an_illegal_call_into_a_penalty(store):
    from pettingzoo.utils.wrappers import TerminateIllegalWrapper

    game, paid = TerminateIllegalWrapper(env.bidding_env(boards=store), -7600), {}
    game.reset(options={"board": 1})
    for agent in game.agent_iter():
        _, paid[agent], terminated, truncated, _ = game.last()
        game.step(None if terminated or truncated else 2)
    assert paid == {"north": 0, "east": -7600, "south": 0, "west": 0}


def test_copies_and_observations_are_independent(store):
    game = bid(env.bidding_env(boards=store, render_mode="ansi"), "1C")
    for array in game.last()[0].values():
        array[:] = 0
    for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        twin.step("7NT")
        assert "7NT" in twin.render()
        assert twin.last()[0]["observation"].sum() == 17
    assert [array.sum() for array in game.last()[0].values()] == [16, 36]


def test_a_model_makes_its_best_legal_call():
    view = pb.View.of(pb.Board(deal=ONE_SUITERS, auction="N: 1S"), "E")
    lowest_bid = env.player(lambda seen: np.r_[-50, -50, 9, -np.arange(35)][None], name="low")
    assert isinstance(lowest_bid, pb.Player)
    assert (lowest_bid.name, str(lowest_bid.choose_call(view))) == ("low", "1NT")
    for answer, message in (3, "38 calls"), (["P"] * 38, "38 calls"), ([np.nan] * 38, "NaN"):
        with pytest.raises(pb.InputError, match=message):
            env.player(lambda seen, answer=answer: answer).choose_call(view)
    assert not lab.match(lowest_bid, "standard", boards=1, seed=1, workers=1).failures


def test_only_the_environment_needs_pettingzoo():
    program = f"""
import sys, pybridgecore as pb
assert "numpy" not in sys.modules
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
from pybridgecore import env
print(env.observe(pb.View.of(pb.Board(deal={ONE_SUITERS!r}), "N")).sum())
env.bidding_env()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "15"
    assert "install pybridgecore[env]" in done.stderr


@pytest.mark.parametrize("system", [None, "two-over-one"])
def test_the_kernel_calls_for_seated_systems_as_they_would(system):
    data = lab.Dataset.of(pb.deal_array(20, seed=1), np.full((20, 4, 5), 7))

    def auctions(partner, opponents):
        game = env.bidding_env(boards=data, partner=partner, opponents=opponents, system=system)
        for place in range(len(data)):
            game.reset(options={"board": place})
            for turn, _ in enumerate(game.agent_iter()):
                seen, _, over, _, _ = game.last()
                legal = np.flatnonzero(seen["action_mask"])
                game.step(None if over else legal[place % 4 % len(legal) * (turn < 2)])
            yield game.board.auction

    asked = list(auctions(Asked("acol"), Asked("sayc")))
    assert list(auctions("acol", "sayc")) == list(auctions(Asked("acol"), "sayc")) == asked
