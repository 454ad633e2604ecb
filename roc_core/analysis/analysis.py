"""The one analysis of which the page, the command line and the report are views.

Its parts are worked out when a view first asks, and the costly ones are remembered.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from roc_core.analysis.naming import with_table_names
from roc_core.analysis.options import values_for
from roc_core.analysis.result import Result
from roc_core.analysis.rows import Rows, rows_of, stated
from roc_core.analysis.spec import Spec
from roc_core.common import cache
from roc_core.common.arrays import Array
from roc_core.common.formatting import quoted, shortened
from roc_core.problem import Problem
from roc_core.stats.curve.curve import Curve
from roc_core.stats.cutoffs.search import choose
from roc_core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    spec: Spec
    rows: Rows

    @cached_property
    def results(self) -> list[Result]:
        """One for each score, on all rows but the held-out ones."""
        return [self._chosen(score) for score in self.spec.scores.columns]

    @property
    def active(self) -> Result:
        return next(result for result in self.results if result.score == self.spec.active_score)

    def held_out(self, result: Result) -> Result | None:
        """The same score, group and cutoff on the held-out rows."""
        return self._applied(result, result.group, is_held_out=True) if self.spec.study.validation else None

    def groups(self, result: Result) -> list[Result]:
        """The same score and cutoff in each group. A group may have one class, or no rows."""
        return [self._applied(result, group, is_held_out=result.is_held_out) for group in self.rows.groups]

    @property
    def used_rows(self) -> Array:
        """The positions of those that any score uses."""
        return np.flatnonzero(np.logical_or.reduce(list(self.rows.usable.values())))

    @property
    def uses_resampling(self) -> bool:
        spec = self.spec
        validates = spec.cutoffs.out_of_bag and any(result.choice for result in self.results)
        return bool(
            spec.inference.band
            or spec.inference.partial_range
            or spec.inference.auc_interval == "bootstrap"
            or validates
        )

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
        return stated(str(self.spec.study.outcome), self.rows.positive)

    @property
    def negative(self) -> str:
        return stated(str(self.spec.study.outcome), self.rows.negative)

    @property
    def brief_classes(self) -> tuple[str, str]:
        """For a small space: without the outcome's name, if that is long."""
        if max(len(self.positive), len(self.negative)) <= 15:
            return self.positive, self.negative
        return shortened(", ".join(self.rows.positive)), shortened(", ".join(self.rows.negative))

    def rows_in(self, *, is_held_out: bool, group: str | None = None) -> Array:
        rows = self.rows.wanted
        if self.rows.held_out is not None:
            rows = rows & (self.rows.held_out == is_held_out)
        return rows if group is None else rows & (self.rows.group_codes == self.rows.groups[group])

    def _chosen(self, score: str) -> Result:
        spec, scale = self.spec, self.rows.scores[score].scale
        parts = [
            self._counted(score, None, is_held_out)
            for is_held_out in ((False, True) if spec.study.validation else (False,))
        ]
        for (_, curve), where in zip(parts, ("among the rows not held out", "among the held-out rows"), strict=False):
            if not curve.has_both_classes:
                absent = self.negative if curve.n_positive else self.positive
                if spec.study.validation:
                    filtered = " that pass the filter" * bool(spec.study.where)
                    raise Problem(f"No row with {absent} and a value of {quoted(score)} is {where}{filtered}.", "test")
                raise Problem(f"Score {quoted(score)} has no value where {absent}.", "score")
        (key, curve), whole = parts[0], [curve for _, curve in parts]
        if typed := values_for(spec.cutoffs.given, score) or values_for(spec.cutoffs.given, ""):
            return Result(spec, scale, curve, key, whole, scale.value_of(typed[-1]), is_typed=True)
        try:
            choice = cache.get_or_compute(
                (key, spec.cutoffs.goal, spec.cutoffs.strict),
                lambda: choose(curve, spec.cutoffs.goal, spec.cutoffs.strict),
            )
        except Problem as conflict:
            raise Problem(f"Score {quoted(score)}: {conflict}", conflict.option) from None
        cutoff = float(curve.cutoffs_at(choice.point, spec.cutoffs.strict))
        return Result(spec, scale, curve, key, whole, cutoff, is_typed=False, choice=choice)

    def _applied(self, result: Result, group: str | None, *, is_held_out: bool) -> Result:
        key, curve = self._counted(result.score, group, is_held_out)
        return replace(result, curve=curve, key=key, choice=None, group=group, is_held_out=is_held_out)

    def _counted(self, score: str, group: str | None, is_held_out: bool) -> tuple[Hashable, Curve]:
        spec, rows = self.spec, self.rows
        subjects = (
            spec.study.outcome,
            rows.positive,
            rows.negative,
            spec.study.count,
            spec.study.where,
            spec.study.validation,
            is_held_out,
        )
        within = None if group is None else (spec.study.group, group)
        key = self.table.identity, subjects, within, score, rows.scores[score].levels, spec.scores.direction(score)

        def count() -> Curve:
            among = self.rows_in(is_held_out=is_held_out, group=group)
            used = among & rows.usable[score]
            chosen = slice(None) if used.all() else np.flatnonzero(used)
            values = rows.scores[score].numbers.values[chosen]
            curve = Curve.of(rows.is_positive[chosen], values, rows.weights_of(chosen), spec.scores.direction(score))
            return replace(curve, n_dropped=int(np.count_nonzero(among)) - len(values))

        return key, cache.get_or_compute(key, count, heavy=self.table.heavy)


def analyze(table: Table, spec: Spec) -> Analysis:
    spec = with_table_names(spec, table)
    analysis = Analysis(table, spec, rows_of(table, spec))
    _ = analysis.results  # Whatever stands in the way is raised here, not in a view.
    return analysis
