"""The first and last lines of a text file. Bytes that are not UTF-8 survive, so that lengths stay exact."""

import csv
from itertools import islice

import pyarrow as pa

from roc_core.tables.delimited import dialect
from roc_core.tables.layout import JUDGED_ROWS
from roc_core.tables.summaries import LAST_ROWS
from roc_core.tables.table import HEAD_ROWS, head_length

HEAD_BYTES = 3 * dialect.LONGEST_LINE
BOM = "\ufeff"


def size_of(lines: list[str]) -> int:
    return len("".join(lines).encode(errors="surrogateescape"))


def first_lines(file: pa.NativeFile) -> list[str]:
    size = min(file.size(), HEAD_BYTES)
    lines = file.read_at(size, 0).splitlines(keepends=True)
    whole = lines if size == file.size() else lines[:-1]
    return [line.decode(errors="surrogateescape") for line in whole[: 2 * HEAD_ROWS]]


def last_lines(file: pa.NativeFile, start: int) -> list[str]:
    offset = max(start, file.size() - (1 << 16))
    lines = file.read_at(file.size() - offset, offset).splitlines(keepends=True)
    whole = lines if offset == start else lines[1:]
    return [line.decode(errors="surrogateescape") for line in whole[-LAST_ROWS:]]


def first_rows(lines: list[str], delimiter: str, *, skip_first: bool) -> tuple[list[list[str]], list[int]]:
    """Rows, and how many lines come before each and before the end."""
    reader = dialect.records(["" if skip_first else lines[0].removeprefix(BOM), *lines[1:]], delimiter)
    rows: list[list[str]] = []
    starts, widest = [0], 0
    try:
        for row in islice(reader, HEAD_ROWS):
            rows.append(row)
            starts.append(reader.line_num)
            widest = max(widest, len(row))
            if len(rows) > head_length(widest) + JUDGED_ROWS // 4:
                break
    except csv.Error:
        raise dialect.unclosed_quote(starts[-1] + 1) from None
    return rows, starts
