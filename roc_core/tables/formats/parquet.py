"""Parquet, of which only the columns asked for are read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted
from roc_core.common.parallel import parallel_map
from roc_core.common.streams import check_size
from roc_core.problem import Problem
from roc_core.tables.arrow_columns import rows_of
from roc_core.tables.formats.archives import UNPACKED
from roc_core.tables.formats.in_memory import LARGEST_EXACT, as_written, cell_of, check_shape
from roc_core.tables.names import column_names
from roc_core.tables.reading import Reading
from roc_core.tables.table import Cells, Row, Table, head_length


def read_parquet(file: pa.NativeFile, reading: Reading) -> Table:
    with _refusing_damage():
        about = pq.read_metadata(file)
        check_shape(about.num_rows, about.num_columns)
        groups = [about.row_group(group) for group in range(about.num_row_groups)]
        size = sum(group.total_byte_size for group in groups)
        check_size(size, UNPACKED)
        # As dictionaries, so that one long text repeated in every row is measured before it is spelled out.
        texts = [c for c in range(about.num_columns) if about.schema.column(c).physical_type == "BYTE_ARRAY"]
        # Arrow cannot do that for delta-encoded text, which is measured a batch at a time.
        delta = {c for c in texts if any("DELTA" in name for group in groups for name in group.column(c).encodings)}
        texts = [c for c in texts if c not in delta]
        delta_leaves = {about.schema.column(c).path: c for c in delta}

        def opened() -> pq.ParquetFile:
            return pq.ParquetFile(file, metadata=about, read_dictionary=texts)

        fields = list(opened().schema_arrow)
        kept = [position for position, field in enumerate(fields) if is_plain(field.type)]
        first = next(opened().iter_batches(head_length(len(fields))), None)
        tops = [arrow_cells(pa.chunked_array([first.column(c)])).whole.to_pylist() for c in kept] if first else []
    head: list[Row] = [list(map(cell_of, row)) for row in zip(*tops, strict=True)]
    notes = notes_on_skipped([field.name for field in fields if not is_plain(field.type)])
    names = column_names([fields[position].name for position in kept], len(kept), notes)

    def column(position: int) -> pa.ChunkedArray:
        reader, field = opened().reader, fields[position]
        if field.name not in delta_leaves:
            return reader.read_column(position)
        chunks, total = [], 0
        for batch in reader.iter_batches(8192, range(len(groups)), [delta_leaves[field.name]]):
            total += batch.nbytes
            check_size(total, "Unpacked, a column")
            chunks.append(batch.column(0))
        return pa.chunked_array(chunks, field.type)

    def read(positions: Sequence[int]) -> list[Cells]:
        with _refusing_damage():
            return [arrow_cells(column(kept[position])) for position in positions]

    def taken(position: int, rows: Array) -> pa.ChunkedArray:
        cells = rows_of(column(kept[position]), rows)
        # Arrow can do next to nothing with half precision.
        return cells.cast(pa.float64()) if cells.type == pa.float16() else cells

    def take(positions: Sequence[int], rows: Array) -> list[pa.ChunkedArray]:
        with _refusing_damage():
            return parallel_map(lambda position: taken(position, rows), positions, size=about.num_rows)

    return Table(
        "Parquet", names, head, read, max(size, 8 * about.num_rows * len(kept)), reading, notes, take_cells=take
    )


def is_plain(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return not (pa.types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType))


def notes_on_skipped(names: Sequence[str]) -> list[str]:
    """For the columns that are not plain."""
    return [f"Columns of lists, records or bytes are not shown: {listed(map(quoted, names))}."] if names else []


def arrow_cells(column: pa.ChunkedArray) -> Cells:
    kind = column.type
    if pa.types.is_dictionary(kind):
        if "string" in str(kind.value_type):
            lengths = (pc.sum(pc.binary_length(part.dictionary).take(part.indices)).as_py() for part in column.chunks)
            check_size(sum(filter(None, lengths)), "Unpacked, a column")
        return arrow_cells(pc.cast(column, kind.value_type))
    if kind == pa.float32() or pa.types.is_decimal(kind):
        return Cells(numbers=as_written(column))
    if pa.types.is_floating(kind) or (pa.types.is_integer(kind) and _fits_floats(column)):
        return Cells(numbers=pc.cast(column, pa.float64(), safe=False))
    return Cells(text=pc.cast(column, pa.string()))


def _fits_floats(integers: pa.ChunkedArray) -> bool:
    if integers.type.bit_width < 64:
        return True
    return all(abs(end or 0) <= LARGEST_EXACT for end in pc.min_max(integers).as_py().values())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError):
        raise Problem("This Parquet file cannot be read: it is damaged or cut off. Save it again.") from None
