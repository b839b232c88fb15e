"""Boards and views for the tests of the players."""

import random

import pybridgecore as pb


def bid_boards(count):
    """Random deals, crudely bid, so that a change to the bidding table moves no test here."""
    return [crudely_bid(pb.Deal.random(seed=seed)) for seed in range(count)]


def crudely_bid(deal):
    opener = max(pb.Seat, key=lambda seat: 2 * deal[seat].hcp + deal[seat.partner].hcp)
    pair = deal[opener], deal[opener.partner]
    fit, suit = max((sum(hand.length(suit) for hand in pair), suit) for suit in "CDHS")
    strain, game = (suit, 4) if fit >= 8 else ("NT", 3)
    level = game if sum(hand.hcp for hand in pair) >= 24 else 2
    auction = f"{opener}: 1{strain} P {level}{strain} AP"
    return pb.Board(deal=deal, auction=auction, vulnerable="NS")


def with_play(board, played, deal=None):
    return pb.Board(
        deal=deal or board.deal,
        auction=board.auction,
        contract=board.contract,
        vulnerable=board.vulnerable,
        played=played,
    )


def choosers_view(board):
    turn, contract = pb.View.of(board, "N").turn, board.contract
    return pb.View.of(board, contract.declarer if turn is contract.dummy else turn)


def played_on(board, cards, player=None):
    player = player or pb.computer("standard")
    while len(board.played) < cards:
        board = with_play(board, (*board.played, player.choose_card(choosers_view(board))))
    return board


def position(deal, auction, played=""):
    """The view of whoever chooses the next card."""
    return choosers_view(pb.Board(deal=deal, auction=auction, played=played))


def redealt(board, view, seed):
    """The board with the cards hidden from the view shuffled, as far as shown voids allow."""
    chance = random.Random(seed)
    seen = {view.seat, view.contract.dummy} if view.dummy is not None else {view.seat}
    hidden = [seat for seat in pb.Seat if seat not in seen]
    for _ in range(60):
        hands = {seat: set(board.deal[seat]) for seat in pb.Seat}
        pair = chance.sample(hidden, 2)
        swap = {chance.choice(sorted(hands[seat] - set(board.played), key=str)) for seat in pair}
        for seat in pair:
            hands[seat] ^= swap
        try:
            board = with_play(board, board.played, pb.Deal(*map(pb.Hand, hands.values())))
        except pb.IllegalCardError:
            continue
    return board
