"""The words among a column's numbers, and the rows that hold each."""

import numpy as np
import pyarrow as pa

from roc_core.common.arrays import Array
from roc_core.common.labels import label_key
from roc_core.tables.values.buffers import as_numpy
from roc_core.tables.values.columns import Word

MOST_WORDS = 1_000


def common_words(texts: pa.ChunkedArray, rows: Array) -> tuple[Word, ...]:
    """The commonest first. `rows` are the positions of `texts` in their column."""
    if not len(rows):
        return ()
    encoded = texts.dictionary_encode().combine_chunks()
    codes = as_numpy(encoded.indices, np.int32, -1)
    counts = np.bincount(codes)
    in_order, ends = rows[np.argsort(codes, kind="stable")], np.cumsum(counts)
    spellings: dict[str, list[tuple[str, Array]]] = {}
    for code in np.argsort(-counts, kind="stable")[:MOST_WORDS].tolist():
        text = " ".join(encoded.dictionary[code].as_py().split())
        spellings.setdefault(label_key(text), []).append((text, in_order[ends[code] - counts[code] : ends[code]]))
    return tuple(Word(alike[0][0], np.concatenate([own for _, own in alike])) for alike in spellings.values())
