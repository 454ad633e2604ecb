"""Tables that a library reads whole."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.streams import check_size
from roc_core.problem import Problem
from roc_core.tables.names import column_names
from roc_core.tables.reading import Reading
from roc_core.tables.table import Cell, Cells, Row, SheetRow, Table, check_width, head_length
from roc_core.tables.values.buffers import from_numbers, from_texts

LARGEST_EXACT = 1 << 53  # A float rounds larger whole numbers, which would make two long IDs one.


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
    withheld: Sequence[tuple[str, int]] = ()
    sheet_rows: Sequence[SheetRow] = ()
    row_numbers: Sequence[int] = ()
    count_column: str | None = None
    faults: Mapping[int, str] = field(default_factory=dict)  # Why the column at a position cannot be used.

    def read(self, positions: Sequence[int]) -> list[Cells]:
        for position in positions:
            if position in self.faults:
                raise Problem(self.faults[position])
        return [self.columns[position] for position in positions]

    def table(self) -> Table:
        size = sum(part.nbytes for cells in self.columns for part in (cells.text, cells.numbers) if part is not None)
        return Table(
            kind=self.kind,
            names=self.names,
            head=self.head,
            read=self.read,
            size=size,
            reading=self.reading,
            notes=self.notes,
            usual_decimal=self.usual_decimal,
            sheets=self.sheets,
            memory_bytes=size,
            summary_rows=self.summary_rows,
            withheld=self.withheld,
            sheet_rows=self.sheet_rows,
            row_numbers=lambda rows: np.array(self.row_numbers)[rows] if self.row_numbers else rows + 1,
            take_cells=lambda positions, rows: [self.columns[position].take(rows) for position in positions],
            count_column=self.count_column,
        )


def check_shape(rows: int, columns: int) -> None:
    """A few bytes can declare a vast table. It is held to what the same table would take as text."""
    check_width(columns)
    check_size(2 * rows * columns, f"Unpacked, the table ({rows:,} rows by {columns:,} columns)")


def cell_of(value: Any) -> Cell:
    if type(value) is float or (type(value) is int and abs(value) <= LARGEST_EXACT):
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
