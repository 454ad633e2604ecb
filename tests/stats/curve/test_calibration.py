import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, brier_score_loss

import roc_core
from roc_core.stats.curve.calibration import calibration_bins
from scripts.make_models_example import EXAMPLES, predictions


def sample(rows, slope=1.0, shift=0.0):
    rng = np.random.default_rng(rows)
    truth = rng.normal(-1, 1.5, rows)
    return rng.random(rows) < expit(truth), expit(slope * truth + shift)


@pytest.mark.parametrize(("rows", "slope", "shift"), [(200, 1, 0), (200, 4, -25), (300, -0.01, 3), (90_000, 0.5, 1)])
def test_fits_equal_logistic_regression(rows, slope, shift):
    y, p = sample(rows, slope, shift)
    found, x = roc_core.roc(y, p).calibration(), logit(p)
    assert found.brier == pytest.approx(brier_score_loss(y, p))
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit((x - x.mean())[:, None], y)
    design, fitted = np.column_stack([np.ones(rows), x]), model.predict_proba((x - x.mean())[:, None])[:, 1]
    error = np.linalg.inv(design.T * (fitted * (1 - fitted)) @ design)[1, 1] ** 0.5
    assert (found.slope.estimate, found.slope.high - found.slope.low) == pytest.approx(
        (model.coef_[0, 0], 3.919928 * error), rel=1e-6
    )
    intercept = brentq(lambda a: (y - expit(a + x)).sum(), -99, 99)
    error = (expit(intercept + x) * expit(-intercept - x)).sum() ** -0.5
    assert found.intercept.interval == pytest.approx(
        (intercept - 1.959964 * error, intercept + 1.959964 * error), abs=1e-6
    )


def test_probabilities_of_exactly_0_and_1():
    y, p = sample(200)
    plain, found = (roc_core.roc([*y, *a], [*p, *b]).calibration() for a, b in [([], []), ([0, 1, 0, 1], [0, 0, 1, 1])])
    assert (found.slope, found.intercept, found.n_certain, found.n_certain_wrong) == (
        plain.slope,
        plain.intercept,
        4,
        2,
    )
    assert found.brier == pytest.approx((200 * plain.brier + 2) / 204)
    assert np.isnan(roc_core.roc([0, 1], [0, 1]).calibration().intercept.estimate)


@pytest.mark.parametrize("p", [[0.1, 0.2, 0.3, 0.4], [0.1, 0.2, 0.2, 0.4], [0.5] * 4, [0.4, 0.3, 0.2, 0.1]])
def test_separated_classes_have_no_slope(p):
    found = roc_core.roc([0, 0, 1, 1], p).calibration()
    assert (np.isnan(found.slope.estimate), np.isfinite(found.intercept.estimate)) == (True, True)


def test_other_scores_are_refused():
    with pytest.raises(roc_core.Problem, match="outside 0 to 1"):
        roc_core.roc([0, 1], [0.5, 1.5]).calibration()


@pytest.mark.parametrize("prevalence", [None, 0.02])
def test_average_precision_and_net_benefit(prevalence):
    y, p = sample(70_000)
    p = p.round(5)
    weights = (
        np.where(y, prevalence / y.sum(), (1 - prevalence) / (~y).sum()) if prevalence else np.full(len(y), 1 / len(y))
    )
    curve = roc_core.roc(y, p)
    assert curve.average_precision(prevalence=prevalence) == pytest.approx(
        average_precision_score(y, p, sample_weight=weights)
    )
    expected = [weights[y & (p >= t)].sum() - weights[~y & (p >= t)].sum() * t / (1 - t) for t in (0.05, 0.3)]
    assert curve.net_benefit([0.05, 0.3], prevalence=prevalence) == pytest.approx(expected)


def test_bins_are_tenths():
    y, p = sample(500)
    order = np.argsort(-p)
    predicted, observed = calibration_bins(roc_core.roc(y, p), 0.95, "wilson")
    assert predicted == pytest.approx(p[order].reshape(10, 50).mean(axis=1))
    assert observed.estimate == pytest.approx(y[order].reshape(10, 50).mean(axis=1))


def test_the_bundled_models_are_what_the_script_makes():
    pd.testing.assert_frame_equal(predictions(), pd.read_csv(EXAMPLES / "titanic_models.csv"), atol=2e-4)
