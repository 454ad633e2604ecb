"""Past a limit, the refusal comes within a cap on memory and on processor time."""

import gzip
import io
import json
import os
import resource
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from tests.tables.formats.test_formats import zipped

ROWS = b"0,1\n" * (1 << 20)


def far_corner():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["y", "s"])
        sheet.write(1_048_575, 16_383, 1)
    return content.getvalue()


def parquet(**columns):
    content = io.BytesIO()
    pq.write_table(pa.table(columns), content)
    return content.getvalue()


def one_long_text():
    return parquet(y=pa.DictionaryArray.from_arrays(pa.repeat(0, 100_000), ["x" * 100_000]), s=pa.repeat(0, 100_000))


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: ROWS * 3, "limit of 10 MB"),
        (lambda: gzip.compress(ROWS) * 2000, "Unpacked, the file is larger than the limit of 10 MB"),
        (lambda: zipped(**{"t.csv": ROWS * 5}), "limit of 10 MB"),
        (lambda: zipped(**{"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": ROWS * 5}), "limit of 10 MB"),
        (far_corner, "too large"),
        (lambda: parquet(y=pa.nulls(20_000_000, pa.int8())), "20,000,000 rows"),
        (one_long_text, "limit of 10 MB"),
        (lambda: b"y,s\n" + b"1" * (3 << 20), "line longer than the limit of 2 MB"),
        (lambda: (b"1," * 25_000 + b"1\n") * 3, "25,001 columns; the limit is 25,000"),
        (lambda: (b"1," * 900_000 + b"1\n") * 3, "the limit is 25,000"),
        (lambda: json.dumps([{f"k{i}": 1} for i in range(100_000)]).encode(), "limit"),
    ],
)
def test_refusals(tmp_path, make, said):
    (tmp_path / "input").write_bytes(make())
    command = [sys.executable, "-m", "roc_core", "analyze", tmp_path / "input", "--outcome", "y", "--score", "s"]
    lean = {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1", "ROC_MAX_UPLOAD_MB": "10"}
    done = subprocess.run(command, env=os.environ | lean, preexec_fn=cap, capture_output=True, text=True)
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr
