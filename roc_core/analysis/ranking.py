"""Every numeric column of a table, judged as a score."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.cached import description_of, sample_in, spelled_out
from roc_core.analysis.derived import prepared_table
from roc_core.analysis.flow import Exclusions, LeftOut
from roc_core.analysis.names import Names
from roc_core.analysis.options import Inference, Scores, Study
from roc_core.analysis.questions import source_numbers
from roc_core.analysis.sample import Subset
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_check import with_table_names
from roc_core.analysis.subject_ids import with_default_clusters
from roc_core.common.arrays import Array
from roc_core.common.cache import cached_heavy
from roc_core.common.formatting import listed, quoted
from roc_core.problem import Problem
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design
from roc_core.stats.inference.bootstrap import BootstrapStatistics, bootstrap
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.inference.ranking import Ranking, rank
from roc_core.tables.table import Table
from roc_core.tables.values.columns import Numbers
from roc_core.tables.values.doubts import doubts_of, is_numeric

MOST_RESAMPLED = 200  # Columns. With more, the bootstrap would take minutes.


@dataclass(frozen=True, eq=False)
class Ranked:
    """`unclear` names the columns whose numbers could be read in two ways.

    `notes` are on the table and those columns, and `column_notes` on each column that was ranked.
    """

    names: list[str]
    ranking: Ranking
    unclear: list[str]
    notes: tuple[str, ...] = ()
    column_notes: dict[str, list[str]] = field(default_factory=dict)
    method: str = "wilson"  # Of the intervals.
    lacks_bootstrap: bool = False  # Whether it was chosen, but the table is too wide.
    labels: Names = field(default_factory=Names)

    @property
    def nbytes(self) -> int:
        return 100 * len(self.names) + 300 * len(self.column_notes)

    def order(self, by: str = "") -> Array:
        found = self.ranking
        keys = {"high": -found.auc.estimate, "low": found.auc.estimate, "q": found.p}
        keys |= {"rows": -found.n_positive - found.n_negative, "name": np.array(self.names, object)}
        return np.argsort(keys[by], kind="stable") if by in keys else found.order


def ranked(table: Table, spec: Spec) -> Ranked:
    """On the training set only: picking a column on the validation set would use it up."""
    table = prepared_table(table, spec)
    spec = with_default_clusters(table, with_table_names(spec, table, needs_score=False))
    flow, _ = description_of(table, spec.study, spec.scores)
    study = spelled_out(spec.study, flow)
    how = spec.inference
    intervals = Inference(
        auc_interval=how.auc_interval, confidence=how.confidence, resamples=how.resamples, seed=how.seed
    )
    found = replace(_ranked(table, study, spec.active_horizon, intervals), labels=spec.names)
    if spec.study.positive:
        return found
    assumed = f"{spec.names.stated(str(study.outcome), flow.positive)} was taken as positive."
    return replace(found, notes=(assumed, *found.notes))


@cached_heavy
def _ranked(table: Table, study: Study, horizon: float | None, inference: Inference) -> Ranked:
    sample = sample_in(table, study, Scores())
    rows, design = sample.eligible_rows(Subset(horizon=horizon))
    if not len(design):
        raise Problem("Every row is in the validation set, so there are none to rank on.", "test")
    taken = {*study.label_columns, *study.number_columns, *study.cluster}
    names: list[str] = []
    unclear: list[str] = []
    notes = [*table.notes, *sample.flow.notes, *map(str, sample.flow.left_out)]
    column_notes: dict[str, list[str]] = {}
    classes = np.full(len(sample.design), -1, np.int8)
    classes[rows] = design.is_positive
    candidates = [name for name in table.names if name not in taken]
    resamples = inference.auc_interval == "bootstrap" and len(candidates) <= MOST_RESAMPLED
    limits: list[tuple[float, float]] = []

    def scores() -> Iterator[Array]:
        for name, numbers in columns.all_as_numbers(table, candidates):
            try:
                numbers = _settled(table, name, numbers, classes)
            except Problem as problem:
                unclear.append(name)
                notes.append(f"{quoted(name)} was not ranked. {problem}")
                continue
            if is_numeric(numbers) and not np.isnan(values := numbers.values[rows]).all():
                names.append(name)
                if resamples:
                    limits.append(_bootstrap_limits(design, values, inference))
                if own := [*numbers.notes, *_left_out(name, numbers, classes >= 0)]:
                    column_notes[name] = own
                yield values

    ranking = rank(design, scores(), inference.closed_form_method, inference.confidence)
    if limits:
        ranking = replace(ranking, auc=Estimate(ranking.auc.estimate, *np.array(limits).T))
    method = "bootstrap" if resamples else inference.closed_form_method
    return Ranked(names, ranking, unclear, tuple(notes), column_notes, method, method != inference.auc_interval)


def _bootstrap_limits(design: Design, values: Array, inference: Inference) -> tuple[float, float]:
    present = np.flatnonzero(~np.isnan(values))
    curve = Curve.under(design[present], values[present].astype(float))
    if not curve.has_both_classes:
        return np.nan, np.nan
    found = bootstrap(curve, BootstrapStatistics(auc=True), inference.resamples, inference.seed, inference.confidence)
    return found.auc or (np.nan, np.nan)


def _settled(table: Table, name: str, numbers: Numbers | Problem, classes: Array) -> Numbers:
    if isinstance(numbers, Problem):
        raise numbers
    for column, own in {name: numbers, **source_numbers(table, name)}.items():
        if values := [quoted(doubt.value) for doubt in doubts_of(own, classes, table.summary_rows)]:
            how = "Choose it as a score to be asked, or give --missing, --measured, --below or --above."
            raise Problem(f"It is open what {listed(values, last='or')} means in {quoted(column)}. {how}")
    return numbers


def _left_out(name: str, numbers: Numbers, used: Array) -> list[str]:
    reasons: list[LeftOut] = []
    rows = Exclusions(used, reasons, name)
    rows.leave_out(numbers.is_word, f"{quoted(name)} is not a number", numbers.words)
    rows.leave_out(numbers.missing(), f"{quoted(name)} is missing")
    return list(map(str, reasons))
