"""Everything that can be exported, by what it is and the ending of its file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from roc_core.analysis.analysis import Analysis
from roc_core.charts.catalogue import chart_of
from roc_core.charts.matplotlib_renderer import FORMATS, rendered
from roc_core.common.formatting import listed
from roc_core.problem import Problem
from roc_core.report.row_tables import every_row
from roc_core.report.writers import spreadsheets, word
from roc_core.report.writers.html import report
from roc_core.report.writers.methods import paragraphs
from roc_core.report.writers.rows import rows_csv
from roc_core.report.writers.scripts import bundle

Writer = Callable[[Analysis, str], Iterator[bytes]]  # It also gets the name of the table's file.


@dataclass(frozen=True)
class Export:
    help: str
    writers: dict[str, Writer]


def _figure(kind: str, analysis: Analysis, _: str) -> Iterator[bytes]:
    yield rendered(chart_of(analysis, analysis.spec.display.chart), analysis.spec, kind)


EXPORTS = {
    "figure": Export(
        "The chart that --chart names",
        {kind: partial(_figure, kind) for kind in FORMATS} | {"tif": partial(_figure, "tiff")},
    ),
    "table": Export(
        "Every cutoff",
        {"csv": lambda a, _: spreadsheets.cutoffs_csv(a), "xlsx": lambda a, _: spreadsheets.cutoffs_xlsx(a)},
    ),
    "rows": Export(
        "The rows as read, with their row number, prediction and cell of the 2x2 table",
        {"csv": lambda a, _: rows_csv(every_row(a))},
    ),
    "summary": Export(
        "The summary table; for Word, the journal table",
        {"csv": lambda a, _: spreadsheets.summary_csv(a), "docx": lambda a, _: iter([word.summary_docx(a)])},
    ),
    "methods": Export("The methods and results paragraphs", {"txt": lambda a, _: iter([str(paragraphs(a)).encode()])}),
    "report": Export(
        "The report",
        {
            "html": lambda a, source: iter([report(a, source).encode()]),
            "docx": lambda a, source: iter([word.report_docx(a, source)]),
        },
    ),
    "reproduce": Export("The rows, with scripts for Python and R", {"zip": lambda a, _: bundle(a)}),
}


def writer_of(what: str, ending: str) -> Writer:
    writers = EXPORTS[what].writers
    if (writer := writers.get(ending.lower())) is None:
        raise Problem(f"The file for --{what} must end in {listed((f'.{known}' for known in writers), last='or')}.")
    return writer


def begun(content: Iterator[bytes]) -> Iterator[bytes]:
    """Its first block is made now, so that a refusal comes before anything is written or sent."""
    return chain([next(content)], content)
