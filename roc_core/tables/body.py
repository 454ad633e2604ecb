"""The rows of a delimited file, of which Arrow reads only the columns asked for."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from roc_core.arrays import Array
from roc_core.labels import MISSING
from roc_core.printing import counted
from roc_core.problem import Problem
from roc_core.streams import from_offset
from roc_core.tables import dialect
from roc_core.tables.encoding import undecodable
from roc_core.tables.layout import extent
from roc_core.tables.reading import DELIMITERS
from roc_core.tables.table import Cells, Row

# Arrow drops these as it reads, which keeps a clean column with gaps on the fast path.
NULLS = sorted({" ", "NaN", *MISSING, *map(str.upper, MISSING)})


@dataclass
class Body:
    """Most rows have `fields` fields, of which the first `used` may hold values."""

    file: pa.NativeFile
    start: int
    first_line: int
    delimiter: str
    fields: int
    used: int
    most_fields: int | None
    notes: list[str]
    _ragged: bool = False
    _filled: Array | None = None
    _is_surveyed: bool = False

    def check(self, rows: Iterable[Row]) -> None:
        if any(map(self._fault, rows)):
            raise self._first_fault()

    def read(self, positions: Sequence[int]) -> list[Cells]:
        spill = [] if self._is_surveyed else range(self.used, self.fields)
        columns = self._columns([*positions, *spill], NULLS)
        if any(_is_filled([column]).any() for column in columns[len(positions) :]):
            raise self._first_fault()
        if not self._is_surveyed:
            if all(column.null_count for column in columns) and not _is_valid(columns).all():
                self._filled = self._filled_rows()
            self._is_surveyed = True
        columns = columns[: len(positions)]
        return [Cells(column if self._filled is None else column.filter(self._filled)) for column in columns]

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
        return reduce(np.logical_or, (_is_filled(self._columns(batch, [])) for batch in batches))

    def _columns(self, positions: Sequence[int], nulls: list[str]) -> list[pa.ChunkedArray]:
        if not self._ragged:
            try:
                return self._parse(positions, nulls, None)
            except pa.ArrowInvalid:
                self._ragged = True
        odd: dict[int, str] = {}

        def set_aside(row: arrow_csv.InvalidRow) -> str:
            odd[row.number - 1] = row.text
            return "skip"

        try:
            columns = self._parse(positions, nulls, set_aside)
        except pa.ArrowInvalid as error:
            raise undecodable("utf-8") if "UTF8" in str(error) else self._first_fault() from None
        return self._with_odd_rows(columns, positions, odd, nulls)

    def _parse(self, positions: Sequence[int], nulls: list[str], set_aside: Any) -> list[pa.ChunkedArray]:
        types = {str(position): pa.string() for position in positions}
        table = arrow_csv.read_csv(
            from_offset(self.file, self.start),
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

    def _with_odd_rows(
        self, columns: list[pa.ChunkedArray], positions: Sequence[int], odd: dict[int, str], nulls: list[str]
    ) -> list[pa.ChunkedArray]:
        """Put the rows that have another number of fields back in their places."""
        rows = list(dialect.records(odd.values(), self.delimiter))
        self.check(rows)
        if short := sum(len(row) < min(self.used, self.fields) and extent(row) > 0 for row in rows):
            self._note(f"In {counted(short, 'row')}, the last fields are absent. They were read as missing.")
        regular = len(columns[0])
        places = np.fromiter(odd, np.int64) - np.arange(len(odd))
        order = np.insert(np.arange(regular), places, regular + np.arange(len(odd)))
        absent = set(nulls)

        def whole(column: pa.ChunkedArray, position: int) -> pa.ChunkedArray:
            texts = [row[position] if position < len(row) else "" for row in rows]
            extra = pa.array([None if text.strip() in absent else text for text in texts], pa.string())
            return pa.chunked_array([*column.chunks, extra]).take(order)

        return list(map(whole, columns, positions))

    def _fault(self, row: Row) -> str | None:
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
                if line >= self.first_line and (remedy := self._fault(row)):
                    has = counted(extent(row) if extent(row) > self.used else len(row), "field")
                    message = f"Line {line:,} has {has}, but the table has {counted(self.used, 'column')}."
                    return Problem(f"{message} {remedy}, or choose another delimiter or header row.", "delimiter")
                line = reader.line_num + 1
        except csv.Error:
            return dialect.unclosed_quote(line)
        return Problem("The rows cannot be split into fields. Choose another delimiter.", "delimiter")


def _is_valid(columns: list[pa.ChunkedArray]) -> Array:
    return np.asarray(reduce(pc.or_, map(pc.is_valid, columns)))


def _is_filled(columns: list[pa.ChunkedArray]) -> Array:
    filled = (pc.fill_null(pc.not_equal(pc.utf8_trim_whitespace(column), ""), False) for column in columns)
    return np.asarray(reduce(pc.or_, filled))
