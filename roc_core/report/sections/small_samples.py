"""Cautions for small classes, where an interval other than the default was chosen."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted, quoted
from roc_core.report.blocks import Note
from roc_core.report.sections.base import Section
from roc_core.report.sets import in_each_set

SMALL_CLASS = 30
_ADVICE = "too few to trust these intervals. The default ones hold in small samples."


class SmallSamplesSection(Section):
    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        inference = analysis.spec.inference
        has_plain_band = inference.band_interval == "bootstrap" and (inference.band or inference.partial)
        if inference.auc_interval == "wilson" and not has_plain_band:
            return
        if small := sum(0 < _smaller_class(own) <= SMALL_CLASS for own in analysis.groups(result)):
            text = f"In {counted(small, 'group')}, a class has {SMALL_CLASS} or fewer: {_ADVICE}"
            yield Note("small-groups", text)
        for own in in_each_set(analysis, result):
            if (fewest := _smaller_class(own)) <= SMALL_CLASS:
                where = own.in_set + (f" for {quoted(own.score)}" if len(analysis.results) > 1 else "")
                size = f"The smaller class has only {counted(fewest, 'subject')}{where}"
                yield Note("small-class", f"{size}: {_ADVICE}")


def _smaller_class(result: Result) -> int:
    return min(result.summary.n_positive, result.summary.n_negative)
