import numpy as np
import pytest


def test_the_steps_enclose_the_average_precision(chart):
    found = chart("precision")
    baseline, curve = found.series
    assert baseline.y.tolist() == [0.5, 0.5]
    assert np.diff(curve.x) @ curve.y[1:] == pytest.approx((1 + 1 + 3 / 4) / 3)
    assert (found.cursors[0].x[0], found.cursors[0].y[0]) == pytest.approx((2 / 3, 2 / 3))
