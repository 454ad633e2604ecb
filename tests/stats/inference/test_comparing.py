from statistics import covariance

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import roc_core
from roc_core.stats.design.design import Design
from roc_core.stats.inference.differences import benjamini_hochberg
from roc_core.stats.inference.mcnemar import mcnemar_tests
from roc_core.stats.inference.paired import PairedScores
from tests import oracles
from tests.servers import TITANIC

FRAME = pd.read_csv(TITANIC)
Z = 1.959963984540054
small = st.one_of(st.integers(0, 4).map(float), st.just(np.inf))


@given(st.lists(st.tuples(small, small, small, st.integers(1, 3)), min_size=4, max_size=12))
def test_paired_tests_equal_the_placements_written_out(rows):
    y, (*scores, counts) = [i % 2 for i in range(len(rows))], zip(*rows, strict=True)
    found = roc_core.compare(y, dict(zip("abc", scores, strict=True)), counts=counts)
    placed = [oracles.placements(oracles.expanded(zip(y, s, counts, strict=True))) for s in scores]
    sides = [[list(map(float, side)) for side in own] for own in placed]
    matrix = np.array(
        [[sum(covariance(p, q) / len(p) for p, q in zip(a, b, strict=True)) for b in sides] for a in sides]
    )
    areas = np.array([np.mean(own[0]) for own in sides])
    for pair in found.pairs:
        contrast = np.eye(3)[pair.first] - np.eye(3)[pair.second]
        assert pair.difference.estimate == pytest.approx(contrast @ areas, abs=1e-12)
        assert ((pair.difference.high - pair.difference.estimate) / Z) ** 2 == pytest.approx(
            contrast @ matrix @ contrast, abs=1e-12
        )
    contrasts = np.array([[1, -1, 0], [0, 1, -1]])
    if np.linalg.det(spread := contrasts @ matrix @ contrasts.T) > 1e-9:
        assert found.overall.chi_square == pytest.approx(
            contrasts @ areas @ np.linalg.solve(spread, contrasts @ areas), abs=1e-9
        )


def test_titanic_equals_proc():
    found = roc_core.compare(FRAME["Survived"], FRAME[["Fare", "Age", "Pclass"]], direction={"Pclass": "lower"})
    p = [5.4825944465157745e-18, 0.42415615230672626, 1.7041178015351929e-23]  # pROC 1.18, roc.test
    assert [pair.p for pair in found.pairs] == pytest.approx(p, rel=1e-10, abs=0)
    assert [pair.p_adjusted for pair in found.pairs] == pytest.approx([2 * p[0], p[1], 3 * p[2]], rel=1e-10, abs=0)
    assert [pair.n_rows for pair in found.pairs] + [found.overall.n_rows] == [714, 891, 714, 714]
    assert found.pairs[0].difference.interval == pytest.approx((0.17793470213286777, 0.2823044000141719), rel=1e-12)
    curves = [roc_core.roc(rows["Survived"], rows["Fare"]) for _, rows in FRAME.groupby("Sex")]
    assert roc_core.compare_groups(curves)[0].p == pytest.approx(0.55971439067304041, rel=1e-12)


def test_identical_rankings_and_singular_covariances():
    y, fare = FRAME["Survived"], FRAME["Fare"]
    found = roc_core.compare(y, {"a": fare, "b": np.log1p(fare), "c": FRAME["Parch"]})
    assert (found.pairs[0].p, found.overall.df, found.overall.p) == (1, 1, pytest.approx(found.pairs[1].p))
    same = roc_core.compare(y, {"a": fare, "b": fare * 2, "c": fare + 1}).overall
    assert (same.chi_square, same.df, same.p) == (0, 0, 1)
    untestable = roc_core.compare([0, 0, 1, 1], {"a": [0, 0, 1, 1], "b": [5] * 4, "c": [5] * 4})
    assert np.isnan([untestable.pairs[0].p, untestable.overall.p]).all()
    apart = roc_core.compare([0, 1, 0, 1], {"a": [1, 2, None, None], "b": [None, None, 1, 2], "c": [1, 2, 3, 4]})
    assert (apart.pairs[0].n_rows, np.isnan([apart.pairs[0].p, apart.overall.p]).all()) == (0, True)


def test_mcnemar_equals_the_binomial_test():
    y = FRAME["Survived"].to_numpy() == 1
    fare, age = FRAME["Fare"].to_numpy(), FRAME["Age"].to_numpy()
    tests = mcnemar_tests(PairedScores(Design(y), [-fare, age]), [-30, 22], True, 0.95)
    for name, side in (("sensitivity", True), ("specificity", False)):
        rows = (y == side) & ~np.isnan(age)
        a, b = (fare[rows] > 30) == side, (age[rows] < 22) == side
        (test,) = tests[name]
        assert (test.n_rows, test.difference.estimate) == (rows.sum(), pytest.approx(a.mean() - b.mean()))
        assert test.p == pytest.approx(stats.binomtest((a & ~b).sum(), (a != b).sum()).pvalue)
        wald = (a.astype(int) - b).mean() + np.array([-Z, Z]) * stats.sem(a.astype(int) - b)
        assert test.difference.interval == pytest.approx(wald, abs=0.002)


@pytest.mark.parametrize("batch", [10, 200])
def test_ranking_equals_one_curve_at_a_time(monkeypatch, batch):
    monkeypatch.setattr("roc_core.stats.inference.ranking.BATCH", batch)
    rng = np.random.default_rng(0)
    y, counts = rng.random(40) < 0.4, rng.integers(0, 4, 40)
    frame = pd.DataFrame({i: (rng.normal(size=40) + y * (i % 3 - 1)).round(i % 4) for i in range(30)})
    frame = frame.mask(rng.random(frame.shape) < 0.1).assign(perfect=y, constant=1, text="a", empty=np.nan)
    table = roc_core.rank(y, frame, counts=counts)
    assert (table.index[0], table.index[-1], table.loc["constant", "p"]) == ("perfect", "empty", 1)
    for name, row in table.drop(["empty", "constant"]).iterrows():
        curve = roc_core.roc(y, frame[name], counts=counts)
        assert [row.auc, row.low, row.high] == pytest.approx([curve.auc, *curve.auc_interval()])
        classes = (frame[name].astype(float).repeat(counts * side).dropna() for side in (y, ~y))
        assert row.p == pytest.approx(stats.mannwhitneyu(*classes, use_continuity=False, method="asymptotic").pvalue)
    assert table["q"][:-1].to_numpy() == pytest.approx(stats.false_discovery_control(table["p"][:-1]))
    assert np.isnan(benjamini_hochberg(np.array([np.nan]))).all()
