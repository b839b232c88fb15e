"""The tricks that cannot be conceded."""

from pybridgecore.game import Board, Side
from pybridgecore.game.board import play_of
from pybridgecore.game.cards import suit_bits
from pybridgecore.game.play import trick_winner


def unlosable_tricks(board: Board, side: Side) -> int:
    """How many unfinished tricks the side would win however badly it played.

    These cannot be conceded. A concession ends the deal, so here the real layout may be used.
    """
    play = play_of(board)
    assert play is not None
    trumps = 0 if play.strain.suit is None else suit_bits(play.strain.suit)
    tricks = [trick for trick in play.tricks if trick.winner is None]
    won = 0
    for trick in tricks:
        if set(side.opponents.seats) <= set(trick.seats):
            won = trick_winner(trick.cards, trick.strain, trick.leader).side is side
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            play.held[seat] |= 1 << card.index
    # Each trump above all of theirs wins its trick, but partners' may fall on the same one.
    theirs = sum(play.held[seat] for seat in side.opponents.seats) & trumps
    tops = (((play.held[seat] & trumps) >> theirs.bit_length()).bit_count() for seat in side.seats)
    return max(int(won), *tops)
