"""The partial AUC."""

import math
from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.formatting import fixed
from roc_core.report.readout import interval, with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section, interval_or_none
from roc_core.report.sections.intervals import percentile_words


class PartialAucSection(Section):
    def curve_json(self, result: Result) -> Fields:
        if (estimates := result.partial_estimates) is None:
            return {"partial_auc": None}
        raw, scaled = estimates
        intervals = {"raw_interval": interval_or_none(raw), "standardized_interval": interval_or_none(scaled)}
        return {"partial_auc": {"raw": raw.estimate, "standardized": scaled.estimate, **intervals}}

    def summary_rows(self, result: Result) -> dict[str, str]:
        if (part := result.spec.inference.partial_range) is None:
            return {}
        raw, scaled = result.partial_estimates or (None, None)
        return {f"Partial AUC, {part}": with_interval(raw, 4), "Standardised partial AUC": with_interval(scaled)}

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if result.partial_auc:
            yield f"  {partial_words(result)}"

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if part := analysis.spec.inference.partial_range:
            yield (
                f"The partial AUC for {part} is given raw and standardised {cite('mcclish')}, "
                f"with {percentile_words(analysis)}."
            )

    def curve_results(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if result.partial_auc:
            yield partial_words(result)


def partial_words(result: Result, *, with_intervals: bool = True) -> str:
    if (found := result.partial_auc) is None:
        return ""
    texts = [fixed(found.raw, 4), fixed(found.standardized)]
    if with_intervals and (estimates := result.partial_estimates):
        texts = [
            f"{texts[0]} ({interval(estimates[0], lambda end: fixed(end, 4))})",
            f"{texts[1]} ({interval(estimates[1])})",
        ]
    scaled = "below the diagonal, so not standardised" if math.isnan(found.standardized) else f"standardised {texts[1]}"
    return f"Partial AUC, {result.spec.inference.partial_range}: {texts[0]}; {scaled}."
