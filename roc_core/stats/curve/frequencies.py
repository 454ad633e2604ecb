"""Counts of subjects, where a row stands for many."""

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import number
from roc_core.problem import Problem
from roc_core.stats.curve.counts import MOST_SUBJECTS


def whole_counts(values: Array, name: str) -> Array:
    """The counts as integers, with missing ones as zero."""
    values = np.where(np.isnan(values), 0, values)
    if (wrong := (values < 0) | (values != np.floor(values)) | np.isinf(values)).any():
        raise Problem(
            f"{name} holds {number(values[wrong.argmax()])}. A count is a whole number of subjects, zero or more. "
            "If these are sampling weights, give the column as the weight (--weight) and not as the count.",
            "count",
        )
    if values.max(initial=0) >= MOST_SUBJECTS or values.sum() >= MOST_SUBJECTS:
        raise Problem(f"{name} adds up to more than the limit of {MOST_SUBJECTS - 1:,} subjects.", "count")
    return values.astype(np.int64)
