"""The columns of a ScoreTable, however their names are spelt."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from pybridgecore.game.arguments import quoted
from pybridgecore.game.tag_tables import RowError, columns_of, rows_of

Row = Mapping[str, str]

_SIDED = ("PairId", "Names", "Score", "Percentage", "MP", "IMP")
_USED = (
    *(f"{name}_{side}" for name in _SIDED for side in ("NS", "EW")),
    *("Contract", "Declarer", "Result", "Score", "Multiplicity", "Section", "Round", "Room"),
    *("Table", "HomeTeam", "VisitTeam", "TeamId_Home", "TeamId_Away"),
    *("North", "East", "South", "West"),
)
_UNUSED = ("Rank", "Lead", "ButlerDatum")
_KNOWN = frozenset(name.lower() for name in (*_USED, *_UNUSED))
_SYNONYMS = {"tricks": "result", "pairns": "pairid_ns", "pairew": "pairid_ew"}
# Shorter names differ by one letter on purpose, as MP_NS and VP_NS do.
_SHORTEST_MISSPELT = 6
_LIKENESS = 0.8


def score_rows(table: str) -> list[dict[str, str]]:
    """Each row's cells, by the standard's name for the column, in lower case."""
    written = [column.name for column in columns_of(table)]
    spelt = {_letters(name) for name in written}
    names: dict[str, str] = {}
    for name in written:
        usual = _SPELLINGS.get(_letters(name), name.lower())
        synonym = _SYNONYMS.get(_letters(name))
        usual = synonym if synonym and _letters(synonym) not in spelt else usual
        if usual in _KNOWN and usual in names.values():
            raise RowError(f"the column {quoted(name)} is there twice", 0)
        names[name.lower()] = usual
    given = {*names.values()}
    unknown = [name for name in written if names[name.lower()] not in _KNOWN]
    if slip := misspelling(unknown, [name for name in _USED if name.lower() not in given]):
        raise RowError(f"the column {slip}", 0)
    rows = [{names[name]: cell for name, cell in row.items()} for row in rows_of(table)]
    if unknown and not _gives_every_result(given):
        _check_unread(rows, unknown)
    return rows


def misspelling(names: Iterable[str], missing: Collection[str]) -> str | None:
    """What to say of the first name that is nearly one of those ``missing``."""
    meant = {_letters(name): name for name in missing}
    for name in names:
        letters = _letters(name)
        alike = [
            each
            for each in meant
            if len(each) >= _SHORTEST_MISSPELT and abs(len(each) - len(letters)) <= 1
        ]
        if found := get_close_matches(letters, alike, 1, _LIKENESS):
            return f"{quoted(name)} is unknown: is it {meant[found[0]]}? Correct it, or rename it"
    return None


def _gives_every_result(names: set[str]) -> bool:
    return "score" in names or any(
        names >= whole for whole in ({"score_ns", "score_ew"}, {"contract", "declarer", "result"})
    )


def _check_unread(rows: list[dict[str, str]], unknown: list[str]) -> None:
    """Refuse a row that has no score, but a figure in a column that may be meant for one."""
    for row in rows:
        if row.keys().isdisjoint(("score_ns", "score_ew", "result")):
            for name in unknown:
                if any(map(str.isdigit, row.get(name.lower(), ""))):
                    raise RowError(
                        f"the column {quoted(name)} is unknown, and a row has no result without it:"
                        " use Score_NS;Score_EW or Contract;Declarer;Result",
                        0,
                    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


# ScoreEW, Score E-W and EW_Score are all Score_EW.
_SPELLINGS = {
    _letters("".join(parts)): name
    for name in _KNOWN
    for parts in (name.split("_"), name.split("_")[::-1])
}
