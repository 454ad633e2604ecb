"""A logistic model of a sample's columns, as a score like any other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from roc_core.analysis.sample import Sample
from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed, number, quoted
from roc_core.problem import Problem
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design, numbered_by_first_rows
from roc_core.stats.inference.differences import t_test
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.models.combined import Model, NestedTest, Regression, stratified_folds
from roc_core.tables.values.columns import Categories, Numbers

Predictors = Mapping[str, Numbers | Categories]

MOST_CATEGORIES = 20
MOST_TERMS = 60
FEWEST_EVENTS = 5
SEED = 0


@dataclass(frozen=True)
class Term:
    """A numeric column, or one `level` of a category against its `reference`.

    A numeric column that has results beyond a limit is `clipped` to the range that was measured.
    """

    column: str
    level: str | None = None
    reference: str | None = None
    clipped: tuple[float, float] | None = None

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"


@dataclass(frozen=True, eq=False)
class FittedModel:
    """`terms` go with the model's coefficients after the intercept.

    `scores` are cross-validated, unless there is a validation set. They are then the one fit's, for every row.
    """

    name: str
    terms: tuple[Term, ...]
    model: Model
    n_rows: int
    n_smaller_class: int
    degrees_of_freedom: float
    apparent_auc: float
    is_cross_validated: bool
    scores: Numbers
    folds: Array | None = None  # For each row of the table, from 0; -1 is none.

    @property
    def nbytes(self) -> int:
        return self.scores.nbytes + (0 if self.folds is None else self.folds.nbytes)

    @np.errstate(over="ignore")
    def odds_ratios(self, confidence_level: float) -> list[tuple[Estimate, float]]:
        """For each term, with Wald's interval and p."""
        terms = zip(self.model.coefficients[1:].tolist(), self.model.covariance.diagonal()[1:].tolist(), strict=True)
        tests = (t_test(value, variance, self.degrees_of_freedom, confidence_level) for value, variance in terms)
        return [(Estimate(*np.exp([logs.estimate, logs.low, logs.high]).tolist()), p) for logs, p in tests]


def placeholder(predictors: Predictors) -> Numbers:
    """A score that is missing where a predictor is, with which a sample can be made before the fit."""
    return Numbers(np.where(reduce(np.logical_or, map(_gaps, predictors.values())), np.nan, 0.0))


def fit_model(name: str, predictors: Predictors, sample: Sample) -> FittedModel:
    """`sample` has the model's `placeholder` as a score of its name."""
    rows, design = sample.rows_with(name)
    terms, values = _encoded(name, predictors, rows)
    if (events := min(design.n_by_class)) < max(FEWEST_EVENTS, len(terms) + 1):
        raise Problem(
            f"{quoted(name)} has {counted(len(terms), 'term')}, but the smaller class has only "
            f"{counted(events, 'subject')} to fit on. It needs more than its terms, and {FEWEST_EVENTS} at least.",
            "model",
        )
    fitted_on = [own[rows] for own in values]
    regression = Regression.of(fitted_on, design)
    if not (model := regression.model()).kept:
        raise Problem(f"Each column of {quoted(name)} has one value only, so there is nothing to fit.", "model")
    notes = list(_notes(name, predictors, terms, model, sample.eligible))
    scores = model.predict(values)
    apparent_auc = Curve.under(design, scores[rows]).auc
    folds = None
    if is_cross_validated := sample.is_validation is None:
        folds = np.full(len(scores), -1, np.int8)
        folds[rows] = stratified_folds(_in_order_of_rows(design), SEED)
        scores[rows] = regression.cross_validated(folds[rows])
    for column, own in predictors.items():
        scores[_gaps(own)] = np.nan
        if isinstance(own, Categories) and (unseen := _unseen(own, rows) & sample.eligible).any():
            scores[unseen] = np.nan
            such = listed(quoted(label.name) for label in own.among(unseen) if label.rows)
            lacking = f"{quoted(name)} has no prediction for {counted(int(unseen.sum()), 'row')}"
            notes.append(f"{lacking} where {quoted(column)} is {such}, which it was not fitted on.")
    factor = model.variance_factor if is_cross_validated else 1.0
    return FittedModel(
        name=name,
        terms=tuple(terms[position] for position in model.kept),
        model=model,
        n_rows=design.n_subjects,
        n_smaller_class=events,
        degrees_of_freedom=design.degrees_of_freedom,
        apparent_auc=apparent_auc,
        is_cross_validated=is_cross_validated,
        scores=Numbers(scores, notes=tuple(notes), is_final=True, variance_factor=factor),
        folds=folds,
    )


