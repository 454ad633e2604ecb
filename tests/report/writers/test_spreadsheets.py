import csv
import io
import re
import zipfile

import numpy as np
from python_calamine import CalamineWorkbook

from roc_core.report.writers import spreadsheets
from tests import oracles
from tests.cli.test_analyze import CELLS


def test_every_cutoff_at_full_precision(command, tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "BATCH", 70)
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
