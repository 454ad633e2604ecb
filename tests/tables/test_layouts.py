import io
import struct

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

import roc_core
from roc_core.problem import Problem
from tests.tables.delimited.test_reader import BODY, LONG, each_row, table_of

NAMED = "name,y,s\n" + each_row("p{i},{},{}")


def test_rows_are_numbered_as_in_the_spreadsheet():
    table = table_of("Ward 4\n\nid,y,s\nno.,0/1,mg/L\n1,0,2\n\n2,1,3\n3,1,4\nMean,1,3\n")
    roles = ["title", "other", "names", "units", "data", "other", "data", "data", "summary"]
    assert [(row.number, row.role) for row in table.sheet_rows] == list(enumerate(roles, 1))
    assert table.row_numbers(np.arange(3)).tolist() == [5, 7, 8]


@pytest.mark.parametrize("body", [BODY, LONG], ids=["short", "long"])
def test_a_second_table_is_left_out(body):
    table = table_of("y,s\n" + body + "\nQC\nlevel,value,lot\n" + "1,50,7\n" * 30)
    assert (table.names, len(table.read([1])[0].text)) == (["y", "s"], body.count("\n"))


def test_a_gap_before_a_subject_with_no_number_is_no_second_table():
    assert len(table_of("id,y,s\na,well,1\nb,well,2\n\nc,ill,ND\nd,ill,3\ne,ill,4\n").head) == 5


def test_last_rows_are_asked_about_only_if_in_doubt():
    assert table_of(NAMED + "Median,0,3\nIQR,1,8\n").summary_rows == 2
    with pytest.raises(Problem) as asked:
        table_of(NAMED + "Max,1,12.5\n")
    assert [dict(a.options) for a in asked.value.questions[0].answers] == [{"footer_rows": 1}, {"footer_rows": 0}]


def test_likely_layouts():
    assert not table_of("y,s\n" + BODY).likely_layouts
    classes = table_of("Controls,Patients\n1.1,2.2\n2.0,3.6\n2.4,4.8\n,6.1\n").likely_layouts
    assert classes[0].options == (("class_columns", ("Patients", "Controls")),)
    wide = table_of("id,a,b,c,d,e,f\ny,0,0,0,1,1,1\ns,1.1,2,3,4,5,6\n").likely_layouts
    assert wide[0].options == (("transpose", True),)


def test_frames_are_reshaped_too():
    classes = pd.DataFrame({"ill": [2, 3, 4], "well": [1, 2.5, None]})
    wide = pd.DataFrame([["y", 1, 1, 1, 0, 0], ["s", 2, 3, 4, 1, 2.5]])
    for analysis in (
        roc_core.analyze(classes, class_columns=["ill", "well"]),
        roc_core.analyze(wide, transpose=True, outcome="y", score="s"),
    ):
        assert analysis.to_dict()["curves"][0]["auc"]["estimate"] == pytest.approx(5 / 6)


def test_merged_cells_and_formulas_without_values():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["y", "s", "twice"])
        sheet.merge_range("B3:B4", "well")
        sheet.merge_range("B5:B6", "ill")
        sheet.write_column("C3", [1, 2, 3, 4])
        sheet.write_column("D3", ["=C3*2"] * 4)
    table = table_of(content.getvalue())
    assert (table.read([0])[0].text.to_pylist(), table.row_numbers(np.arange(1))[0]) == (
        ["well", "well", "ill", "ill"],
        3,
    )
    with pytest.raises(Problem, match="formulas"):
        table.read([2])


def test_the_weight_variable_of_spss(tmp_path):
    frame = pd.DataFrame({"note": ["twelve chars", "b"], "y": [0, 1], "Frequency_n": [3, 4]})
    pyreadstat.write_sav(frame, tmp_path / "t.sav", column_labels=["A note", "Ill", "Cases"])
    content = bytearray((tmp_path / "t.sav").read_bytes())
    struct.pack_into("<i", content, 76, 4)
    assert table_of(bytes(content)).count_column == "Frequency_n"
