"""Every column of a frame as a score, ranked by AUC."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.api.alignment import check_aligned
from roc_core.api.arrays import sample_of_arrays, score_numbers
from roc_core.problem import Problem
from roc_core.stats.inference import ranking

if TYPE_CHECKING:
    import pandas as pd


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

    others = {"the counts": counts, "the weights": weights, "the clusters": clusters}
    check_aligned({"the outcome": outcome, "the frame": frame, **others})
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
    return frame_of_ranking(found, numeric.columns).iloc[found.order]


def frame_of_ranking(found: ranking.Ranking, names: Any) -> "pd.DataFrame":
    """A row for each column, not yet sorted."""
    import pandas as pd

    columns = {"auc": found.auc.estimate, "low": found.auc.low, "high": found.auc.high, "p": found.p, "q": found.q}
    return pd.DataFrame(columns | {"n_positive": found.n_positive, "n_negative": found.n_negative}, names)
