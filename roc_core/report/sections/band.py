"""The confidence band around a curve."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sections.intervals import percentile_words


class BandSection(Section):
    topic = "intervals"

    def curve_json(self, result: Result) -> Fields:
        has_band = result.spec.inference.band and result.group is None
        return {"band": result.resampled.band if has_band else None}

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if analysis.spec.inference.band:
            yield f"The band around the curve of {analysis.active.name} joins pointwise {percentile_words(analysis)}."
