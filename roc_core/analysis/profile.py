"""Each column's kind and missing count, for the Data tab."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis import columns
from roc_core.common.cache import cached_heavy
from roc_core.common.formatting import counted
from roc_core.problem import Problem
from roc_core.tables.table import Cells, Table
from roc_core.tables.values.numbers import numbers_of


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str
    missing: int | None


@cached_heavy
def profiles(table: Table, names: tuple[str, ...]) -> list[Profile]:
    return [_profile(table, *column) for batch in columns.in_batches(table, names) for column in batch]


def _profile(table: Table, name: str, cells: Cells) -> Profile:
    try:
        numbers = numbers_of(cells, name, table)
    except Problem:
        return Profile(name, "unclear numbers", None)
    missing = int(np.count_nonzero(np.isnan(numbers.values))) - numbers.n_words
    if missing == len(numbers.values):
        kind = "empty"
    elif numbers.is_mostly_words:
        kind = "text"
    elif numbers.n_words:
        kind = f"numbers, {counted(numbers.n_words, 'word')}"
    else:
        kind = "labelled numbers" if cells.value_labels else "numbers"
    return Profile(name, kind, missing)
