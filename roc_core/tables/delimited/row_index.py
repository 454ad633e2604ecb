"""Where rows begin in a delimited file, so that a few can be read without the rest."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa

from roc_core.common.arrays import Array
from roc_core.common.streams import BLOCK
from roc_core.tables.delimited.dialect import CR, LF, QUOTE, records
from roc_core.tables.rows import extent

STEP = 64

Records = tuple[Array, Array]  # For a run of records: where each begins, and whether it is empty.


@dataclass(frozen=True)
class Text:
    """The part of a file that holds the rows."""

    file: pa.NativeFile
    start: int
    end: int
    delimiter: str

    def lines_from(self, offset: int) -> io.TextIOWrapper:
        return io.TextIOWrapper(self.file.get_stream(offset, self.end - offset), "utf-8", "surrogateescape", newline="")


@dataclass(frozen=True, eq=False)
class RowIndex:
    """`offsets` are those of every `STEP`th row. `empties` has, for each empty row, the position of the next row."""

    text: Text
    offsets: Array
    empties: Array
    n_rows: int

    def record_numbers(self, rows: Array) -> Array:
        """From 0, with the empty rows counted as a spreadsheet counts them."""
        return np.asarray(rows + np.searchsorted(self.empties, rows, "right"))

    def fields_of(self, row: int) -> list[str]:
        lines = self.text.lines_from(int(self.offsets[row // STEP]))
        filled = (fields for fields in records(lines, self.text.delimiter) if extent(fields))
        return list(next(islice(filled, row % STEP, None)))


class _PlainQuote(Exception):
    """A quote that opens nothing, as in 5" disk. Counting quotes then does not tell which line ends are in a value."""


def index_rows(text: Text, n_rows: int, *, spans_lines: bool) -> RowIndex:
    """Looking for line ends is far quicker than parsing, and the number of rows shows whether it was enough."""
    with suppress(_PlainQuote):
        if (index := _index(text, _by_line_ends(text, spans_lines))).n_rows == n_rows:
            return index
    return _index(text, _by_parsing(text))


def _index(text: Text, runs: Iterable[Records]) -> RowIndex:
    offsets, empties, n_rows = [np.empty(0, int)], [np.empty(0, int)], 0
    for starts, is_empty in runs:
        places = np.flatnonzero(is_empty)
        empties.append(n_rows + places - np.arange(len(places)))
        filled = starts[~is_empty] if len(places) else starts
        offsets.append(filled[-n_rows % STEP :: STEP].copy())
        n_rows += len(filled)
    return RowIndex(text, np.concatenate(offsets), np.concatenate(empties), n_rows)


def _by_line_ends(text: Text, spans_lines: bool) -> Iterator[Records]:
    start, n_quotes, last = text.start, 0, LF

    def before(places: Array) -> Array:
        return np.where(places > 0, block[places - 1], last)

    for offset in range(text.start, text.end, BLOCK):
        # One byte more shows whether a carriage return at the block's end has a line feed after it.
        content = text.file.read_at(min(BLOCK + 1, text.end - offset), offset)
        block, ends = np.frombuffer(content, np.uint8)[:BLOCK], _line_ends(content)
        ends = ends[ends < BLOCK]
        if spans_lines:
            quotes = np.flatnonzero(block == QUOTE)
            opening = quotes[n_quotes % 2 :: 2]
            if not np.isin(before(opening), (CR, LF, QUOTE, ord(text.delimiter))).all():
                raise _PlainQuote
            ends = ends[(np.searchsorted(quotes, ends) + n_quotes) % 2 == 0]
            n_quotes += len(quotes)
        edges = np.append(start, ends + (offset + 1))
        lengths = np.diff(edges)
        is_empty = lengths <= 2
        short = np.flatnonzero(lengths == 2)
        is_empty[short] = before(ends[short]) == CR
        start, last = int(edges[-1]), int(block[-1])
        yield edges[:-1], is_empty
    if start < text.end:
        yield np.array([start]), np.array([False])


def _line_ends(content: bytes) -> Array:
    """The positions of line feeds, and of carriage returns that have none after them."""
    codes = np.frombuffer(content, np.uint8)
    is_end = codes == LF
    if CR in content:
        is_end |= (codes == CR) & ~np.append(is_end[1:], False)
    return np.flatnonzero(is_end)


def _by_parsing(text: Text) -> Iterator[Records]:
    offset = text.start

    def counted_lines() -> Iterator[str]:
        nonlocal offset
        for line in text.lines_from(text.start):
            offset += len(line.encode(errors="surrogateescape"))
            yield line

    reader = records(counted_lines(), text.delimiter)
    while True:
        start = offset
        run = [(offset, not extent(row)) for row in islice(reader, 100_000)]
        if not run:
            return
        ends, is_empty = map(np.array, zip(*run, strict=True))
        yield np.append(start, ends[:-1]), is_empty
