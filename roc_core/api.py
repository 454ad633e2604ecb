"""The Python interface: lists, arrays and series in, results out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.arrays import Array
from roc_core.classes import sides
from roc_core.labels import Label, merge_spellings
from roc_core.problem import Problem
from roc_core.stats import ranking
from roc_core.stats.counts import Direction
from roc_core.stats.curve import Curve
from roc_core.stats.delong import Overall, paired_tests, unpaired_tests
from roc_core.stats.differences import Difference
from roc_core.stats.paired import Paired
from roc_core.stats.weights import whole_counts

if TYPE_CHECKING:
    import pandas as pd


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


@dataclass(frozen=True)
class Comparison:
    """`first` and `second` of each pair are positions in `curves`. `overall` needs three scores."""

    curves: dict[str, Curve]
    pairs: list[Difference]
    overall: Overall | None


def compare(
    outcome: ArrayLike,
    scores: Mapping[str, ArrayLike],
    *,
    positive: object = None,
    negative: object = None,
    direction: Direction | Mapping[str, Direction] = "higher",
    counts: ArrayLike | None = None,
    confidence_level: float = 0.95,
) -> Comparison:
    """Paired DeLong tests, Holm-adjusted, each on the rows that have both its scores.

    `scores` can be a data frame. `direction` is one for all, or by name for those that are not "higher".
    """
    is_positive, usable, weights = _subjects(outcome, positive, negative, counts)
    columns = {name: _numbers(scores[name], f"Score {name!r}", len(usable)) for name in scores}
    directions = direction if isinstance(direction, Mapping) else dict.fromkeys(columns, direction)
    if len(columns) < 2 or directions.keys() - columns.keys():
        raise Problem("Give two scores or more, and directions only for those.")
    curves = {
        n: _curve(is_positive, usable, weights, values, directions.get(n, "higher")) for n, values in columns.items()
    }
    rows = slice(None) if usable.all() else usable
    keys = [curves[name].sign * values[rows] for name, values in columns.items()]
    data = Paired(is_positive[rows], keys, None if weights is None else weights[rows])
    return Comparison(curves, *paired_tests(data, confidence_level))


def compare_groups(curves: Sequence[Curve], *, confidence_level: float = 0.95) -> list[Difference]:
    """Unpaired DeLong tests, Holm-adjusted, between curves of different subjects."""
    return unpaired_tests(curves, confidence_level)


def rank(
    outcome: ArrayLike,
    frame: "pd.DataFrame",
    *,
    positive: object = None,
    negative: object = None,
    counts: ArrayLike | None = None,
    confidence_level: float = 0.95,
) -> "pd.DataFrame":
    """Every numeric column's AUC, interval, p and Benjamini-Hochberg q; the farthest from 0.5 first."""
    import pandas as pd

    is_positive, usable, weights = _subjects(outcome, positive, negative, counts)
    numeric = pd.DataFrame(frame).select_dtypes(["number", "bool"])
    numeric = numeric.drop(columns=[getattr(outcome, "name", None)], errors="ignore")
    if len(numeric) != len(usable):
        raise Problem(f"The frame has {len(numeric):,} rows, but the outcome has {len(usable):,}.")
    block = np.ascontiguousarray(numeric.to_numpy(float, na_value=np.nan)[usable].T)
    found = ranking.rank(is_positive[usable], [block], None if weights is None else weights[usable], confidence_level)
    columns = vars(found) | {"auc": found.auc.estimate, "low": found.auc.low, "high": found.auc.high}
    table = pd.DataFrame(columns, numeric.columns)[["auc", "low", "high", "p", "q", "n_positive", "n_negative"]]
    return table.iloc[found.order]


def _curve(is_positive: Array, usable: Array, weights: Array | None, scores: Array, direction: Direction) -> Curve:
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
