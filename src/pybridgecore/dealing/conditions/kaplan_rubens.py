"""The "four Cs" count of Kaplan and Rubens (The Bridge World, October 1982), in hundredths.

It follows Jeff Goldsmith's summary of the article. Each function takes one suit as its ranks,
such as ``"AQT94"``.
"""

_BASE = {"A": 40, "K": 30, "Q": 20, "J": 10}
_SHORTNESS = {0: 300, 1: 200, 2: 100}
_LONG = 7


def quality(ranks: str) -> int:
    """A suit's high cards, in proportion to its length."""
    tenths, above_ten = sum(_BASE.get(rank, 0) for rank in ranks), _among(ranks, "AKQJ")
    if len(ranks) >= _LONG:
        # Length stands in for a missing queen and jack: a point for each card over six.
        missing = sum(_BASE[rank] for rank in "QJ" if rank not in ranks)
        tenths += min(missing, 10 * (len(ranks) - _LONG + 1))
    else:
        if "T" in ranks:
            tenths += 10 if "J" in ranks or above_ten >= 2 else 5
        tenths += 5 * ("9" in ranks and ("T" in ranks or "8" in ranks or above_ten == 2))
    return tenths * len(ranks)


def cccc(ranks: str) -> int:
    """A suit's part of the hand's count: its quality, its guarded honours and its shortness."""
    points = quality(ranks) + _SHORTNESS.get(len(ranks), 0) + 300 * ("A" in ranks)
    if "K" in ranks:
        points += 200 if len(ranks) > 1 else 50
    if "Q" in ranks and len(ranks) > 1:
        points += (75 if len(ranks) > 2 else 25) + 25 * bool(_among(ranks, "AK"))
    if "J" in ranks:
        points += {1: 25, 2: 50}.get(_among(ranks, "AKQ"), 0)
    if "T" in ranks:
        higher = _among(ranks, "AKQJ")
        points += 25 * (higher == 2 or (higher == 1 and "9" in ranks))
    return points


def _among(ranks: str, honours: str) -> int:
    return sum(honour in ranks for honour in honours)
