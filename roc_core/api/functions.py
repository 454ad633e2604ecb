"""The Python interface: lists, arrays and series in, results out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.analysis.sample import Sample, Subset
from roc_core.api.alignment import check_aligned
from roc_core.api.arrays import columns_by_name, sample_of_arrays, score_numbers
from roc_core.api.curve import Curve
from roc_core.api.readable import brief, plain
from roc_core.common.parallel import parallel_map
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
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
) -> Curve:
    """The ROC curve of a score. Rows pair up by position.

    Parameters
    ----------
    outcome : array-like
        The true class of each row.
    score : array-like
        Numbers, an ordered categorical, or the two columns of `predict_proba`.
    positive : value or list, optional
        The positive outcomes. A conventional pair such as 0/1 needs none.
    negative : value or list, optional
        The negative outcomes. Rows with any other outcome are left out.
    direction : {"higher", "lower"}
        Which scores point to positive.
    counts : array-like, optional
        How many subjects each row stands for.
    weights : array-like, optional
        Sampling weights. Scaling them changes nothing.
    clusters : array-like, optional
        An ID for each row, such as the patient's. Rows that share one belong together.

    Returns
    -------
    Curve
        Rows with a missing value or an unnamed outcome are left out, and counted in `n_dropped`.

    Examples
    --------
    >>> roc_core.roc(frame["Survived"], frame["Fare"])
    Curve('Fare', auc=0.6921, n_positive=342, n_negative=549, n_dropped=0, direction='higher')
    """
    sample = sample_of_arrays(
        outcome, {"score": score}, positive, negative, counts=counts, weights=weights, clusters=clusters
    )
    return _curve(sample, "score", direction, _name_of(score))


def time_roc(
    event: ArrayLike,
    score: ArrayLike,
    time: ArrayLike,
    *,
    horizons: Sequence[float] | float,
    positive: object = None,
    negative: object = None,
    competing: object = None,
    direction: Direction = "higher",
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
) -> list[Curve]:
    """The ROC curve for the event by each horizon, with inverse probability of censoring weights.

    Parameters
    ----------
    event : array-like
        How each row's follow-up ended: in the event, in censoring, or in a competing event.
    score : array-like
        The score.
    time : array-like
        When it ended.
    horizons : float or sequence of float
        Up to five times. Positive means that the event had happened by then.
    positive : optional
        The value, or values, that mean the event. A conventional pair such as 0/1 needs none.
    negative : optional
        Those that mean censoring.
    competing : optional
        Those that mean a competing event. Such subjects count as negative.
    direction : {"higher", "lower"}
        Which scores point to the event.
    weights : array-like, optional
        Sampling weights. Scaling them changes nothing.
    clusters : array-like, optional
        An ID for each row, such as the patient's. Rows that share one belong together.

    Returns
    -------
    list of Curve
        One for each horizon, with its `horizon` and `n_censored`.

    Examples
    --------
    >>> roc_core.time_roc([1, 0, 1, 0, 1], [9, 5, 3, 4, 1], [1, 2, 3, 5, 6], horizons=[1, 4])[0].auc
    1.0
    """
    times = tuple(np.atleast_1d(np.asarray(horizons, float)).tolist())
    design: dict[str, Any] = {"weights": weights, "clusters": clusters, "competing": competing}
    sample = sample_of_arrays(event, {"score": score}, positive, negative, time=time, horizons=times, **design)
    return parallel_map(
        lambda at: _curve(sample, "score", direction, _name_of(score), at), times, size=len(sample.design)
    )


@dataclass(frozen=True, repr=False)
class NamedDifference(Difference):
    """A difference in AUC. `first` and `second` are the curves' positions, and `names` their names."""

    names: tuple[str, str] = ("", "")

    def __repr__(self) -> str:
        figures = brief(
            self, "difference", "p", "p_adjusted", *(() if self.p_margin is None else ("p_margin",)), "n_rows"
        )
        return f"Difference({self.names[0]!r} - {self.names[1]!r}, {figures})"


@dataclass(frozen=True, repr=False)
class Comparison:
    """`first` and `second` of each pair are positions in `curves`. `overall` needs three scores."""

    curves: dict[str, Curve]
    pairs: list[NamedDifference]
    overall: Overall | None

    def __repr__(self) -> str:
        lines = list(map(repr, [*self.curves.values(), *self.pairs]))
        if self.overall:
            lines.append(f"Overall({brief(self.overall, 'chi_square', 'df', 'p', 'n_rows')})")
        return "\n  ".join(["Comparison:", *lines])


