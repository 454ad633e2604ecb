import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import roc_core
from roc_core.common import parallel
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.inference import resampling
from roc_core.stats.inference.bootstrap import BootstrapStatistics, bootstrap
from tests import oracles
from tests.servers import TITANIC


def sample(rows, decimals=9, shift=1.0, prevalence=0.4):
    rng = np.random.default_rng(rows)
    y = rng.random(rows) < prevalence
    return y, (rng.normal(size=rows) + shift * y).round(decimals)


def row_resamples(y, count):
    rng = np.random.default_rng(99)
    for _ in range(count):
        yield np.concatenate([rng.choice(np.flatnonzero(side), side.sum()) for side in (y, ~y)])


@pytest.mark.parametrize(
    ("decimals", "direction", "strict"), [(9, "higher", False), (0, "higher", False), (9, "lower", True)]
)
def test_it_equals_resampling_the_rows(decimals, direction, strict):
    y, s = sample(60, decimals, shift=1 if direction == "higher" else -1)
    curve, found = roc_core.roc(y, s, direction=direction), []
    for rows in row_resamples(y, 1500):
        inside, out = roc_core.roc(y[rows], s[rows], direction=direction), np.setdiff1d(np.arange(len(y)), rows)
        best = inside.best(strict=strict)
        called = oracles.RULES[best.rule](s[out], best.value)
        height = np.interp(0.2 + 1e-9, 1 - inside.specificity, inside.sensitivity)
        partial = inside.partial_auc("specificity", 0.7, 1).raw
        found.append([inside.auc, partial, height, called[y[out]].mean(), 1 - called[~y[out]].mean(), best.value])
    auc, partial, height, sensitivity, specificity, cutoff = np.array(found).T

    def ends(values, within):
        return pytest.approx(np.quantile(values, [0.025, 0.975]), abs=within)

    assert curve.auc_interval("bootstrap", n_resamples=6000) == ends(auc, 0.012)
    assert curve.partial_auc_interval("specificity", 0.7, 1, method="bootstrap", n_resamples=6000) == ends(
        partial, 0.008
    )
    band = curve.band(method="bootstrap", n_resamples=6000)
    at = np.abs(band.specificity - 0.8).argmin()
    assert (band.low[at], band.high[at]) == ends(height, 0.05)
    validation = curve.validate(n_resamples=6000, strict=strict)
    assert validation.sensitivity.estimate == pytest.approx(sensitivity.mean(), abs=0.015)
    assert validation.specificity.estimate == pytest.approx(specificity.mean(), abs=0.015)
    assert validation.sensitivity.interval == ends(sensitivity, 0.06)
    assert set(validation.cutoff_interval) <= set(s)
    low, high = validation.cutoff_interval
    assert (cutoff < low).mean() < 0.04 < 0.96 < (cutoff <= high).mean()


@pytest.mark.parametrize(("shift", "prevalence"), [(1, 0.4), (4, 0.4), (1, 0.01)])
def test_the_fine_table_and_multinomials_are_close_to_single_rows(monkeypatch, shift, prevalence):
    curve = roc_core.roc(*sample(12_000, shift=shift, prevalence=prevalence))
    wanted = BootstrapStatistics(auc=True, band=True, goal=Goal("specificity", min_sensitivity=0.9))
    monkeypatch.setattr(resampling, "MOST_DRAWN_SINGLY", 1000)
    coarse = bootstrap(curve, wanted, 1500, 0, 0.95)
    monkeypatch.undo()
    monkeypatch.setattr("roc_core.stats.inference.bootstrap.fine_points", lambda counts: np.arange(len(counts.tp)))
    exact = bootstrap(curve, wanted, 1500, 1, 0.95)
    assert coarse.auc == pytest.approx(exact.auc, abs=0.1 * (exact.auc[1] - exact.auc[0]))
    assert np.abs(coarse.band.low - exact.band.low)[4:].mean() < 0.004
    for name in ("sensitivity", "specificity"):
        ours, theirs = getattr(coarse.validation, name), getattr(exact.validation, name)
        assert ours.estimate == pytest.approx(theirs.estimate, abs=0.005)
        assert ours.high - ours.low == pytest.approx(theirs.high - theirs.low, rel=0.15, abs=0.002)


def weighty(rows, each, shift=1.0):
    """As many subjects as make a cell wider than the cutoff's range, in few enough rows to resample each."""
    y, s = sample(rows, shift=shift)
    return roc_core.roc(y, s, counts=np.full(rows, each))


@pytest.mark.parametrize(
    ("shift", "strict", "goal"),
    [
        (1, False, Goal("sensitivity", min_specificity=0.9)),
        (1, True, Goal("specificity", min_sensitivity=0.95)),
        (1, False, Goal("sensitivity", min_ppv=0.7)),
        (1, False, Goal("f1", max_flagged=0.1, prevalence=0.05)),
        (1, False, Goal("equal")),
        (1, False, Goal("youden")),
        (8, False, Goal("sensitivity", min_specificity=0.5)),
    ],
)
def test_cutoffs_inside_a_cell_are_chosen_as_among_all_scores(monkeypatch, shift, strict, goal):
    curve, wanted = weighty(5_000, 100, shift), BootstrapStatistics(goal=goal, strict=strict)
    found = bootstrap(curve, wanted, 2000, 0, 0.9).validation
    monkeypatch.setattr(resampling, "MOST_SCORES_APART", np.inf)
    exact = bootstrap(curve, wanted, 1200, 1, 0.9).validation
    ours, theirs = (curve.points_at(np.array(own.cutoff_interval), strict) for own in (found, exact))
    assert ours == pytest.approx(theirs, abs=1 + 0.15 * abs(theirs[1] - theirs[0]))
    for name in ("sensitivity", "specificity"):
        ours, theirs = getattr(found, name), getattr(exact, name)
        assert ours.estimate == pytest.approx(theirs.estimate, abs=0.05 * (theirs.high - theirs.low))


