"""How often Master makes textbook contracts, against perfect defence.

python -m benchmarks.sure_lines [FILE] [--layouts 16] [--seed 0] [--only NAME ...] [--proofs]

In each row of the file South declares ``contract``, and ``played`` has been played. ``west`` and
``east`` are cards that they hold, and ``west_lengths`` lists the lengths that West may have. The
rest is dealt at random, with no seven-card suit and with East able to follow to the lead. The
``line`` then always makes, though declarer is told none of this.
The default file is model-labelled. ``--proofs`` plays the search's own lines, in place of Master.
"""

import csv
import itertools
import random
from collections import Counter
from pathlib import Path

import attrs

import pybridgecore as pb
from benchmarks.blunders import choosers_view, position_of
from benchmarks.options import parser_for
from benchmarks.tight_contracts import declare
from pybridgecore import analysis

TEXTBOOK = Path(__file__).parents[1] / "tests" / "data" / "textbook-contracts.csv"


def rows_of(file):
    with file.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines))


def boards(row, seed):
    """Endless boards that keep to a row."""
    chance = random.Random(f"{row['name']} {seed}")
    north, south = pb.Hand.parse(row["north"]), pb.Hand.parse(row["south"])
    west, east = ([pb.Card.parse(card) for card in row[seat].split()] for seat in ("west", "east"))
    placed = {*north, *south, *west, *east}
    pack = (pb.Card.parse(suit + rank) for suit in "SHDC" for rank in "AKQJT98765432")
    rest = [card for card in pack if card not in placed]
    lengths = [limit.split("=") for limit in row["west_lengths"].split()]
    while True:
        chance.shuffle(rest)
        left, right = pb.Hand(west + rest[: 13 - len(west)]), pb.Hand(east + rest[13 - len(west) :])
        if (
            all(str(left.length(suit)) in allowed for suit, allowed in lengths)
            and max(hand.length(suit) for hand in (left, right) for suit in "SHDC") < 7
            and right.length(row["played"][0])
        ):
            deal = pb.Deal(north, right, south, left)
            yield pb.Board(deal=deal, contract=f"{row['contract']} by S", played=row["played"])


def line_holds(board, chance):
    """Whether a proof's cards make against the solver; None if there is no proof for this layout.

    The search must find each card afresh, so a proof that leaned on a hidden card comes to grief.
    """
    from pybridgecore.kernels.proof.workspace import NO_CARD
    from pybridgecore.players.cards.plans.line import natural_card
    from pybridgecore.players.cards.plans.plan import planner_for
    from pybridgecore.players.position.situation import Situation

    planner = planner_for(Situation(choosers_view(board)), 0)
    proof, declarer = planner.best(), board.contract.declarer
    if not proof or not proof.assumptions.fit(position_of(board).hand(board.contract.leader).bits):
        return None
    start = question = planner.question(proof.assumptions)
    while question.need:
        position = position_of(board)
        if position.turn.side is declarer.side:
            card = proof.card if question is start else natural_card(planner, question, NO_CARD)
            if card is None:
                return False
        else:
            values = analysis.card_values(position)
            card = chance.choice([c for c in values if values[c] == max(values.values())]).index
        question = question.after(card, declarer.index)
        board = attrs.evolve(board, played=(*board.played, pb.Card.from_index(card)))
    return True


def proofs(rows, layouts, seed):
    dealt = (board for row in rows for board in itertools.islice(boards(row, seed), layouts))
    found = Counter(line_holds(board, random.Random(seed)) for board in dealt)
    print(f"{found[True]} lines made and {found[False]} failed; {found[None]} layouts had none")


def master(rows, layouts, seed):
    made, seconds = [], []
    for row in rows:
        for number, board in enumerate(itertools.islice(boards(row, seed), layouts)):
            makes, played, times = declare(board, pb.computer("master", seed=number, threads=1))
            made.append(makes)
            # The first board's times include loading the kernels.
            seconds += times if len(made) > 1 else []
            if not makes:
                print(f"  down on {board.deal} after {' '.join(played)}")
        print(f"{row['name']}: {sum(made[-layouts:])} of {layouts}", flush=True)
    print(f"Made {sum(made)} of {len(made)} (target 99%)")
    print(f"The slowest card took {max(seconds, default=0):.2f} CPU-seconds (target 3)")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=TEXTBOOK)
    parser.add_argument("--layouts", type=int, default=16)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--proofs", action="store_true")
    options = parser.parse_args()
    rows = [row for row in rows_of(options.file) if row["name"] in (options.only or [row["name"]])]
    (proofs if options.proofs else master)(rows, options.layouts, options.seed)


if __name__ == "__main__":
    main()
