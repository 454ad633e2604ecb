"""Coverage and the level of tests, where the plain methods fail."""

import numpy as np
import pytest
from scipy.stats import beta, norm

from roc_core.stats.curve.curve import Curve, auc_estimate
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.design.design import Design
from roc_core.stats.inference.bootstrap import BAND_GRID, BootstrapStatistics, bootstrap
from roc_core.stats.inference.delong import paired_tests, unpaired_tests
from roc_core.stats.inference.paired import PairedScores


def binormal(rng, positives, negatives, auc, spread=1):
    y = np.arange(positives + negatives) < positives
    noise = rng.normal(size=len(y))
    return y, np.where(y, spread * noise + norm.ppf(auc) * np.hypot(1, spread), noise)


def test_the_auc_interval_covers_where_the_logit_one_does_not():
    rng = np.random.default_rng(0)
    curves = [Curve.of(*binormal(rng, 10, 100, 0.9, spread=3)) for _ in range(1200)]
    wilson, logit = (
        np.mean([own.low <= 0.9 <= own.high for own in (auc_estimate(curve, method, 0.95) for curve in curves)])
        for method in ("wilson", "logit")
    )
    assert logit < 0.9 < 0.93 <= wilson


def test_the_band_and_the_partial_auc_cover():
    rng, part, at = np.random.default_rng(0), PartialRange("specificity", 0.8, 1), BAND_GRID.tolist().index(0.01)
    alarms = np.linspace(0, 0.2, 20_001)[1:]
    heights = norm.cdf(norm.ppf(0.9) * 2**0.5 + norm.ppf(alarms))
    band, area, wanted = [], [], BootstrapStatistics(band=True, partial_range=part)
    for _ in range(300):
        found = bootstrap(Curve.of(*binormal(rng, 15, 15, 0.9)), wanted, 400, 0, 0.95)
        band.append(found.band.low[at] <= heights[999] <= found.band.high[at])
        area.append(found.partial_auc[0] <= 0.2 * heights.mean() <= found.partial_auc[1])
    assert min(np.mean(band), np.mean(area)) >= 0.93


def test_for_one_proportion_the_draws_give_beta_quantiles():
    curve = Curve.of(np.array([True, True, False]), np.array([2.0, 0, 1]), np.array([7, 3, 10**9]))
    band = bootstrap(curve, BootstrapStatistics(band=True), 20_000, 0, 0.95).band
    assert (band.low[50], band.high[50]) == pytest.approx(beta.ppf([0.025, 0.975], [7.3, 7.7], [3.7, 3.3]), abs=0.01)


def rejections(tests):
    """Without the guard and with it. The interval must tell the same as p."""
    assert all((test.p < 0.05) == (not test.difference.low <= 0 <= test.difference.high) for _, test in tests)
    return np.mean([[test.p < 0.05 for test in pair] for pair in tests], axis=0)


def test_the_unpaired_test_keeps_its_level():
    rng = np.random.default_rng(0)
    studies = [[Curve.of(*binormal(rng, n, n, 0.95)) for n in (15, 100)] for _ in range(400)]
    plain, guarded = rejections([[unpaired_tests(own, 0.95, on)[0] for on in (False, True)] for own in studies])
    assert guarded <= 0.075 < 0.1 < plain


def test_the_paired_test_keeps_its_level():
    rng, tests = np.random.default_rng(0), []
    for _ in range(500):
        (y, a), (_, b) = binormal(rng, 8, 100, 0.85), binormal(rng, 8, 100, 0.85, spread=3)
        tests.append([paired_tests(PairedScores(Design(y), [-a, -b]), 0.95, on)[0][0] for on in (False, True)])
    plain, guarded = rejections(tests)
    assert guarded <= 0.075 < plain
