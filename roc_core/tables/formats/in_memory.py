"""Tables that a library reads whole."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.streams import check_size
from roc_core.tables.layout import LAST_ROWS, column_names, extent, locate, summary_rows
from roc_core.tables.reading import Reading
from roc_core.tables.table import HEAD_ROWS, Cell, Cells, Row, Table, check_width, head_length
from roc_core.tables.values.buffers import from_numbers, from_texts


@dataclass(frozen=True)
class InMemoryTable:
    """Plain data, so that it can pass between processes."""

    kind: str
    names: list[str]
    columns: list[Cells]
    head: list[Row]
    reading: Reading
    notes: list[str] = field(default_factory=list)
    sheets: Sequence[str] = ()
    usual_decimal: str | None = "."
    summary_rows: int = 0

    def table(self) -> Table:
        size = sum(part.nbytes for cells in self.columns for part in (cells.text, cells.numbers) if part is not None)
        return Table(
            kind=self.kind,
            names=self.names,
            head=self.head,
            read=lambda positions: [self.columns[position] for position in positions],
            size=size,
            reading=self.reading,
            notes=self.notes,
            usual_decimal=self.usual_decimal,
            sheets=self.sheets,
            memory_bytes=size,
            summary_rows=self.summary_rows,
        )


def check_shape(rows: int, columns: int) -> None:
    """A few bytes can declare a vast table. It is held to what the same table would take as text."""
    check_width(columns)
    check_size(2 * rows * columns, f"Unpacked, the table ({rows:,} rows by {columns:,} columns)")


def cell_of(value: Any) -> Cell:
    if type(value) in (int, float):
        return "" if math.isnan(value) else float(value)
    return "" if value is None else str(value)


def cells_of(values: Sequence[Any], value_labels: Mapping[str, str] | None = None) -> Cells:
    cells = list(map(cell_of, values))
    numbers = np.array([math.nan if isinstance(cell, str) else cell for cell in cells])
    text = [cell if isinstance(cell, str) else "" for cell in cells]
    has_text = any(text)
    return Cells(
        from_texts(text) if has_text else None,
        None if has_text and np.isnan(numbers).all() else from_numbers(numbers),
        value_labels or {},
    )


def as_written(singles: Any) -> Any:
    """Single-precision numbers as the decimals they were made from: 0.7, and not 0.699999988."""
    return pc.cast(pc.cast(singles, pa.string()), pa.float64())


def from_columns(
    kind: str, header: Row, columns: Sequence[Sequence[Any]], reading: Reading, notes: list[str]
) -> InMemoryTable:
    first = (column[: head_length(len(columns))] for column in columns)
    head: list[Row] = [list(map(cell_of, row)) for row in zip(*first, strict=True)]
    return InMemoryTable(
        kind, column_names(header, len(columns), notes), list(map(cells_of, columns)), head, reading, notes
    )


def from_grid(kind: str, grid: list[list[Any]], reading: Reading) -> InMemoryTable:
    """From rows of equal length, with titles and a header somewhere at the top."""
    notes: list[str] = []
    top = [list(map(cell_of, row)) for row in grid[: min(HEAD_ROWS, 100 + head_length(len(grid[0]) if grid else 0))]]
    header_at, start = locate(top, reading.header_row, notes)
    header = [""] * len(top[0]) if header_at is None else top[header_at]
    names = column_names(header, len(header), notes)
    rows = [row for row in grid[start:] if extent(row)]
    columns = list(zip(*rows, strict=True))
    kept = [c for c, column in enumerate(columns) if extent([header[c]]) or extent(column)]
    reading = replace(reading, header_row=0 if header_at is None else header_at + 1)
    loaded = from_columns(kind, [names[c] for c in kept], [columns[c] for c in kept], reading, notes)
    return replace(
        loaded, summary_rows=summary_rows(loaded.head, [list(map(cell_of, row)) for row in rows[-LAST_ROWS:]])
    )
