"""The Python interface: lists, arrays and series in, results out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.analysis.sample import Sample
from roc_core.api.arrays import sample_of_arrays
from roc_core.api.curve import Curve
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Direction
from roc_core.stats.inference import ranking
from roc_core.stats.inference.delong import Overall, paired_tests, unpaired_tests
from roc_core.stats.inference.differences import Difference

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
    sample = sample_of_arrays(outcome, {"score": score}, positive, negative, counts)
    return _curve(sample, "score", direction)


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
    if not isinstance(scores, Mapping) and not hasattr(scores, "columns"):
        raise Problem("Give the scores by name: a dict or a data frame.")
    columns = {name: scores[name] for name in getattr(scores, "columns", scores)}
    given = direction if isinstance(direction, Mapping) else dict.fromkeys(columns, direction)
    if len(columns) < 2 or given.keys() - columns.keys():
        raise Problem("Give two scores or more, and directions only for those.")
    sample = sample_of_arrays(outcome, columns, positive, negative, counts)
    directions = {str(name): given.get(name, "higher") for name in columns}
    curves = {name: _curve(sample, str(name), directions[str(name)]) for name in columns}
    return Comparison(curves, *paired_tests(sample.paired(directions), confidence_level))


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

    sample = sample_of_arrays(outcome, {}, positive, negative, counts)
    numeric = pd.DataFrame(frame.to_pandas() if hasattr(frame, "to_pandas") else frame).select_dtypes(
        ["number", "bool"]
    )
    numeric = numeric.drop(columns=[getattr(used, "name", None) for used in (outcome, counts)], errors="ignore")
    if len(numeric) != sample.flow.n_rows:
        raise Problem(f"The frame has {len(numeric):,} rows, but the outcome has {sample.flow.n_rows:,}.")
    rows = sample.eligible_rows()
    block = np.ascontiguousarray(numeric.to_numpy(float, na_value=np.nan)[rows].T)
    found = ranking.rank(sample.is_positive[rows], [block], sample.counts_at(rows), confidence_level)
    columns = vars(found) | {"auc": found.auc.estimate, "low": found.auc.low, "high": found.auc.high}
    table = pd.DataFrame(columns, numeric.columns)[["auc", "low", "high", "p", "q", "n_positive", "n_negative"]]
    return table.iloc[found.order]


def _curve(sample: Sample, score: str, direction: Direction) -> Curve:
    return Curve(**vars(sample.curve(score, direction)))
