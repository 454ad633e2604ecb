"""Empty lines anywhere in a text file, after which a second table may begin."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa

from roc_core.common.streams import BLOCK, blocks
from roc_core.tables.delimited import dialect
from roc_core.tables.stacked import ROWS_LOOKED_AT, begins_table
from roc_core.tables.table import Row

OVERLAP = 1 << 14
MOST_GAPS = 200


def later_table(
    file: pa.NativeFile, start: int, delimiter: str, line_end: bytes, header: Row, above: Sequence[Row]
) -> tuple[int, int] | None:
    """The offset and the line number of a second table that begins after `start`."""
    for offset in islice(_gaps(file, start, delimiter.encode(), line_end), MOST_GAPS):
        lines = file.read_at(min(BLOCK, file.size() - offset), offset).splitlines()[:ROWS_LOOKED_AT]
        try:
            rows = list(dialect.records((line.decode(errors="replace") for line in lines), delimiter))
        except csv.Error:
            continue
        if begins_table(rows, header, above):
            before = [(block.count(b'"'), block.count(line_end)) for block in blocks(file.get_stream(0, offset).read)]
            quotes, ends = map(sum, zip(*before, strict=True))
            if quotes % 2 == 0:  # Or else the empty line is inside a value.
                return offset, ends + 1
    return None


def _gaps(file: pa.NativeFile, start: int, delimiter: bytes, line_end: bytes) -> Iterator[int]:
    """Offsets of the lines that follow an empty one and have no plain number after their first field."""
    parts = {b"end": line_end, b"mark": re.escape(delimiter)}
    number = rb'[^\r\n]*%(mark)b *"?-?\d[\d.]*(,\d+)?"? *[\r\n%(mark)b]' % parts
    gap = re.compile(rb"%(end)b[ \t\r%(mark)b]{0,999}%(end)b(?![\r\n])" % parts + b"(?!" + number + b")")
    for offset in range(start, file.size(), BLOCK):
        block = file.read_at(min(BLOCK + OVERLAP, file.size() - offset), offset)
        text = np.frombuffer(block, np.uint8)
        # Far quicker than the pattern, and it clears every block of a tidy file.
        if ((text[:-1] == line_end[0]) & ((text[1:] <= dialect.SPACE) | (text[1:] == delimiter[0]))).any():
            yield from (offset + found.end() for found in gap.finditer(block) if found.start() < BLOCK)
