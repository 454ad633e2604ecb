"""Precision and calibration in words."""

import math

from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, fixed, percent, quoted
from roc_core.report.readout import interval
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.inference.intervals import Estimate


def figures(result: Result) -> list[list[str]]:
    baseline = percent(prevalence_of(result.curve, result.spec.cutoffs.prevalence))
    rows = [["Average precision", f"{fixed(result.average_precision)} (prevalence {baseline})"]]
    if found := result.calibration:
        rows.append(["Brier score", fixed(found.brier, 4)])
        rows += [["Calibration slope", _fitted(found.slope)], ["Calibration intercept", _fitted(found.intercept)]]
    return rows


def remarks(result: Result) -> str:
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
