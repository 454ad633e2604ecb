import numpy as np
import pytest


def area_under(series):
    return abs(np.sum(np.diff(series.x) * (series.y[1:] + series.y[:-1]) / 2))


@pytest.mark.parametrize(("axis", "start", "cursor"), [("specificity", 1, 2 / 3), ("fpr", 0, 1 / 3)])
def test_the_curve_joins_the_corners_and_encloses_the_auc(chart, axis, start, cursor):
    found = chart("roc", axis=axis)
    curve = found.series[-1]
    assert (found.x.start, found.x.end) == (start, 1 - start)
    assert (curve.x[[0, -1]].tolist(), curve.y[[0, -1]].tolist()) == ([start, 1 - start], [0, 1])
    assert area_under(curve) == pytest.approx(8 / 9)
    assert (found.cursors[0].x[0], found.cursors[0].y[0]) == pytest.approx((cursor, 2 / 3))


@pytest.mark.parametrize("focus", ["specificity", "sensitivity"])
def test_the_shaded_region_has_the_partial_auc(chart, focus):
    (region,) = [s for s in chart("roc", partial=(focus, 0.5, 1.0), resamples=20).series if s.kind == "area"]
    shoelace = abs(region.x @ np.roll(region.y, 1) - region.y @ np.roll(region.x, 1)) / 2
    assert shoelace == pytest.approx(1 / 3 * 2 / 3 + 1 / 6)
