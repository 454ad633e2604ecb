"""The methods and results paragraphs for a paper."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.report import sections
from roc_core.report.references import Citations
from roc_core.report.sections.base import Section, Topic
from roc_core.report.sets import in_each_set
from roc_core.version import VERSION


@dataclass(frozen=True)
class Paragraphs:
    method_paragraphs: list[str]
    result_paragraphs: list[str]
    references: list[str]

    @property
    def methods(self) -> str:
        return " ".join(self.method_paragraphs)

    def __str__(self) -> str:
        methods, results = "\n\n".join(self.method_paragraphs), "\n\n".join(self.result_paragraphs)
        return "\n\n".join([f"Methods. {methods}", f"Results. {results}", "\n".join(self.references)]) + "\n"


def paragraphs(analysis: Analysis) -> Paragraphs:
    cite = Citations()
    methods = _joined([said for own in topic for said in own.methods(analysis, cite)] for topic in _by_topic())
    methods[-1] += f" We used ROC Explorer {VERSION}."
    return Paragraphs(methods, _joined(_results(analysis)), cite.references)


def _by_topic() -> Iterable[list[Section]]:
    topics: dict[Topic, list[Section]] = {topic: [] for topic in get_args(Topic)}
    topic: Topic = "study"
    for section in sections.SECTIONS:
        topic = section.topic or topic
        topics[topic].append(section)
    return topics.values()


def _results(analysis: Analysis) -> Iterator[list[str]]:
    """The sentences of each paragraph: who took part, each curve, and then each feature."""
    yield [said for section in sections.SECTIONS for said in section.participants(analysis)]
    for result in (own for score in analysis.results for own in analysis.at_horizons(score)):
        curves = in_each_set(analysis, result)
        yield [said for own in curves for section in sections.SECTIONS for said in section.curve_results(analysis, own)]
    comparisons = Comparisons.shown(analysis)
    for section in sections.SECTIONS:
        yield list(section.results(comparisons))


def _joined(groups: Iterable[list[str]]) -> list[str]:
    return [" ".join(sentences) for sentences in groups if sentences]
