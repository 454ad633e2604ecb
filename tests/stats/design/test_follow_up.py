from dataclasses import replace

import numpy as np
import pytest

from roc_core.stats.curve.curve import Curve, auc_estimate
from roc_core.stats.design.concordance import harrell_c
from roc_core.stats.design.design import Design
from roc_core.stats.design.follow_up import FollowUp
from roc_core.stats.design.over_time import auc_over_time, incidence_by_side
from tests.stats.design import studies


def study(seed, rows=150):
    """With many tied times, competing events and sampling weights."""
    rng = np.random.default_rng(seed)
    design, scores = studies.followed(rng, rows, competing=0.3, decimals=1)
    weights = rng.lognormal(size=rows)
    return replace(design, weights=weights, follow_up=replace(design.follow_up, weights=weights)), scores.round(1)


def product_limit(follow_up, is_counted, is_gone_first, until):
    left, times, weights = 1.0, follow_up.times, follow_up.weights
    for time in np.unique(times[is_counted & (times <= until)]):
        at_risk = (times >= time) & ~(is_gone_first & (times == time))
        left *= 1 - weights[is_counted & (times == time)].sum() / weights[at_risk].sum()
    return left


@pytest.mark.parametrize("seed", range(3))
def test_weights_are_the_inverse_chance_of_being_uncensored(seed):
    follow_up = study(seed)[0].follow_up
    has_ended = follow_up.is_event | follow_up.is_competing
    expected = [
        (time > 0.6 or ended) / product_limit(follow_up, ~has_ended, has_ended, min(time - 0.01, 0.6))
        for time, ended in zip(follow_up.times, has_ended, strict=True)
    ]
    is_positive, weights = follow_up.at_horizon(0.6)
    assert weights == pytest.approx(expected)
    assert (is_positive == (follow_up.is_event & (follow_up.times <= 0.6))).all()
    # The weighted share of events is then Aalen and Johansen's incidence.
    share = np.average(is_positive, weights=weights * follow_up.weights)
    assert follow_up.incidence().at(np.array([0.6])) == pytest.approx(share)


def test_each_side_of_a_cutoff_has_its_kaplan_meier_curve():
    design, scores = study(0)
    follow_up = replace(design.follow_up, is_competing=np.zeros(len(scores), bool))
    found = incidence_by_side(-scores, replace(design, follow_up=follow_up), -0.3, strict=False)
    for side, own in ((found.positive, follow_up[scores >= 0.3]), (found.negative, follow_up[scores < 0.3])):
        assert side.shares == pytest.approx([1 - product_limit(own, own.is_event, False, time) for time in side.times])
        assert side.at_risk.tolist() == [(own.times >= tick).sum() for tick in found.ticks]


def test_no_censoring_gives_the_plain_result():
    design, scores = studies.followed(np.random.default_rng(0), 200, censoring=0)
    found, plain = Curve.under(design, scores), Curve.under(Design(design.follow_up.times <= 0.6), scores)
    assert (found.auc, found.auc_variance, found.n_censored) == (plain.auc, plain.auc_variance, 0)


def test_the_auc_against_time_has_each_horizon():
    design, scores = study(1)
    times, found = auc_over_time(-scores, replace(design, horizon=None), (0.6,), "wilson", 0.95)
    expected = auc_estimate(Curve.under(design, scores), "wilson", 0.95)
    assert found[times.tolist().index(0.6)].interval == pytest.approx(expected.interval)


@pytest.mark.parametrize("seed", range(4))
def test_harrells_c_equals_counting_the_pairs(seed, monkeypatch):
    monkeypatch.setattr("roc_core.stats.design.concordance.CHUNK", 16)
    design, scores = study(seed)
    design = design if seed % 2 else replace(design, weights=None)
    times, is_event = design.follow_up.times, design.follow_up.is_event
    weights = design.weights if seed % 2 else np.ones(len(scores))
    is_first = is_event[:, None] & ((times[:, None] < times) | ((times[:, None] == times) & ~is_event))
    pairs = is_first * np.outer(weights, weights)
    wins = (scores[:, None] > scores) + 0.5 * (scores[:, None] == scores)
    assert harrell_c(-scores, design, 0.95).estimate == pytest.approx((pairs * wins).sum() / pairs.sum())


def test_the_intervals_cover():
    rng = np.random.default_rng(0)

    def estimates(rows, censoring):
        design, scores = studies.followed(rng, rows, censoring=censoring)
        return auc_estimate(Curve.under(design, scores), "wilson", 0.95), harrell_c(-scores, design, 0.95)

    truths, found = estimates(200_000, 0.5), [estimates(80, 0.5) for _ in range(600)]
    for truth, own in zip(truths, zip(*found, strict=True), strict=True):
        assert 0.93 <= np.mean([one.low <= truth.estimate <= one.high for one in own]) <= 0.985


def test_a_group_that_nobody_outlasts_has_no_curve():
    follow_up = FollowUp(np.array([1.0, 2, 3]), np.array([True, False, False]), np.array([False, True, False]))
    assert not Curve.under(Design(follow_up.is_event, follow_up=follow_up, horizon=5), np.arange(3.0)).has_both_classes
