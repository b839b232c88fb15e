"""How score sheets are laid out."""

from collections.abc import Callable, Iterator

from pybridgecore.game import Side
from pybridgecore.game.drawable import Picture
from pybridgecore.render.grid import Grid
from pybridgecore.render.pictures import contract_text, picture
from pybridgecore.scoring import Comparison, Duplicate, Entry, OtherResult, Result, Sheet


@picture.register
def _sheet(sheet: Sheet) -> Picture:
    # As on a paper pad, premiums pile upward from the line and trick scores run down from it.
    below = [entry for entry in sheet.entries if entry.below_line]
    above = [entry for entry in sheet.entries if not entry.below_line]
    entries = above[::-1] + below if below else above
    rows = [_row(entry, sheet) for entry in entries]
    rows.append((*(str(sheet.total(side)) for side in Side), "", "Total"))
    lines = {at for at in range(1, len(entries)) if entries[at].game != entries[at - 1].game}
    return Grid(
        rows,
        header=("NS", "EW", "Deal", ""),
        caption=_caption(sheet),
        ruled=frozenset({0, len(entries), *lines}),
        numeric=frozenset({0, 1, 2}),
    )


@picture.register
def _duplicate(sheet: Duplicate) -> Picture:
    by_imps = sheet.scoring == "imps"

    def figures(of: Callable[[Side], float]) -> Iterator[str]:
        return (_figure_text(of(side), by_imps=by_imps) for side in Side)

    rows = [
        (
            str(each.number),
            _result_text(result, each.score_ns),
            _signed(each.score_ns),
            _others_text(each),
            *figures(each.imps if by_imps else each.percentage),
        )
        for result, each in zip(sheet.results, sheet.comparisons, strict=True)
    ]
    return Grid(
        [*rows, ("", "", "", "Total", *figures(sheet.total))],
        header=("Board", "Result", "NS score", "Against", "NS", "EW"),
        caption=_duplicate_caption(sheet),
        ruled=frozenset({0, len(rows)}),
        numeric=frozenset({0, 2, 4, 5}),
    )


@picture.register
def _comparison(comparison: Comparison) -> Picture:
    rows = [
        (_result_text(other, other.score_ns), _signed(other.score_ns), str(other.tables))
        for other in comparison.others
    ]
    return Grid(rows, header=("Elsewhere", "NS score", "Tables"), numeric=frozenset({1, 2}))


def _figure_text(figure: float, *, by_imps: bool) -> str:
    return _signed(round(figure, 2)) if by_imps else f"{figure:.1f}%"


def _signed(figure: float) -> str:
    return f"{figure:+g}" if figure else "0"


def _result_text(result: Result | OtherResult, score_ns: int) -> str:
    if result.contract is None:
        return "" if score_ns else "Passed out"
    return contract_text(result.contract, result.tricks)


def _others_text(comparison: Comparison) -> str:
    tables = sum(other.tables for other in comparison.others)
    if tables != 1:
        return f"{tables} tables"
    (other,) = comparison.others
    return f"{_result_text(other, other.score_ns)} ({_signed(other.score_ns)})".strip()


def _duplicate_caption(sheet: Duplicate) -> str:
    by_imps = sheet.scoring == "imps"
    name = "IMPs" if by_imps else "Matchpoints"
    if not sheet.is_over:
        return f"{name}: {len(sheet.results)} of {len(sheet.numbers)} played"
    if sheet.winner is None:
        return f"{name}: drawn"
    figure = _figure_text(sheet.total(sheet.winner), by_imps=by_imps).removeprefix("+")
    return f"{name}: {sheet.winner.full_name} win {'by' if by_imps else 'with'} {figure}"


def _row(entry: Entry, sheet: Sheet) -> tuple[str, ...]:
    points = (str(entry.points) if side is entry.side else "" for side in Side)
    if entry.deal is None:
        return (*points, "", f"{entry.kind} in an unfinished rubber")
    result = sheet.results[entry.deal - 1]
    label: str = entry.kind
    if result.contract and entry.kind in ("contract", "undertricks"):
        label = contract_text(result.contract, result.tricks)
    return (*points, str(entry.deal), label)


def _caption(sheet: Sheet) -> str:
    name = type(sheet).__name__
    if not sheet.is_over:
        return name
    if sheet.winner is None:
        return f"{name}: drawn"
    margin = sheet.total(sheet.winner) - sheet.total(sheet.winner.opponents)
    return f"{name}: {sheet.winner.full_name} win by {margin}"
