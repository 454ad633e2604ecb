"""Count inside the user's own engine, so that only a small table has to leave it."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from roc_core.common.formatting import listed, quoted
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Direction, sign_of

if TYPE_CHECKING:
    import pandas as pd

COUNT = "count"


def count_table(
    frame: Any,
    outcome: str,
    score: str,
    *,
    by: str | Sequence[str] = (),
    bin_width: float | None = None,
    direction: Direction = "higher",
) -> "pd.DataFrame":
    """Count the rows with each outcome and score, inside the frame's own engine.

    Parameters
    ----------
    frame : data frame
        Spark, Dask, DuckDB, Polars or pandas.
    outcome : str
        The outcome's column.
    score : str
        The score's column.
    by : str or list of str
        More columns to keep, for groups or a validation set.
    bin_width : float, optional
        Each bin's rows get its lowest score, so a cutoff from the table flags the same raw rows under `>=`.
        The AUC can be off by at most the curve's `auc_error_bound`.
    direction : {"higher", "lower"}
        With "lower", each bin gets its highest score, for `<=`.

    Returns
    -------
    pandas.DataFrame
        With a `count` column. Rows with missing values are counted too.

    Examples
    --------
    >>> table = roc_core.count_table(frame, "Survived", "Fare")
    >>> round(roc_core.roc(table["Survived"], table["Fare"], counts=table["count"]).auc, 3)
    0.692
    """
    import narwhals as nw

    keys = [outcome, *([by] if isinstance(by, str) else by)]
    try:
        rows = nw.from_native(frame).lazy()
    except TypeError:
        raise Problem(f"count_table takes a data frame, not a {type(frame).__name__}.") from None
    schema, sign = rows.collect_schema(), sign_of(direction)
    if absent := [quoted(name) for name in (*keys, score) if name not in schema]:
        raise Problem(f"There is no column {listed(absent, last='or')}.")
    if len({*keys, score, COUNT}) < len(keys) + 2:
        raise Problem(f'The columns must differ from each other, and none can be called "{COUNT}".')
    if not schema[score].is_numeric():
        raise Problem(f"Score {quoted(score)} must hold numbers, not {schema[score]}.")
    if bin_width is not None and not 0 < bin_width < math.inf:
        raise Problem(f"The bin width is {bin_width}. It must be above zero.")

    # Plain names, since each engine has its own rules for dots and quotes. To some, NaN is a number.
    plain = {f"key{position}": name for position, name in enumerate(keys)}
    value = nw.col(score).cast(nw.Float64).fill_nan(None)
    rows = rows.select(*(nw.col(name).alias(alias) for alias, name in plain.items()), value=value)
    if bin_width is None:
        table = rows.group_by(*plain, "value").agg(rows=nw.len()).collect().to_pandas()
    else:
        edge = nw.col("value").min() if sign < 0 else nw.col("value").max()
        place = nw.col("value") / bin_width
        for side in (-1, 1):  # Spark's floor gives an integer, and fails on what is too large for one.
            place = nw.when(side * place > 2.0**62).then(side * 2.0**62).otherwise(place)
        binned = rows.with_columns(bin=place.floor())
        table = binned.group_by(*plain, "bin").agg(value=edge, rows=nw.len()).collect().to_pandas()
        table["value"] = table.groupby("bin", dropna=False)["value"].transform("min" if sign < 0 else "max")
    if schema[score] == nw.Float32:  # So that a score of 0.7 still reaches a cutoff of 0.7.
        table["value"] = table["value"].astype("float32")
    table = table.rename(columns={**plain, "value": score, "rows": COUNT})[[outcome, score, *keys[1:], COUNT]]
    return table.sort_values([score, *keys], ignore_index=True)
