"""How score sheets are laid out."""

from pybridgecore.game import Side
from pybridgecore.game.drawable import Picture
from pybridgecore.render.grid import Grid
from pybridgecore.render.pictures import contract_text, picture
from pybridgecore.scoring import Entry, Sheet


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


def _row(entry: Entry, sheet: Sheet) -> tuple[str, ...]:
    points = (str(entry.points) if side is entry.side else "" for side in Side)
    if entry.deal is None:
        return (*points, "", f"{entry.kind} in an unfinished rubber")
    result = sheet.results[entry.deal - 1]
    label = entry.kind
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
