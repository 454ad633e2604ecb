"""The Python interface: lists, arrays and series in, results out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.arrays import Array
from roc_core.classes import sides
from roc_core.labels import Label, merge_spellings
from roc_core.parallel import each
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
    scores = scores if usable.all() else np.where(usable, scores, np.nan)
    curve = Curve.of(is_positive, scores, weights, direction)
    if not curve.has_both_classes:
        raise Problem(
            f"The outcome needs two classes, but the usable rows hold {curve.n_positive:,} positive "
            f"and {curve.n_negative:,} negative subjects."
        )
    used = curve.n_positive + curve.n_negative if weights is None else int(np.count_nonzero(scores == scores))
    return replace(curve, n_dropped=len(scores) - used)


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


def _named(values: Any) -> list[str]:
    many = isinstance(values, Collection) and not isinstance(values, str | bytes)
    return [] if values is None else list(map(_spelled, values if many else [values]))


def _spelled(value: object) -> str:
    """As in Python, True is 1."""
    return str(int(value) if isinstance(value, bool | np.bool_) else value)


def _coded(outcome: Any) -> tuple[Array, list[Label]]:
    """Each row's position among the labels, or -1 where it is missing."""
    if not hasattr(outcome, "dtype"):
        numeric = np.asarray(outcome)
        outcome = numeric if numeric.dtype.kind in "biuf" else np.asarray(outcome, object)
    if np.ndim(outcome) != 1:
        raise Problem(f"The outcome has shape {np.shape(outcome)}. Give one value for each row.")
    is_plain = isinstance(outcome.dtype, np.dtype) and outcome.dtype != object
    if is_plain and len(outcome) and (pair := _as_pair(np.asarray(outcome))):
        return pair

    import pandas as pd

    codes, distinct = pd.factorize(outcome if isinstance(outcome, pd.Series | pd.Categorical) else np.asarray(outcome))
    return merge_spellings(codes, list(map(_spelled, distinct)))


def _as_pair(values: Array) -> tuple[Array, list[Label]] | None:
    """Nearly every outcome has just two values, and comparing with each is much quicker than hashing."""

    def equal_to(value: Any) -> Array:
        same = np.empty(len(values), bool)
        halves = slice(len(values) // 2), slice(len(values) // 2, None)
        each(lambda half: np.equal(values[half], value, out=same[half]), halves, size=values.nbytes // 100)
        return same

    is_first = equal_to(values[0])
    is_second = equal_to(second := values[is_first.argmin()])
    codes, labels = merge_spellings(np.arange(2), [_spelled(values[0]), _spelled(second)])
    rows = {code: int(np.count_nonzero(own)) for code, own in zip(codes, (is_first, is_second), strict=True)}
    if len(labels) < 2 or sum(rows.values()) < len(values):
        return None
    counted = [replace(label, rows=rows[code]) for code, label in enumerate(labels)]
    return (is_first if codes[0] else is_second).view(np.int8), counted


def _numbers(values: Any, name: str, length: int) -> Array:
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise Problem(f"{name} must hold numbers: {error}.") from None
    if numbers.shape != (length,):
        raise Problem(f"{name} has shape {numbers.shape}, but the outcome has {length:,} rows.")
    return numbers
