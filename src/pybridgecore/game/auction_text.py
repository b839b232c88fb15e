"""The ways in which players write an auction."""

import re

from pybridgecore.game.arguments import misspelt
from pybridgecore.game.seats import SEATS

# A level may stand apart from its strain. Alert marks mean nothing here.
_WORD = re.compile(r"ALL[\s-]*PASS|NO\s+BID|\d\s+[CDHSN][A-Z]*|[();?]|[^\s,;()!*?-]+")
_LONE_DASH = re.compile(r"(?:^|-)\s*-")
_ALL_PASS = re.compile(r"AP|ALL[\s-]*PASS")
_BRACKETS = str.maketrans("[]", "()")


def read_calls(calls: str, text: str) -> tuple[list[list[str]], bool]:
    """The readings of what follows the dealer in ``text``, and whether "all pass" ends it.

    Brackets and semicolons mark one partnership's calls, so a side that seems to call twice running
    has a pass between. Writers also put them in auctions that give every pass, as in
    ``1H P 2H (2S)``, so the calls as they stand are the second reading.
    """
    if _LONE_DASH.search(calls):
        raise misspelt(text, "an auction", "a dash only separates calls; write P for a pass")
    words = _WORD.findall(calls.translate(_BRACKETS).rstrip(". "))
    if not re.fullmatch(r"(\(\))*", "".join(word for word in words if word in ("(", ")"))):
        raise misspelt(text, "an auction", "its brackets do not pair up, as they do in 1H (1S) 2H")
    made: list[tuple[str, bool]] = []
    rounds, theirs = [0], False
    for word in words:
        if word in ("(", ")"):
            theirs = word == "("
        elif word == ";":
            rounds.append(0)
        else:
            made.append((word, theirs))
            rounds[-1] += word != "?" and not _ALL_PASS.fullmatch(word)
    # A closing question mark stands for the next call, so it too may need a pass before it.
    asked = []
    while made and made[-1][0] == "?":
        asked = [made.pop()]
    all_pass = bool(made and _ALL_PASS.fullmatch(made[-1][0]))
    if all_pass:
        made.pop()

    plain = [word for word, _ in made]
    bracketed = [at for at, (_, theirs) in enumerate(made) if theirs]
    if not bracketed and (len(rounds) == 1 or max(rounds) >= len(SEATS)):
        return [plain], all_pass
    supplied = _with_passes(made + asked)[: -1 if asked else None]
    one_side = len({at % 2 for at in bracketed}) <= 1 or len(bracketed) == len(made)
    return [supplied, plain] if one_side else [supplied], all_pass


def _with_passes(made: list[tuple[str, bool]]) -> list[str]:
    calls, last = [], None
    for word, theirs in made:
        calls += ["P", word] if theirs == last else [word]
        last = theirs
    return calls