def nested_test(name: str, smaller: Predictors, larger: Predictors, sample: Sample) -> NestedTest:
    """On the rows of the larger model, which are those that they have in common. `name` is the larger one's."""
    rows, design = sample.rows_with(name)
    terms, values = _encoded(name, {**smaller, **larger}, rows)
    regression = Regression.of([own[rows] for own in values], design)
    return regression.test_beyond(sum(term.column in smaller for term in terms))


def _in_order_of_rows(design: Design) -> Design:
    """Clusters numbered by their first rows, so that anonymous IDs give the same folds."""
    if design.clusters is None:
        return design
    return replace(design, clusters=numbered_by_first_rows(design.clusters))


def _encoded(name: str, predictors: Predictors, rows: Array | slice) -> tuple[list[Term], list[Array]]:
    """Each term, and its value in every row of the table. What is learnt, is learnt from `rows`."""
    terms, values = [], []
    for column, own in predictors.items():
        if isinstance(own, Numbers):
            term, numbers = _numeric(column, own, rows)
            terms.append(term)
            values.append(numbers)
            continue
        first, *others = np.unique(own.codes[rows]).tolist()
        if len(others) >= MOST_CATEGORIES:
            many = f"{quoted(column)} has {len(others) + 1:,} different words"
            raise Problem(f"{many}, and a model takes up to {MOST_CATEGORIES}. Leave it out, or group them.", "model")
        for code in others or [first]:
            terms.append(Term(column, own.labels[code].name, own.labels[first].name))
            values.append(own.codes == code)
    if len(terms) > MOST_TERMS:
        raise Problem(f"{quoted(name)} has {len(terms):,} terms; the limit is {MOST_TERMS}.", "model")
    return terms, values


def _numeric(column: str, numbers: Numbers, rows: Array | slice) -> tuple[Term, Array]:
    values = numbers.values.astype(float, copy=False)
    if numbers.is_ordinal or not (numbers.names or np.isinf(values).any()):
        return Term(column), values
    own = values[rows]
    measured = own[np.isfinite(own) & ~np.isin(own, list(numbers.names))]
    if not len(measured):
        raise Problem(f"{quoted(column)} has no measured value to fit a model on.", "model")
    low, high = float(measured.min()), float(measured.max())
    is_beyond = np.isinf(values) | np.isin(values, list(numbers.names))
    return Term(column, clipped=(low, high)), np.where(is_beyond, values.clip(low, high), values)


def _gaps(column: Numbers | Categories) -> Array:
    return np.asarray(np.isnan(column.values) if isinstance(column, Numbers) else column.codes < 0)


def _unseen(column: Categories, rows: Array | slice) -> Array:
    return np.asarray(~np.isin(column.codes, np.unique(column.codes[rows])) & (column.codes >= 0))


def _notes(name: str, predictors: Predictors, terms: list[Term], model: Model, eligible: Array) -> Iterator[str]:
    start = quoted(name)
    for column, own in predictors.items():
        yield from own.notes
        if gaps := int(np.count_nonzero(_gaps(own) & eligible)):
            yield f"{start} has no prediction for {counted(gaps, 'row')} where {quoted(column)} is missing."
    for position, term in enumerate(terms):
        if position not in model.kept:
            yield f"{start} leaves out {quoted(term.name)}, which is constant or follows from the terms before it."
        elif term.clipped:
            ends = " or ".join(map(number, term.clipped))
            yield f"{start} takes a result of {quoted(term.column)} beyond a limit as the nearest measured one, {ends}."
    if model.is_firth:
        yield f"{start} separates the classes, so it was fitted by Firth's method."
