import datetime
import decimal
import gzip
import io
import json
import struct
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
import xlsxwriter
import xlwt

FRAME = pd.DataFrame(
    {
        "id": [f"p{i}" for i in range(10)],
        "y": [0, 0, 0, 0, 0, 1, 1, 1, 1, 1],
        "s": [0.5, 1.25, 2.75, 3.5, 10.5, 1.2500000000001, 3.25, 9.75, 12.5, np.nan],
    }
)
CSV = FRAME.to_csv(index=False).encode()


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for position, row in enumerate(rows):
                sheet.write_row(position, 0, row)
    return content.getvalue()


def write_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for r, row in enumerate([FRAME.columns, *FRAME.astype(object).fillna("").to_numpy()]):
        for c, value in enumerate(row):
            sheet.write(r, c, value)
    book.save(path)


def write_sas7bdat(path):
    """No library writes this format. This is its 32-bit layout for columns of doubles, on two pages."""
    columns, size = {"y": FRAME["y"], "s": FRAME["s"]}, 4096

    def block(length, *fields):
        content = bytearray(length)
        for offset, layout, *values in fields:
            struct.pack_into("<" + layout, content, offset, *values)
        return content

    magic = bytes(12) + bytes.fromhex("c2ea8160b31411cfbd92080009c7318c181f1011")
    header = block(
        1024, (0, "32s", magic), (37, "B", 1), (70, "B", 20), (196, "3I", 1024, size, 2), (216, "8s", b"9.0401M0")
    )
    parts = [
        block(480, (0, "I", 0xF7F7F7F7), (20, "2I", 16, len(FRAME)), (36, "I", 2)),
        block(12, (0, "2I", 0xF6F6F6F6, 2)),
        block(48, (0, "IH", 0xFFFFFFFD, 36), (32, "8s", b"y   s   ")),
        block(36, (0, "IH", 0xFFFFFFFF, 24), (12, "3H2x3H", 0, 28, 1, 0, 32, 1)),
        block(44, (0, "IH", 0xFFFFFFFC, 32), (12, "2I2xBx2I2xB", 0, 8, 1, 8, 8, 1)),
        *[block(52, (0, "I", 0xFFFFFBFE))] * 2,
    ]
    about, end = block(size, (16, "3H", 0, len(parts), len(parts))), size
    for index, part in enumerate(parts):
        end -= len(part)
        about[end : end + len(part)] = part
        struct.pack_into("<2I", about, 24 + 12 * index, end, len(part))
    rows = np.column_stack(list(columns.values())).astype("<f8").tobytes()
    rows = rows.replace(struct.pack("<d", np.nan), bytes.fromhex("0000000000feffff"))
    path.write_bytes(header + about + block(size, (16, "2H", 256, len(FRAME)), (24, f"{len(rows)}s", rows)))


