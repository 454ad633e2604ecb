"""Precision and recall, and calibration for scores that are probabilities."""

import math
from collections.abc import Iterator, Sequence

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.charts.calibration import calibration_chart, decision_chart
from roc_core.charts.precision import precision_chart
from roc_core.common.formatting import counted, fixed, percent, quoted, share
from roc_core.report.blocks import Block, Context, Figure, Text, TextTable
from roc_core.report.readout import interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sections.study import which_rows
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.inference.intervals import Estimate


class PrecisionSection(Section):
    topic = "probabilities"
    tab = "precision"

    def curve_json(self, result: Result) -> Fields:
        return {"average_precision": result.average_precision, "calibration": result.calibration}

    def blocks(self, context: Context) -> Iterator[Block]:
        if context.medium == "terminal":
            return
        found, on_page = context.comparisons, context.medium == "page"
        active, rows = found.active, found.active.at_horizon + which_rows(found)
        if on_page:
            caption = "The grey line is the prevalence: the precision of calling everybody positive."
        else:
            caption = f"Precision against recall{rows}; the grey line is the prevalence. AP: average precision."
        yield Figure(
            "precision",
            "Precision and recall",
            caption,
            lambda: precision_chart(found, context.cutoffs, on_page=on_page),
        )
        if on_page:
            yield _table(active, context.analysis.groups(active))
        else:
            yield from (_table(result) for result in found.scores if result.calibration)
        if on_page or active.calibration:
            yield Text("calibration-note", _remarks(active))
        if active.calibration:
            level = share(context.analysis.spec.inference.confidence)
            caption = f"Calibration of {active.name}{rows}, with {level} confidence intervals."
            yield Figure("calibration", "Calibration", caption, lambda: calibration_chart(found))
            caption = f"Net benefit by threshold probability{rows}."
            yield Figure("decision", "Decision curve", caption, lambda: decision_chart(found, context.cutoffs), 270)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if any(result.not_probabilities is None for result in analysis.results):
            yield (
                "Scores from 0 to 1 were also judged as probabilities, by the Brier score, the calibration slope and "
                f"intercept, and net benefit {cite('vickers')}."
            )
        for result in analysis.results:
            if result.scale.is_percent and result.not_probabilities is None:
                yield f"{result.name} was in percent, and was divided by 100 for this."

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        rows = " on the held-out rows" if comparisons.is_validation else ""
        for result in comparisons.scores:
            if fit := result.calibration:
                yield (
                    f"For {result.name}{result.at_horizon}{rows}, the Brier score was {fixed(fit.brier, 4)}, "
                    f"the calibration slope {_fitted(fit.slope)} "
                    f"and the calibration intercept {_fitted(fit.intercept)}."
                )


def _table(result: Result, groups: Sequence[Result] = ()) -> TextTable:
    rows = _rows(result)
    for group in groups:
        if group.summary.has_both_classes:
            rows += [[f"{name}, {group.name}", text] for name, text in _rows(group)]
    title = f"Precision and calibration of {result.name}{result.at_horizon}"
    return TextTable("precision-figures", title, ["Figure", result.name], rows)


def _rows(result: Result) -> list[list[str]]:
    baseline = percent(prevalence_of(result.curve, result.spec.cutoffs.prevalence))
    rows = [["Average precision", f"{fixed(result.average_precision)} (prevalence {baseline})"]]
    if found := result.calibration:
        rows.append(["Brier score", fixed(found.brier, 4)])
        rows += [["Calibration slope", _fitted(found.slope)], ["Calibration intercept", _fitted(found.intercept)]]
    return rows


def _remarks(result: Result) -> str:
    if (found := result.calibration) is None:
        why = f"{quoted(result.score)} is not a probability: {result.not_probabilities}"
        return f"There is no calibration or decision curve, since {why}."
    said = ["Perfect calibration has slope 1 and intercept 0."]
    if found.n_certain:
        said.append(
            f"The fits leave out {counted(found.n_certain, 'subject')} with a probability of exactly 0 or 1, "
            f"of whom {found.n_certain_wrong:,} had the other outcome."
        )
    if math.isnan(found.slope.estimate):
        said.append("The slope is undefined, since the classes' scores do not overlap.")
    if result.spec.cutoffs.prevalence:
        said.append("Calibration is judged at these rows' own prevalence, not at the one set.")
    return " ".join(said)


def _fitted(estimate: Estimate) -> str:
    def written(value: float) -> str:
        return fixed(round(value, 2), 2)

    return (
        "undefined"
        if math.isnan(estimate.estimate)
        else f"{written(estimate.estimate)} ({interval(estimate, written)})"
    )
