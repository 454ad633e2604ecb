"""To and from Arrow's arrays. Its own conversions import pandas, which adds half to a small file's time."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from roc_core.common.arrays import Array


def as_numpy(array: pa.Array | pa.ChunkedArray, dtype: type, missing: float) -> Array:
    """`dtype` is the type that the array has."""
    if isinstance(array, pa.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    validity, data = array.buffers()[:2]
    rows = slice(array.offset, array.offset + len(array))
    values: Array = np.frombuffer(data or b"", dtype, rows.stop)[rows]
    if not array.null_count:
        return values
    is_valid = np.unpackbits(np.frombuffer(validity, np.uint8), count=rows.stop, bitorder="little")[rows]
    return np.where(is_valid.view(bool), values, missing)


def from_numbers(values: Array) -> pa.ChunkedArray:
    """Floats, with NaN as missing."""
    buffers = [_bitmap(~np.isnan(values)), pa.py_buffer(np.ascontiguousarray(values))]
    return pa.chunked_array([pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)])


def from_texts(texts: Sequence[str]) -> pa.ChunkedArray:
    """With an empty text as missing."""
    encoded = [text.encode(errors="replace") for text in texts]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [_bitmap(np.diff(ends) > 0), pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))]
    return pa.chunked_array([pa.Array.from_buffers(pa.string(), len(texts), buffers)])


def _bitmap(is_valid: Array) -> pa.Buffer:
    return pa.py_buffer(np.packbits(is_valid, bitorder="little"))
