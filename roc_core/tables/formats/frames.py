"""A pandas, Polars or Arrow frame as a table, read as the same data would be from Parquet."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import pyarrow as pa

from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.tables.arrow_columns import rows_of
from roc_core.tables.formats.in_memory import cell_of, cells_of
from roc_core.tables.formats.parquet import arrow_cells, is_plain, notes_on_skipped
from roc_core.tables.names import column_names
from roc_core.tables.reading import Reading
from roc_core.tables.reshaping import reshaped
from roc_core.tables.table import Cells, Row, Table, check_width, head_length
from roc_core.tables.values.ordered import ordered_levels


@dataclass(frozen=True)
class Frame:
    """A caller's frame as it was when given. `column` gives one by position, in its own library's type."""

    header: list[str]
    n_rows: int
    column: Callable[[int], Any]


def frame_of(data: Any) -> Frame:
    """No values are copied: pandas and Polars copy a column when it is written to, and Arrow's cannot be."""
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if pandas and isinstance(data, pandas.DataFrame):
        named = [name for name in data.index.names if name is not None and name not in data.columns]
        data = data.reset_index(named) if named else data.copy(deep=False)
        return Frame(list(map(str, data.columns)), len(data), lambda position: data.iloc[:, position].array)
    if polars and isinstance(data, polars.DataFrame):
        return Frame(data.columns, len(data), data.clone().to_series)
    if isinstance(data, pa.Table | pa.RecordBatch):
        return Frame(data.column_names, len(data), data.column)
    raise Problem(
        f"The data is of type {type(data).__name__}. Give a pandas, Polars or Arrow frame, a path or an address. "
        "Collect a lazy frame first, or shrink it with count_table."
    )


def read_frame(frame: Frame, reading: Reading) -> Table:
    width = len(frame.header)
    check_width(width)
    tops = [_cells(frame.column(position)[: head_length(width)]) for position in range(width)]
    kept = {position: cells.whole.to_pylist() for position, cells in enumerate(tops) if cells is not None}
    head: list[Row] = [list(map(cell_of, row)) for row in zip(*kept.values(), strict=True)]
    notes = notes_on_skipped([name for position, name in enumerate(frame.header) if position not in kept])
    places = list(kept)
    names = column_names([frame.header[position] for position in places], len(places), notes)
    levels = {name: ordered_levels(frame.column(position)) for name, position in zip(names, places, strict=True)}

    @cache
    def converted(position: int) -> Cells:
        column = frame.column(places[position])
        return _cells(column) or _mixed_cells(column)

    def read(positions: Sequence[int]) -> list[Cells]:
        return list(map(converted, positions))

    def taken(position: int, rows: Array) -> pa.ChunkedArray:
        """Whole numbers keep their type, since an ID can have more digits than a float."""
        with suppress(pa.ArrowException, OverflowError):
            if pa.types.is_integer((column := _as_arrow(frame.column(places[position]))).type):
                return rows_of(column, rows)
        return converted(position).take(rows)

    def take(positions: Sequence[int], rows: Array) -> list[pa.ChunkedArray]:
        return [taken(position, rows) for position in positions]

    size = 8 * frame.n_rows * len(places)
    ordered = {name: own for name, own in levels.items() if own}
    return reshaped(Table("Data frame", names, head, read, size, reading, notes, levels=ordered, take_cells=take))


def _cells(column: Any) -> Cells | None:
    """None for lists, records or bytes."""
    try:
        array = _as_arrow(column)
    except (pa.ArrowException, OverflowError):
        return _mixed_cells(column)
    if not is_plain(array.type):
        return None
    cells = arrow_cells(array)
    if array.type == pa.float64() and len(array):  # It may still be a view of a NumPy array that the caller can change.
        return Cells(numbers=pa.chunked_array([pa.concat_arrays(array.chunks)]))
    return cells


def _as_arrow(column: Any) -> pa.ChunkedArray:
    if hasattr(column, "to_arrow"):
        column = column.to_arrow()
    elif not isinstance(column, pa.Array | pa.ChunkedArray):
        if hasattr(column, "categories") and column.categories.dtype.kind not in "biuf":
            column = column.rename_categories(str)  # Such as the intervals of pandas.cut.
        column = pa.array(column, from_pandas=True)
    return column if isinstance(column, pa.ChunkedArray) else pa.chunked_array([column])


def _mixed_cells(column: Any) -> Cells:
    """Numbers among words, as in a spreadsheet. Arrow has no type for those."""
    return cells_of(list(column))
