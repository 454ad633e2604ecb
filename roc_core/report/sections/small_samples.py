"""Cautions for classes too small for their intervals to hold."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.formatting import counted
from roc_core.report.blocks import Note
from roc_core.report.sections.base import Section
from roc_core.report.sections.study import in_each_set

SMALL_CLASS = 30


class SmallSamplesSection(Section):
    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        if small := sum(0 < _smaller_class(own) <= SMALL_CLASS for own in analysis.groups(result)):
            text = f"In {counted(small, 'group')}, a class has {SMALL_CLASS} or fewer: too few to trust the intervals."
            yield Note("small-groups", text)
        for own in in_each_set(analysis, result):
            if (fewest := _smaller_class(own)) <= SMALL_CLASS:
                where = " among the held-out rows" if own.is_validation else ""
                size = f"The smaller class has only {counted(fewest, 'subject')}{where}"
                yield Note("small-class", f"{size}: too few to trust the intervals.")


def _smaller_class(result: Result) -> int:
    return min(result.summary.n_positive, result.summary.n_negative)