@pytest.mark.parametrize("criterion", ["youden", "mcc", "topleft"])
def test_a_jagged_curve_keeps_its_peak(criterion):
    curve = weighty(40_000, 10**9, shift=0.3)
    assert curve.validate(criterion, n_resamples=100).cutoff_interval == (curve.best(criterion).value,) * 2


def test_two_limits_that_meet_only_inside_a_cell():
    curve = weighty(20_000, 10_000)
    point = curve.at(0.4567)
    limits = {"min_sensitivity": point.sensitivity - 3e-4, "min_specificity": point.specificity - 3e-4}
    assert curve.validate(n_resamples=200, **limits).n_unmet == 0


def test_the_range_of_cutoffs_holds_the_true_one():
    rng, y, held = np.random.default_rng(0), np.arange(400_000) < 200_000, 0
    for _ in range(30):
        curve = roc_core.roc(y, rng.normal(size=len(y)) + y)
        low, high = curve.validate("sensitivity", min_specificity=0.9, n_resamples=200).cutoff_interval
        held += low <= 1.2815516 <= high
    assert held >= 26


def test_a_narrow_range_and_the_band_lose_nothing_to_the_cells(monkeypatch):
    curve, wanted = (
        weighty(8_000, 10**6),
        BootstrapStatistics(band=True, partial_range=PartialRange("specificity", 0.9, 0.901)),
    )
    found = bootstrap(curve, wanted, 1000, 0, 0.95)
    heights = np.interp(1 - found.band.specificity + 1e-12, 1 - curve.specificity, curve.sensitivity)
    assert ((found.band.low <= heights + 1e-9) & (heights - 1e-9 <= found.band.high)).all()
    monkeypatch.setattr(resampling, "MOST_SCORES_APART", np.inf)
    low, high = bootstrap(curve, wanted, 500, 1, 0.95).partial_auc
    assert found.partial_auc == pytest.approx((low, high), abs=0.08 * (high - low))


def test_out_of_bag_rates_at_the_most_subjects_allowed():
    found = roc_core.roc([0, 0, 1, 1], [0, 1, 0, 1], counts=[3e15, 1e15, 1.2e15, 2.8e15]).validate()
    assert (found.sensitivity.estimate, found.specificity.estimate) == pytest.approx((0.7, 0.75), abs=1e-6)


def test_billions_of_subjects_agree_with_delong():
    curve = roc_core.roc([0, 0, 1, 1], [0, 1, 0, 1], counts=[3e9, 1e9, 1e9, 3e9])
    assert curve.auc_interval("bootstrap") == pytest.approx(curve.auc_interval("wald"), abs=1e-6)
    assert curve.validate().sensitivity.estimate == pytest.approx(0.75, abs=1e-5)


def test_a_seed_gives_one_answer_whatever_else_is_asked(monkeypatch):
    curve = roc_core.roc(*sample(800))
    alone = curve.auc_interval("bootstrap")
    assert bootstrap(curve, BootstrapStatistics(auc=True, band=True, goal=Goal("f1")), 2000, 0, 0.95).auc == alone
    monkeypatch.setattr(parallel, "THREADS", 1)
    assert curve.auc_interval("bootstrap") == alone != curve.auc_interval("bootstrap", rng=1)


def test_resamples_that_meet_no_limit_are_counted():
    curve = roc_core.roc([0, 0, 0, 1, 0, 1, 1, 1], range(8))
    found = curve.validate(min_sensitivity=0.75, min_specificity=1, n_resamples=4000)
    # The high negative is drawn, and the low positive twice or more.
    assert found.n_unmet / 4000 == pytest.approx((1 - 0.75**4) * (1 - 0.75**4 - 0.75**3), abs=0.02)
    assert np.isnan(roc_core.roc([0, 0, 1], [1, 2, 3]).validate().sensitivity.estimate)


def test_partial_areas_equal_proc_and_scikit_learn():
    frame = pd.read_csv(TITANIC)
    fare, age = (roc_core.roc(frame["Survived"], frame[score]) for score in ("Fare", "Age"))
    assert vars(fare.partial_auc("specificity", 0.8, 1)) == pytest.approx(
        {"raw": 0.056158459293345675, "standardized": 0.60044016470373807}, rel=1e-12
    )
    assert fare.partial_auc("sensitivity", 0.7, 0.9).raw == pytest.approx(0.089348270113656952, rel=1e-12)
    assert np.isnan(age.partial_auc("specificity", 0.8, 1).standardized)
    y, s = sample(100_000)
    found = roc_core.roc(y, s).partial_auc("specificity", 0.63, 1).standardized
    assert found == pytest.approx(roc_auc_score(y, s, max_fpr=0.37), rel=1e-12)
