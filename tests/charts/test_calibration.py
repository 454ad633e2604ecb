import numpy as np
import pytest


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
