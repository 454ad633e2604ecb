"""Clusters and weights, against the formula written out row by row."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from roc_core.stats.curve.calibration import calibration, calibration_bins
from roc_core.stats.curve.curve import Curve, auc_estimate
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.cutoffs.rates import rates
from roc_core.stats.cutoffs.search import choose
from roc_core.stats.design.design import Design
from roc_core.stats.inference import resampling, unit_resampling
from roc_core.stats.inference.bootstrap import BootstrapStatistics, bootstrap
from roc_core.stats.inference.delong import paired_tests, unpaired_tests
from roc_core.stats.inference.intervals import proportion
from roc_core.stats.inference.mcnemar import mcnemar_tests
from roc_core.stats.inference.paired import PairedScores
from roc_core.stats.inference.paired_bootstrap import partial_tests
from roc_core.stats.inference.ranking import rank
from tests.stats.design import studies

PART = PartialRange("specificity", 0.7, 1)


def study(seed, patients=90, decimals=1):
    rng = np.random.default_rng(seed)
    design, scores = studies.clustered(rng, patients)
    return replace(design, weights=rng.lognormal(size=len(design))), scores.round(decimals)


def variance_of(influences, clusters):
    totals = [influences[clusters == cluster].sum() for cluster in np.unique(clusters)]
    return len(totals) / (len(totals) - 1) * np.sum(np.square(totals))


def auc_influences(design, scores):
    p, q = design.weights * design.is_positive, design.weights * ~design.is_positive
    wins = (scores[:, None] > scores) + 0.5 * (scores[:, None] == scores)
    u, v = wins @ q / q.sum(), p @ wins / p.sum()
    auc = p @ u / p.sum()
    return p * (u - auc) / p.sum() + q * (v - auc) / q.sum()


def rate_influences(design, hits, among):
    weights = design.weights * among
    rate = weights @ hits / weights.sum()
    return rate, weights * (hits - rate) / weights.sum()


@pytest.mark.parametrize("seed", range(3))
def test_the_auc_and_its_variance(seed):
    design, scores = study(seed)
    curve = Curve.under(design, scores)
    assert curve.auc == pytest.approx(roc_auc_score(design.is_positive, scores, sample_weight=design.weights))
    assert curve.auc_variance == pytest.approx(variance_of(auc_influences(design, scores), design.clusters))
    assert (curve.n_positive, curve.n_clusters) == (design.is_positive.sum(), 90)


@pytest.mark.parametrize("cutoff", [-0.8, 0.5, 1.4])
def test_every_rate_has_the_variance_of_its_influences(cutoff):
    design, scores = study(0)
    curve, y, called = Curve.under(design, scores), design.is_positive, scores >= cutoff
    found = rates(curve, curve.points_at(cutoff, strict=False))
    parts = {"sensitivity": (called, y), "specificity": (~called, ~y), "ppv": (y, called), "npv": (~y, ~called)}
    for name, (hits, among) in (parts | {"flagged": (called, y | ~y)}).items():
        rate, influences = rate_influences(design, hits, among)
        trials = min(rate * (1 - rate) / variance_of(influences, design.clusters), among.sum())
        expected = proportion(rate * trials, (1 - rate) * trials, 0.95, "wilson")
        assert (found[name].estimate, *found[name].interval) == pytest.approx((rate, *expected.interval))
    for name, side in (("lr_positive", called), ("lr_negative", ~called)):
        (a, of_a), (b, of_b) = (rate_influences(design, side, among) for among in (y, ~y))
        margin = 1.959964 * variance_of(of_a / a - of_b / b, design.clusters) ** 0.5
        assert found[name].interval == pytest.approx(a / b * np.exp([-margin, margin]))


def test_differences_subtract_influences():
    design, a = study(1)
    b = a + np.random.default_rng(0).normal(size=len(a))
    (test,), _ = paired_tests(PairedScores(design, [-a, -b]), 0.95, False)
    variance = variance_of(auc_influences(design, a) - auc_influences(design, b), design.clusters)
    assert test.difference.high - test.difference.estimate == pytest.approx(1.986979 * variance**0.5)  # t, 89 df


def test_groups_that_share_their_clusters_covary():
    design, a = study(2)
    same = Curve.under(design, a), Curve.under(design, a + np.random.default_rng(0).normal(size=len(a)) / 10)
    shared, apart = (unpaired_tests(same, 0.95, False, share_clusters=how)[0].difference for how in (True, False))
    assert shared.high - shared.low < 0.2 * (apart.high - apart.low)


def everything(design, scores):
    """Each kind of interval that there is."""
    chances, other = 1 / (1 + np.exp(-scores)), scores + np.sin(40 * scores)
    curve, paired = Curve.under(design, chances), PairedScores(design, [-scores, -other])
    wanted = BootstrapStatistics(auc=True, band=True, partial_range=PART, goal=Goal())
    resampled, fitted = bootstrap(curve, wanted, 3000, 0, 0.95), calibration(curve, 0.95)
    estimates = [
        auc_estimate(curve, "wilson", 0.95),
        *rates(curve, choose(curve, Goal(), False).point, prevalence=0.1).values(),
        *(fitted.slope, fitted.intercept),
        paired_tests(paired, 0.95, True)[0][0].difference,
        partial_tests(paired, PART, 3000, 0, 0.95)[0].difference,
        mcnemar_tests(paired, [-0.5, -0.5], False, 0.95)["sensitivity"][0].difference,
        rank(design, [scores], "wilson", 0.95).auc[0],
        resampled.validation.sensitivity,
    ]
    band = resampled.band.low[23], resampled.band.high[23]
    return np.array([*(estimate.interval for estimate in estimates), resampled.auc, resampled.partial_auc, band])


@pytest.fixture(scope="module")
def plain():
    design, scores = studies.weighted(np.random.default_rng(0), 300)
    return design.is_positive, scores, everything(Design(design.is_positive), scores)


def test_copies_of_each_subject_with_its_id_change_no_interval(plain):
    y, scores, expected = plain
    found = everything(Design(y.repeat(4), clusters=np.arange(len(y)).repeat(4)), scores.repeat(4))
    assert (abs(found - expected) < 0.09 * np.diff(expected)).all()


def test_equal_weights_give_the_plain_result(plain):
    y, scores, expected = plain
    assert (everything(Design(y, weights=np.full(len(y), 0.3)), scores) == expected).all()
    # So do weights that are only nearly equal, which take the general formulas.
    found = everything(Design(y, weights=1 + 1e-9 * np.sin(scores)), scores)
    assert found[:8] == pytest.approx(expected[:8])
    assert (abs(found - expected) < 0.09 * np.diff(expected)).all()


def test_scaling_the_weights_changes_nothing():
    design, scores = study(3, decimals=9)
    scaled = everything(replace(design, weights=design.weights * 1e200), scores)
    assert scaled == pytest.approx(everything(design, scores))


def test_calibration_groups_lose_precision_to_copies_only_without_their_ids(plain):
    y, scores, _ = plain
    chances = (1 / (1 + np.exp(-scores))).repeat(4)
    designs = Design(y.repeat(4), clusters=np.arange(len(y)).repeat(4)), Design(y.repeat(4))
    kept, lost = (calibration_bins(Curve.under(design, chances), 0.95, "wilson")[1] for design in designs)
    assert (kept.high - kept.low)[2:8] == pytest.approx(1.9 * (lost.high - lost.low)[2:8], rel=0.06)


def test_the_bootstrap_equals_resampling_the_patients():
    design, scores = study(4, patients=40, decimals=9)
    rng, found = np.random.default_rng(0), []
    for _ in range(1200):
        times = np.bincount(rng.integers(40, size=40), minlength=40)[design.clusters]
        inside, y = times > 0, design.is_positive
        curve = Curve.under(Design(y[inside], weights=(times * design.weights)[inside]), scores[inside])
        called, out = scores >= choose(curve, Goal(), False).cutoff, design.weights * (y & ~inside)
        found.append([curve.auc, out @ called / out.sum()])
    auc, sensitivity = np.array(found).T
    ours = bootstrap(Curve.under(design, scores), BootstrapStatistics(auc=True, goal=Goal()), 4000, 0, 0.95)
    assert ours.auc == pytest.approx(np.quantile(auc, [0.025, 0.975]), abs=0.25 * auc.std())
    assert ours.validation.sensitivity.estimate == pytest.approx(sensitivity.mean(), abs=0.1 * sensitivity.std())


def test_random_groups_and_cells_are_close_to_single_clusters_and_scores(monkeypatch):
    design, scores = studies.clustered(np.random.default_rng(5), 2000, most=2)
    curve = Curve.under(design, scores)
    wanted = BootstrapStatistics(auc=True, goal=Goal("sensitivity", min_specificity=0.9))
    found = bootstrap(curve, wanted, 1000, 0, 0.95)
    monkeypatch.setattr(unit_resampling, "MOST_UNITS", 2000)
    monkeypatch.setattr(resampling, "MOST_SCORES_APART", np.inf)
    exact = bootstrap(curve, wanted, 1000, 1, 0.95)
    for ours, theirs in ((found.auc, exact.auc), (found.validation.cutoff_interval, exact.validation.cutoff_interval)):
        assert ours == pytest.approx(theirs, abs=0.12 * abs(theirs[1] - theirs[0]))
    assert found.validation.specificity.estimate == pytest.approx(exact.validation.specificity.estimate, abs=0.002)


@pytest.mark.parametrize("draw", [lambda rng: studies.clustered(rng, 20), lambda rng: studies.weighted(rng, 60)])
def test_the_interval_covers(draw):
    rng = np.random.default_rng(0)
    found = [auc_estimate(Curve.under(*draw(rng)), "wilson", 0.95) for _ in range(1000)]
    assert 0.93 <= np.mean([own.low <= 0.8 <= own.high for own in found]) <= 0.985
