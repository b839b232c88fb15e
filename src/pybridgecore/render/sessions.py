"""How a session's ranking and travellers are laid out."""

from collections.abc import Sequence

from pybridgecore.game.drawable import Picture
from pybridgecore.render.grid import Grid, Stack
from pybridgecore.render.pictures import contract_text, picture
from pybridgecore.scoring import Placing, Session, TableScore, TeamMatch, Traveller

_WORDS = ("Pair", "Team", "Players", "NS", "EW", "Contract", "Against")


@picture.register
def _session(session: Session) -> Picture:
    grids = [_teams(session.teams), _matches(session.matches)] if session.matches else []
    grids.append(_pairs(session))
    if any(each.rank is None for each in session.ranking):
        grids.append(Grid([["A pair with under half the usual number of boards has no rank."]]))
    return Stack(grids)


@picture.register
def _traveller(traveller: Traveller) -> Picture:
    results = traveller.results
    title = "Board" if traveller.number is None else f"Board {traveller.number}"
    datum = "" if traveller.datum is None else f", datum NS {traveller.datum:+}"
    return _columns(
        title + (datum if results else ": no results"),
        {
            "NS": [each.pair_ns for each in results],
            "EW": [each.pair_ew for each in results],
            "Contract": [*map(_outcome, results)],
            "Score NS": [*map(_score, results)],
            "Tables": [str(each.count) for each in results] * any(r.count > 1 for r in results),
            "MP NS": _figures([each.matchpoints_ns for each in results]),
            "MP EW": _figures([each.matchpoints_ew for each in results]),
            "% NS": _figures([each.percent_ns for each in results]),
            "% EW": _figures([each.percent_ew for each in results]),
            "IMPs NS": _figures([each.imps_ns for each in results], "+"),
            "IMPs EW": _figures([each.imps_ew for each in results], "+"),
        },
    )


def _pairs(session: Session) -> Grid:
    ranking, by_imps = session.ranking, session.top is None
    method = "Butler" if session.butler else "Cross-IMPs"
    return _columns(
        (method if by_imps else f"Matchpoints, top {session.top}")
        + ("" if ranking else ": no pair has a score"),
        {
            "Rank": [*map(_rank, ranking)],
            "Pair": [each.name for each in ranking],
            "Players": [each.players for each in ranking],
            "Boards": [str(each.boards) for each in ranking],
            "IMPs" if by_imps else "MP": _figures([each.total for each in ranking], "+" * by_imps),
            "%": _figures([each.percent for each in ranking]),
            "Per board": _figures([each.imps_per_board for each in ranking], "+"),
        },
    )


def _teams(teams: Sequence[Placing]) -> Grid:
    return _columns(
        "Teams",
        {
            "Rank": [*map(_rank, teams)],
            "Team": [each.name for each in teams],
            "Boards": [str(each.boards) for each in teams],
            "VP": [f"{each.total:.2f}" for each in teams],
        },
    )


def _matches(matches: Sequence[TeamMatch]) -> Grid:
    return _columns(
        "Matches",
        {
            "Team": [each.teams[0] for each in matches],
            "Against": [each.teams[1] for each in matches],
            "Boards": [str(each.boards) for each in matches],
            "IMPs": ["{}-{}".format(*each.imps) for each in matches],
            "VP": ["{:.2f}-{:.2f}".format(*each.victory_points) for each in matches],
        },
    )


def _columns(caption: str, columns: dict[str, Sequence[str | None]]) -> Grid:
    """A grid of the columns that have anything in them."""
    filled = {name: [cell or "" for cell in cells] for name, cells in columns.items() if any(cells)}
    numeric = frozenset(place for place, name in enumerate(filled) if name not in _WORDS)
    return Grid([*zip(*filled.values(), strict=True)], [*filled], caption, numeric=numeric)


def _figures(values: Sequence[float | None], sign: str = "") -> list[str]:
    places = 2 if any(value and value % 1 for value in values) else 0
    return ["" if v is None else f"{v:{sign if v else ''}z.{places}f}" for v in values]


def _rank(placing: Placing) -> str:
    return "-" if placing.rank is None else f"{'=' * placing.tied}{placing.rank}"


def _outcome(result: TableScore) -> str:
    if result.contract:
        return contract_text(result.contract, result.tricks)
    return "Passed out" if result.score_ns == 0 else ""


def _score(result: TableScore) -> str:
    if result.score_ns is None:
        return "awarded" if result.artificial else "no result"
    is_split = result.score_ew not in (None, -result.score_ns)
    return str(result.score_ns) + (f" (EW {result.score_ew})" if is_split else "")
