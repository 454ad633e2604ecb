"""An analysis's results as tidy data frames."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.follow_up import concordance_of
from roc_core.analysis.ranking import Ranked
from roc_core.analysis.result import Result
from roc_core.api.ranking import frame_of_ranking
from roc_core.report.row_tables import every_row, rows_in_cell
from roc_core.stats.inference.intervals import Estimate
from roc_core.tables.delimited.body import NULLS

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]


def all_curves(analysis: Analysis) -> list[Result]:
    return [result for found in _sets(analysis) for result in found.curves]


def curves_frame(analysis: Analysis) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame([_curve_row(result) for result in all_curves(analysis)])


def comparisons_frame(analysis: Analysis) -> "pd.DataFrame":
    import pandas as pd

    rows = [
        {
            "first": curve_name(found.curves[test.first]),
            "second": curve_name(found.curves[test.second]),
            "paired": test.paired,
            "n_rows": test.n_rows,
            **_with_interval("difference", test.difference),
            "p": test.p,
            "p_adjusted": test.p_adjusted,
            "p_margin": test.p_margin,
        }
        for found in _sets(analysis)
        for test in (*found.between_scores, *found.between_groups)
    ]
    names = ["first", "second", "paired", "n_rows", "difference", "difference_low", "difference_high"]
    one_sided = [] if analysis.spec.inference.margin is None else ["p_margin"]
    return pd.DataFrame(rows, columns=[*names, "p", "p_adjusted", *one_sided])


def ranking_frame(ranked: Ranked) -> "pd.DataFrame":
    return frame_of_ranking(ranked.ranking, ranked.names).iloc[ranked.order()]


def rows_frame(analysis: Analysis, cell: str | None) -> "pd.DataFrame":
    result = analysis.active
    if analysis.spec.display.sets == "validation":
        result = analysis.on_validation_set(result) or result
    table = every_row(analysis) if cell is None else rows_in_cell(analysis, result, cell)
    return pa.table(list(map(_as_numbers_if_plain, table.columns)), names=table.column_names).to_pandas()


def _as_numbers_if_plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A text file has no types. An ID with a leading zero, or with more digits than a float has, stays text."""
    if column.type != pa.string() or pc.any(pc.match_substring_regex(column, r"^0\d|^\d{16}")).as_py():
        return column
    filled = pc.if_else(pc.is_in(column, pa.array(NULLS)), None, column)
    for kind in (pa.int64(), pa.float64()):
        with suppress(pa.ArrowInvalid):
            return filled.cast(kind)
    return column


def curve_name(result: Result) -> str:
    parts = [result.score]
    if result.horizon is not None:
        parts.append(f"horizon {result.horizon:g}")
    if result.group is not None:
        parts.append(f"{result.spec.study.group} = {result.group}")
    if result.spec.study.validation:
        parts.append(f"{_set_name(result)} set")
    return ", ".join(parts)


def _sets(analysis: Analysis) -> list[Comparisons]:
    sets = (False, True) if analysis.spec.study.validation else (False,)
    return [Comparisons(analysis, is_validation) for is_validation in sets]


def _set_name(result: Result) -> str:
    return "validation" if result.is_validation else "training"


def _curve_row(result: Result) -> Row:
    summary = result.summary
    row: Row = {"score": result.score, "group": result.group}
    if result.positive_class is not None:
        row["class"] = result.positive_class
    if result.horizon is not None:
        row["horizon"] = result.horizon
    if result.spec.study.validation:
        row["set"] = _set_name(result)
    row |= {"n_positive": summary.n_positive, "n_negative": summary.n_negative, "n_dropped": summary.n_dropped}
    if result.spec.study.cluster:
        row["n_clusters"] = summary.n_clusters
    if concordance := concordance_of(result):
        row |= {"n_censored": summary.n_censored, **_with_interval("harrell_c", concordance)}
    row |= _with_interval("auc", result.auc)
    row |= {"rule": result.rule, "cutoff": result.scale.names.get(result.cutoff, result.cutoff)}
    row |= {cell: count.item() for cell, count in vars(result.table_at(result.cutoff)).items()}
    for name, rate in result.rates_at(result.cutoff).items():
        row |= _with_interval(name, rate)
    return row


def _with_interval(name: str, found: Estimate) -> Row:
    return {name: float(found.estimate), f"{name}_low": float(found.low), f"{name}_high": float(found.high)}
