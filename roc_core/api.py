"""The Python interface: lists, arrays and series in, results out."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from roc_core.arrays import Array
from roc_core.classes import sides
from roc_core.labels import Label, merge_spellings
from roc_core.problem import Problem
from roc_core.stats.counts import Direction
from roc_core.stats.curve import Curve
from roc_core.stats.weights import whole_counts


def roc(
    outcome: ArrayLike,
    score: ArrayLike,
    *,
    positive: object = None,
    negative: object = None,
    direction: Direction = "higher",
    counts: ArrayLike | None = None,
) -> Curve:
    """The ROC curve of a score. Rows pair up by position.

    `positive` and `negative` each name one outcome value or list several; a conventional pair such as 0/1
    needs neither. Rows with a missing value or an unnamed outcome are left out and counted in `n_dropped`.
    """
    is_positive, usable, weights = _subjects(outcome, positive, negative, counts)
    scores = _numbers(score, "The score", len(is_positive))
    return _curve(is_positive, usable, weights, scores, direction)


def _curve(is_positive: Array, usable: Array, weights: Array | None, scores: Array, direction: Direction) -> Curve:
    if direction not in get_args(Direction):
        raise Problem(f'The direction is {direction!r}. Choose "higher" or "lower".')
    usable = usable & (scores == scores)
    dropped = len(scores) - int(np.count_nonzero(usable))
    if dropped:
        rows = np.flatnonzero(usable)
        is_positive, scores, weights = (
            is_positive[rows],
            scores[rows],
            None if weights is None else weights[rows],
        )
    curve = Curve.of(is_positive, scores, weights, direction)
    if not curve.has_both_classes:
        raise Problem(
            f"The outcome needs two classes, but the usable rows hold {curve.n_positive:,} positive "
            f"and {curve.n_negative:,} negative subjects."
        )
    return replace(curve, n_dropped=dropped)


def _subjects(
    outcome: Any, positive: object, negative: object, counts: ArrayLike | None
) -> tuple[Array, Array, Array | None]:
    """Which rows are positive, which can be used, and how many subjects each stands for."""
    codes, labels = _coded(outcome)
    ones, others = sides(str(getattr(outcome, "name", "outcome")), labels, _named(positive), _named(negative))
    is_positive = _among(codes, ones)
    usable = is_positive | _among(codes, others)
    if counts is None:
        return is_positive, usable, None
    weights = whole_counts(_numbers(counts, "counts", len(codes)), "counts")
    return is_positive, usable & (weights > 0), weights


def _among(codes: Array, chosen: list[int]) -> Array:
    return np.asarray(codes == chosen[0] if len(chosen) == 1 else np.isin(codes, chosen))


def _named(values: object) -> list[str]:
    many = isinstance(values, Collection) and not isinstance(values, str | bytes)
    return [] if values is None else [str(value) for value in (values if many else [values])]  # type: ignore[attr-defined]


def _coded(outcome: Any) -> tuple[Array, list[Label]]:
    """Each row's position among the labels, or -1 where it is missing."""
    if not hasattr(outcome, "dtype"):
        numeric = np.asarray(outcome)
        outcome = numeric if numeric.dtype.kind in "biuf" else np.asarray(outcome, object)
    if np.ndim(outcome) != 1:
        raise Problem(f"The outcome has shape {np.shape(outcome)}. Give one value for each row.")
    if isinstance(outcome.dtype, np.dtype) and outcome.dtype.kind in "biuf":
        values = np.asarray(outcome)
        is_one = values == 1 if values.dtype != bool else values
        ones = int(np.count_nonzero(is_one))
        if ones == np.count_nonzero(values):
            no, yes = ("False", "True") if values.dtype == bool else ("0", "1")
            return is_one.view(np.int8), [Label(no, len(values) - ones, "0"), Label(yes, ones, "1")]

    import pandas as pd

    codes, distinct = pd.factorize(outcome if isinstance(outcome, pd.Series | pd.Categorical) else np.asarray(outcome))
    return merge_spellings(codes, [str(value) for value in distinct])


def _numbers(values: Any, name: str, length: int) -> Array:
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise Problem(f"{name} must hold numbers: {error}.") from None
    if numbers.shape != (length,):
        raise Problem(f"{name} has shape {numbers.shape}, but the outcome has {length:,} rows.")
    return numbers
