"""The rows with their predictions, as CSV."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from roc_core.report.writers.csv_blocks import BOM, as_plain_text, as_plain_texts, csv_blocks
from roc_core.tables.arrow_columns import as_text

CELLS_AT_ONCE = 1_000_000


def rows_csv(table: pa.Table) -> Iterator[bytes]:
    names = list(map(as_plain_text, table.column_names))
    step = max(1_000, CELLS_AT_ONCE // len(names))

    def written(start: int) -> pa.Table:
        columns = table.slice(start, step).columns
        return pa.table([as_plain_texts(as_text(column)) for column in columns], names=names)

    if not "".join(names).isascii() or not all(map(_is_ascii, table.columns)):
        yield BOM
    yield from csv_blocks(written, range(0, max(1, len(table)), step))


def _is_ascii(column: pa.ChunkedArray) -> bool:
    if pa.types.is_dictionary(column.type):
        column = pa.chunked_array([chunk.dictionary for chunk in column.chunks], column.type.value_type)
    return "string" not in str(column.type) or pc.all(pc.string_is_ascii(column.cast(pa.string())), min_count=0).as_py()
