"""How many dealt contracts, with at most a trick to spare, Master makes against perfect defence.

python -m benchmarks.tight_contracts FILE [--boards 1-1000] [--against EARLIER_FILE]

FILE keeps each board's play, and a run resumes from it. To compare two checkouts, run one with its
``src`` on PYTHONPATH, and then the other ``--against`` that file, which fixes the auctions.
"""

import itertools
import json
import math
import time
from pathlib import Path

import attrs

import pybridgecore as pb
from benchmarks.blunders import choosers_view, position_of
from benchmarks.options import board_range, parser_for
from pybridgecore import analysis


def tight_board(number):
    """The first deal of this number's whose contract makes with no more than one overtrick."""
    seeds = itertools.count(1000 * number)
    while True:
        deal = pb.Deal.random(seed=next(seeds))
        board = pb.Board(deal=deal, auction=pb.bid_deal(deal))
        if board.contract:
            tricks = analysis.contract_tricks(deal, board.contract)
            if 0 <= tricks - board.contract.tricks_needed <= 1:
                return board


def defence(board):
    """The lowest of the best cards, or None if the contract is beaten. An honour led is the top."""
    position = position_of(board)
    values = analysis.card_values(position)
    most = max(values.values())
    if position.tricks(position.turn) + most > 13 - board.contract.tricks_needed:
        return None
    best = [card for card in values if values[card] == most]
    card = min(best, key=lambda card: (card.index % 16, card.index))
    touching = {each.index: each for each in best}
    while len(board.played) % 4 == 0 and str(card)[1] in "TJQK" and card.index + 1 in touching:
        card = touching[card.index + 1]
    return card


def declare(board, master, known=()):
    """Whether Master makes the contract, the cards up to its fate, and each of Master's CPU times.

    The defence depends only on the cards so far, so it is copied from ``known`` while they agree.
    """
    side, seconds = board.contract.declarer.side, []
    while (position := position_of(board)).tricks(side) < board.contract.tricks_needed:
        played = list(map(str, board.played))
        if position.is_over:
            return False, played, seconds
        if position.turn.side is side:
            view, start = choosers_view(board), time.process_time()
            card = master.choose_card(view)
            seconds.append(time.process_time() - start)
        elif len(known) > len(played) and list(known[: len(played)]) == played:
            card = pb.Card.parse(known[len(played)])
        elif (card := defence(board)) is None:
            return False, played, seconds
        board = attrs.evolve(board, played=(*board.played, card))
    return True, list(map(str, board.played)), seconds


def read(file):
    lines = file.read_text(encoding="utf-8").splitlines() if file and file.exists() else []
    return {record["number"]: record for record in map(json.loads, lines)}


def record_of(number, master, earlier):
    if earlier:
        board = pb.Board(deal=earlier["deal"], auction=earlier["auction"])
    else:
        board = tight_board(number)
    made, played, seconds = declare(board, master, earlier["played"] if earlier else ())
    auction = f"{board.auction.dealer}: {' '.join(map(str, board.auction.calls))}"
    played_out = {"made": made, "played": played, "seconds": sum(seconds), "slowest": max(seconds)}
    return {"number": number, "deal": str(board.deal), "auction": auction} | played_out


def report(name, records):
    made, seconds = (sum(record[key] for record in records) for key in ("made", "seconds"))
    print(
        f"{name}: made {made} of {len(records)}, in {seconds / len(records):.2f} CPU-seconds each;"
        f" the slowest card took {max(record['slowest'] for record in records):.2f} (target 3)"
    )


def main():
    parser = parser_for(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--boards", type=board_range, default=(1, 1000))
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    numbers = range(options.boards[0], options.boards[1] + 1)
    ours, theirs = read(options.file), read(options.against)
    master = pb.computer("master", seed=1, threads=1)
    record_of(0, master, None)  # loads the kernels
    with options.file.open("a", encoding="utf-8") as file:
        for number in (number for number in numbers if number not in ours):
            ours[number] = record_of(number, master, theirs[number] if options.against else None)
            print(json.dumps(ours[number]), file=file, flush=True)
    report("This checkout", [ours[number] for number in numbers])
    if options.against:
        report("The earlier one", [theirs[number] for number in numbers])
        gains = [ours[number]["made"] - theirs[number]["made"] for number in numbers]
        won, lost = gains.count(1), gains.count(-1)
        error = 1.96 * math.sqrt(won + lost) / len(gains)
        print(f"Gained {won} and lost {lost}: {sum(gains) / len(gains):+.1%} ± {error:.1%}")


if __name__ == "__main__":
    main()
