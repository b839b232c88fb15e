"""DDS, through endplay, on this library's values. Used by the solver's benchmarks and tests."""

from endplay import dds, types
from endplay._dds import SetMaxThreads

import pybridgecore as pb
from pybridgecore import analysis

SetMaxThreads(1)
STRAINS = [types.Denom.find(str(strain)) for strain in pb.Strain]
BATCH = 40  # the most tables that DDS takes in one call


def to_endplay(position):
    """The position from the start of its current trick, with that trick's cards played."""
    trick = position.trick
    on_table = dict(zip(trick.seats, (1 << card.index for card in trick.cards), strict=True))
    hands = [pb.Hand.from_bits(position.hand(s).bits | on_table.get(s, 0)) for s in pb.Seat]
    deal = types.Deal(str(pb.Deal(*hands)))
    deal.trump, deal.first = STRAINS[position.strain.index], types.Player(trick.leader.index)
    for card in trick.cards:
        deal.play(str(card))
    return deal


def dds_values(position):
    """DDS's value for each legal card."""
    from_dds = dds.solve_board(to_endplay(position))
    return {pb.Card.parse(card.suit.name[0] + card.rank.abbr): n for card, n in from_dds}


def dds_tables(deals):
    """DDS's table for each deal."""
    tables = []
    for start in range(0, len(deals), BATCH):
        tables += dds.calc_all_tables([types.Deal(str(d)) for d in deals[start : start + BATCH]])
    return [
        analysis.TrickTable([[table[strain, seat] for strain in STRAINS] for seat in types.Player])
        for table in tables
    ]


def random_lead(rng):
    """A random deal, strain and leader, before the opening lead."""
    deal = pb.Deal.random(seed=rng.getrandbits(64))
    return pb.Position(deal, strain=rng.choice(list(pb.Strain)), leader=rng.choice(list(pb.Seat)))


def random_play(rng):
    """The position before each card of a deal played at random."""
    position = random_lead(rng)
    while not position.is_over:
        yield position
        position = position.after(rng.choice(position.legal_cards))
