"""The report as one HTML file that needs nothing else."""

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.spec import Spec
from roc_core.charts.chart import Chart
from roc_core.charts.matplotlib_renderer import rendered
from roc_core.report.document import document_of
from roc_core.report.table_layout import parts_of
from roc_core.report.writers.templating import filled


def report(analysis: Analysis, source: str) -> str:
    document = document_of(analysis, source)
    return filled(
        "report.html",
        document=document,
        tables=[parts_of(table) for table in document.tables],
        figures=[(figure.caption, _svg(figure.draw(), document.figure_spec)) for figure in document.figures],
    )


def _svg(chart: Chart, spec: Spec) -> str:
    svg = rendered(chart, spec, "svg").decode()
    return svg[svg.index("<svg") :]
