"""The ROC curve of one score, from lists, arrays or series."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.analysis.sample import Sample, Subset
from roc_core.api.arrays import sample_of_arrays
from roc_core.api.curve import Curve
from roc_core.common.parallel import parallel_map
from roc_core.stats.curve.counts import Direction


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
    return curve_of(sample, "score", direction, _name_of(score))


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
        lambda at: curve_of(sample, "score", direction, _name_of(score), at), times, size=len(sample.design)
    )


def curve_of(sample: Sample, score: str, direction: Direction, name: str, horizon: float | None = None) -> Curve:
    found = sample.curve(score, direction, Subset(horizon=horizon))
    return Curve(**vars(found), name=name, horizon=horizon, levels=tuple(sample.scores[score].names.values()))


def _name_of(score: Any) -> str:
    name = getattr(score, "name", None)
    return "" if name is None else str(name)
