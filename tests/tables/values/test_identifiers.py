import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from roc_core.common.labels import MISSING
from roc_core.tables.table import Cells
from roc_core.tables.values.identifiers import identifiers_of

SAME_END = " at the central hospital"
IDS = ["7", " 7", "07", "12", "9" * 19, "P1", "p1 ", "é" * 9, "É" * 9, "a" + SAME_END, "b" + SAME_END, "NA", " ", None]


def codes_of(*chunks):
    return identifiers_of(Cells(pa.chunked_array(chunks, pa.string()))).codes.tolist()


@given(st.lists(st.lists(st.sampled_from(IDS), max_size=4), max_size=3))
def test_rows_share_a_code_exactly_where_they_share_an_id(chunks):
    codes = codes_of(*chunks, ["footer"])
    ids = [(text or "").strip().lower() for chunk in [*chunks, ["footer"]] for text in chunk]
    assert [code == -1 for code in codes] == [id in MISSING for id in ids]
    pairs = {(id, code) for id, code in zip(ids, codes, strict=True) if code >= 0}
    assert sorted(code for _, code in pairs) == list(range(len(set(ids) - set(MISSING))))


def test_a_gap_or_a_footer_leaves_whole_numbers_in_order():
    ids = ["30", "4", "30", "12"]
    assert codes_of(ids) == [2, 0, 2, 1]
    assert codes_of(ids, [None, "End of report"]) == [2, 0, 2, 1, -1, 3]


def test_a_column_with_no_id():
    assert codes_of([None, "NA"]) == [-1, -1]
