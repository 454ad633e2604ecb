import numpy as np
import pytest
from matplotlib.figure import Figure

import roc_core

OUTCOME, SCORES = [0, 0, 1, 1, 0], [1, 3, 2, 4, 0]
CURVES = {
    "plain": lambda: roc_core.roc(OUTCOME, SCORES),
    "counts": lambda: roc_core.roc(OUTCOME, SCORES, counts=[1, 2, 5, 3, 1]),
    "weights": lambda: roc_core.roc(OUTCOME, SCORES, weights=[1, 2, 5, 3, 1]),
    "follow-up": lambda: roc_core.time_roc(OUTCOME, SCORES, [9, 9, 1, 3, 2], horizons=5)[0],
}


@pytest.mark.parametrize("design", CURVES)
def test_the_plot_runs_from_corner_to_corner_and_encloses_the_auc(design):
    curve = CURVES[design]()
    points = curve.plot(Figure().add_subplot(), axis="fpr").lines[-1].get_xydata()
    assert points[[0, -1]] == pytest.approx(np.array([[0, 0], [1, 1]]))
    assert np.trapezoid(points[:, 1], points[:, 0]) == pytest.approx(curve.auc)