def compare(
    outcome: ArrayLike,
    scores: Mapping[str, ArrayLike],
    *,
    positive: object = None,
    negative: object = None,
    direction: Direction | Mapping[str, Direction] = "higher",
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    confidence_level: float = 0.95,
    small_sample_guard: bool = True,
    margin: float | None = None,
) -> Comparison:
    """Paired DeLong tests, Holm-adjusted, each on the rows that have both its scores.

    Parameters
    ----------
    outcome : array-like
        The true class of each row.
    scores : data frame or dict
        Two or more scores by name, each as for `roc`.
    positive : value or list, optional
        The positive outcomes. A conventional pair such as 0/1 needs none.
    negative : value or list, optional
        The negative outcomes. Rows with any other outcome are left out.
    direction : {"higher", "lower"} or dict
        One for all, or by name for those that are not "higher".
    counts : array-like, optional
        How many subjects each row stands for.
    weights : array-like, optional
        Sampling weights. Scaling them changes nothing.
    clusters : array-like, optional
        An ID for each row, such as the patient's. Rows that share one belong together.
    confidence_level : float
        Of the intervals, such as 0.95.
    small_sample_guard : bool
        Widen a test where few subjects are out of order. Without it, independent rows give pROC's figures.
    margin : float, optional
        Adds the one-sided `p_margin`: the first of a pair is not worse by this much AUC. 0 tests that it is better.

    Returns
    -------
    Comparison
        `curves` by name, `pairs`, and `overall` for three scores or more.

    Examples
    --------
    >>> roc_core.compare(frame["Survived"], frame[["Fare", "Age"]], direction={"Age": "lower"}).pairs
    [Difference('Fare' - 'Age', difference=Estimate(estimate=0.1..., n_rows=714)]
    """
    if not isinstance(scores, Mapping) and not hasattr(scores, "columns"):
        raise Problem("Give the scores by name: a dict or a data frame.")
    columns = columns_by_name(scores)
    given = direction if isinstance(direction, Mapping) else dict.fromkeys(columns, direction)
    if len(columns) < 2 or given.keys() - columns.keys():
        raise Problem("Give two scores or more, and directions only for those.")
    if margin is not None and not 0 <= margin < 0.5:
        raise Problem("The margin is a difference in AUC, from 0 to below 0.5.", "margin")
    sample = sample_of_arrays(outcome, columns, positive, negative, counts=counts, weights=weights, clusters=clusters)
    directions = {str(name): given.get(name, "higher") for name in columns}
    curves = {name: _curve(sample, str(name), directions[str(name)], str(name)) for name in columns}
    tests, overall = paired_tests(sample.paired(directions), confidence_level, small_sample_guard, margin)
    return Comparison(curves, _named(tests, list(directions)), plain(overall))


def compare_groups(
    curves: Sequence[Curve] | Mapping[Any, Curve], *, confidence_level: float = 0.95, small_sample_guard: bool = True
) -> list[NamedDifference]:
    """Unpaired DeLong tests, Holm-adjusted, between curves of different subjects.

    Parameters
    ----------
    curves : dict or list of Curve
        A dict's keys name them.
    confidence_level : float
        Of the intervals, such as 0.95.
    small_sample_guard : bool
        Widen a test where few subjects are out of order. Without it, independent rows give pROC's figures.

    Returns
    -------
    list of NamedDifference
        One for each pair.

    Examples
    --------
    >>> curves = {sex: roc_core.roc(rows["Survived"], rows["Fare"]) for sex, rows in frame.groupby("Sex")}
    >>> roc_core.compare_groups(curves)[0].names
    ('female', 'male')
    """
    named = curves if isinstance(curves, Mapping) else {f"curve {at}": curve for at, curve in enumerate(curves)}
    return _named(unpaired_tests(list(named.values()), confidence_level, small_sample_guard), list(map(str, named)))


def rank(
    outcome: ArrayLike,
    frame: "pd.DataFrame",
    *,
    positive: object = None,
    negative: object = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    confidence_level: float = 0.95,
) -> "pd.DataFrame":
    """Judge every column as a score.

    Parameters
    ----------
    outcome : array-like
        The true class of each row.
    frame : data frame
        Its numeric and ordered columns are the scores.
    positive : value or list, optional
        The positive outcomes. A conventional pair such as 0/1 needs none.
    negative : value or list, optional
        The negative outcomes. Rows with any other outcome are left out.
    counts : array-like, optional
        How many subjects each row stands for.
    weights : array-like, optional
        Sampling weights. Scaling them changes nothing.
    clusters : array-like, optional
        An ID for each row, such as the patient's. Rows that share one belong together.
    confidence_level : float
        Of the intervals, such as 0.95.

    Returns
    -------
    pandas.DataFrame
        Each column's AUC, interval, p and Benjamini-Hochberg q; the farthest from 0.5 first.

    Examples
    --------
    >>> roc_core.rank(frame["Survived"], frame).index[0]
    'Fare'
    """
    import pandas as pd

    check_aligned({"the outcome": outcome, "the frame": frame, "the counts": counts})
    sample = sample_of_arrays(outcome, {}, positive, negative, counts=counts, weights=weights, clusters=clusters)
    whole = pd.DataFrame(frame.to_pandas() if hasattr(frame, "to_pandas") else frame).copy(deep=False)
    for name, column in whole.select_dtypes("category").items():
        if column.cat.ordered:
            whole[name] = score_numbers(column, str(name), len(whole)).values
    numeric = whole.select_dtypes(["number", "bool"])
    numeric = numeric.drop(
        columns=[getattr(used, "name", None) for used in (outcome, counts, weights, clusters)], errors="ignore"
    )
    if len(numeric) != sample.flow.n_rows:
        raise Problem(f"The frame has {len(numeric):,} rows, but the outcome has {sample.flow.n_rows:,}.")
    rows, design = sample.eligible_rows()
    block = np.ascontiguousarray(numeric.to_numpy(float, na_value=np.nan)[rows].T)
    found = ranking.rank(design, block, "wilson", confidence_level)
    columns = vars(found) | {"auc": found.auc.estimate, "low": found.auc.low, "high": found.auc.high}
    table = pd.DataFrame(columns, numeric.columns)[["auc", "low", "high", "p", "q", "n_positive", "n_negative"]]
    return table.iloc[found.order]


def _curve(sample: Sample, score: str, direction: Direction, name: str, horizon: float | None = None) -> Curve:
    found = sample.curve(score, direction, Subset(horizon=horizon))
    return Curve(**vars(found), name=name, horizon=horizon, levels=tuple(sample.scores[score].names.values()))


def _name_of(score: Any) -> str:
    name = getattr(score, "name", None)
    return "" if name is None else str(name)


def _named(tests: Sequence[Difference], names: Sequence[str]) -> list[NamedDifference]:
    return [NamedDifference(**vars(plain(test)), names=(names[test.first], names[test.second])) for test in tests]
