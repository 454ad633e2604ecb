"""Picking from, joining and writing out Arrow's columns."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.arrays import Array

MOST_SLICES = 100


def rows_of(column: pa.ChunkedArray, rows: Array) -> pa.ChunkedArray:
    """Arrow joins all chunks before it takes a row, so a few rows, or a run of them, are sliced out."""
    if len(rows) and (np.diff(rows) == 1).all():
        return column.slice(rows[0], len(rows))
    if len(rows) > MOST_SLICES:
        return column.take(rows)
    return pa.chunked_array([chunk for row in rows.tolist() for chunk in column.slice(row, 1).chunks], column.type)


def end_to_end(columns: Sequence[pa.ChunkedArray | None], lengths: Sequence[int]) -> pa.ChunkedArray | None:
    """So many first rows of each, with nulls for a column that is absent. None if all are."""
    kinds = [column.type for column in columns if column is not None]
    if not kinds:
        return None
    chunks: list[pa.Array] = []
    for column, length in zip(columns, lengths, strict=True):
        chunks += [pa.nulls(length, kinds[0])] if column is None else column[:length].chunks
    return pa.chunked_array(chunks, kinds[0])


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Whole numbers keep all their digits, where Arrow would write a long ID as 1.2e+12."""
    if not pa.types.is_floating(column.type):
        return column.cast(pa.string())
    column = pc.if_else(pc.is_nan(column), None, column)
    is_whole = pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 1e15))
    whole = pc.if_else(is_whole, column, None).cast(pa.int64()).cast(pa.string())
    return pc.coalesce(whole, pc.if_else(is_whole, None, column).cast(pa.string()))
