"""CSV that is safe to open in a spreadsheet, written a block at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from roc_core.common.parallel import THREADS, WORTH_A_THREAD, parallel_map

Part = TypeVar("Part")

BOM = "\ufeff".encode()  # Excel needs it to read UTF-8.
# A spreadsheet would run text that starts like a formula. An apostrophe before it prevents that.
_FORMULA = "^[\x01- \u00a0]*[=+\\-@]"
_HARMLESS = r"^ *([-+]?[0-9.,]+([eE][-+]?[0-9]+)?%?|-inf|-)$"


def as_plain_text(text: str) -> str:
    return f"'{text}" if re.match(_FORMULA, text) and not re.fullmatch(_HARMLESS, text) else text


def as_plain_texts(column: pa.ChunkedArray) -> pa.ChunkedArray:
    with suppress(pa.ArrowInvalid):  # Parsing clears a column of numbers faster than the patterns can.
        column.cast(pa.float64())
        return column
    is_formula = pc.match_substring_regex(column, _FORMULA)
    if not pc.any(is_formula).as_py():
        return column
    is_formula = pc.and_not(is_formula, pc.match_substring_regex(column, _HARMLESS))
    return pc.if_else(is_formula, pc.binary_join_element_wise("'", column, ""), column)


def csv_blocks(table_of: Callable[[Part], pa.Table], parts: Iterable[Part]) -> Iterator[bytes]:
    """One file from the tables of all parts, several of which are made and written at once."""

    def block(numbered: tuple[int, Part]) -> bytes:
        index, part = numbered
        content = pa.BufferOutputStream()
        arrow_csv.write_csv(table_of(part), content, arrow_csv.WriteOptions(include_header=index == 0))
        return bytes(content.getvalue())

    remaining = enumerate(parts)
    while some := list(islice(remaining, 2 * THREADS)):
        yield from parallel_map(block, some, size=WORTH_A_THREAD)
