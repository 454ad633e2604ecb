"""The report as one HTML file that needs nothing else."""

from roc_core.analysis.analysis import Analysis
from roc_core.charts.chart import Chart
from roc_core.charts.matplotlib_renderer import rendered
from roc_core.report.document import Document, document_of
from roc_core.report.table_layout import parts_of
from roc_core.report.writers.templating import filled


def report(analysis: Analysis, source: str) -> str:
    document = document_of(analysis, source)
    return filled(
        "report.html",
        document=document,
        tables=[parts_of(table) for table in document.tables],
        figures=[(caption, _svg(chart, document), bool(chart.panels)) for caption, chart in document.charts()],
    )


def _svg(chart: Chart, document: Document) -> str:
    svg = rendered(chart, document.spec_for(chart), "svg").decode()
    return svg[svg.index("<svg") :]
