import csv
import io

import pandas as pd
import pyarrow as pa
import pytest

import roc_core
from roc_core.report.writers.csv_blocks import as_plain_text, as_plain_texts

SHEET = """Ward 3;;;
id;y;s;=note
007;1;<0,5;NA
008;0;1,5;=1+1

009;1;2,5;µ
010;;3,5;-4e-3
011;0;<0,5;
"""


def written(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def test_rows_are_written_as_the_file_has_them(command, tmp_path):
    command(SHEET, "--cutoff", 2, "--derive", "high=s > 1", "--rows", tmp_path / "rows.csv")
    assert (tmp_path / "rows.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert written(tmp_path / "rows.csv") == [
        ["row", "id", "y", "s", "'=note", "high", "prediction", "cell"],
        ["3", "007", "1", "<0,5", "NA", "false", "negative", "false negative"],
        ["4", "008", "0", "1,5", "'=1+1", "true", "negative", "true negative"],
        ["6", "009", "1", "2,5", "µ", "true", "positive", "true positive"],
        ["7", "010", "", "3,5", "-4e-3", "true", "", "left out"],
        ["8", "011", "0", "<0,5", "", "false", "negative", "true negative"],
    ]


@pytest.mark.parametrize(("ending", "first"), [("xlsx", 2), ("parquet", 1), ("dta", 1)])
def test_stored_numbers_keep_their_digits(command, tmp_path, ending, first):
    frame = pd.DataFrame({"id": [1234567890123.0, 2, 3], "y": [0, 1, 1], "s": [0.1, 0.25, None]})
    path = tmp_path / f"table.{ending}"
    if ending == "dta":
        frame.to_stata(path, write_index=False)
    else:
        (frame.to_excel if ending == "xlsx" else frame.to_parquet)(path, index=False)
    command(path, "--rows", tmp_path / "rows.csv")
    assert [row[:4] for row in written(tmp_path / "rows.csv")[1:]] == [
        [f"{first}", "1234567890123", "0", "0.1"],
        [f"{first + 1}", "2", "1", "0.25"],
        [f"{first + 2}", "3", "1", ""],
    ]


def test_a_validation_file_numbers_its_own_rows(tmp_path):
    (tmp_path / "a.csv").write_text("y,s,only\n0,1,a\n1,2,b\n1,3,c\n")
    (tmp_path / "b.csv").write_text("Title\nS,y\n5,0\n9,0\n0,1\n")
    analysis = roc_core.analyze(tmp_path / "a.csv", outcome="y", score="s", test_file=tmp_path / "b.csv")
    assert analysis.rows()["row"].tolist() == [2, 3, 4, 3, 4, 5]
    wrong = analysis.rows("fp", sets="validation")
    assert wrong[["row", "s", "set"]].values.tolist() == [[4, 9, "validation"], [3, 5, "validation"]]
    assert wrong["only"].isna().all()


def test_a_name_alone_never_asks_for_the_rows(tmp_path):
    analysis = roc_core.analyze(pd.DataFrame({"y": [0, 1], "s": [1, 2]}), outcome="y", score="s")
    assert "cutoff" in written(analysis.save(tmp_path / "rows.csv"))[0]
    assert written(analysis.save(tmp_path / "rows.csv", "rows"))[0] == ["row", "y", "s", "prediction", "cell"]


def test_columns_are_escaped_as_single_texts_are():
    texts = ["=a", " +1+1", "-1", "-1e-5", "@x", "-", "-inf", "a=b", "+5%", "-2+3", "\t=1", "\v=1", "\u00a0=1"]
    assert as_plain_texts(pa.chunked_array([texts])).to_pylist() == list(map(as_plain_text, texts))
    assert [text for text in texts if as_plain_text(text) == text] == ["-1", "-1e-5", "-", "-inf", "a=b", "+5%"]
