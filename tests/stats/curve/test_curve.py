import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score, roc_curve

import roc_core
from tests import oracles
from tests.servers import BREAST_CANCER, TITANIC


def curves(rows, direction):
    """The same subjects as a count table and as single rows."""
    y, s, n = zip(*rows, strict=True)
    yield roc_core.roc(y, s, counts=n, direction=direction)
    yield roc_core.roc(*zip(*oracles.expanded(rows), strict=True), direction=direction)


@given(oracles.samples(), oracles.directions, st.booleans(), oracles.scores)
def test_every_cutoff_equals_a_double_loop(rows, direction, strict, other):
    pairs = oracles.expanded(rows)
    for curve in curves(rows, direction):
        for cutoff in {other, math.inf, -math.inf, *(s for _, s in pairs)}:
            at = curve.at(cutoff, strict=strict)
            assert at.rule == {"higher": ">", "lower": "<"}[direction] + "=" * (not strict)
            assert (at.tp, at.fp, at.tn, at.fn) == oracles.table_at(pairs, cutoff, at.rule)
        assert (curve.sensitivity[[0, -1]].tolist(), curve.specificity[[0, -1]].tolist()) == ([0, 1], [1, 0])


@given(oracles.samples(least=2, most=15), oracles.directions)
def test_area_and_variance_equal_counting_pairs(rows, direction):
    pairs = oracles.expanded(rows)
    for curve in curves(rows, direction):
        assert curve.auc == oracles.auc(pairs, direction)
        assert curve.auc_variance == pytest.approx(oracles.delong_variance(pairs, direction), abs=1e-15)


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("decimals", [0, 3, 15])
@pytest.mark.parametrize("prevalence", [0.001, 0.4, 0.9])
@pytest.mark.parametrize("order", ["shuffled", "ascending", "descending"])
def test_large_curves_equal_scikit_learn(direction, decimals, prevalence, order):
    rng = np.random.default_rng(decimals)
    y = rng.random(150_000) < prevalence
    s = (rng.normal(size=len(y)) + y).round(decimals)
    if order != "shuffled":
        rows = np.argsort(s)[:: 1 if order == "ascending" else -1]
        y, s = y[rows], s[rows]
    before = s.copy()
    sign = 1 if direction == "higher" else -1
    false_alarms, hits, thresholds = roc_curve(y, sign * s, drop_intermediate=False)
    curve = roc_core.roc(y, s, direction=direction)
    np.testing.assert_array_equal(curve.cutoffs, sign * thresholds)
    np.testing.assert_allclose(curve.sensitivity, hits, atol=1e-15)
    np.testing.assert_allclose(1 - curve.specificity, false_alarms, atol=1e-15)
    assert curve.auc == pytest.approx(roc_auc_score(y, sign * s), abs=1e-13)
    middle = len(thresholds) // 2
    assert curve.at(sign * thresholds[middle], strict=True).sensitivity == pytest.approx(hits[middle - 1])
    np.testing.assert_array_equal(s, before)


# pROC 1.18: auc, var, ci.auc
@pytest.mark.parametrize(
    ("score", "direction", "auc", "variance", "wald"),
    [
        ("Fare", "higher", 0.6921223063730972, 0.00032741264550843014, (0.6566576451580912, 0.7275869675881035)),
        ("Age", "higher", 0.4691119063109954, 0.000494018992510993, (0.42554869228388564, 0.5126751203381053)),
        ("Pclass", "lower", 0.6814170368239968, 0.00029121090498638615, (0.6479704420848866, 0.714863631563107)),
    ],
)
def test_titanic_equals_proc(score, direction, auc, variance, wald):
    frame = pd.read_csv(TITANIC)
    curve = roc_core.roc(frame["Survived"], frame[score], direction=direction)
    assert (curve.auc, curve.auc_variance) == pytest.approx((auc, variance), rel=1e-13)
    assert curve.auc_interval("wald") == pytest.approx(wald, rel=1e-13)


def test_the_interval_on_the_logit_scale():
    frame = pd.read_csv(BREAST_CANCER)
    curve = roc_core.roc(frame["diagnosis"], frame["worst_perimeter"], positive="malignant")
    margin = 1.959963984540054 * math.sqrt(3.1661143880733385e-05) / (0.9754505575815232 * 0.0245494424184768)
    odds = [0.9754505575815232 / 0.0245494424184768 * math.exp(side * margin) for side in (-1, 1)]
    assert curve.auc_interval("logit") == pytest.approx([o / (1 + o) for o in odds], abs=1e-12)


