"""The report: one HTML file that needs nothing else, and holds no row-level data."""

from collections.abc import Iterator
from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.charts.chart import Chart
from roc_core.charts.matplotlib_renderer import rendered
from roc_core.common.formatting import listed, shortened
from roc_core.report import sections
from roc_core.report.blocks import Block, Context, Figure, Text, TextTable
from roc_core.report.sections.study import which_rows
from roc_core.report.writers.command import command_of
from roc_core.report.writers.methods import paragraphs
from roc_core.report.writers.notes import all_notes
from roc_core.report.writers.summary import summary_table
from roc_core.report.writers.templating import filled

CURVES_A_TABLE = 3


def report(analysis: Analysis, source: str) -> str:
    spec, context = analysis.spec, Context.of(analysis, "report")
    blocks: list[Block] = []
    for section in sections.SECTIONS:
        rows = which_rows(context.comparisons) if section.follows_judged_rows else ""
        blocks += [replace(b, title=b.title + rows) if isinstance(b, TextTable) else b for b in section.blocks(context)]
    tables = [block for block in blocks if isinstance(block, TextTable)]
    return filled(
        "report.html",
        title=f"ROC analysis: {shortened(str(spec.study.outcome))} by {listed(own.name for own in analysis.results)}",
        paragraphs=paragraphs(analysis),
        grids=[*_summary_tables(analysis), *tables],
        figures=[(block.caption, _svg(block.draw(), analysis)) for block in blocks if isinstance(block, Figure)],
        notes=[*all_notes(analysis, with_values=False), *(block.text for block in blocks if isinstance(block, Text))],
        command=command_of(spec, source),
    )


def _svg(chart: Chart, analysis: Analysis) -> str:
    svg = rendered(chart, analysis.spec.with_options(size="single"), "svg").decode()
    return svg[svg.index("<svg") :]


def _summary_tables(analysis: Analysis) -> Iterator[TextTable]:
    """The summary, split so that each part fits the width of a page."""
    whole = summary_table(analysis)
    for start in range(1, len(whole.header), CURVES_A_TABLE):
        header, *lines = ([line[0], *line[start : start + CURVES_A_TABLE]] for line in whole.lines)
        yield TextTable(whole.kind, "Summary" if start == 1 else "Summary, continued", header, lines)
