"""Every curve's AUC side by side, as a forest plot and a table."""

from collections.abc import Iterator

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.forest import forest_chart
from roc_core.common.formatting import fixed, share
from roc_core.report.blocks import Block, Context, Figure, TextTable
from roc_core.report.differences import ci_heading, curve_name
from roc_core.report.readout import interval, with_intervals
from roc_core.report.sections.base import Section
from roc_core.report.sets import which_rows


class ForestSection(Section):
    tab = "compare"

    def blocks(self, context: Context) -> Iterator[Block]:
        found = context.comparisons
        if context.medium == "page":
            chart = forest_chart(found)
            yield Figure("forest", "Each AUC with its interval", "", lambda: chart, 60 + 26 * len(chart.y.ticks or ()))
            yield _areas(found)
        elif len(found.curves) > 1 and context.medium == "terminal":
            yield _performance(found)
        elif len(found.curves) > 1:
            level = share(context.analysis.spec.inference.confidence)
            caption = f"AUCs with {level} confidence intervals{which_rows(found)}."
            yield Figure("forest", "AUCs compared", caption, lambda: forest_chart(found))


def _areas(found: Comparisons) -> TextTable:
    several = len(found.scores) > 1
    rows = [
        [
            curve_name(result, with_score=several),
            f"{result.summary.n_positive:,}",
            f"{result.summary.n_negative:,}",
            fixed(result.summary.auc) if result.summary.has_both_classes else "one class",
            interval(result.auc),
        ]
        for result in found.curves
    ]
    return TextTable("areas", "AUCs", ["Curve", "Positive", "Negative", "AUC", ci_heading(found)], rows)


def _performance(found: Comparisons) -> TextTable:
    """The AUCs, with each curve's sensitivity and specificity at its cutoff."""
    table = _areas(found)
    for row, result in zip(table.rows, found.curves, strict=True):
        rates = result.rates_at(np.array([result.cutoff]))
        row += [with_intervals(rates[name])[0] for name in ("sensitivity", "specificity")]
    return TextTable("performance", "Each curve", [*table.header, "Sensitivity", "Specificity"], table.rows)
