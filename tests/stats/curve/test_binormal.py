import numpy as np
import pytest
from scipy.stats import norm

from roc_core.stats.curve.binormal import binormal
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design


def test_hanley_and_mcneils_ratings():
    ratings, counts = np.tile(np.arange(5.0), 2), np.array([33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    found = binormal(Curve.of(np.arange(10) >= 5, ratings, counts), 0.95)
    assert (found.auc.estimate, found.a, found.b) == pytest.approx((0.911, 1.657, 0.713), abs=0.001)


def test_only_the_order_matters_and_the_interval_covers():
    rng, y, held = np.random.default_rng(0), np.arange(160) < 60, []
    for _ in range(200):
        scores = np.where(y, rng.normal(2, 2, 160), rng.normal(size=160))
        found = binormal(Curve.of(y, scores), 0.95)
        held.append(found.auc.low <= norm.cdf(2 / 5**0.5) <= found.auc.high)
    assert 0.92 <= np.mean(held) <= 0.98
    assert binormal(Curve.of(y, -np.exp(scores), direction="lower"), 0.95) == found
    copies = Curve.under(Design(y.repeat(4), clusters=np.arange(160).repeat(4)), scores.repeat(4))
    assert binormal(copies, 0.95).auc.interval == pytest.approx(found.auc.interval, abs=0.01)


@pytest.mark.parametrize("scores", [[1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1], [1, 2, 3, 3, 4, 5]])
def test_no_fit_without_overlap_or_three_grades(scores):
    assert binormal(Curve.of(np.arange(6) >= 3, np.array(scores, float)), 0.95) is None
