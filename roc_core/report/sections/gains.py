"""Cumulative gains, and the same by decile."""

from collections.abc import Iterator

from roc_core.analysis.result import Result
from roc_core.charts.gains import gains_chart
from roc_core.common.formatting import percent, ratio, share
from roc_core.report.blocks import Block, Context, Figure, TextTable
from roc_core.report.sections.base import Section
from roc_core.report.sections.journal import score_text
from roc_core.report.sets import which_rows
from roc_core.stats.curve.distributions import gains

DECILES = 10


class GainsSection(Section):
    """Few papers print gains, so only the page always has them. Elsewhere `--chart gains` asks for them."""

    tab = "precision"

    def blocks(self, context: Context) -> Iterator[Block]:
        found = context.comparisons
        is_wanted = context.medium == "page" or context.analysis.spec.display.chart == "gains"
        if not is_wanted or not all(result.summary.has_both_classes for result in found.scores):
            return
        caption = (
            f"The share of positives found against the share of subjects flagged{found.active.at_horizon}"
            f"{which_rows(found)}, starting with the most positive scores."
        )
        yield Figure("gains-chart", "Cumulative gains", caption, lambda: gains_chart(found))
        yield decile_table(found.active)


def decile_table(result: Result) -> TextTable:
    prevalence = result.spec.cutoffs.prevalence
    found = result.statistic(gains, DECILES, prevalence)
    rows = [
        [
            str(decile),
            result.scale.with_unit(score_text(result, float(found.scores[decile]))),
            percent(precision),
            ratio(precision / found.prevalence),
            percent(found.found[decile]),
            ratio(found.found[decile] / found.flagged[decile]),
        ]
        for decile, precision in enumerate(found.precision_by_step.tolist(), 1)
    ]
    last = "Minimum score" if result.direction == "higher" else "Maximum score"
    header = ["Decile", last, "Positive", "Lift", "Positives found so far", "Lift so far"]
    overall = (
        f"the assumed prevalence, {share(prevalence)}" if prevalence else f"that of all, {percent(found.prevalence)}"
    )
    footnote = (
        f"Decile 1 has the most positive scores, and tied scores are shared evenly between deciles. "
        f"Lift is the share who are positive, divided by {overall}."
    )
    title = f"Gains of {result.name}{result.at_horizon} by decile"
    return TextTable("gains", title, header, rows, footnotes=(footnote,))