def test_the_default_interval_is_wilsons_in_the_effective_size():
    frame = pd.read_csv(BREAST_CANCER)
    curve = roc_core.roc(frame["diagnosis"], frame["worst_perimeter"], positive="malignant")
    assert curve.auc_interval() == pytest.approx((0.9607271862073796, 0.9847418043448334), abs=1e-9)
    assert roc_core.roc([0, 0, 0, 0, 1, 1, 1], range(7)).auc_interval() == pytest.approx((0.4385029682449545, 1))


def test_perfect_separation_gets_newcombes_interval():
    y, s, n = [1, 0], [1, 0], [41, 72]
    assert roc_core.roc(y, s, counts=n).auc_interval("logit") == pytest.approx((0.9621393970206198, 1), abs=1e-9)
    assert roc_core.roc(y, s, counts=n, direction="lower").auc_interval("logit") == pytest.approx((0, 0.03786060297938))


def test_huge_counts_stay_exact():
    curve = roc_core.roc([0, 0, 1, 1], [0, 1, 0, 1], counts=[3e14, 1e14, 1e14, 3e14])
    assert (curve.auc, curve.best().tp) == (0.75, 3 * 10**14)
    assert curve.auc_variance == pytest.approx(2 * 0.75 * 0.25 / 4 / 4e14)


def test_rates_and_intervals_equal_statsmodels():
    at = roc_core.roc([1, 0, 0, 1], [1, 1, 0, 0], counts=[165, 130, 415, 177]).at(1)
    assert at.interval("sensitivity") == pytest.approx((0.4299868652324833, 0.535315154829196), abs=1e-12)
    assert at.interval("npv") == pytest.approx((0.6629350401353897, 0.7365000721360124), abs=1e-12)
    assert at.interval("ppv", method="exact") == pytest.approx((0.5006182175336262, 0.6168223460918152), abs=1e-9)
    assert at.interval("lr_positive") == pytest.approx((1.6795212602637395, 2.4357710841661526), abs=1e-6)
    assert at.interval("lr_negative") == pytest.approx((0.6072869228422123, 0.7606716008999127), abs=1e-6)


def test_undefined_rates_are_nan():
    nobody = roc_core.roc([0, 1], [1, 2]).at(3)
    assert np.isnan([nobody.ppv, nobody.lr_positive, *nobody.interval("ppv")]).all()
    assert (nobody.sensitivity, nobody.interval("sensitivity")[0], nobody.interval("specificity")[1]) == (0, 0, 1)


@pytest.mark.parametrize(
    "odd", [[], [np.inf], [-np.inf], [1, 1 + 2**-52], [-5e-324, 0, -0.0], [np.nan], [-np.nan, 1e308]]
)
def test_the_quick_sort_equals_the_plain_one_on_awkward_floats(odd):
    rng = np.random.default_rng(0)
    s = rng.choice([*rng.normal(size=20), *odd], 120_000)
    y = rng.random(len(s)) < 0.5
    for direction in ("higher", "lower"):
        quick, plain = (roc_core.roc(y, s, counts=n, direction=direction) for n in (None, np.ones(len(s))))
        for name in ("keys", "tp", "fp", "n_dropped"):
            np.testing.assert_array_equal(getattr(quick, name), getattr(plain, name))


@given(st.data(), st.sampled_from([32, 64]), oracles.directions)
def test_any_floats_of_either_width_are_counted_exactly(data, width, direction):
    rows = data.draw(oracles.samples(st.floats(allow_nan=False, width=width)))
    y, s = zip(*oracles.expanded(rows), strict=True)
    curve = roc_core.roc(y, np.array(s, f"float{width}"), direction=direction)
    distinct = sorted(set(s), reverse=direction == "higher")
    rule = ">=" if direction == "higher" else "<="
    assert curve.cutoffs[1:].tolist() == distinct
    expected = [oracles.table_at(zip(y, s, strict=True), cutoff, rule)[:2] for cutoff in distinct]
    assert list(zip(curve.tp[1:], curve.fp[1:], strict=True)) == expected
