import csv
import io

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roc_core.tables.delimited import body, row_index
from roc_core.tables.opening import open_table
from roc_core.tables.reading import Reading

NOTES = st.sampled_from(["plain", "", "NA", '"a, b"', '"two\nlines"', '"say ""hi"""', "µg", '5" disk'])
GAPS = st.sampled_from([None, None, None, None, "", ",,", " ", "  ,  ,\t"])


@given(
    st.lists(st.tuples(NOTES, GAPS), min_size=4, max_size=30),
    st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
    st.booleans(),
    st.sampled_from([0, 500]),
    st.randoms(use_true_random=False),
)
def test_any_row_is_found_with_its_number(rows, line_end, is_closed, few, random):
    lines = ["y,s,note"]
    for position, (note, gap) in enumerate(rows):
        lines += [f"{position % 2},{position}.50,{note}", *([] if gap is None else [gap])]
    text = line_end.join(lines) + line_end * is_closed
    parsed = enumerate(csv.reader(io.StringIO(text, newline="")), 1)
    expected = [(number, row) for number, row in parsed if "".join(row).strip()][1:]
    wanted = np.array(random.sample(range(len(rows)), 3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(row_index, "BLOCK", 16)
        patch.setattr(row_index, "STEP", 3)
        patch.setattr(body, "FEW_ROWS", few)
        table = open_table(pa.BufferReader(text.encode()), Reading(all_tables=True, header_row=1, footer_rows=0))
        columns = [column.to_pylist() for column in table.take(range(3), wanted)]
        numbers = table.row_numbers(wanted).tolist()
        assert len(table.read([1])[0].text) == len(expected)
    found = [(number, [cell or "" for cell in cells]) for number, *cells in zip(numbers, *columns, strict=True)]
    assert found == [expected[row] for row in wanted]


@pytest.mark.parametrize("middle", ["1,2,x\n", "\n", "\r\n", "\r", '1,2,"x\ny"\n'])
def test_usual_files_are_not_parsed_for_it(monkeypatch, middle):
    monkeypatch.setattr(row_index, "_by_parsing", pytest.fail)
    table = open_table(pa.BufferReader(f"y,s,t\n0,1,a\n{middle}1,3,b\n\n".encode()), Reading())
    assert table.row_numbers(np.array([len(table.head) - 1])).tolist() == [4]


def test_a_row_of_spaces_under_a_total_does_not_make_the_total_a_subject():
    table = open_table(pa.BufferReader(b"y,s\n0,1\n1,2\n0,3\n1,4\nTotal,10\n  ,  \n"), Reading())
    assert table.read([1])[0].text[: -table.summary_rows].to_pylist() == ["1", "2", "3", "4"]
