import numpy as np
import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.spec import Spec
from roc_core.charts.catalogue import chart_of
from tests.cli.markers import markers
from tests.tables.delimited.test_reader import table_of


def test_each_fold_is_drawn_faintly_under_their_mean():
    spec = Spec().with_options(outcome="y", score=("s",), fold="fold", axis="fpr")
    series = chart_of(analyze(table_of(markers().to_csv(index=False)), spec), "roc").series
    assert [one.kind for one in series] == ["guide", *["faint"] * 4, "line", "line"]
    areas = [np.trapezoid(one.y, one.x) for one in series]
    assert areas[-1] == pytest.approx(np.mean(areas[1:5]), abs=0.003)
    assert series[-1].label.startswith("s, mean of folds: 0.889")
