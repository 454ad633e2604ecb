from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.further_columns import MOST_FURTHER
from roc_core.analysis.snapshot import restored, snapshot
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import loaded
from roc_core.problem import Problem
from tests.tables.delimited.test_reader import table_of

COLUMNS = {
    "y": "0 0 0 0 0 0 1 1 1 1 1 1 1",
    "s": "1 2 3 4 5 6 3 4 5 6 7 8 NA",
    "commas": "1,5 0,25 1.234,5 2 3,5 1 4,5 2,5 6 0,5 7 9,25 777,25",
    "coded": "3 999 5 4 2 999 6 999 7 4 8 5 3",
    "limits": "<0,5 <0,5 1 2 1,5 <0,2 3 >50 2,5 <0,5 4 >50 <0,777",
    "words": "ND 1 ND 2 3 ND 4 2 5 lost 6 7 Hidden",
    "grade": "low low mid low mid high mid high high low high mid Hidden",
    "ward": "a b A b a b a b a b a b Hidden",
    "doubtful": "1,234 2.5 3,5 1 1 1 1 1 1 1 1 1 1",
    "patient": "801 801 802 802 803 803 804 804 805 805 806 806 807",
    "secret": " ".join(["Hidden"] * 13),
}
TABLE = "\n".join(map(";".join, zip(*([name, *cells.split()] for name, cells in COLUMNS.items()), strict=True)))
SHARED = Spec().with_options(outcome="y", score=("s",), independent=True)


def link_of(table, spec, *further):
    about, data = snapshot(analyze(table, spec), further)
    everything = f"{about} {pq.read_table(pa.BufferReader(data)).to_pydict()}"
    return restored(about, pa.BufferReader(data)), loaded(about["spec"]), everything


def figures(table, spec):
    return [(own.name, own.summary, own.text) for own in analyze(table, spec).results]


@pytest.mark.parametrize(
    ("column", "prepared", "tried"),
    [
        ("commas", {}, {}),
        ("limits", {}, {"cutoff": (("", "<0.5"),)}),
        ("coded", {"missing": (("coded", "999"),)}, {}),
        ("coded", {"measured": (("coded", "999"),)}, {}),
        ("words", {"below": (("words", "ND"),)}, {}),
        ("grade", {}, {"levels": (("grade", "low"), ("grade", "mid"), ("grade", "high"))}),
        ("ward", {}, {"score": ("s",), "group": "ward"}),
        ("double", {"derive": (("double", "limits * 2"),)}, {}),
        ("high", {"derive": (("high", "commas > 2"),)}, {"score": ("s",), "group": "high"}),
    ],
)
def test_a_further_column_gives_a_visitor_the_owners_figures(column, prepared, tried):
    spec, tried = SHARED.with_options(**prepared), {"score": (column,)} | tried
    expected = figures(table_of(TABLE.rpartition("\n")[0]), spec.with_options(**tried))
    table = table_of(TABLE)
    for _ in range(2):  # The second time, from the link itself.
        table, spec, everything = link_of(table, spec, column)
        assert table.names == ["y", "s", column]
        assert figures(table, spec.with_options(**tried)) == expected
        assert [word for word in ("Hidden", "777") if word in everything] == []


@pytest.mark.parametrize(("column", "value"), [("coded", "999"), ("words", "ND")])
def test_an_open_question_is_asked_of_the_visitor(column, value):
    table, spec = table_of(TABLE), SHARED
    answer = {"score": (column,), "missing": ((column, value),)}
    expected = figures(table_of(TABLE.rpartition("\n")[0]), spec.with_options(**answer))
    for _ in range(2):
        table, spec, _ = link_of(table, spec, column)
        with pytest.raises(Problem, match=value) as asked:
            analyze(table, spec.with_options(score=(column,)))
        assert asked.value.questions
        assert figures(table, spec.with_options(**answer)) == expected


def test_the_first_rows_show_numbers_words_and_limits():
    table, *_ = link_of(table_of(TABLE), SHARED, "words", "limits")
    assert [list(row) for row in table.head[:3]] == [["0", 1, "<0.5", "ND"], ["0", 2, "<0.5", 1], ["0", 3, 1, "ND"]]


@pytest.mark.parametrize("first", [2**60, 10**22])
def test_long_ids_keep_their_digits(first):
    ids = [str(first + row // 2) for row in range(12)]
    table, spec = table_of("y,s,barcode\n" + "\n".join(f"{n % 2},{n},{own}" for n, own in enumerate(ids))), SHARED
    for _ in range(2):
        table, spec, _ = link_of(table, spec, "barcode")
        assert table.read([2])[0].take(np.arange(12)).to_pylist() == ids
        clustered = analyze(table, spec.with_options(independent=False, cluster=("barcode",)))
        assert clustered.flow.clustering.n_clusters == 6


def test_a_declared_order_is_kept_without_the_grades_of_other_rows():
    ordered = replace(table_of(TABLE), levels={"grade": ("low", "mid", "Hidden", "high")})
    table, spec, everything = link_of(ordered, SHARED, "grade")
    assert analyze(table, spec.with_options(score=("grade",))).active.auc.estimate == pytest.approx(26 / 36)
    assert "Hidden" not in everything


def test_value_labels_are_kept_for_the_shared_rows(tmp_path):
    frame = pd.DataFrame({"y": [0, 1, 0, 1, 1], "s": [1, 2, 3, 4, np.nan], "sex": [1, 1, 2, 2, 3]})
    pyreadstat.write_sav(frame, tmp_path / "t", variable_value_labels={"sex": {1: "male", 2: "female", 3: "Hidden"}})
    table, spec, everything = link_of(table_of((tmp_path / "t").read_bytes()), SHARED, "sex")
    assert analyze(table, spec.with_options(group="sex")).flow.groups == ("male", "female")
    assert analyze(table, spec.with_options(score=("sex",))).active.auc.estimate == 0.5
    assert "Hidden" not in everything


def test_anonymised_ids_stay_anonymous():
    derived = (("copy", "Patient + 0"), ("again", "copy * 1"))
    spec = SHARED.with_options(independent=False, derive=derived)  # The repeated ID is found unasked.
    assert "801" not in link_of(table_of(TABLE), spec, "patient")[2]
    for name in dict(derived):
        with pytest.raises(Problem, match="keeps anonymous"):
            link_of(table_of(TABLE), spec, name)


@pytest.mark.parametrize(
    ("further", "reason"),
    [
        (["doubtful"], "Choose the decimal mark"),
        (["absent"], 'no column "absent"'),
        (list(map(str, range(MOST_FURTHER + 1))), "Untick some"),
    ],
)
def test_what_cannot_be_included_is_refused(further, reason):
    with pytest.raises(Problem, match=reason):
        link_of(table_of(TABLE), SHARED, *further)