WRITERS = {
    "t.csv.gz": lambda path: path.write_bytes(gzip.compress(CSV)),
    "t.zip": lambda path: path.write_bytes(zipped(**{"d/t.csv": CSV, "__MACOSX/d/._t.csv": "x", "README.txt": "x"})),
    "xlsx.zip": lambda path: path.write_bytes(
        zipped(**{"t.xlsx": workbook(a=[FRAME.columns, *FRAME.astype(object).fillna("NA").to_numpy()])})
    ),
    "t.xlsx": lambda path: FRAME.to_excel(path, engine="xlsxwriter", startrow=2, startcol=1),
    "t.ods": lambda path: FRAME.to_excel(path, index=False),
    "t.xls": write_xls,
    "t.parquet": lambda path: FRAME.astype({"y": bool, "id": "category"}).to_parquet(path),
    "records.json": lambda path: FRAME.to_json(path, orient="records", double_precision=15, indent=1),
    "columns.json": lambda path: FRAME.to_json(path, double_precision=15),
    "index.json": lambda path: FRAME.to_json(path, orient="index", double_precision=15),
    "split.json": lambda path: FRAME.to_json(path, orient="split", double_precision=15),
    "table.json": lambda path: FRAME.to_json(path, orient="table", double_precision=15),
    "lists.json": lambda path: path.write_text(json.dumps(FRAME.to_dict("list")), "utf-16"),
    "rows.json": lambda path: path.write_text(json.dumps([list(FRAME), *FRAME.to_numpy().tolist()])),
    "t.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True, double_precision=15),
    "t.sav": lambda path: pyreadstat.write_sav(FRAME, path),
    "t.zsav": lambda path: pyreadstat.write_sav(FRAME, path, compress=True),
    "t.dta": lambda path: pyreadstat.write_dta(FRAME, path),
    "old.dta": lambda path: FRAME.to_stata(path, version=114),
    "t.xpt": lambda path: pyreadstat.write_xport(FRAME, path),
    "t.sas7bdat": write_sas7bdat,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_clean_result(command, tmp_path, name):
    WRITERS[name](tmp_path / name)
    found = command.curve(tmp_path / name)
    assert found == command.curve(CSV)
    assert (found["auc"]["estimate"], found["n_dropped"]) == (0.7, 1)


@pytest.mark.parametrize("name", ["t.csv.gz", "t.zip", "t.xlsx", "t.xls", "t.parquet", "t.jsonl", "t.sav", "t.dta"])
def test_a_cut_off_file_is_refused(command, tmp_path, name):
    WRITERS[name](tmp_path / name)
    content = (tmp_path / name).read_bytes()
    said = command.refusal(content[: len(content) // 3 + 5])
    assert "cut off" in said or "broken" in said


def test_sheets(command):
    table = [["y", "s"], [0, 1], [1, 2]]
    content = workbook(About=[["Ward 4"], ["2024"]], First=table, Second=[*table, [0, 3]], Blank=[])
    assert 'Read sheet "First", one of 4.' in command.notes(content)
    assert [command.curve(content, "--sheet", sheet)["n_negative"] for sheet in ("second", "3")] == [2, 2]
    assert '"First", "Second"' in command.refusal(content, "--sheet", "Third")
    assert "empty" in command.refusal(content, "--sheet", "Blank")


def test_a_sheet_with_typed_text_among_its_numbers(command):
    values = [1.234, "2,5", "<0,1", 3, datetime.date(2024, 3, 1), "n/a"]
    rows = [["Ward 4"], [], ["y", "s"], *([bool(i % 2), value] for i, value in enumerate(values))]
    result = command(workbook(data=rows))
    assert (result["curves"][0]["cutoff"]["value"], result["curves"][0]["n_dropped"]) == (2.5, 2)
    assert "2024-03-01" in " ".join(result["notes"])
    assert "decimal mark" in command.refusal(workbook(data=[["y", "s"], [0, 1.5], [1, "1,234"]]))


def test_totals_under_a_sheet(command):
    assert command.curve(workbook(data=[["id", "y", "s"], [1, 0, 1], [2, 1, 2], [], ["Total", 1, 3]]))["n_dropped"] == 1


def test_value_labels_and_declared_missing_codes(command, tmp_path):
    frame = pd.DataFrame({"y": [1, 1, 2, 2, 9, 2], "s": [1, 3, 2, 4, 2, 99]})
    labels = {"y": {1: "healthy", 2: "ill", 9: "refused"}, "s": {1: "z low", 4: "a high"}}
    path = tmp_path / "t.sav"
    pyreadstat.write_sav(frame, path, variable_value_labels=labels, missing_ranges={"y": [9], "s": [99]})
    assert "healthy (2 rows) and ill (2 rows)" in command.refusal(path)
    for positive in ("ill", "2", "2.0"):
        result = command(path, "--positive", positive)
        assert (result["positive"], result["curves"][0]["auc"]["estimate"]) == (["ill"], 0.75)


def test_a_label_outranks_its_code(command, tmp_path):
    frame = pd.DataFrame({"y": [0, 1], "s": np.float32([0.7, 0.2])})
    frame.to_stata(tmp_path / "t.dta", value_labels={"y": {0: "yes", 1: "no"}})
    assert command.curve(tmp_path / "t.dta")["cutoff"]["value"] == 0.7


@pytest.mark.parametrize(
    "scores",
    [
        pa.array([0.2, 0.7], pa.float32()),
        pa.array(map(decimal.Decimal, ["0.2", "0.7"])),
        pa.array(["0,2", "0,7"], pa.large_string()),
    ],
)
def test_parquet_types(command, tmp_path, scores):
    others = {"tags": [[1], []], "day": [datetime.date(2024, 1, 1)] * 2, "none": [None, None], "raw": [b"\xff", b""]}
    pq.write_table(pa.table({**others, "y": ["no", "yes"], "s": scores}), tmp_path / "t")
    assert command.curve(tmp_path / "t")["cutoff"]["value"] == 0.7


def test_json_lines_with_gaps_mixed_types_and_nesting(command):
    lines = '{"y": 0, "m": {"s": 0.1}}\n{"y": 1}\n\n{"y": "1", "m": {"s": "0.30000000000000004"}}\n{"m": {"s": "NA"}}'
    curve = command.curve(lines, "--score", "m.s")
    assert (curve["cutoff"]["value"], curve["n_dropped"]) == (0.30000000000000004, 2)


def test_zips_that_hold_no_single_table(command):
    assert '"a.csv" and "b.csv"' in command.refusal(zipped(**{"a.csv": CSV, "b.csv": CSV}))
    assert "no files" in command.refusal(zipped())
    assert "several times" in command.refusal(gzip.compress(gzip.compress(gzip.compress(CSV))))
