"""The Python interface: lists, arrays and series in, results out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.api.arrays import numbers_of, subjects_of
from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Direction
from roc_core.stats.curve.curve import Curve
from roc_core.stats.inference import ranking
from roc_core.stats.inference.delong import Overall, paired_tests, unpaired_tests
from roc_core.stats.inference.differences import Difference
from roc_core.stats.inference.paired import PairedScores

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
    is_positive, usable, weights = subjects_of(outcome, positive, negative, counts)
    scores = numbers_of(score, "The score", len(is_positive))
    curve = _curve(is_positive, usable, weights, scores, direction)
    return replace(curve, is_single_precision=str(getattr(score, "dtype", "")).lower() == "float32")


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
    is_positive, usable, weights = subjects_of(outcome, positive, negative, counts)
    if not isinstance(scores, Mapping) and not hasattr(scores, "columns"):
        raise Problem("Give the scores by name: a dict or a data frame.")
    names = getattr(scores, "columns", scores)
    columns = {name: numbers_of(scores[name], f"Score {name!r}", len(usable)) for name in names}
    directions = direction if isinstance(direction, Mapping) else dict.fromkeys(columns, direction)
    if len(columns) < 2 or directions.keys() - columns.keys():
        raise Problem("Give two scores or more, and directions only for those.")
    curves = {
        n: _curve(is_positive, usable, weights, values, directions.get(n, "higher")) for n, values in columns.items()
    }
    rows = slice(None) if usable.all() else usable
    keys = [curves[name].sign * values[rows] for name, values in columns.items()]
    data = PairedScores(is_positive[rows], keys, None if weights is None else weights[rows])
    return Comparison(curves, *paired_tests(data, confidence_level))


def compare_groups(
    curves: Sequence[Curve] | Mapping[Any, Curve], *, confidence_level: float = 0.95
) -> list[Difference]:
    """Unpaired DeLong tests, Holm-adjusted, between curves of different subjects."""
    return unpaired_tests(list(curves.values() if isinstance(curves, Mapping) else curves), confidence_level)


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

    is_positive, usable, weights = subjects_of(outcome, positive, negative, counts)
    numeric = pd.DataFrame(frame.to_pandas() if hasattr(frame, "to_pandas") else frame).select_dtypes(
        ["number", "bool"]
    )
    numeric = numeric.drop(columns=[getattr(used, "name", None) for used in (outcome, counts)], errors="ignore")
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
