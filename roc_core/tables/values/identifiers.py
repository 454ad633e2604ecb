"""A column read as IDs, of which there can be as many as rows."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.labels import MISSING
from roc_core.tables.table import Cells
from roc_core.tables.values.buffers import as_numpy
from roc_core.tables.values.columns import Identifiers


def identifiers_of(cells: Cells) -> Identifiers:
    """IDs that differ only in case or outer spaces are the same."""
    column = cells.whole
    if cells.text is None:
        return Identifiers.of_numbers(as_numpy(column, float, np.nan))
    if not column.null_count:
        with suppress(pa.ArrowInvalid):
            return Identifiers.of_numbers(as_numpy(pc.cast(column, pa.int64()), np.int64, 0))
    spelled = column.dictionary_encode().combine_chunks()
    tidy = pc.utf8_lower(pc.utf8_trim_whitespace(spelled.dictionary)).dictionary_encode()
    is_missing = np.asarray(pc.is_in(tidy.dictionary, pa.array(MISSING)))
    codes = np.where(is_missing, -1, np.cumsum(~is_missing) - 1).astype(np.int32)[np.asarray(tidy.indices)]
    return Identifiers(np.append(codes, np.int32(-1))[as_numpy(spelled.indices, np.int32, -1)])
