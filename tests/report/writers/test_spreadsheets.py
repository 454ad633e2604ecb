import csv
import io
import re
import zipfile

import numpy as np
import pyarrow as pa
from python_calamine import CalamineWorkbook

from roc_core.report import cutoff_table
from roc_core.report.writers import spreadsheets, xlsx
from tests import oracles
from tests.cli.test_analyze import CELLS


def test_every_cutoff_at_full_precision(command, tmp_path, monkeypatch):
    monkeypatch.setattr(cutoff_table, "BATCH", 70)
    rng = np.random.default_rng(0)
    pairs = [(i % 2, float(rng.random())) for i in range(300)]
    text = "y,s\n" + "".join(f"{y},{s!r}\n" for y, s in pairs)
    for name in ("t.csv", "t.xlsx"):
        command.text(text, "--table", tmp_path / name)
    as_csv = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))
    for header, *rows in (
        as_csv,
        CalamineWorkbook.from_path(tmp_path / "t.xlsx")
        .get_sheet_by_name("Cutoffs", load_merged_cells=False)
        .to_python(),
    ):
        records = [dict(zip(header, row, strict=True)) for row in rows]
        assert [float(r["cutoff"]) for r in records] == [*sorted(s for _, s in pairs), np.inf]
        for record in records:
            assert tuple(int(record[cell]) for cell in CELLS) == oracles.table_at(pairs, float(record["cutoff"]), ">=")
            assert float(record["sensitivity"]) == int(record["tp"]) / 150
    monkeypatch.setattr(spreadsheets, "EXCEL_ROWS", 301)
    assert "Export them as CSV" in command.refusal(text, "--table", tmp_path / "new.xlsx")
    assert not (tmp_path / "new.xlsx").exists()


def test_names_stay_text_in_spreadsheets(command, tmp_path, awkward):
    command.text(
        *awkward, "--table", tmp_path / "t.csv", "--summary", tmp_path / "s.csv", "--reproduce", tmp_path / "r.zip"
    )
    rows = zipfile.ZipFile(tmp_path / "r.zip").read("rows.csv")
    for content in ((tmp_path / "t.csv").read_bytes(), (tmp_path / "s.csv").read_bytes(), rows):
        cells = {cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row}
        assert any(cell.startswith("'=1+1") for cell in cells)
        assert [cell for cell in cells if re.match(r"[=+@]|-[^\di]", cell)] == []
    command.text(*awkward, "--table", tmp_path / "t.xlsx")
    sheet = zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet1.xml")
    assert (b"<t>=1+1</t>" in sheet, b"<f>" in sheet) == (True, False)


def test_a_workbook_gives_back_what_went_in():
    texts = ["a & <b>", " padded ", "_x0041_", "bell\a", None]
    numbers = [0.1 + 0.2, -1e-300, None, -np.inf, 2.0**53]
    table = pa.table({"text": texts, "number": numbers})
    content = b"".join(xlsx.workbook("Long", [table[:2], table[2:]], "Short", [["=x"]]))
    numbers[3] = "-inf"
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    expected = [["" if cell is None else cell for cell in row] for row in zip(texts, numbers, strict=True)]
    assert book.get_sheet_by_name("Long", load_merged_cells=False).to_python() == [["text", "number"], *expected]
    assert book.get_sheet_by_name("Short", load_merged_cells=False).to_python() == [["=x"]]
    assert b"<dimension" not in zipfile.ZipFile(io.BytesIO(content)).read(xlsx.LONG_SHEET)


def test_a_workbook_is_made_only_as_far_as_it_is_read():
    made = []
    tables = (made.append(part) or pa.table({"number": np.arange(1000)}) for part in range(100))
    for _ in xlsx.workbook("Long", tables, "Short", []):
        if made:
            break
    assert made == [0]
