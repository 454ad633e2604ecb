"""The methods and results paragraphs for a paper."""

from collections.abc import Iterator
from dataclasses import dataclass

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.report import sections
from roc_core.report.references import Citations
from roc_core.report.sections.study import in_each_set
from roc_core.version import VERSION


@dataclass(frozen=True)
class Paragraphs:
    methods: str
    results: str
    references: list[str]

    def __str__(self) -> str:
        return "\n\n".join([f"Methods. {self.methods}", f"Results. {self.results}", "\n".join(self.references)]) + "\n"


def paragraphs(analysis: Analysis) -> Paragraphs:
    cite = Citations()
    methods = [sentence for section in sections.SECTIONS for sentence in section.methods(analysis, cite)]
    methods.append(f"We used ROC Explorer {VERSION}.")
    return Paragraphs(" ".join(methods), " ".join(_results(analysis)), cite.references)


def _results(analysis: Analysis) -> Iterator[str]:
    for section in sections.SECTIONS:
        yield from section.participants(analysis)
    for result in (own for score in analysis.results for own in analysis.at_horizons(score)):
        for own in in_each_set(analysis, result):
            for section in sections.SECTIONS:
                yield from section.curve_results(analysis, own)
    comparisons = Comparisons.shown(analysis)
    for section in sections.SECTIONS:
        yield from section.results(comparisons)
