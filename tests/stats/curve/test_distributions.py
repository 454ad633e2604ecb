import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score, matthews_corrcoef

from roc_core.stats.curve.curve import Curve, auc_estimate, auc_p
from roc_core.stats.curve.distributions import gains, kolmogorov_smirnov, quantiles
from roc_core.stats.cutoffs.rates import Tables
from tests import oracles


@given(oracles.samples(st.integers(-5, 5).map(float)), oracles.directions)
def test_quantiles_and_the_gap_equal_those_of_the_rows(rows, direction):
    y, s = map(np.array, zip(*oracles.expanded(rows), strict=True))
    curve, shares = Curve.of(y == 1, s, direction=direction), (0, 0.25, 0.5, 1)
    expected = [np.quantile(s[y == side], shares, method="averaged_inverted_cdf") for side in (1, 0)]
    assert quantiles(curve, shares) == pytest.approx(np.array(expected))
    assert kolmogorov_smirnov(curve) == pytest.approx(
        max(abs((s[y == 1] <= x).mean() - (s[y == 0] <= x).mean()) for x in s)
    )


def test_deciles_count_the_positives_among_the_highest_scores():
    y = np.random.default_rng(0).random(200) < 0.3
    found = gains(Curve.of(y, -np.arange(200.0)), 10, None)
    assert found.precision_by_step == pytest.approx(y.reshape(10, 20).mean(axis=1))
    assert found.scores[1:].tolist() == list(range(-19, -200, -20))


@pytest.mark.parametrize("method", ["wilson", "logit", "wald"])
def test_p_is_the_level_at_which_the_interval_reaches_a_half(method):
    y = np.arange(60) < 25
    curve = Curve.of(y, np.random.default_rng(1).normal(size=60) + 0.5 * y)
    assert auc_estimate(curve, method, 1 - auc_p(curve, method)).low == pytest.approx(0.5)


def test_the_extra_figures_at_a_cutoff():
    y, called = np.repeat([True, False, True, False], [26, 14, 15, 58]), np.arange(113) < 40
    found = Tables.at(Curve.of(y, called.astype(float)), np.array([1])).extras(0.95, "wilson", None)
    for name, oracle in (("accuracy", accuracy_score), ("f1", f1_score), ("mcc", matthews_corrcoef)):
        assert found[name].estimate == pytest.approx(oracle(y, called))
    assert found["youden"].estimate == pytest.approx(26 / 41 - 14 / 72)
    assert found["odds_ratio"][0].interval == pytest.approx((3.0301333803730284, 17.017758172466174))
