"""Every numeric column of a table, judged as a score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.cached import description_of, sample_in
from roc_core.analysis.derived import prepared_table
from roc_core.analysis.naming import with_table_names
from roc_core.analysis.options import Scores, Study
from roc_core.analysis.spec import Spec
from roc_core.common.arrays import Array
from roc_core.common.cache import cached_heavy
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
    """On the training set only: picking a column on the validation set would use it up."""
    table = prepared_table(table, spec)
    spec = with_table_names(spec, table, needs_score=False)
    flow, _ = description_of(table, spec.study, spec.scores)
    study = replace(spec.study, positive=flow.positive, negative=flow.negative, group=None)
    return _ranked(table, study, spec.inference.confidence)


@cached_heavy
def _ranked(table: Table, study: Study, confidence_level: float) -> Ranked:
    sample = sample_in(table, study, Scores())
    rows = sample.eligible_rows()
    if not len(is_positive := sample.is_positive[rows]):
        raise Problem("Every row is held out, so there are none to rank on.", "test")
    taken = {*study.label_columns, *study.number_columns}
    names: list[str] = []
    unclear: list[str] = []

    def blocks() -> Iterator[Array]:
        for batch in columns.in_batches(table, [name for name in table.names if name not in taken]):
            block = []
            for name, cells in batch:
                try:
                    numbers = numbers_of(cells, name, table)
                except Problem:
                    unclear.append(name)
                    continue
                if not numbers.is_mostly_words and not np.isnan(values := numbers.values[rows]).all():
                    names.append(name)
                    block.append(values)
            yield np.array(block)

    return Ranked(names, rank(is_positive, blocks(), sample.counts_at(rows), confidence_level), unclear)
