import numpy as np
import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.spec import Spec
from roc_core.charts.catalogue import chart_of
from roc_core.charts.dots import MOST_DOTS
from tests.tables.delimited.test_reader import table_of


def dots(text, **options):
    chart = chart_of(analyze(table_of(text), Spec().with_options(outcome="y", score=("p",), **options)), "dots")
    return chart, [series.x for series in chart.series if series.kind == "dots"]


@pytest.mark.parametrize("lower", [(), ("p",)])
def test_the_line_parts_the_dots_as_the_cutoff_parts_the_subjects(lower):
    chart, (positives, negatives) = dots(
        "y,p\n1,inf\n1,3\n1,3\n1,1\n0,3\n0,2\n0,-inf\n", cutoff=(("p", "3"),), lower=lower
    )
    line = chart.cursors[0].x[0]
    assert (len(positives), len(negatives)) == (4, 3)
    assert ((positives > line).sum(), (negatives > line).sum()) == ((1, 0) if lower else (3, 1))


def test_a_large_class_is_thinned_to_its_quantiles_and_says_so():
    chart, (positives, negatives) = dots("y,p,n\n1,2,3000\n1,1,1000\n0,1,5\n", count="n")
    assert np.unique(positives, return_counts=True)[1].tolist() == [MOST_DOTS / 4, 3 * MOST_DOTS / 4]
    assert len(negatives) == 5
    assert f"{MOST_DOTS} evenly spaced quantiles" in chart.note


def test_weighted_dots_follow_the_weights():
    chart, (positives, _) = dots("y,p,w\n1,2,0.3\n1,1,0.1\n0,1,0.5\n0,2,0.1\n", weight="w")
    assert (positives == positives.max()).mean() == 0.75
    assert "weighted" in chart.note
