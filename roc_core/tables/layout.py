"""Which of a table's first rows are titles, names, units and data."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from roc_core.common.formatting import counted
from roc_core.problem import Problem
from roc_core.tables.header import guess_header
from roc_core.tables.reading import Reading
from roc_core.tables.rows import count_filled, extent, is_number, kept_cells, text_of
from roc_core.tables.table import Row, SheetRow
from roc_core.tables.units import is_units_row, words_over_numbers

JUDGED_ROWS = 120
SHOWN_ROWS = 15

Merge = tuple[tuple[int, int], tuple[int, int]]  # The first and the last cell, each as row and column.


@dataclass(frozen=True)
class Layout:
    """Positions among the first rows. The names take no row, one, or two; `header` has them joined."""

    name_rows: tuple[int, ...]
    header: Row
    start: int
    units_row: int | None = None

    @property
    def header_row(self) -> int:
        return self.name_rows[-1] + 1 if self.name_rows else 0

    @property
    def withheld(self) -> list[tuple[str, int]]:
        return [] if self.units_row is None else [("the row under the names holds units", 1)]

    def sheet_rows(self, rows: Sequence[Row], kept: Sequence[int], end: int, summaries: int) -> list[SheetRow]:
        """The table stops before `end`, and the last `summaries` of its filled rows are totals or the like."""
        filled = (r for r in range(self.start, min(end, len(rows))) if extent(rows[r]))
        totals = list(filled)[-summaries:] if summaries else []

        def role(r: int) -> Literal["title", "names", "units", "data", "summary", "other"]:
            if r in self.name_rows:
                return "names"
            if r >= end or not extent(rows[r]):
                return "other"
            if r < self.start:
                return "units" if r == self.units_row else "title"
            return "summary" if r in totals else "data"

        shown = rows[: max(SHOWN_ROWS, self.start + 5)]
        return [SheetRow(r + 1, role(r), kept_cells(row, kept)) for r, row in enumerate(shown)]


def locate(rows: Sequence[Row], reading: Reading, notes: list[str], merges: Sequence[Merge] = ()) -> Layout:
    """Where the names, the units and the data are."""
    filled = [position for position, row in enumerate(rows) if extent(row)]
    if not filled:
        raise Problem("The table is empty.")
    if (given := reading.header_row) is not None:
        if given > len(rows) or (given and not extent(rows[given - 1])):
            raise Problem(f"Row {given:,} holds no column names. Choose another header row.", "header_row")
        header, start = given - 1 if given else None, given
    elif reading.transpose:
        sizes = {r: count_filled(rows[r]) for r in filled[:JUDGED_ROWS]}
        usual = median(sizes.values())
        header = next(r for r, size in sizes.items() if 2 * size > usual)
        start = header + 1
    else:
        header, start = guess_header(rows, filled[:JUDGED_ROWS])
    layout = Layout(() if header is None else (header,), [] if header is None else rows[header], start)
    if header is not None and not reading.transpose:
        layout = _with_second_rows(rows, header, [r for r in filled if r > header][:JUDGED_ROWS], merges)
    if given is None and header is None:
        notes.append("The table has no header, so its columns are called column_1, column_2 and so on.")
    if given is None and (skipped := sum(r < min((*layout.name_rows, start)) for r in filled)):
        notes.append(f"Skipped {counted(skipped, 'row')} of titles above the table.")
    if len(layout.name_rows) == 2:
        notes.append(f"The names in rows {layout.header_row - 1:,} and {layout.header_row:,} were joined.")
    return layout


def _with_second_rows(rows: Sequence[Row], header: int, below: list[int], merges: Sequence[Merge]) -> Layout:
    """A header can go on in the row above or below it, and be followed by units."""
    layout = Layout((header,), rows[header], header + 1)
    body = [rows[r] for r in below[1:13]]
    for upper in (header, header - 1) if body else ():
        if upper >= 0 and (names := _joined_names(rows[upper], rows[upper + 1], upper, body, merges)):
            layout = Layout((upper, upper + 1), names, upper + 2)
            break
    below = [r for r in below if r >= layout.start]
    if len(below) > 1 and is_units_row(rows[below[0]], [rows[r] for r in below[1:13]]):
        return Layout(layout.name_rows, layout.header, below[0] + 1, below[0])
    return layout


def _joined_names(upper: Row, lower: Row, position: int, body: Sequence[Row], merges: Sequence[Merge]) -> Row | None:
    """Such as "Day 3 CRP", if the lower row does not name every column by itself."""
    width = max(extent(upper), extent(lower))
    tops, names = ([text_of(cell).strip() for cell in (*row, *[""] * width)[:width]] for row in (upper, lower))
    own = [(first, last) for first, last in merges if first[0] == position]
    spans = {first[1]: last[1] for first, last in own if last[0] == position and last[1] > first[1]}
    is_certain = bool(spans) and any(last[0] == position + 1 for _, last in own)
    groups, start = list(tops), 0
    for c in range(1, width):
        if tops[c]:
            start = c
        elif names[c] and names[start] and (not spans or c <= spans.get(start, start)):
            groups[c] = tops[start]
    if not is_certain:
        is_title = count_filled(tops) < 2 and (bool(tops[0]) or not spans)
        if is_title or groups == tops or any(map(is_number, lower)) or is_units_row(lower, body):
            return None
        has_repeats = len(set(filter(None, names))) < count_filled(names)
        has_gaps = any(top and not name for top, name in zip(tops, names, strict=True))
        if not (has_repeats or has_gaps) or len(words_over_numbers(lower, body)) < 2:
            return None
    joined = [f"{group} {name}".strip() for group, name in zip(groups, names, strict=True)]
    return joined if is_certain or len(set(filter(None, joined))) == count_filled(joined) else None
