"""Out-of-bag validation of a chosen cutoff."""

import math
from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.formatting import percent, share
from roc_core.report.blocks import Note
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section


class OutOfBagSection(Section):
    def curve_json(self, result: Result) -> Fields:
        return {} if result.is_validation else {"validation": result.out_of_bag}

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        return self.curve_results(analysis, result)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if analysis.spec.cutoffs.out_of_bag and any(result.choice for result in analysis.results):
            units = "clusters" if analysis.spec.study.cluster else "subjects"
            yield (
                "As that overstates its performance, the choice was repeated in each bootstrap resample and judged "
                f"on the {units} that the resample left out."
            )

    def curve_results(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if parts := validation_parts(result):
            yield "".join(parts)

    def notes(self, analysis: Analysis) -> Iterator[Note]:
        if analysis.spec.cutoffs.out_of_bag and not any(result.choice for result in analysis.results):
            text = "A cutoff that was given has no out-of-bag figures: those judge a way of choosing."
            yield Note("unused-option", text)


def validation_parts(result: Result) -> list[str]:
    """The sentence in pieces. Words and numbers alternate, so that the page can set the numbers in bold."""
    if (found := result.out_of_bag) is None:
        return []
    unmet = f" In {found.n_unmet:,} of them no cutoff met the limits." if found.n_unmet else ""
    start = f"Chosen the same way in {found.n_resamples:,} resamples, "
    if found.n_unmet == found.n_resamples:
        return [f"{start}no cutoff met the limits."]
    if math.isnan(found.sensitivity.estimate + found.specificity.estimate):
        return ["A class is too small for any resample to leave rows out and judge it on them."]
    return [
        f"{start}{share(result.spec.inference.confidence)} of cutoffs ran from ",
        " to ".join(result.worded(found.cutoff_interval)),
        ", and they averaged ",
        percent(found.sensitivity.estimate),
        " sensitivity and ",
        percent(found.specificity.estimate),
        f" specificity on the rows left out.{unmet}",
    ]
