"""From a table to its sample, curves and statistics. Each step is cached by its arguments.

A step asks for the one before only when it has to compute, so a small result outlives the arrays that it came from.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar, TypeVarTuple

from roc_core.analysis import columns
from roc_core.analysis.flow import Flow
from roc_core.analysis.models import FittedModel, Predictors, fit_model, nested_test, placeholder
from roc_core.analysis.options import Scores, Study, values_for
from roc_core.analysis.questions import raise_open_questions
from roc_core.analysis.sample import TRAINING, VALIDATION, Columns, Sample, Subset, sample_of
from roc_core.analysis.scale import Scale
from roc_core.analysis.scores import predictor_of, score_of
from roc_core.common.arrays import Array
from roc_core.common.cache import cached, cached_heavy
from roc_core.stats.curve.counts import Direction, sign_of
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design
from roc_core.stats.inference.paired import PairedScores
from roc_core.stats.models.combined import NestedTest
from roc_core.tables.table import Table
from roc_core.tables.values.doubts import is_numeric

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


def spelled_out(study: Study, flow: Flow) -> Study:
    """With the classes that were found, and without what only divides the rows further."""
    return replace(study, positive=flow.positive, negative=flow.negative, group=None, fold=None, horizons=())


@dataclass(frozen=True)
class CurveSpec:
    """All that one curve depends on. It names one score, so adding another leaves the curve in the cache."""

    study: Study
    scores: Scores
    subset: Subset = TRAINING
    beside: Scores | None = None  # All the scores, where the subset's rows depend on the others.

    @staticmethod
    def of(study: Study, scores: Scores, flow: Flow, scale: Scale, horizon: float | None) -> "CurveSpec":
        """With the classes and grades spelled out, since which are assumed can depend on the other scores."""
        name, study = scale.score, spelled_out(study, flow)
        if (label := scores.class_of(name)) is not None:
            study = replace(study, positive=(label,), negative=tuple(own for own, _ in scores.classes if own != label))
        own = Scores(
            columns=(name,),
            lower=(name,) if name in scores.lower else (),
            levels=tuple((name, level) for level in scale.levels),
            models=tuple(pair for pair in scores.models if pair[0] == name),
        )
        return CurveSpec(study, own, Subset(horizon=horizon))

    @property
    def score(self) -> str:
        (name,) = self.scores.columns
        return name

    @property
    def direction(self) -> Direction:
        return self.scores.direction(self.score)

    def within(self, subset: Subset, group_column: str | None) -> "CurveSpec":
        study = replace(self.study, group=None if subset.group is None else group_column)
        return CurveSpec(study, self.scores, subset, self.beside if subset.having else None)

    @property
    def whole(self) -> list["CurveSpec"]:
        """The score's curves over all rows: the training set's, then any validation set's."""
        sets = (TRAINING, VALIDATION) if self.study.validation else (TRAINING,)
        return [self.within(replace(subset, horizon=self.subset.horizon), None) for subset in sets]


@cached_heavy
def sample_in(table: Table, study: Study, scores: Scores) -> Sample:
    read = _columns_in(table, study, scores)
    sample = sample_of(read, study)
    if not scores.models:
        return sample
    settled = spelled_out(study, sample.flow)
    fitted = {
        name: model_in(table, settled, name, values_for(scores.models, name)).scores for name in dict(scores.models)
    }
    return sample_of(replace(read, scores={**read.scores, **fitted}), study)


def sample_for(table: Table, spec: CurveSpec) -> Sample:
    return sample_in(table, spec.study, spec.beside or spec.scores)


def _columns_in(table: Table, study: Study, scores: Scores) -> Columns:
    """With a placeholder for each model."""
    wanted = [*scores.measured, *scores.predictors, *study.number_columns]
    numbers, categories, ids = columns.read(table, wanted, study.label_columns, study.cluster)
    # A predictor in words is a category, so only the numeric ones can raise a question.
    asked = (*scores.measured, *(name for name in scores.predictors if is_numeric(numbers[name])))
    raise_open_questions(table, study, scores, asked, numbers, categories)
    read = {
        name: placeholder(_predictors(table, own))
        if (own := values_for(scores.models, name))
        else score_of(table, scores, name, numbers[name])
        for name in scores.columns
    }
    others = {name: numbers[name] for name in study.number_columns}
    return Columns(read, categories, others, table.summary_rows, table.withheld, ids)


def _predictors(table: Table, names: tuple[str, ...]) -> Predictors:
    return {name: predictor_of(table, name) for name in names}


@cached_heavy
def model_in(table: Table, study: Study, name: str, predictors: tuple[str, ...]) -> FittedModel:
    """`study` must be `spelled_out`."""
    return fit_model(name, _predictors(table, predictors), _before_fitting(table, study, name, predictors))


@cached_heavy
def nested_test_in(table: Table, study: Study, smaller: tuple[str, ...], larger: tuple[str, ...]) -> NestedTest:
    sample = _before_fitting(table, study, "model", larger)
    return nested_test("model", _predictors(table, smaller), _predictors(table, larger), sample)


def _before_fitting(table: Table, study: Study, name: str, predictors: tuple[str, ...]) -> Sample:
    scores = Scores(columns=(name,), models=tuple((name, column) for column in predictors))
    return sample_of(_columns_in(table, study, scores), study)


@cached_heavy
def description_of(table: Table, study: Study, scores: Scores) -> tuple[Flow, dict[str, Scale]]:
    sample = sample_in(table, study, scores)
    return sample.flow, {name: Scale.of(name, numbers) for name, numbers in sample.scores.items()}


@cached_heavy
def curve_in(table: Table, spec: CurveSpec) -> Curve:
    return sample_for(table, spec).curve(spec.score, spec.direction, spec.subset)


def curve_statistic(
    table: Table, spec: CurveSpec, statistic: Callable[[Curve, *Arguments], Value], *arguments: *Arguments
) -> Value:
    """`statistic(curve, *arguments)`. Give a named function: a new lambda is never found in the cache."""
    return cached(_of_curve)(table, spec, statistic, arguments)


def row_statistic(
    table: Table, spec: CurveSpec, statistic: Callable[[Array, Design, *Arguments], Value], *arguments: *Arguments
) -> Value:
    """`statistic(keys, design, *arguments)`, for what needs each row: its signed score, and its follow-up."""
    return cached_heavy(_of_rows)(table, spec, statistic, arguments)


def paired_statistic(
    table: Table,
    study: Study,
    scores: Scores,
    subset: Subset,
    statistic: Callable[[PairedScores, *Arguments], Value],
    *arguments: *Arguments,
) -> Value:
    """As `curve_statistic`, for a test between the scores."""
    return cached_heavy(_of_pairs)(table, study, scores, subset, statistic, arguments)


def _of_curve(table: Table, spec: CurveSpec, statistic: Callable[..., Value], arguments: tuple[*Arguments]) -> Value:
    return statistic(curve_in(table, spec), *arguments)


def _of_rows(table: Table, spec: CurveSpec, statistic: Callable[..., Value], arguments: tuple[*Arguments]) -> Value:
    design, values = sample_for(table, spec).of_score(spec.score, spec.subset)
    return statistic(sign_of(spec.direction) * values, design, *arguments)


def _of_pairs(
    table: Table,
    study: Study,
    scores: Scores,
    subset: Subset,
    statistic: Callable[..., Value],
    arguments: tuple[*Arguments],
) -> Value:
    return statistic(sample_in(table, study, scores).paired(scores.directions, subset), *arguments)
