"""Whether ``review`` finds an action planted in Master's game, and leaves Master's own alone.

python -m benchmarks.review [--deals N] [--seed N] [--workers N] [--cache FILE] [--quick]

Master bids and plays each deal in all four seats. One of its calls or cards, drawn from all at
which there was a choice, is then changed for another legal one at random, and Master goes on from
there. A card has lost if it gave a trick away, double dummy; a call, if the contract reached scores
less for its side, double dummy, than Master's own. Only then is the deal finished and the planted
seat reviewed. One seat of Master's own deal is reviewed too. Reviews have a seed of their own.
"""

import argparse
import json
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pybridgecore as pb
from pybridgecore import analysis
from pybridgecore.game.deal_state import DealState
from pybridgecore.players import play_on, seated

FOUND, FALSE_ALARMS, SECONDS = 0.8, 0.02, 5


def states(board, actions):
    """The deal before each action, and after the last."""
    found = [DealState.dealt(board.deal, board.dealer, board.vulnerable)]
    for action in actions:
        found.append(found[-1].after(action))
    return found


def view(state):
    return pb.View.of(state.board(), state.chooser)


def choices(state):
    seen = view(state)
    return seen.legal_calls or seen.legal_cards


def played_on(state, bot, *, calls_only=False):
    players = dict.fromkeys(pb.Seat, seated(bot))
    return play_on(state, players, (bot.system,) * 2, cards=not calls_only)[0]


def contract_score(state, side):
    """The contract's double-dummy score for a side."""
    if (contract := state.contract) is None:
        return 0
    tricks = analysis.contract_tricks(state.deal, contract)
    score = contract.score(tricks, vulnerable=state.vulnerable)
    return score if contract.declarer.side is side else -score


def gives_a_trick(state, card):
    bid = state.contract
    position = pb.Position(state.deal, strain=bid.strain, leader=bid.leader, played=state.played)
    return card not in analysis.card_values(position).best


def actions_of(state):
    return [*state.auction.calls, *state.played]


def as_text(state):
    return {"auction": str(state.auction), "played": " ".join(map(str, state.played))}


def fresh_board(seed, number):
    return pb.Board.numbered(number, pb.Deal.random(seed=seed * 1_000_000 + number))


def play(seed, number):
    """Master's own game, and the planted one if the plant lost."""
    board, bot = fresh_board(seed, number), pb.computer("master", seed=seed, threads=1)
    own = played_on(states(board, [])[0], bot)
    actions, draw = actions_of(own), random.Random(f"{seed} {number}")
    before = states(board, actions)
    place = draw.choice([at for at in range(len(actions)) if len(choices(before[at])) > 1])
    state = before[place]
    action = draw.choice([each for each in choices(state) if each != actions[place]])
    planted, side = played_on(state.after(action), bot, calls_only=True), state.chooser.side
    if state.is_bidding:
        lost = contract_score(planted, side) < contract_score(own, side)
    else:
        lost = gives_a_trick(state, action)
    return {
        "own": as_text(own),
        "planted": as_text(played_on(planted, bot)) if lost else None,
        "kind": "call" if state.is_bidding else "card",
        "index": place if state.is_bidding else len(state.played),
        "seat": str(state.chooser),
    }


def reviewed(seed, number, record, seat):
    """A seat's verdicts on the actions at which it had a choice, and the time that they took."""
    fresh = fresh_board(seed, number)
    board = pb.Board(deal=fresh.deal, dealer=fresh.dealer, vulnerable=fresh.vulnerable, **record)
    start = time.process_time()
    verdicts = pb.review(board, seats=[seat], seed=seed + 1, threads=1)
    seconds = time.process_time() - start
    before = states(board, [*board.auction.calls, *board.played])[len(board.auction.calls) :]
    rows = [
        ["card" if each.trick else "call", each.index, each.cost, each.mistake]
        for each in verdicts
        if not each.trick or len(choices(before[each.index])) > 1
    ]
    return {"verdicts": rows, "seconds": seconds}


def measure(seed, again, entry):
    entry = dict(entry)
    number = entry["number"]
    if "own" not in entry:
        entry |= play(seed, number)
    if again or "own review" not in entry:
        seat = random.Random(f"seat {seed} {number}").choice("NESW")
        entry["own review"] = reviewed(seed, number, entry["own"], seat)
        if entry["planted"]:
            entry["planted review"] = reviewed(seed, number, entry["planted"], entry["seat"])
    return entry


def is_found(entry):
    """Whether the plant costs more than each of the seat's other actions."""
    costs = {(kind, index): cost for kind, index, cost, _ in entry["planted review"]["verdicts"]}
    return costs.pop((entry["kind"], entry["index"])) > max(costs.values(), default=0)


def share(flags):
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)}" + (f", {statistics.fmean(flags):.1%}" if flags else "")


def report(entries):
    lost = [entry for entry in entries if entry["planted"]]
    print(f"{len(entries)} deals; the plant lost on {len(lost)}")
    print(f"Ranked costliest: {share(map(is_found, lost))} (target at least {FOUND:.0%})")
    for kind in ("call", "card"):
        print(f"  {kind}s: {share(is_found(entry) for entry in lost if entry['kind'] == kind)}")
    own = [row for entry in entries for row in entry["own review"]["verdicts"]]
    mistakes = share(mistake for *_, mistake in own)
    print(f"Master's own choices called mistakes: {mistakes} (target under {FALSE_ALARMS:.0%})")
    print(f"  given any cost: {share(cost > 0 for _, _, cost, _ in own)}")
    reviews = [entry["own review"] for entry in entries] + [each["planted review"] for each in lost]
    seconds = [review["seconds"] for review in reviews]
    print(
        f"CPU-seconds a seat and board: mean {statistics.fmean(seconds):.2f},"
        f" most {max(seconds):.2f} (target at most {SECONDS})"
    )


def warm_up():
    """Load the kernels and the system, which is no part of a review's time."""
    deal = pb.Deal.random(seed=0)
    lead = [next(iter(deal.east))]
    pb.review(pb.Board(deal=deal, auction="7NT P P P", played=lead), threads=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=19)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--cache", type=Path, help="keeps finished deals, to go on from")
    parser.add_argument("--again", action="store_true", help="review the cached deals afresh")
    parser.add_argument("--quick", action="store_true", help="three deals")
    options = parser.parse_args()
    seed, count = options.seed, 3 if options.quick else options.deals

    kept = {}
    if options.cache and options.cache.exists():
        # The last piece is empty, or a line that an interruption cut short.
        lines = options.cache.read_text().split("\n")[:-1]
        options.cache.write_text("".join(f"{line}\n" for line in lines))
        kept = {(each["seed"], each["number"]): each for each in map(json.loads, lines)}
    wanted = [kept.get((seed, n), {"seed": seed, "number": n}) for n in range(1, count + 1)]
    entries = []
    with ProcessPoolExecutor(options.workers, initializer=warm_up) as pool:
        for entry in pool.map(partial(measure, seed, options.again), wanted):
            entries.append(entry)
            if options.cache and entry != kept.get((seed, entry["number"])):
                with options.cache.open("a") as file:
                    print(json.dumps(entry), file=file)
    report(entries)


if __name__ == "__main__":
    main()
