import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.snapshot import snapshot
from roc_core.analysis.spec import Spec
from tests.analysis.test_derived import linked
from tests.tables.delimited.test_reader import table_of

SCORES = np.random.default_rng(0).normal(size=240)
ROWS = "".join(f"{row % 2},{score + row % 2},Hidden{row // 20}\n" for row, score in enumerate(SCORES))
TABLE = f"y,s,site\n{ROWS}1,,Hidden99\n"


def sites(*numbers):
    return tuple(("site", f"Hidden{number}") for number in numbers)


@pytest.mark.parametrize(
    "use",
    [
        {"where": sites(1, 3, 5, 7, 10, 99)},
        {"test": sites(0, 4, 11)},
        {"test": sites(0, 4, 11), "train": sites(1, 2, 3, 5)},
        {"group": "site"},
        {"fold": "site"},
        {"model": (("m", "s"), ("m", "site")), "score": ("s", "m")},
    ],
)
def test_a_link_holds_no_id_whatever_else_the_column_does(use):
    options = {"outcome": "y", "score": ("s",), "cluster": ("site",)} | use
    analysis = analyze(table_of(TABLE), Spec().with_options(**options))
    about, data = snapshot(analysis)
    assert "Hidden" not in f"{about} {pq.read_table(pa.BufferReader(data)).to_pydict()}"
    for before, after in zip(analysis.results, linked(analysis)[1].results, strict=True):
        assert after.auc.interval == pytest.approx(before.auc.interval)


def test_a_link_keeps_a_category_whose_shared_values_look_like_numbers():
    rows = "".join(f"{row % 2},{row % 7},{row % 3},in\n" for row in range(60)) + "1,1,unknown,out\n" * 200
    model = {"score": ("m",), "model": (("m", "s"), ("m", "stage")), "where": (("set", "in"),)}
    analysis = analyze(table_of(f"y,s,stage,set\n{rows}"), Spec().with_options(outcome="y", **model))
    assert len(analysis.models[0].terms) == len(linked(analysis)[1].models[0].terms) == 3


def test_a_link_opens_when_a_filters_value_has_no_usable_row():
    spec = Spec().with_options(outcome="y", score=("s",), where=(("site", "a"), ("site", "b")))
    assert linked(analyze(table_of("y,s,site\n0,1,a\n1,2,a\n1,,b\n0,3,c\n"), spec))[1].active.auc.estimate == 1
