import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit

from roc_core.stats.curve.auc import closed_form_interval
from roc_core.stats.curve.curve import Curve
from roc_core.stats.design.design import Design
from roc_core.stats.models.combined import Regression, stratified_folds


def study(seed, rows=300, slopes=(1, -0.5, 0)):
    rng = np.random.default_rng(seed)
    terms = rng.normal(size=(len(slopes), rows))
    return terms, rng.random(rows) < expit(np.array(slopes) @ terms - 0.5)


@pytest.mark.parametrize("rows", [300, 50_000])
def test_the_fit_equals_statsmodels_in_any_units(rows):
    terms, y = study(0, rows)
    terms = terms * [[1e-3], [1], [1e3]] + [[0], [500], [0]]
    regression, theirs = Regression.of(terms, Design(y)), sm.Logit(y, sm.add_constant(terms.T)).fit(disp=0)
    model = regression.model()
    assert model.coefficients == pytest.approx(theirs.params, rel=1e-7)
    assert np.sqrt(model.covariance.diagonal()) == pytest.approx(theirs.bse, rel=1e-4)
    assert model.predict(terms) == pytest.approx(theirs.predict(), rel=1e-6)
    smaller = sm.Logit(y, sm.add_constant(terms[:1].T)).fit(disp=0)
    assert (model.chi_square, model.is_firth) == (pytest.approx(theirs.llr), False)
    assert regression.test_beyond(1).chi_square == pytest.approx(2 * (theirs.llf - smaller.llf))


def test_clusters_get_the_sandwich():
    terms, y = study(1)
    clusters = np.arange(300) // 3
    how = {"cov_type": "cluster", "cov_kwds": {"groups": clusters, "use_correction": False}}
    theirs = sm.Logit(y, sm.add_constant(terms.T)).fit(disp=0, **how)
    ours = Regression.of(terms, Design(y, clusters=clusters)).model()
    assert ours.covariance == pytest.approx(theirs.cov_params() * 100 / 99, rel=1e-3)


def test_separated_classes_get_firths_fit():
    terms = np.array([[1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13], [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]], float)
    model = Regression.of(terms, Design(np.arange(12) >= 6)).model()
    assert model.coefficients == pytest.approx([-4.100271, 0.7375905, -0.1996193], abs=1e-4)
    assert model.chi_square == pytest.approx(24 * np.log(2))
    # With one empty cell, it adds a half to each.
    partly = Regression.of([np.repeat([0.0, 1], [10, 4])], Design(np.arange(14) >= 7)).model()
    assert (partly.is_firth, partly.coefficients[1]) == (True, pytest.approx(np.log(4.5 / 0.5 / (3.5 / 7.5))))


def test_constant_and_collinear_terms_are_dropped():
    (a, b, _), y = study(2)
    model = Regression.of([a, np.full(300, 0.1), b, 3 * a - b], Design(y)).model()
    assert model.kept == (0, 2)
    assert model.coefficients == pytest.approx(Regression.of([a, b], Design(y)).model().coefficients)


def test_cross_validation_equals_refitting_each_fold():
    terms, y = study(3)
    folds, features = stratified_folds(Design(y), 0), sm.add_constant(terms.T)
    found = Regression.of(terms, Design(y)).cross_validated(folds)
    for fold in range(10):
        theirs = sm.Logit(y[folds != fold], features[folds != fold]).fit(disp=0)
        assert found[folds == fold] == pytest.approx(theirs.predict(features[folds == fold]), rel=1e-7)
    assert np.ptp(np.bincount(folds[y])) <= 1


def test_folds_keep_clusters_together():
    clusters = np.arange(300) // 3 * 2
    folds = stratified_folds(Design(study(4)[1], clusters=clusters), 0).reshape(-1, 3)
    assert ((folds == folds[:, :1]).all(), np.bincount(folds[:, 0]).tolist()) == (True, [10] * 10)


def test_a_model_of_noise_is_no_better_than_chance_and_its_interval_says_so():
    rng, design, aucs, held = np.random.default_rng(0), Design(np.arange(60) < 30), [], []
    for seed in range(200):
        regression = Regression.of(rng.normal(size=(5, 60)), design)
        curve = Curve.of(design.is_positive, regression.cross_validated(stratified_folds(design, seed)))
        variance = curve.auc_variance * regression.model().variance_factor
        found = closed_form_interval("wilson", curve.auc, variance, (30, 30), 0.95)
        aucs.append(curve.auc)
        held.append(found.low <= 0.5 <= found.high)
    assert (abs(np.mean(aucs) - 0.5) < 0.03, np.mean(held) >= 0.9) == (True, True)
