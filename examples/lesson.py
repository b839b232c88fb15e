"""A lesson on Stayman: the pupil bids eight hands, hears about each wrong call, and gets a handout.

python examples/lesson.py [HANDOUT.html]
"""

import argparse
import sys

import pybridgecore as pb

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("handout", nargs="?", default="stayman.html")
handout = parser.parse_args().handout

# On each deal North opens 1NT, and South, the pupil, has a hand for 2C.
deals = pb.deals(8, seed=1, fitting="N: 1NT P 2C")
boards = [
    pb.Board(number=number, dealer="N", vulnerable="None", deal=deal)
    for number, deal in enumerate(deals, 1)
]

with pb.Table(scoring="imps", boards=boards, humans=["S"], names={"S": "Pupil"}, seed=1) as table:
    for board in boards:
        if table.phase is pb.Phase.DEAL_OVER:
            table.next_deal()
        print(f"\nBoard {board.number}")
        table.advance()
        while table.legal_calls:
            print(table.view("S").diagram())
            try:
                table.call(input("Your call: "))
            except pb.BridgeError as error:
                print(error)
            except EOFError:
                sys.exit("\nThe lesson was left unfinished.")
            table.advance()

        # The lesson is about the bidding, so a computer plays the pupil's cards.
        if table.legal_cards:
            table.takeover("S")
            table.advance()
            table.hand_back("S")

        bidding = table.boards[-1].up_to(cards=0)
        wrong = [each for each in pb.review(bidding, seats=["S"], level="standard") if each.breach]
        print(bidding.auction.diagram())
        print(*wrong or ["Well bid."], sep="\n")

# The handout has the auctions as the system bids them, with each call explained.
answers = [
    pb.Board(
        number=board.number, vulnerable="None", deal=board.deal, auction=pb.bid_deal(board.deal)
    )
    for board in boards
]
pb.write_boards(handout, answers, title="Stayman", points=True, explain=True)
print(f"\nThe handout is in {handout}")
