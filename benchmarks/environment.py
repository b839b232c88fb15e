"""The bidding environment beside OpenSpiel's: the same observations, and how fast each steps.

python -m benchmarks.environment [--quick]
"""

import argparse
import random
import time
from functools import partial
from itertools import cycle

import numpy as np
import pyspiel
from open_spiel.python import rl_environment
from open_spiel.python.observation import make_observation

import pybridgecore as pb
from pybridgecore import analysis, env, lab

# OpenSpiel's actions below this are cards, and its observation has four bits before ours begins.
CALLS_FROM, OURS = 52, slice(4, 484)
# Random bids end an auction soon and high, so half the auctions choose among the lowest calls.
ANY, LOWEST = 38, 4
TURN = 100


def random_calls(chance, choices):
    auction = pb.Auction()
    while not auction.is_over:
        auction = auction.after(chance.choice(auction.legal_calls[:choices]))
    return [call.index for call in auction.calls]


def spiel_cards(board):
    """The chance actions that deal the board. OpenSpiel's history is right only if North deals."""
    seats = [list(pb.Seat)[(board.dealer.index + turn) % 4] for turn in range(4)]
    hands = [[4 * c.rank.index + c.suit.index for c in board.deal[seat]] for seat in seats]
    return [card for round in zip(*hands, strict=True) for card in round]


def spiel_game(board, **options):
    ours, theirs = map(board.vulnerable.includes, (board.dealer, board.dealer.lho))
    options = {"use_double_dummy_result": False, **options}
    return pyspiel.load_game("bridge", {"dealer_vul": ours, "non_dealer_vul": theirs, **options})


def compare(ours, board, calls, *, rewards=False):
    """The count of positions in an auction, and of those at which anything differs."""
    ours.reset(options={"board": board})
    state = spiel_game(board, use_double_dummy_result=rewards).new_initial_state()
    for card in spiel_cards(board):
        state.apply_action(card)
    agents = [ours.possible_agents[(board.dealer.index + turn) % 4] for turn in range(4)]
    wrong = 0
    for call in calls:
        mask = ours.observe(ours.agent_selection)["action_mask"]
        same = ours.agent_selection == agents[state.current_player()]
        same &= (np.flatnonzero(mask) + CALLS_FROM).tolist() == state.legal_actions()
        for player, agent in enumerate(agents):
            theirs = state.observation_tensor(player)[OURS]
            same &= np.array_equal(ours.observe(agent)["observation"], theirs)
            same &= np.array_equal(env.observe(ours.view(agent)), theirs)
        wrong += not same
        ours.step(call)
        state.apply_action(call + CALLS_FROM)
    if rewards:
        wrong += [ours.rewards[agent] for agent in agents] != state.returns()
    return len(calls), wrong


def step_ours(ours, auctions):
    """PettingZoo's own loop: every reset, observation, mask, reward and closing step."""
    for calls in auctions:
        ours.reset()
        left = iter(calls)
        for _ in ours.agent_iter():
            _, _, over, _, _ = ours.last()
            ours.step(None if over else next(left))


def step_spiel(game, packs, observe, auctions):
    """The cards are shuffled beforehand, and no contract is scored."""
    for cards, calls in zip(cycle(packs), auctions):
        state = game.new_initial_state()
        for card in cards:
            state.apply_action(card)
        for call in calls:
            observe(state)
            state.legal_actions_mask()
            state.apply_action(call + CALLS_FROM)


def step_rl(environment, auctions):
    for calls in auctions:
        environment.reset()
        for call in calls:
            environment.step([call + CALLS_FROM])


def speeds(store, auctions, rounds):
    game, buffer = spiel_game(store[0]), make_observation(spiel_game(store[0]))
    packs = [spiel_cards(board) for board in store]
    points, imps = (env.bidding_env(seed=1, boards=store, reward=r) for r in ("points", "imps"))
    learning = rl_environment.Environment(
        game, observation_type=rl_environment.ObservationType.OBSERVATION
    )

    def through_buffer(state):
        buffer.set_from(state, state.current_player())
        return buffer.tensor.copy()

    def spiel(observe):
        return partial(step_spiel, game, packs, observe)

    jobs = {
        "ours, in points": partial(step_ours, points),
        "ours, in IMPs, each par known": partial(step_ours, imps),
        "OpenSpiel, observation_tensor as a list": spiel(lambda state: state.observation_tensor()),
        "OpenSpiel, that list as an array": spiel(lambda s: np.array(s.observation_tensor())),
        "OpenSpiel, make_observation's buffer": spiel(through_buffer),
        "OpenSpiel, rl_environment": partial(step_rl, learning),
    }
    step_ours(imps, auctions)
    # Short turns, so that a change in the machine's load falls on all alike.
    turns = [auctions[start : start + TURN] for start in range(0, len(auctions), TURN)]
    seconds = {name: np.full(len(turns), np.inf) for name in jobs}
    for _ in range(rounds):
        for place, turn in enumerate(turns):
            for name, job in jobs.items():
                start = time.process_time()
                job(turn)
                seconds[name][place] = min(seconds[name][place], time.process_time() - start)
    return {name: sum(map(len, auctions)) / each.sum() for name, each in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    count, solved, rounds = (100, 4, 3) if parser.parse_args().quick else (1000, 32, 3)
    chance = random.Random(1)

    deals = pb.deals(count, seed=1)
    boards = [pb.Board.numbered(number, deal) for number, deal in enumerate(deals, 1)]
    auctions = [random_calls(chance, (ANY, LOWEST)[place // 16 % 2]) for place in range(count)]
    ours = env.bidding_env()
    results = [
        compare(ours, board, calls, rewards=place < solved)
        for place, (board, calls) in enumerate(zip(boards, auctions, strict=True))
    ]
    positions, wrong = map(sum, zip(*results, strict=True))
    print(f"{count:,} random auctions, {positions:,} positions, each seen from all four seats,")
    print(f"and the rewards of the first {solved}: {wrong} differ from OpenSpiel's (target 0)")

    store = lab.Dataset.of(deals[:solved], analysis.trick_tables(deals[:solved]))
    kinds = {
        "random legal calls": [random_calls(chance, ANY) for _ in range(count)],
        "Standard's calls": [[call.index for call in pb.bid_deal(d).calls] for d in deals],
    }
    for kind, auctions in kinds.items():
        print(f"Calls a CPU-second, with observations and masks, on {kind}; best of {rounds}:")
        rates = speeds(store, auctions, rounds)
        for name, rate in rates.items():
            ratio = rates["ours, in points"] / rate
            print(
                f"  {name:42}{rate:10,.0f}" + f"   ours is {ratio:.2f} times" * ("ours" not in name)
            )
    print("(target: at least as fast as observation_tensor)")
    raise SystemExit(bool(wrong))


if __name__ == "__main__":
    main()
