"""The merit of each consideration in choosing a suit to lead or to discard from.

The policy adds up the merits that apply to each suit and takes the highest total. Only
differences within a group matter. The figures were fitted on random deals, to duplicate
self-play and to double-dummy values; the opening lead at notrump and the return of partner's suit
are set by convention.
"""

from pybridgecore.kernels.policy.merit import merit

# Declarer's lead: suit combinations
SOLID = merit(40, 25, 45, 110)
SOLID_PER_CARD = merit(4, 0, 5, 0)
SOLID_FROM_SHORT_HAND = merit(5, 15, 20, -40)
SOLID_ALONE = merit(30, 5, 20, 0)
FINESSE = merit(40, 40, 40, 85)
RUN_HONOUR = merit(40, 35, 35, 95)
KNOCK_OUT = merit(30, 15, 25, 70)
SLOW_KNOCK_OUT = merit(25, 20, 25, 45)
TOWARD_HONOUR = merit(30, 35, 40, 60)
OWN_TENACE = merit(10, -10, 5, 35)
AWAY_FROM_HONOUR = merit(0, 0, 0, 10)
TOP_CARD = merit(15, 15, 25, 60)
ENTRY = merit(0, 35, 15, 75)
DOUBLE_FINESSE = merit(25, 20, 25, 55)
STRONG_TENACE = merit(20, 5, 5, 40)
BARE_ENTRY = merit(0, 15, 30, 65)
TOWARD_SEQUENCE = merit(35, 30, 25, 110)
LOSER = merit(-10, 10, 15, 60)
PER_LONG_CARD = merit(8, 9, 12, 2)
PER_CARD = merit(2, 0, 2, 0)
PER_CARD_OUT = merit(0, 0, 0, -4)
THEIR_SUIT = merit(-15, -30, -10, 0)

# Declarer's lead: side suits in a trump contract
WINNER_FOR_DISCARD = merit(50, 60, 80)
RUFF_IN_SHORT_HAND = merit(0, 75, 50)
RUFF_IN_LONG_HAND = merit(0, 35, 35)
OVERRUFF_RISK = merit(0, -20, -5)
RUFF_SETS_UP_SUIT = merit(0, 15, 10)
INTO_A_RUFF = merit(-30, -40, 0)
FEW_CARDS_OUT = merit(5, -30, 0)
OPENS_RUFF = merit(0, 30, 20)
OPENS_OWN_RUFF = merit(0, 10, 15)

# Declarer's lead: trumps
CROSS_IN_TRUMPS = merit(0, 0, 0, 10)
SPARE_TRUMP = merit(0, 0, 0, 15)
LAST_TRUMP = merit(0, 0, 0, 10)
ONLY_MASTER_OUT = merit(0, 0, 0, -80)
OUTNUMBERED = merit(0, 0, 0, -50)
BAD_TRUMP_BREAK = merit(0, 0, 0, -20)
NOTHING_TO_WAIT_FOR = merit(0, 0, 0, 15)
TRUMPS_NEEDED_NOW = merit(0, 0, 0, -50)
TRUMPS_NEEDED_SOON = merit(0, 0, 0, -30)

# The opening lead
OPEN_PER_CARD = merit(10, 0)
OPEN_SEQUENCE = merit(25, 30)
OPEN_PER_SEQUENCE_RANK = merit(2, 9)
OPEN_FROM_ACE = merit(0, -10)
OPEN_FROM_HONOUR = merit(0, 10)
OPEN_PER_HONOUR = merit(1, -2)
OPEN_SHORT_HONOUR = merit(0, -30)
OPEN_SINGLETON = merit(0, 25)
OPEN_DOUBLETON = merit(0, 10)
OPEN_PARTNER_BID = merit(35, 45)
OPEN_THEY_BID = merit(-25, -20)
OPEN_TRUMP = merit(0, -15)
OPEN_TRUMP_FROM_HONOUR = merit(0, -30)

# A defender's later leads: the holding against dummy's
PER_OWN_CARD = merit(3, 0, 2)
PER_DUMMY_CARD = merit(-3, -2, -4)
RUNNING_SUIT = merit(80, 55, 60)
TWO_WINNERS = merit(50, 40, 20)
ONE_WINNER = merit(0, 10, 10)
SETS_UP_DUMMY = merit(-15, -15, -35)
THROUGH_STRENGTH = merit(0, 5, -15)
INTO_STRENGTH = merit(-10, -10, -10)
THROUGH_WEAKNESS = merit(-10, 0, 5)
UP_TO_WEAKNESS = merit(10, 20, 10)
INTO_HONOUR = merit(-5, 5, 5)
SEQUENCE = merit(25, 15, 35)
LOW_SEQUENCE = merit(10, 10, 10)
FROM_SECOND_BEST = merit(-15, -5, -15)
FROM_THIRD_BEST = merit(5, 10, 0)

# A defender's later leads: ruffs, and what has gone before
SETTING_TRICKS = merit(200, 200, 200)
TRUMP_SWITCH = merit(-10, -20, -25)
DUMMY_RUFFS = merit(0, -25, 0)
RUFF_AND_DISCARD = merit(0, -60, 0)
FORCE_DECLARER = merit(0, -10, 5)
PARTNER_RUFFS = merit(60, 50, 40)
PARTNER_LED = merit(35, 20, 20)
OWN_SUIT = merit(20, 5, 20)
DECLARER_LED = merit(-25, -5, -10)
PARTNER_BID = merit(10, 5, 5)
PARTNER_HAS_NONE = merit(-20, -10, -10)
PER_UNSEEN = merit(0, 0, 4)
SEEK_RUFF = merit(0, 15, 5)

# Declarer's discards
THROW_PER_CARD = merit(2, 2, 0)
THROW_PER_CARD_OUT = merit(2, 4, 1)
THROW_WINNER = merit(-60, -50, -50)
THROW_FROM_SHORT_SIDE = merit(-5, 10, 10)
THROW_LAST_LINK = merit(-10, 15, 5)
THROW_RUNNING_CARD = merit(-10, -20, -30)
THROW_LONG_CARD = merit(0, -5, -10)
THROW_GUARD = merit(-45, -5, 0)
THROW_HOPELESS = merit(10, 0, 10)
THROW_HONOUR = merit(-15, 0, -10)
THROW_COVERED_CARD = merit(-15, 0, -20)
THROW_LOSER = merit(20, 45, 15)
THROW_WITHOUT_CONTROL = merit(10, 10, 5)

# A defender's discards
SPARE_PER_CARD = merit(8, 4, 2)
SPARE_WINNER = merit(-30, -30, -20)
SPARE_SURPLUS = merit(15, 60, 50)
SPARE_LIKELY_SURPLUS = merit(10, 15, 15)
SPARE_GUARD = merit(-30, -30, -40)
SPARE_HOPELESS = merit(20, 20, 20)
SPARE_LENGTH_WITH_DUMMY = merit(-15, -15, -5)
SPARE_PER_DUMMY_CARD = merit(3, 2, 1)
SPARE_LINK = merit(-15, 0, 0)
SPARE_OWN_SUIT = merit(-10, 0, -5)
