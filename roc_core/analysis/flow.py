"""The flow of participants: every row is used, or counted under a reason."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed, quoted, shortened

EXAMPLES = 5
SEARCHED_ROWS = 1_000_000  # For examples, so that millions of rows left out need no list of positions.


@dataclass(frozen=True)
class LeftOut:
    """`rows` are the first few, counted from 1 under the header, and `values` are examples."""

    reason: str
    count: int
    rows: tuple[int, ...] = ()
    values: tuple[str, ...] = ()
    score: str | None = None  # If they are left out for this score only.

    def __str__(self) -> str:
        such = f" ({listed(map(quoted, self.values), most=EXAMPLES)})" if self.values else ""
        return f"Left out {counted(self.count, 'row')} where {self.reason}{such}."


@dataclass(frozen=True)
class Clustering:
    """Of the rows used. `n_in_both_sets` clusters have rows in the training set and in the validation set."""

    n_clusters: int
    n_rows: int
    n_without_id: int
    n_in_both_sets: int


@dataclass(frozen=True)
class Flow:
    """What a sample's views tell of it, without its arrays.

    The table has `n_read` rows, of which `n_rows` pass the filter. `n_total` adds those that a link does not hold.
    `notes` say what was assumed in reading the columns.
    """

    n_rows: int
    n_read: int
    n_total: int
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    groups: tuple[str, ...]
    n_ungrouped: int
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    trained_on: tuple[str, ...] = ()  # The training set's values in the column that splits; "" is a blank.
    competing: tuple[str, ...] = ()
    clustering: Clustering | None = None

    @property
    def n_filtered(self) -> int:
        return self.n_read - self.n_rows


class Exclusions:
    """Narrows the mask `kept`, and adds to `reasons`. A row counts under the first reason that applies."""

    def __init__(self, kept: Array, reasons: list[LeftOut], score: str | None = None) -> None:
        self.kept, self.reasons, self.score = kept, reasons, score

    def leave_out(self, rows: Array | None, reason: str, values: tuple[str, ...] = ()) -> None:
        if rows is not None and rows.any() and (lost := rows & self.kept).any():
            start = lost.argmax()
            first = start + 1 + np.flatnonzero(lost[start : start + SEARCHED_ROWS])[:EXAMPLES]
            self.reasons.append(LeftOut(reason, int(np.count_nonzero(lost)), tuple(first.tolist()), values, self.score))
            self.kept = self.kept & ~lost


def filter_reason(column: str, kept: str) -> str:
    return f"{quoted(column)} is not {kept}"


def stated(column: str, values: tuple[str, ...]) -> str:
    """Briefly and in the table's own names, for messages. `Names.stated` is for results."""
    return f"{shortened(column)} = {listed(map(shortened, values), most=3, last='or')}"
