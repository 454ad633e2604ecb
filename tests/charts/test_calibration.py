import numpy as np
import pytest

from roc_core.charts.catalogue import chart_of
from roc_core.problem import Problem


def test_the_bins_lie_inside_a_square(chart):
    found = chart("calibration")
    bins = found.series[-1]
    assert (found.square, found.x.end) == (True, found.y.end)
    assert max(bins.x.max(), bins.high.max()) <= found.x.end
    assert ((bins.low <= bins.y) & (bins.y <= bins.high)).all()


def test_net_benefit_follows_its_formula(chart):
    treat_all, treat_none, score = chart("decision").series
    assert (treat_all.y[0], treat_none.y.tolist()) == (0.5, [0, 0])
    at = np.searchsorted(score.x, 0.5)  # Two positives and one negative are above this threshold.
    assert score.y[at] == pytest.approx(2 / 6 - 1 / 6 * score.x[at] / (1 - score.x[at]))


@pytest.mark.parametrize("name", ["calibration", "decision"])
def test_only_probabilities_are_drawn_and_all_of_them(study, name):
    found = chart_of(study(score=("shape", "risk", "gappy_risk")), name)
    assert [series.label for series in found.series if series.kind == "line"] == ["risk", "gappy_risk"]
    with pytest.raises(Problem, match="declare it"):
        chart_of(study(score=("shape",)), name)


@pytest.mark.parametrize("name", ["precision", "decision", "calibration"])
def test_a_model_with_gaps_is_compared_on_the_common_rows(study, name):
    found = chart_of(study(score=("risk", "gappy_risk")), name)
    whole, gappy = (series.y for series in found.series if series.kind in ("line", "steps"))
    assert whole == pytest.approx(gappy)
    assert found.series[0].y[0] == pytest.approx(0 if name == "calibration" else 1 / 3)
    assert "360 subjects" in found.note
