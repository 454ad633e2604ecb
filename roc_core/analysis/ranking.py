"""Every numeric column of a table, judged as a score."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.naming import with_table_names
from roc_core.analysis.rows import rows_of
from roc_core.analysis.spec import Spec
from roc_core.common import cache
from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.stats.inference.ranking import Ranking, rank
from roc_core.tables.table import Table
from roc_core.tables.values.numbers import numbers_of


@dataclass(frozen=True, eq=False)
class Ranked:
    """`unclear` names the columns whose numbers could be read in two ways."""

    names: list[str]
    ranking: Ranking
    unclear: list[str]

    @property
    def nbytes(self) -> int:
        return 100 * len(self.names)

    def order(self, by: str = "") -> Array:
        found = self.ranking
        keys = {"high": -found.auc.estimate, "low": found.auc.estimate, "q": found.p}
        keys |= {"rows": -found.n_positive - found.n_negative, "name": np.array(self.names, object)}
        return np.argsort(keys[by], kind="stable") if by in keys else found.order


def ranked(table: Table, spec: Spec) -> Ranked:
    """On the choosing rows only: picking a column on the held-out ones would use them up."""
    spec = with_table_names(spec, table, needs_score=False)
    rows = rows_of(table, spec)
    key = (
        table.identity,
        "ranked",
        spec.study.outcome,
        rows.positive,
        rows.negative,
        spec.study.count,
        spec.study.where,
        spec.study.validation,
    )

    def build() -> Ranked:
        used = np.flatnonzero(rows.eligible if rows.held_out is None else rows.eligible & ~rows.held_out)
        if not len(used):
            raise Problem("Every row is held out, so there are none to rank on.", "test")
        others = spec.with_options(score=(), group=None).columns
        names: list[str] = []
        unclear: list[str] = []

        def blocks() -> Iterator[Array]:
            for batch in columns.in_batches(table, [name for name in table.names if name not in others]):
                block = []
                for name, cells in batch:
                    try:
                        numbers = numbers_of(cells, name, table)
                    except Problem:
                        unclear.append(name)
                        continue
                    if not numbers.is_mostly_words and not np.isnan(values := numbers.values[used]).all():
                        names.append(name)
                        block.append(values)
                yield np.array(block)

        weights = rows.weights_of(used)
        return Ranked(names, rank(rows.is_positive[used], blocks(), weights, spec.inference.confidence), unclear)

    return cache.get_or_compute((key, spec.inference.confidence), build, heavy=table.heavy)
