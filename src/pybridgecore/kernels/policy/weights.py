"""The merit of each consideration in choosing a suit to lead or to discard from.

The policy adds up the merits that apply to each suit and takes the highest total. Only
differences within a group matter. training/fit_merits.py writes the figures, from self-play,
down to the line that says that the rest is judgement.
"""

from pybridgecore.kernels.policy.merit import merit

# Declarer's lead: suit combinations
SOLID = merit(-4, -7, -11, 41)
SOLID_PER_CARD = merit(16, -1, 22, 2)
SOLID_FROM_SHORT_HAND = merit(-1, 3, 61, -2)
SOLID_ALONE = merit(44, 2, -31, 75)
FINESSE = merit(12, -1, 19, 21)
RUN_HONOUR = merit(28, 7, 51, 33)
KNOCK_OUT = merit(32, -6, 8, 17)
SLOW_KNOCK_OUT = merit(8, -7, -22, 9)
TOWARD_HONOUR = merit(11, -3, 9, 22)
OWN_TENACE = merit(-27, -22, -45, -15)
AWAY_FROM_HONOUR = merit(-30, -31, -55, -35)
TOP_CARD = merit(-21, -7, -24, -15)
ENTRY = merit(-11, -1, -19, -9)
DOUBLE_FINESSE = merit(1, -7, -21, 5)
STRONG_TENACE = merit(-17, -57, -79, -42)
BARE_ENTRY = merit(-15, 0, 19, 14)
BARE_HONOUR = merit(11, 14, 19, 21)
TOWARD_SEQUENCE = merit(40, 6, 24, 33)
LOSER = merit(-18, -16, -29, 8)
PER_LONG_CARD = merit(2, 13, 25, 2)
PER_CARD = merit(11, -2, 4, 7)
PER_CARD_OUT = merit(-3, 1, 1, -5)
THEIR_SUIT = merit(-10, -17, -26, -66)

# Declarer's lead: side suits in a trump contract
WINNER_FOR_DISCARD = merit(0, 26, 164)
RUFF_IN_SHORT_HAND = merit(0, 15, 124)
RUFF_IN_LONG_HAND = merit(0, -11, 58)
RUFF_SETS_UP_SUIT = merit(0, 5, 40)
INTO_A_RUFF = merit(-26, -65, 0)
FEW_CARDS_OUT = merit(23, -35, -6)
OPENS_RUFF = merit(0, 13, 74)
OPENS_OWN_RUFF = merit(0, 8, 26)

# Declarer's lead: trumps
CROSS_IN_TRUMPS = merit(0, 0, 0, -70)
SPARE_TRUMP = merit(0, 0, 0, -27)
LAST_TRUMP = merit(0, 0, 0, -94)
ONLY_MASTER_OUT = merit(0, 0, 0, -89)
BAD_TRUMP_BREAK = merit(0, 0, 0, -13)
TRUMPS_NEEDED_NOW = merit(0, 0, 0, -70)
TRUMPS_NEEDED_SOON = merit(0, 0, 0, -27)

# Declarer's lead: the whole hand
ENOUGH_WINNERS = merit(32, -6, 38, 20)
LATE_WINNER = merit(76, 20, 21, -15)
LAST_STOPPER = merit(-29, -8, -35)
RISK_PER_THEIR_WINNER = merit(-3, 2, 4, -3)
RISKS_CONTRACT = merit(-50, -18, -17, -3)
STRANDS_WINNERS = merit(-69, -73, -127)
REACHES_WINNERS = merit(16, 5, 47, 53)
LAST_ENTRY = merit(-16, 4, -36, -21)

# A defender's later leads: the holding against dummy's
PER_OWN_CARD = merit(12, 5, 8)
PER_DUMMY_CARD = merit(-7, -5, -10)
RUNNING_SUIT = merit(70, 8, 43)
ONE_WINNER = merit(-18, -14, -11)
WINNERS_TO_BEAT = merit(35, -30, -45)
LAST_CHANCE = merit(73, 93, 31)
SETS_UP_DUMMY = merit(-15, -27, -40)
THROUGH_STRENGTH = merit(12, 3, 1)
INTO_STRENGTH = merit(-8, -26, -41)
THROUGH_WEAKNESS = merit(-4, 2, 19)
UP_TO_WEAKNESS = merit(17, 14, 28)
SEQUENCE = merit(22, 3, 29)
FROM_SECOND_BEST = merit(-14, -31, -28)
FROM_THIRD_BEST = merit(-6, -13, -12)

# A defender's later leads: ruffs, and what has gone before
TRUMP_SWITCH = merit(-65, -23, -94)
DRAWS_TRUMP = merit(-65, 25, 103)
DUMMY_RUFFS = merit(0, -59, 0)
RUFF_AND_DISCARD = merit(0, -62, 0)
FORCE_DECLARER = merit(0, -39, -1)
PARTNER_RUFFS = merit(2, 105, 62)
OWN_SUIT = merit(23, 29, 40)
DECLARER_LED = merit(-3, 12, 6)
PARTNER_HAS_NONE = merit(-28, -41, -22)
PER_UNSEEN = merit(-1, 1, 9)
SEEK_RUFF = merit(16, 10, 10)

# Declarer's discards
THROW_PER_CARD_OUT = merit(-3, 1, -1)
THROW_WINNER = merit(-38, -17, -71)
THROW_FROM_SHORT_SIDE = merit(-9, 35, 56)
THROW_LAST_LINK = merit(-45, 14, 13)
THROW_RUNNING_CARD = merit(-38, 23, 40)
THROW_GUARD = merit(-15, -22, -57)
THROW_HOPELESS = merit(51, 43, 42)
THROW_HONOUR = merit(-23, -11, -32)
THROW_COVERED_CARD = merit(-42, -92, -99)
THROW_LOSER = merit(10, 23, 59)
THROW_OUT_OF_REACH = merit(70, 66, 160)
THROW_TOWARD_RUFF = merit(0, 25, 75)
THROW_ONLY_GUARD = merit(-23, 34, 45)

# A defender's discards
SPARE_PER_CARD = merit(7, 4, 13)
SPARE_GUARD = merit(-51, -32, -48)
SPARE_HOPELESS = merit(16, 20, 38)
SPARE_LENGTH_WITH_DUMMY = merit(-18, -43, -13)
SPARE_PER_DUMMY_CARD = merit(5, 3, 2)
SPARE_WINNER_WITHOUT_ENTRY = merit(57, 25, 36)
SPARE_ONLY_STOPPER = merit(-80, -39, -106)
SPARE_PER_UNSEEN = merit(1, -1, -7)

# The rest is judgement, not fitted: what a partner expects, whatever would score best.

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

# The opening lead against a slam
SLAM_PASSIVE = merit(40, 10)
SLAM_SEQUENCE = merit(50, 35)
SLAM_ACE = merit(-20, 30)
SLAM_PER_HONOUR_RANK = merit(-15, -15)

# A defender's later leads
SETTING_TRICKS = merit(200, 200, 200)
PARTNER_LED = merit(55, 30, 30)
PARTNER_BID = merit(15, 10, 10)
