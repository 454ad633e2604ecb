"""The rows of a delimited file, of which Arrow reads only the columns asked for."""

import csv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from roc_core.common.arrays import Array
from roc_core.common.formatting import counted
from roc_core.common.labels import MISSING
from roc_core.common.properties import cached_property
from roc_core.problem import Problem
from roc_core.tables.arrow_columns import rows_of
from roc_core.tables.delimited import dialect
from roc_core.tables.delimited.row_index import RowIndex, Text, index_rows
from roc_core.tables.encoding import undecodable
from roc_core.tables.reading import DELIMITERS
from roc_core.tables.rows import extent
from roc_core.tables.table import Cells, Row
from roc_core.tables.values.buffers import from_texts

# Arrow drops these as it reads, which keeps a clean column with gaps on the fast path.
NULLS = sorted({" ", "NaN", *MISSING, *map(str.upper, MISSING)})
FEW_ROWS = 500  # Up to here, finding each row is quicker than reading the columns whole.


@dataclass(frozen=True)
class _Survey:
    """The table's rows in order, as runs among the regular rows followed by the `odd` ones."""

    odd: list[list[str]]
    starts: Array
    lengths: Array

    def whole(self, regular: pa.ChunkedArray, position: int) -> pa.ChunkedArray:
        column = regular
        if self.odd:
            texts = (row[position] if position < len(row) else "" for row in self.odd)
            column = pa.chunked_array([*regular.chunks, pa.array([text or None for text in texts], pa.string())])
        if len(self.starts) > 1000:
            shifts = self.starts - (self.lengths.cumsum() - self.lengths)
            return column.take(np.arange(self.lengths.sum()) + shifts.repeat(self.lengths))
        runs = map(column.slice, self.starts.tolist(), self.lengths.tolist())
        return pa.chunked_array([chunk for run in runs for chunk in run.chunks], pa.string())


