"""How a text table separates and quotes its fields."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from roc_core.common.streams import blocks, from_offset
from roc_core.problem import Problem
from roc_core.tables.reading import DELIMITERS
from roc_core.tables.rows import is_number

LONGEST_LINE = 2 << 20
QUOTE, SPACE, CR, LF = b'" \r\n'

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


def records(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter, strict=strict)


def lines_of(file: pa.NativeFile) -> io.TextIOWrapper:
    return io.TextIOWrapper(from_offset(file), "utf-8-sig", "surrogateescape", newline="")


def guess_delimiter(lines: list[str]) -> str:
    """The one that splits most lines and leaves the most digits in fields that are numbers."""
    lines = [line[:1000] for line in lines if line.strip()][:120]

    def split_by(delimiter: str) -> list[list[str]]:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))

    splits = {delimiter: split_by(delimiter) for delimiter in DELIMITERS}
    shares = {d: sum(len(row) > 1 for row in rows) / max(len(rows), 1) for d, rows in splits.items()}
    if max(shares[d] for d in "\t;|") >= 0.5 or shares[","] >= max(shares[" "], 0.5):
        del shares[" "]  # Spaces also stand inside values, so they must do better than the rest.

    def merit(delimiter: str) -> tuple[bool, int, float]:
        fields = (field for row in splits[delimiter] if len(row) > 1 for field in row[:12])
        return (
            shares[delimiter] >= 0.5,
            sum(len(f.strip()) for f in fields if is_number(f)),
            shares[delimiter],
        )

    best = max(shares, key=merit)
    return best if shares[best] else ","


def is_padded(lines: list[str], delimiter: str) -> bool:
    """Whether spaces stand where they would hide a quote or make an empty field."""
    padding = r"^ |  " if delimiter == " " else rf'(^|{re.escape(delimiter)}) +"'
    return any(re.search(padding, line) for line in lines[:1000] if " " in line)


def unpadded(file: pa.NativeFile, delimiter: str) -> Iterator[bytes]:
    """The text without the spaces that follow a delimiter, a line end or a space, outside quotes."""
    last, in_quotes = LF, False
    for block in blocks(from_offset(file).read):
        text = np.frombuffer(bytes([last]) + block, np.uint8)
        before, text = text[:-1], text[1:]
        padding = (text == SPACE) & _is_any(before, SPACE, CR, LF, ord(delimiter))
        if in_quotes or QUOTE in block:
            quoted = np.logical_xor.accumulate(text == QUOTE) ^ in_quotes
            padding &= ~quoted
            in_quotes = bool(quoted[-1])
        last = block[-1]
        yield text.compress(~padding).tobytes()


def escapes_quotes(file: pa.NativeFile, delimiter: str) -> bool:
    """Whether quotes are escaped with a backslash, as Spark does. A path can also end in one."""

    def is_valid(line: str, escape: str | None) -> bool:
        try:
            list(csv.reader([line], delimiter=delimiter, escapechar=escape, strict=True))
        except csv.Error:
            return False
        return True

    lines = islice((line for line in lines_of(file) if '\\"' in line), 100)
    return delimiter != "\\" and any(is_valid(line, "\\") and not is_valid(line, None) for line in lines)


def with_doubled_quotes(file: pa.NativeFile) -> Iterator[bytes]:
    for line in lines_of(file):
        if '"' in line:
            line = "\\".join(part.replace('\\"', '""') for part in line.split("\\\\"))
        yield line.encode(errors="surrogateescape")


def check_lines(file: pa.NativeFile) -> bool:
    """Refuses an overlong line. The same pass tells whether a backslash stands before any quote."""
    length, has_escapes = 0, False
    for block in blocks(from_offset(file).read):
        has_escapes = has_escapes or (b"\\" in block and b'\\"' in block)
        end = CR if LF not in block else LF
        if length + (block.find(end) if end in block else len(block)) > LONGEST_LINE:
            raise Problem(f"The file has a line longer than the limit of {LONGEST_LINE >> 20} MB. Is it a table?")
        length = len(block) - block.rfind(end) - 1 if end in block else length + len(block)
    return has_escapes


def has_quoted_line_breaks(file: pa.NativeFile, start: int, delimiter: str) -> bool:
    """Refuses a quote that is never closed: it would swallow the rows after it."""
    count, last, spans_lines, tidy = 0, LF, False, True
    for block in blocks(from_offset(file, start).read):
        if count % 2 or QUOTE in block:
            text = np.frombuffer(bytes([last]) + block + b"\n", np.uint8)
            quotes = np.flatnonzero(text[1:] == QUOTE) + 1
            ends = np.flatnonzero(_is_any(text[1:-1], CR, LF)) + 1
            spans_lines |= bool(((np.searchsorted(quotes, ends) + count) % 2).any())
            outside = np.concatenate([quotes[count % 2 :: 2] - 1, quotes[1 - count % 2 :: 2] + 1])
            tidy &= bool(_is_any(text[outside], QUOTE, CR, LF, ord(delimiter)).all())
            count += len(quotes)
        last = block[-1]
    if tidy and count % 2 == 0:
        return spans_lines
    return (spans_lines or count % 2 == 1) and _follow_quotes(file, delimiter)


def _follow_quotes(file: pa.NativeFile, delimiter: str) -> bool:
    """The slow way, for files where some quotes are plain characters, as in 5" disk."""
    reader, spans_lines = records(lines_of(file), delimiter, strict=True), False
    while True:
        line = reader.line_num + 1
        try:
            next(reader)
        except StopIteration:
            return spans_lines
        except csv.Error as error:
            if reader.line_num > line or "expected after" not in str(error):
                raise unclosed_quote(line) from None
        spans_lines |= reader.line_num > line


def unclosed_quote(line: int) -> Problem:
    return Problem(f'A quote (") opens on line {line:,} and is not closed. Close or remove it.')


def _is_any(text: Any, *codes: int) -> Any:
    return np.logical_or.reduce([text == code for code in codes])
