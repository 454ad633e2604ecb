"""What the report says, for the HTML and the Word writer alike. It holds no row-level data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.spec import Spec
from roc_core.charts.chart import Chart
from roc_core.common.formatting import listed, shortened
from roc_core.report import sections
from roc_core.report.blocks import Block, Context, Figure, Text, TextTable
from roc_core.report.sections.journal import journal_table
from roc_core.report.sets import which_rows
from roc_core.report.writers.command import command_of
from roc_core.report.writers.methods import Paragraphs, paragraphs
from roc_core.report.writers.notes import all_notes
from roc_core.report.writers.summary import summary_table


@dataclass(frozen=True)
class Document:
    """Tables and figures are numbered in this order."""

    title: str
    paragraphs: Paragraphs
    tables: list[TextTable]
    figures: list[Figure]
    notes: list[str]
    command: str
    spec: Spec

    def charts(self) -> Iterator[tuple[str, Chart]]:
        """Each figure with its caption, which stands in for the title."""
        return ((figure.caption, replace(figure.draw(), heading="")) for figure in self.figures)

    def spec_for(self, chart: Chart) -> Spec:
        """How to draw a figure: a journal's column wide, or two for panels."""
        return self.spec.with_options(size="double" if chart.panels else "single")


def document_of(analysis: Analysis, source: str) -> Document:
    context = Context.of(analysis, "report")
    judged = which_rows(context.comparisons)
    blocks: list[Block] = []
    for section in sections.SECTIONS:
        rows = judged if section.follows_judged_rows else ""
        blocks += [replace(b, title=b.title + rows) if isinstance(b, TextTable) else b for b in section.blocks(context)]
    notes = [*all_notes(analysis, with_values=False), *(block.text for block in blocks if isinstance(block, Text))]
    tables = [journal_table(analysis), summary_table(analysis), *(b for b in blocks if isinstance(b, TextTable))]
    numbers = {table.title.removesuffix(judged): number for number, table in enumerate(tables, 1)}
    text = paragraphs(analysis)
    return Document(
        title_of(analysis),
        replace(text, result_paragraphs=[_with_table_numbers(own, numbers) for own in text.result_paragraphs]),
        tables,
        [block for block in blocks if isinstance(block, Figure)],
        list(dict.fromkeys(notes)),
        command_of(analysis.spec, source),
        analysis.spec,
    )


def _with_table_numbers(paragraph: str, numbers: dict[str, int]) -> str:
    """Text that stands alone names a table by its title (`see_table`). Here it has a number."""
    start, *pointers = re.split(r"the report's tables? (?=\")", paragraph)
    for title, number in numbers.items():
        pointers = [pointer.replace(f'"{title}"', f"Table {number}") for pointer in pointers]
    return "".join([start, *pointers])


def title_of(analysis: Analysis) -> str:
    names = analysis.spec.names
    if title := (names.title or "").strip():
        return shortened(title, len(title))
    scores = listed((result.name for result in analysis.results), most=len(analysis.results))
    return f"ROC analysis: {names.of_column(str(analysis.spec.study.outcome))} by {scores}"
