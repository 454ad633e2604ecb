"""Each column's kind and missing count, for the Data tab."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from roc_core import memory
from roc_core.printing import counted
from roc_core.problem import Problem
from roc_core.tables.numbers import numbers_of
from roc_core.tables.table import Cells, Table

BYTES_AT_ONCE = 200 << 20


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str
    missing: int | None


def profiles(table: Table, names: Sequence[str]) -> list[Profile]:
    key = table.identity, "profiles", tuple(names)
    return memory.remember(key, lambda: list(_profiles(table, names)), heavy=table.heavy)


def _profiles(table: Table, names: Sequence[str]) -> Iterator[Profile]:
    step = max(1, BYTES_AT_ONCE * len(table.names) // max(table.size, 1))
    for first in range(0, len(names), step):
        batch = names[first : first + step]
        for name, cells in zip(batch, table.read([table.positions[name] for name in batch]), strict=True):
            yield _profile(table, name, cells)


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
