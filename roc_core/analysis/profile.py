"""Each column's kind and missing count, for the Data tab."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis import columns
from roc_core.common.cache import cached_heavy
from roc_core.common.formatting import counted
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.tables.values.columns import Numbers


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str
    missing: int | None


@cached_heavy
def profiles(table: Table, names: tuple[str, ...]) -> list[Profile]:
    return [_profile(*column) for column in columns.all_as_numbers(table, names)]


def _profile(name: str, numbers: Numbers | Problem) -> Profile:
    if isinstance(numbers, Problem):
        return Profile(name, "unclear numbers", None)
    missing = int(np.count_nonzero(np.isnan(numbers.values))) - numbers.n_words
    if missing == len(numbers.values):
        kind = "empty"
    elif numbers.is_mostly_words:
        kind = "text"
    elif numbers.n_words:
        kind = f"numbers, {counted(numbers.n_words, 'word')}"
    else:
        kind = "labelled numbers" if numbers.has_value_labels else "numbers"
    return Profile(name, kind, missing)
