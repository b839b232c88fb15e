"""The merit of each consideration in choosing a suit to lead or to discard from.

The policy adds up the merits that apply to each suit and takes the highest total. Only
differences within a group matter. training/fit_merits.py writes the figures, from self-play,
down to the line that says that the rest is judgement.
"""

from pybridgecore.kernels.policy.merit import merit

# Declarer's lead: suit combinations
SOLID = merit(-7, -32, -10, -1)
SOLID_PER_CARD = merit(16, 0, 22, 4)
SOLID_FROM_SHORT_HAND = merit(-2, 4, 50, 9)
SOLID_ALONE = merit(45, 15, -34, 82)
FINESSE = merit(12, -8, 20, -4)
RUN_HONOUR = merit(27, 0, 54, 5)
KNOCK_OUT = merit(32, -16, 16, -10)
SLOW_KNOCK_OUT = merit(8, -25, -17, -23)
TOWARD_HONOUR = merit(9, -15, 17, -8)
OWN_TENACE = merit(-29, -37, -34, -45)
AWAY_FROM_HONOUR = merit(-31, -51, -52, -65)
TOP_CARD = merit(-22, -21, -22, -42)
ENTRY = merit(-13, -16, -19, -28)
DOUBLE_FINESSE = merit(3, -16, -13, -17)
STRONG_TENACE = merit(-16, -66, -77, -71)
BARE_ENTRY = merit(-17, -13, 16, -29)
BARE_HONOUR = merit(21, -14, 23, 2)
TOWARD_SEQUENCE = merit(38, 1, 21, 6)
LOSER = merit(-13, -32, -31, -21)
PER_LONG_CARD = merit(2, 16, 27, 4)
PER_CARD = merit(11, -4, 3, 7)
PER_CARD_OUT = merit(-3, 2, 1, -4)
THEIR_SUIT = merit(-9, -21, -23, -57)

# Declarer's lead: side suits in a trump contract
WINNER_FOR_DISCARD = merit(0, 5, 157)
RUFF_IN_SHORT_HAND = merit(0, -15, 119)
RUFF_IN_LONG_HAND = merit(0, -34, 46)
RUFF_SETS_UP_SUIT = merit(0, 8, 39)
INTO_A_RUFF = merit(-7, -61, 0)
FEW_CARDS_OUT = merit(24, -36, -8)
OPENS_RUFF = merit(0, 3, 68)
OPENS_OWN_RUFF = merit(0, 4, 28)

# Declarer's lead: trumps
CROSS_IN_TRUMPS = merit(0, 0, 0, -73)
SPARE_TRUMP = merit(0, 0, 0, -28)
LAST_TRUMP = merit(0, 0, 0, -112)
ONLY_MASTER_OUT = merit(0, 0, 0, -99)
BAD_TRUMP_BREAK = merit(0, 0, 0, -13)
ONLY_TRUMP_NEEDED = merit(0, 0, 0, -96)
TRUMPS_NEEDED_SOON = merit(0, 0, 0, -33)

# Declarer's lead: the whole hand
ENOUGH_WINNERS = merit(34, -2, 38, 24)
LATE_WINNER = merit(73, 20, 29, 4)
LAST_STOPPER = merit(-29, -11, -33, -3)
RISK_PER_THEIR_WINNER = merit(-4, 1, 5, -4)
RISKS_CONTRACT = merit(-51, -15, -16, -1)
STRANDS_WINNERS = merit(-72, -74, -134)
REACHES_WINNERS = merit(15, -4, 47, 47)
REACHES_RUFF = merit(0, 21, 54, -43)
LAST_ENTRY = merit(-17, 2, -31, -11)

# A defender's later leads: the holding against dummy's
PER_OWN_CARD = merit(12, 5, 9)
PER_DUMMY_CARD = merit(-7, -6, -7)
RUNNING_SUIT = merit(67, 7, 54)
ONE_WINNER = merit(-20, -12, -3)
WINNERS_TO_BEAT = merit(38, -27, -51)
LAST_CHANCE = merit(69, 93, 37)
SETS_UP_DUMMY = merit(-10, -29, -46)
THROUGH_STRENGTH = merit(12, 1, 1)
INTO_STRENGTH = merit(-9, -29, -44)
THROUGH_WEAKNESS = merit(-5, -1, 19)
UP_TO_WEAKNESS = merit(16, 16, 26)
SEQUENCE = merit(20, 2, 30)
FROM_SECOND_BEST = merit(-16, -29, -32)
FROM_THIRD_BEST = merit(-7, -13, -11)

# A defender's later leads: ruffs, and what has gone before
TRUMP_SWITCH = merit(-71, -26, -89)
DRAWS_TRUMP = merit(-71, 27, 83)
DUMMY_RUFFS = merit(0, -65, 0)
RUFF_AND_DISCARD = merit(0, -69, 0)
FORCE_DECLARER = merit(0, -47, 8)
PARTNER_RUFFS = merit(-1, 116, 63)
OWN_SUIT = merit(24, 29, 34)
DECLARER_LED = merit(-3, 12, -2)
PARTNER_HAS_NONE = merit(-27, -48, -28)
PER_UNSEEN = merit(-1, 1, 8)
SEEK_RUFF = merit(15, 9, 12)

# Declarer's discards
THROW_PER_CARD_OUT = merit(-3, 1, -2)
THROW_WINNER = merit(-41, -13, -71)
THROW_FROM_SHORT_SIDE = merit(-5, 31, 51)
THROW_LAST_LINK = merit(-46, 18, 12)
THROW_RUNNING_CARD = merit(-42, 23, 45)
THROW_GUARD = merit(-20, -26, -57)
THROW_HOPELESS = merit(49, 37, 38)
THROW_HONOUR = merit(-20, -10, -45)
THROW_COVERED_CARD = merit(-44, -99, -92)
THROW_LOSER = merit(6, 21, 63)
THROW_OUT_OF_REACH = merit(65, 60, 155)
THROW_TOWARD_RUFF = merit(0, 33, 65)
THROW_ONLY_GUARD = merit(-19, 31, 57)

# A defender's discards
SPARE_PER_CARD = merit(7, 5, 12)
SPARE_GUARD = merit(-56, -35, -53)
SPARE_HOPELESS = merit(16, 23, 25)
SPARE_LENGTH_WITH_DUMMY = merit(-19, -38, -14)
SPARE_PER_DUMMY_CARD = merit(5, 3, 3)
SPARE_WINNER_WITHOUT_ENTRY = merit(45, 33, 39)
SPARE_ONLY_STOPPER = merit(-78, -49, -108)
SPARE_PER_UNSEEN = merit(1, -1, -8)

# The rest is judgement, not fitted: for a defender, what partner expects whatever would score best.

# Declarer's lead. These pay only if the next leads follow them up, which the fit does not try.
RUFF_IS_DUE = merit(0, 50)
TRUMPS_NEEDED = merit(0, 0, 0, -30)
UNBLOCKS_BEFORE_ENTRY = merit(30, 0, 30)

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
