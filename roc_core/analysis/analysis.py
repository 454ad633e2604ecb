"""The one analysis of which the page, the command line and the report are views."""

from dataclasses import dataclass, replace

import numpy as np

from roc_core import memory
from roc_core.analysis.naming import with_table_names
from roc_core.analysis.result import Result
from roc_core.analysis.rows import Rows, rows_of, stated
from roc_core.analysis.spec import Spec, values_for
from roc_core.printing import quoted
from roc_core.problem import Problem
from roc_core.stats.curve import Curve
from roc_core.stats.search import choose
from roc_core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    spec: Spec
    rows: Rows
    results: list[Result]

    @property
    def active(self) -> Result:
        return next(result for result in self.results if result.score == self.spec.active_score)

    @property
    def n_rows(self) -> int:
        """Those that pass the filter."""
        return int(np.count_nonzero(self.rows.wanted))

    @property
    def n_filtered(self) -> int:
        return len(self.rows.wanted) - self.n_rows

    @property
    def n_total(self) -> int:
        return len(self.rows.wanted) + sum(count for _, count in self.table.withheld)

    @property
    def positive(self) -> str:
        return stated(str(self.spec.outcome), self.rows.positive)

    @property
    def negative(self) -> str:
        return stated(str(self.spec.outcome), self.rows.negative)


def analyze(table: Table, spec: Spec) -> Analysis:
    spec = with_table_names(spec, table)
    rows = rows_of(table, spec)
    return Analysis(table, spec, rows, [_result(table, spec, rows, score) for score in spec.score])


def _result(table: Table, spec: Spec, rows: Rows, score: str) -> Result:
    found, direction = rows.scores[score], spec.direction(score)
    key = (
        table.identity,
        spec.outcome,
        rows.positive,
        rows.negative,
        spec.count,
        spec.where,
        score,
        found.levels,
        direction,
    )

    def count() -> Curve:
        used = rows.usable[score]
        chosen = slice(None) if used.all() else np.flatnonzero(used)
        weights = None if rows.weights is None else rows.weights[chosen]
        curve = Curve.of(rows.is_positive[chosen], found.numbers.values[chosen], weights, direction)
        return replace(curve, n_dropped=int(np.count_nonzero(rows.wanted & ~used)))

    curve = memory.remember(key, count, heavy=table.heavy)
    if not curve.has_both_classes:
        absent = rows.negative if curve.n_positive else rows.positive
        raise Problem(f"Score {quoted(score)} has no value where {stated(str(spec.outcome), absent)}.", "score")
    if typed := values_for(spec.cutoff, score) or values_for(spec.cutoff, ""):
        return Result(spec, found.scale, curve, found.scale.value_of(typed[-1]), None, key)
    choice = memory.remember((key, spec.goal, spec.strict), lambda: choose(curve, spec.goal, spec.strict))
    return Result(spec, found.scale, curve, float(curve.cutoffs_at(choice.point, spec.strict)), choice, key)
