"""Precision and recall, and calibration for scores that are probabilities."""

import math
from collections.abc import Iterator, Sequence

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.probabilities import calibration_of, is_probability, why_not_probability
from roc_core.analysis.result import Result
from roc_core.charts.calibration import calibration_chart, decision_chart
from roc_core.charts.precision import precision_chart
from roc_core.common.formatting import counted, fixed, listed, percent, quoted, share
from roc_core.report.blocks import Block, Context, Figure, Note, Text, TextTable
from roc_core.report.readout import interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sets import which_rows
from roc_core.stats.curve.calibration import Calibration
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.inference.intervals import Estimate


class PrecisionSection(Section):
    topic = "probabilities"
    tab = "precision"

    def curve_json(self, result: Result) -> Fields:
        return {"average_precision": result.average_precision, "calibration": calibration_of(result)}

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
            yield _table(found, active, context.analysis.groups(active))
            yield Text("calibration-note", _remarks(active))
        else:
            yield from (_table(found, result) for result in found.scores if is_probability(result))
        # A report has these whichever score the slider was on.
        if is_probability(active) or (not on_page and _probabilities(found)):
            level = share(context.analysis.spec.inference.confidence)
            caption = f"Calibration{rows}, with {level} confidence intervals."
            yield Figure("calibration", "Calibration", caption, lambda: calibration_chart(found))
            caption = f"Net benefit by threshold probability{rows}."
            yield Figure("decision", "Decision curve", caption, lambda: decision_chart(found, context.cutoffs), 270)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        found = Comparisons.shown(analysis)
        if not (judged := _probabilities(found)):
            return
        names = listed((result.scale.name for result in judged), most=len(judged))
        how = (
            "were also judged as predicted probabilities"
            if len(judged) > 1
            else "was also judged as a predicted probability"
        )
        yield (
            f"The {'scores' if len(judged) > 1 else 'score'} {names} {how}, by the Brier score, the calibration slope "
            f"and intercept, and net benefit {cite('vickers')}."
        )
        if prevalence := analysis.spec.cutoffs.prevalence:
            yield f"Net benefit assumes a prevalence of {share(prevalence)}."
        if found.has_pairs and found.on_shared_rows(judged) != judged:
            yield "The decision curves were drawn on the subjects who had all of these scores."
        for result in judged:
            if result.scale.is_percent:
                yield f"{result.name} was in percent, and was divided by 100 for this."

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        for result in comparisons.scores:
            if fit := _calibration(result):
                yield (
                    f"For {result.name}{result.at_horizon}{result.in_set}, the Brier score was {fixed(fit.brier, 4)}, "
                    f"the calibration slope {_fitted(fit.slope)} "
                    f"and the calibration intercept {_fitted(fit.intercept)}."
                )
                yield from _caveats(result, fit)
        if _probabilities(comparisons):
            yield "Net benefit is shown in the decision curve."

    def notes(self, analysis: Analysis) -> Iterator[Note]:
        for result in Comparisons.shown(analysis).scores:
            if offer := probability_offer(result):
                yield offer
            elif (fit := _calibration(result)) and (caveats := " ".join(_caveats(result, fit))):
                yield Note("calibration", f"Calibration of {quoted(result.score)}{result.in_set}: {caveats}")


def probability_offer(result: Result) -> Note | None:
    """For a score that could be a probability, but is not known to be one."""
    if is_probability(result) or why_not_probability(result):
        return None
    text = f"{quoted(result.score)} lies from 0 to 1. If it is a predicted probability, say so with --probability."
    return Note("maybe-probability", text, "It is a predicted probability", ("probability", result.score))


def _probabilities(found: Comparisons) -> list[Result]:
    return [result for result in found.scores if is_probability(result)]


def _calibration(result: Result) -> Calibration | None:
    return calibration_of(result) if is_probability(result) else None


def _table(found: Comparisons, result: Result, groups: Sequence[Result] = ()) -> TextTable:
    rows = _rows(result)
    shared = next(own for own in found.on_common_rows if own.score == result.score)
    if shared.summary.has_both_classes and shared.n_subjects < result.n_subjects:
        subjects = counted(shared.n_subjects, "subject")
        rows += [[f"{name}, on the {subjects} with every score", text] for name, text in _rows(shared)]
    for group in groups:
        if group.summary.has_both_classes:
            rows += [[f"{name}, {group.name}", text] for name, text in _rows(group)]
    title = f"Precision{' and calibration' if is_probability(result) else ''} of {result.name}{result.at_horizon}"
    return TextTable("precision-figures", title, ["Figure", result.name], rows)


def _rows(result: Result) -> list[list[str]]:
    baseline = percent(prevalence_of(result.curve, result.spec.cutoffs.prevalence))
    rows = [["Average precision", f"{fixed(result.average_precision)} (prevalence {baseline})"]]
    if found := _calibration(result):
        rows.append(["Brier score", fixed(found.brier, 4)])
        rows += [["Calibration slope", _fitted(found.slope)], ["Calibration intercept", _fitted(found.intercept)]]
    return rows


def _remarks(result: Result) -> str:
    if found := _calibration(result):
        return " ".join(["Perfect calibration has slope 1 and intercept 0.", *_caveats(result, found)])
    why = (
        f"is not a probability: {why_not_probability(result)}"
        if why_not_probability(result)
        else "is not known to be a predicted probability"
    )
    return f"There is no calibration or decision curve, since {result.spec.names.quoted(result.score)} {why}."


def _caveats(result: Result, found: Calibration) -> Iterator[str]:
    """The same on the page and in every export."""
    if found.n_certain:
        yield (
            f"The fits leave out {counted(found.n_certain, 'subject')} with a probability of exactly 0 or 1, "
            f"of whom {found.n_certain_wrong:,} had the other outcome."
        )
    if found.n_certain == result.n_subjects:
        yield "The slope and intercept are undefined, since every probability is exactly 0 or 1."
    elif math.isnan(found.intercept.estimate):
        yield "The slope and intercept are undefined, since the other subjects are all of one class."
    elif math.isnan(found.slope.estimate):
        yield "The slope is undefined, since the classes' scores in the fit do not overlap, or only tie."
    if result.spec.cutoffs.prevalence:
        yield "Calibration is judged at these rows' own prevalence, not at the one set."


def _fitted(estimate: Estimate) -> str:
    def written(value: float) -> str:
        return fixed(round(value, 2), 2)

    return (
        "undefined"
        if math.isnan(estimate.estimate)
        else f"{written(estimate.estimate)} ({interval(estimate, written)})"
    )
