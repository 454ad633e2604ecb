"""What the report says, for the HTML and the Word writer alike. It holds no row-level data."""

from dataclasses import dataclass, replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.spec import Spec
from roc_core.common.formatting import listed, shortened
from roc_core.report import sections
from roc_core.report.blocks import Block, Context, Figure, Text, TextTable
from roc_core.report.sections.journal import journal_table
from roc_core.report.sections.study import which_rows
from roc_core.report.writers.command import command_of
from roc_core.report.writers.methods import Paragraphs, paragraphs
from roc_core.report.writers.notes import all_notes
from roc_core.report.writers.summary import summary_table


@dataclass(frozen=True)
class Document:
    """Tables and figures are numbered in this order. `figure_spec` is how to draw the figures."""

    title: str
    paragraphs: Paragraphs
    tables: list[TextTable]
    figures: list[Figure]
    figure_spec: Spec
    notes: list[str]
    command: str


def document_of(analysis: Analysis, source: str) -> Document:
    context = Context.of(analysis, "report")
    blocks: list[Block] = []
    for section in sections.SECTIONS:
        rows = which_rows(context.comparisons) if section.follows_judged_rows else ""
        blocks += [replace(b, title=b.title + rows) if isinstance(b, TextTable) else b for b in section.blocks(context)]
    notes = [*all_notes(analysis, with_values=False), *(block.text for block in blocks if isinstance(block, Text))]
    return Document(
        title_of(analysis),
        paragraphs(analysis),
        [journal_table(analysis), summary_table(analysis), *(b for b in blocks if isinstance(b, TextTable))],
        [block for block in blocks if isinstance(block, Figure)],
        analysis.spec.with_options(size="single", title=None),  # The title heads the report, not each figure.
        list(dict.fromkeys(notes)),
        command_of(analysis.spec, source),
    )


def title_of(analysis: Analysis) -> str:
    names = analysis.spec.names
    if title := (names.title or "").strip():
        return shortened(title, len(title))
    scores = listed((result.name for result in analysis.results), most=len(analysis.results))
    return f"ROC analysis: {names.of_column(str(analysis.spec.study.outcome))} by {scores}"
