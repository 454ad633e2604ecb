"""A column read as IDs, of which there can be as many as rows."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.arrays import Array
from roc_core.common.labels import MISSING
from roc_core.common.parallel import parallel_map
from roc_core.tables.table import Cells
from roc_core.tables.values.buffers import as_numpy
from roc_core.tables.values.columns import Identifiers

WHOLE_NUMBER = "^(0|[1-9][0-9]{0,17})$"
MIXER = np.uint64(0x9E3779B97F4A7C15)  # The multiplier of Fibonacci hashing.


def identifiers_of(cells: Cells) -> Identifiers:
    """IDs that differ only in case or outer spaces are the same."""
    column = cells.whole
    if cells.text is None:
        return Identifiers.of_numbers(as_numpy(column, float, np.nan))
    if not column.null_count:
        with suppress(pa.ArrowInvalid):
            return Identifiers.of_numbers(as_numpy(pc.cast(column, pa.int64()), np.int64, 0))
    codes = np.full(len(column), -1, np.int32)
    if pieces := parallel_map(_known, column.chunks, size=len(column)):
        is_known, texts = zip(*pieces, strict=True)
        codes[np.concatenate(is_known)] = _codes_of(pa.chunked_array(texts))
    return Identifiers(codes)


def _known(texts: pa.Array) -> tuple[Array, pa.Array]:
    """Which rows have an ID, and those IDs in one spelling."""
    tidy = pc.utf8_lower(pc.utf8_trim_whitespace(texts))
    is_known = pc.invert(pc.is_in(tidy, pa.array([*MISSING, None])))
    return np.asarray(is_known), tidy.filter(is_known)


def _codes_of(texts: pa.ChunkedArray) -> Array:
    # Showing that no ID repeats is several times as quick as numbering them.
    hashes = np.concatenate(parallel_map(_hashes, texts.chunks, size=len(texts)))
    hashes.sort()
    if (hashes[1:] != hashes[:-1]).all():
        return np.arange(len(texts))
    # Where IDs repeat, whole numbers are coded in order, so that a gap or a footer does not reorder the clusters.
    is_whole = pc.match_substring_regex(texts, WHOLE_NUMBER)
    codes, rows = np.full(len(texts), -1), np.asarray(is_whole)
    if rows.any():
        codes[rows] = Identifiers.of_numbers(as_numpy(pc.cast(texts.filter(is_whole), pa.int64()), np.int64, 0)).codes
    if not rows.all():
        others = texts.filter(pc.invert(is_whole)).dictionary_encode().combine_chunks()
        codes[~rows] = as_numpy(others.indices, np.int32, -1) + codes.max() + 1
    return codes


def _hashes(texts: pa.Array) -> Array:
    """Of each text's last 16 bytes."""
    ends = pc.binary_slice(texts.cast(pa.binary()), -16, np.iinfo(np.int32).max).view(pa.string())
    words = np.frombuffer(pc.ascii_lpad(ends, 16).buffers()[2], np.uint64, 2 * len(texts))
    return words[::2] * MIXER + words[1::2]
