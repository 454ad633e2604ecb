"""Tables for spreadsheets: every cutoff, and the summary."""

import csv
import io
import math
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

import numpy as np
import pyarrow as pa

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.concurrency import give_way
from roc_core.common.streams import blocks
from roc_core.problem import Problem
from roc_core.report.sections.study import all_results
from roc_core.report.writers.csv_blocks import BOM, as_plain_text, csv_bytes
from roc_core.report.writers.summary import summary_table

EXCEL_ROWS = 1_048_576
BATCH = 50_000
EXCEL_BATCH = 2_000  # About a quarter of a second's work.


def _batches(analysis: Analysis, escape: bool) -> Iterator[pa.Table]:
    spec, results = analysis.spec, _with_rows(analysis)
    has_names = any(result.scale.names for result in results)

    def text(value: str | None) -> str | None:
        return as_plain_text(value) if value and escape else value

    for result in results:
        points = result.curve.attainable(spec.cutoffs.strict)[:: int(result.curve.sign)]
        names = {"score": result.score} | ({"group": result.group} if spec.study.group else {})
        names |= {"class": result.positive_class} if spec.scores.classes else {}
        names |= {"rows": "validation" if result.is_validation else "training"} if spec.study.validation else {}
        for start in range(0, len(points), BATCH):
            own = points[start : start + BATCH]
            cutoffs = result.curve.cutoffs_at(np.arange(own.start, own.stop, own.step), spec.cutoffs.strict)
            columns = {
                key: pa.repeat(pa.scalar(text(v), pa.string()), len(own))
                for key, v in (names | {"rule": result.rule}).items()
            }
            if result.horizon is not None:
                columns["horizon"] = pa.repeat(float(result.horizon), len(own))
            columns["cutoff"] = pa.array(cutoffs)
            if has_names:
                columns["cutoff_name"] = pa.array(
                    [text(result.scale.names.get(c)) for c in cutoffs.tolist()], pa.string()
                )
            columns |= vars(result.table_at(cutoffs))
            if spec.study.weight or spec.study.time:  # The cells are weights, so the rows are given too.
                tp, fp = result.curve.subjects_at(np.arange(own.start, own.stop, own.step))
                rows = {"tp": tp, "fp": fp, "tn": result.curve.n_negative - fp, "fn": result.curve.n_positive - tp}
                columns |= {f"{cell}_rows": counts for cell, counts in rows.items()}
            for name, rate in result.rates_at(cutoffs).items():
                ends = (
                    {f"{name}_low": rate.low, f"{name}_high": rate.high}
                    if name in ("sensitivity", "specificity")
                    else {}
                )
                columns |= {
                    key: pa.array(values, from_pandas=True) for key, values in ({name: rate.estimate} | ends).items()
                }
            yield pa.table(columns)


def _with_rows(analysis: Analysis) -> list[Result]:
    return [result for result in all_results(analysis) if len(result.curve.keys)]


def cutoffs_csv(analysis: Analysis) -> Iterator[bytes]:
    for index, batch in enumerate(_batches(analysis, escape=True)):
        if index == 0 and not all(
            f"{result.score}{result.name}{result.group}".isascii() for result in _with_rows(analysis)
        ):
            yield BOM
        yield csv_bytes(batch, with_header=index == 0)


def check_fits_excel(analysis: Analysis) -> None:
    rows = sum(len(result.curve.attainable(analysis.spec.cutoffs.strict)) for result in _with_rows(analysis))
    if rows >= EXCEL_ROWS:
        raise Problem(f"There are {rows:,} cutoffs, and a sheet in Excel holds {EXCEL_ROWS - 1:,}. Export them as CSV.")


class _AllDigits(float):
    """XlsxWriter writes 16 digits, and a cutoff can need 17."""

    def __format__(self, _: str) -> str:
        return repr(float(self))


def cutoffs_xlsx(analysis: Analysis) -> Iterator[bytes]:
    import xlsxwriter

    check_fits_excel(analysis)
    # XlsxWriter removes its working files only when it finishes, so they get a folder that goes in any case.
    with tempfile.TemporaryFile() as file, tempfile.TemporaryDirectory() as folder:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder})
        cutoffs, summary = book.add_worksheet("Cutoffs"), book.add_worksheet("Summary")
        with closing(cutoffs.row_data_fh), closing(summary.row_data_fh):
            _fill(cutoffs, _cutoff_rows(analysis), width=15)
            _fill(summary, summary_table(analysis).lines, width=30)
            book.close()
        file.seek(0)
        yield from blocks(file.read)


def _fill(sheet: Any, rows: Iterable[Iterable[object]], width: int) -> None:
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, 30, width)
    for r, row in enumerate(rows):
        if r % EXCEL_BATCH == 0:
            give_way()
        for c, cell in enumerate(row):
            if isinstance(cell, int | float) and math.isfinite(cell):
                sheet.write_number(r, c, _AllDigits(cell))
            elif cell is not None:
                sheet.write_string(r, c, str(cell))


def _cutoff_rows(analysis: Analysis) -> Iterator[Iterable[object]]:
    for index, batch in enumerate(_batches(analysis, escape=False)):
        if index == 0:
            yield batch.column_names
        yield from zip(*batch.to_pydict().values(), strict=True)


def summary_cells(analysis: Analysis) -> list[list[str]]:
    return [list(map(as_plain_text, line)) for line in summary_table(analysis).lines]


def summary_csv(analysis: Analysis) -> Iterator[bytes]:
    text = io.StringIO()
    csv.writer(text).writerows(summary_cells(analysis))
    yield BOM + text.getvalue().encode()