@dataclass
class Body:
    """Most rows have `fields` fields, of which the first `used` may hold values."""

    file: pa.NativeFile
    start: int
    end: int
    first_line: int
    delimiter: str
    fields: int
    used: int
    most_fields: int | None
    notes: list[str] = field(default_factory=list)
    _odd: dict[int, str] | None = None  # Rows with another number of fields, once any is met.
    _survey: _Survey | None = None

    def check(self, rows: Iterable[Row]) -> None:
        if any(map(self.fault, rows)):
            raise self._first_fault()

    def read(self, positions: Sequence[int]) -> list[Cells]:
        spill = [] if self._survey else range(self.used, self.fields)
        columns = self._regular([*positions, *spill], NULLS)
        if any(_is_filled([column]).any() for column in columns[len(positions) :]):
            raise self._first_fault()
        self._survey = self._survey or self._surveyed(columns)
        whole = (self._survey.whole(column, position) for column, position in zip(columns, positions, strict=False))
        return [Cells(text, notes=tuple(self.notes)) for text in whole]

    def take(self, positions: Sequence[int], rows: Array) -> list[pa.ChunkedArray]:
        """Cells as they are written, with "NA" and the like kept."""
        if not positions:  # Arrow would take that to mean all columns.
            return []
        if len(rows) <= FEW_ROWS:
            found = list(map(self.index.fields_of, rows.tolist()))
            return [from_texts([row[at] if at < len(row) else "" for row in found]) for at in positions]
        columns = zip(self._regular(positions, [""]), positions, strict=True)
        return [rows_of(self._known_survey().whole(column, at), rows) for column, at in columns]

    @cached_property
    def index(self) -> RowIndex:
        text = Text(self.file, self.start, self.end, self.delimiter)
        return index_rows(text, int(self._known_survey().lengths.sum()), spans_lines=self._spans_lines)

    def _known_survey(self) -> _Survey:
        if self._survey is None:
            self.read([0])
        assert self._survey is not None
        return self._survey

    def _surveyed(self, columns: list[pa.ChunkedArray]) -> _Survey:
        odd = list(dialect.records((self._odd or {}).values(), self.delimiter))
        self.check(odd)
        if short := sum(len(row) < min(self.used, self.fields) and extent(row) > 0 for row in odd):
            self._note(f"In {counted(short, 'row')}, the last fields are absent. They were read as missing.")
        may_be_empty = all(map(_has_blanks, columns)) and not _is_filled(columns).all()
        regular = len(columns[0])
        if not (odd or may_be_empty):
            return _Survey(odd, np.array([0]), np.array([regular]))
        filled = self._filled_rows() if may_be_empty else np.ones(regular, bool)
        places = np.fromiter(self._odd or (), np.int64) - np.arange(len(odd))
        order = np.insert(np.arange(regular, dtype=np.int32), places, regular + np.arange(len(odd)))
        order = order[np.insert(filled, places, [extent(row) > 0 for row in odd])]
        breaks = np.flatnonzero(np.diff(order, prepend=-2, append=-2) != 1)
        return _Survey(odd, order[breaks[:-1]], np.diff(breaks))

    @cached_property
    def _spans_lines(self) -> bool:
        if spans := dialect.has_quoted_line_breaks(self.file, self.start, self.delimiter):
            self._note("Some quoted values run over several lines. Each was read as one value.")
        return spans

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def _filled_rows(self) -> Array:
        """Rows of bare separators are not rows. The widest batch of columns bounds the memory used."""
        step = max(2, (64 << 20) * self.used // self.file.size())
        batches = (range(first, min(first + step, self.used)) for first in range(0, self.used, step))
        return reduce(np.logical_or, (_is_filled(self._regular(batch, [""])) for batch in batches))

    def _regular(self, positions: Sequence[int], nulls: list[str]) -> list[pa.ChunkedArray]:
        if self._odd is None:
            with suppress(pa.ArrowInvalid):
                return self._parse(positions, nulls, None)
        odd: dict[int, str] = {}

        def set_aside(row: arrow_csv.InvalidRow) -> str:
            odd[row.number - 1] = row.text
            return "skip"

        try:
            columns = self._parse(positions, nulls, set_aside)
        except pa.ArrowInvalid as error:
            raise undecodable("utf-8") if "UTF8" in str(error) else self._first_fault() from None
        self._odd = odd
        return columns

    def _parse(self, positions: Sequence[int], nulls: list[str], set_aside: Any) -> list[pa.ChunkedArray]:
        types = {str(position): pa.string() for position in positions}
        table = arrow_csv.read_csv(
            self.file.get_stream(self.start, self.end - self.start),
            arrow_csv.ReadOptions(
                column_names=list(map(str, range(self.fields))),
                block_size=dialect.LONGEST_LINE * (2 if self.fields < 100 else 16),
                use_threads=set_aside is None,  # Only one thread can number the rows.
            ),
            arrow_csv.ParseOptions(
                delimiter=self.delimiter, newlines_in_values=self._spans_lines, invalid_row_handler=set_aside
            ),
            arrow_csv.ConvertOptions(
                column_types=types,
                include_columns=list(types),
                include_missing_columns=True,
                null_values=nulls,
                strings_can_be_null=True,
            ),
        )
        return [table[str(position)] for position in positions]

    def fault(self, row: Row) -> str | None:
        filled = extent(row)
        if filled > self.used or (filled and len(row) > (self.most_fields or len(row))):
            return f"Put quotes round values that hold {DELIMITERS.get(self.delimiter, 'the delimiter')}"
        if self.delimiter == " " and filled and len(row) - (not row[-1]) < self.used:
            return "Spaces cannot show which value is absent: write NA for it"
        return None

    def _first_fault(self) -> Problem:
        """Arrow counts rows, not lines, so the line is looked for again."""
        reader = dialect.records(dialect.lines_of(self.file), self.delimiter)
        line = 1
        try:
            for row in reader:
                if line >= self.first_line and (remedy := self.fault(row)):
                    has = counted(extent(row) if extent(row) > self.used else len(row), "field")
                    message = f"Line {line:,} has {has}, but the table has {counted(self.used, 'column')}."
                    return Problem(f"{message} {remedy}, or choose another delimiter or header row.", "delimiter")
                line = reader.line_num + 1
        except csv.Error:
            return dialect.unclosed_quote(line)
        return Problem("The rows cannot be split into fields. Choose another delimiter.", "delimiter")


def _has_blanks(column: pa.ChunkedArray) -> bool:
    return bool(column.null_count or pc.any(pc.utf8_is_space(column)).as_py())


def _is_filled(columns: list[pa.ChunkedArray]) -> Array:
    """For each row, whether any of these columns holds more than spaces."""
    filled = (pc.fill_null(pc.invert(pc.utf8_is_space(column)), False) for column in columns)
    return np.asarray(reduce(pc.or_, filled))
