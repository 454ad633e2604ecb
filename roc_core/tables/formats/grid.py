"""A table from a grid of cells, with titles and a header somewhere at the top."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from roc_core.common.formatting import counted, quoted
from roc_core.tables.formats.in_memory import InMemoryTable, cell_of, from_columns
from roc_core.tables.layout import JUDGED_ROWS, Merge, locate
from roc_core.tables.names import column_names
from roc_core.tables.reading import Reading
from roc_core.tables.rows import extent, is_empty
from roc_core.tables.stacked import second_table, second_table_note
from roc_core.tables.summaries import LAST_ROWS, summary_rows
from roc_core.tables.table import HEAD_ROWS, Row, head_length

Grid = dict[int, list[Any]]  # Rows of equal length, by position. Empty ones need not be there.


def from_grid(
    kind: str,
    grid: Grid,
    reading: Reading,
    merges: Sequence[Merge] = (),
    uncalculated: Mapping[int, Sequence[int]] | None = None,
) -> InMemoryTable:
    """`uncalculated` has, by column, the rows whose formula has no stored value."""
    notes: list[str] = []
    blank = [""] * len(next(iter(grid.values()), ()))

    def cells(position: int) -> Row:
        return list(map(cell_of, grid[position])) if position in grid else blank

    top = list(map(cells, range(min(HEAD_ROWS, 100 + head_length(len(blank)), max(grid, default=-1) + 1))))
    layout = locate(top, reading, notes, merges)
    header = [*layout.header, *blank][: len(blank)]
    if filled := _fill(grid, [merge for merge in merges if merge[0][0] >= layout.start]):
        notes.append(f"In {counted(filled, 'range')} of merged cells, each cell has the range's value.")
    places = sorted(r for r, row in grid.items() if r >= layout.start and extent(row))
    end = max(grid) + 1
    if not (reading.all_tables or reading.transpose) and (second := _second_table(grid, places, header)) is not None:
        notes.append(second_table_note(second + 1))
        places, end = [r for r in places if r < second], second
    columns = list(zip(*(grid[r] for r in places), strict=True))
    names = column_names(header, len(header), notes)
    kept = [c for c, column in enumerate(columns) if extent([header[c]]) or extent(column)]
    reading = replace(reading, header_row=layout.header_row)
    loaded = from_columns(kind, [names[c] for c in kept], [columns[c] for c in kept], reading, notes)
    last = [[row[c] for c in kept] for row in map(cells, places[-LAST_ROWS:])]
    summaries = summary_rows(loaded.head, last, reading)
    subjects = set(places[: len(places) - summaries]) if uncalculated else set()
    faults = {
        position: _formula_fault(names[c], rows[0] + 1)
        for position, c in enumerate(kept)
        if (rows := [r for r in (uncalculated or {}).get(c, ()) if r in subjects])
    }
    notes += faults.values()
    shown = [cells(r) if layout.start <= r < layout.start + JUDGED_ROWS else row for r, row in enumerate(top)]
    return replace(
        loaded,
        summary_rows=summaries,
        withheld=layout.withheld,
        sheet_rows=layout.sheet_rows(shown, kept, end, summaries if end <= len(top) else 0),
        row_numbers=[r + 1 for r in places],
        faults=faults,
    )


def _fill(grid: Grid, merges: Sequence[Merge]) -> int:
    """Gives how many ranges were filled. One that runs across an otherwise empty row is a caption, and is not."""
    count = 0
    for (top, left), (bottom, right) in merges:
        row = grid.get(top, [])
        if left >= len(row) or is_empty(row[left]) or (right > left and row.count("") == len(row) - 1):
            continue
        width = min(right + 1, len(row)) - left
        for position in range(top, bottom + 1):
            if position in grid:
                grid[position][left : left + width] = [row[left]] * width
        count += 1
    return count


def _second_table(grid: Grid, places: list[int], header: Row) -> int | None:
    has_gap = bool(places) and places[-1] - places[0] >= len(places)
    if not has_gap and all(extent(grid[r]) > 1 for r in places):  # It would need a gap or a title.
        return None
    # One empty row stands for each gap, however long.
    spaced = [p for r in places for p in ((r,) if extent(grid.get(r - 1, ())) else (r - 1, r))]
    rows = [[cell if type(cell) is float else cell_of(cell) for cell in grid.get(r, ())] for r in spaced]
    found = second_table(rows, header)
    return None if found is None else spaced[found]


def _formula_fault(name: str, row_number: int) -> str:
    return (
        f"Column {quoted(name)} holds formulas with no stored value, as in row {row_number:,}. "
        "Open the workbook in Excel or LibreOffice, recalculate it and save it."
    )
