"""Tables for spreadsheets: every cutoff, and the summary."""

import csv
import io
from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.problem import Problem
from roc_core.report.cutoff_table import CutoffTable
from roc_core.report.writers.csv_blocks import BOM, as_plain_text, csv_blocks
from roc_core.report.writers.summary import summary_table
from roc_core.report.writers.xlsx import workbook

EXCEL_ROWS = 1_048_576


def cutoffs_csv(analysis: Analysis) -> Iterator[bytes]:
    table = CutoffTable(analysis, as_plain_text)
    texts = (
        text for own in table.results for text in (own.score, own.group, own.positive_class, *own.scale.names.values())
    )
    if not "".join(filter(None, texts)).isascii():
        yield BOM
    yield from csv_blocks(table.table_of, table.parts)


def cutoffs_xlsx(analysis: Analysis) -> Iterator[bytes]:
    table = CutoffTable(analysis)
    if len(table) >= EXCEL_ROWS:
        raise Problem(
            f"There are {len(table):,} cutoffs, and a sheet in Excel holds {EXCEL_ROWS - 1:,}. Export them as CSV."
        )
    return workbook("Cutoffs", map(table.table_of, table.parts), "Summary", summary_table(analysis).lines)


def summary_csv(analysis: Analysis) -> Iterator[bytes]:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_plain_text, line) for line in summary_table(analysis).lines)
    yield BOM + text.getvalue().encode()
