"""The precision-recall curve."""

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.charts.chart import Chart, Cursor, Place, Series, unit_axis
from roc_core.charts.lineup import lineup
from roc_core.charts.rows import on_common_rows
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed
from roc_core.stats.curve.precision import precision, prevalence_of
from roc_core.stats.cutoffs.confusion import Confusion


def precision_chart(found: Comparisons, cutoffs: Array, *, on_page: bool = False) -> Chart:
    spec = found.analysis.spec
    results, note = on_common_rows(found, found.scores)
    baseline = prevalence_of(results[found.scores.index(found.active)].curve, spec.cutoffs.prevalence)
    series, cursors = [Series(np.array([0.0, 1]), np.array([baseline, baseline]), "guide")], []
    for entry in lineup(found.analysis, [(result, result.name) for result in results], cutoffs, on_page=on_page):
        result = entry.result

        def places(table: Confusion, result: Result = result) -> tuple[Array, Array]:
            return table.tp / table.positives, precision(result.curve, table.tp, table.fp, spec.cutoffs.prevalence)

        recall, precise = places(entry.outline.table)
        texts, hover = entry.outline.texts, entry.hover(Recall=recall, Precision=precise)
        label = f"{entry.brief if on_page else entry.name}: AP {fixed(result.average_precision)}"
        # Steps, whose area is the average precision. Straight lines between the points would overstate it.
        y = np.where(np.isnan(precise), precise[np.isnan(precise).argmin()], precise)  # Nobody is flagged at first.
        series.append(
            Series(recall, y, "steps", label, entry.colour, entry.dash, hover=hover, cutoffs=texts, score=result.score)
        )
        cursors.append(Cursor(*places(entry.marked), entry.colour, entry.is_main))
    legend: Place = "lower left" if baseline > 0.2 else "upper right"
    return Chart(
        "Precision-recall curve",
        unit_axis("Recall (sensitivity)"),
        unit_axis("Precision (PPV)"),
        series,
        cursors,
        legend=legend,
        note=note,
    )
