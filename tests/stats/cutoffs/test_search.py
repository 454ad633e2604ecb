import math
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roc_core
from roc_core.stats.cutoffs.criteria import CONSTRAINTS, CRITERIA
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.cutoffs.search import choose
from tests import oracles


def measures(table, prevalence, cost_ratio):
    """Each from its textbook definition, in exact fractions. Larger is better."""
    tp, fp, tn, fn = table
    se, sp = Fraction(tp, tp + fn), Fraction(tn, tn + fp)
    p = Fraction(prevalence) if prevalence else Fraction(tp + fn, sum(table))
    flagged = p * se + (1 - p) * (1 - sp)
    ppv = p * se / flagged if flagged else None
    covariance, spread = p * se - p * flagged, p * (1 - p) * flagged * (1 - flagged)
    return {
        "youden": se + sp - 1,
        "topleft": -((1 - se) ** 2) - (1 - sp) ** 2,
        "equal": -abs(se - sp),
        "f1": 2 * ppv * se / (ppv + se) if tp else 0,
        "mcc": covariance * abs(covariance) / spread if spread else 0,
        "accuracy": p * se + (1 - p) * sp,
        "cost": -(Fraction(cost_ratio) * p * (1 - se) + (1 - p) * (1 - sp)),
        "sensitivity": se,
        "specificity": sp,
        "min_sensitivity": se,
        "min_specificity": sp,
        "min_ppv": -1 if ppv is None else ppv,
        "max_flagged": -flagged,
    }


def exhaustive(pairs, rule, criterion, limits, prevalence, cost_ratio):
    tables = {oracles.table_at(pairs, c, rule) for c in {math.inf, -math.inf, *(s for _, s in pairs)}}
    found = {table: measures(table, prevalence, cost_ratio) for table in tables}
    signed = {name: Fraction(limit) * (-1 if name == "max_flagged" else 1) for name, limit in limits.items()}
    allowed = [table for table in tables if all(found[table][name] >= limit for name, limit in signed.items())]
    best = [t for t in allowed if found[t][criterion] == max(found[other][criterion] for other in allowed)]
    return sorted(t for t in best if not any(o != t and o[0] >= t[0] and o[1] <= t[1] for o in best))


@pytest.mark.parametrize(
    "criterion", ["youden", "topleft", "equal", "f1", "mcc", "accuracy", "cost", "sensitivity", "specificity"]
)
@settings(max_examples=150)
@given(
    rows=oracles.samples(most=14),
    direction=oracles.directions,
    strict=st.booleans(),
    limits=st.dictionaries(
        st.sampled_from(["min_sensitivity", "min_specificity", "min_ppv", "max_flagged"]),
        st.sampled_from(["0", "0.1", "0.3", "0.5", "0.6", "0.75", "1"]),
        max_size=3,
    ),
    prevalence=st.sampled_from([None, None, "0.1", "0.5", "0.003"]),
    cost_ratio=st.sampled_from(["1", "0.1", "2.5", "9"]),
)
def test_the_search_equals_trying_every_cutoff(criterion, rows, direction, strict, limits, prevalence, cost_ratio):
    y, s, n = zip(*rows, strict=True)
    curve, pairs = roc_core.roc(y, s, counts=n, direction=direction), oracles.expanded(rows)
    expected = exhaustive(pairs, curve.rule(strict), criterion, limits, prevalence, cost_ratio)
    given = {
        name: text and float(text)
        for name, text in {**limits, "prevalence": prevalence, "cost_ratio": cost_ratio}.items()
    }
    if not expected:
        with pytest.raises(roc_core.Problem, match="No cutoff has"):
            curve.best(criterion, strict=strict, **given)
        return
    best = curve.best(criterion, strict=strict, **given)
    assert (best.tp, best.fp, best.tn, best.fn) == expected[-1]
    assert sorted(oracles.table_at(pairs, cutoff, best.rule) for cutoff in best.tied) == expected


def test_near_ties_are_told_apart_and_true_ties_kept_across_slices():
    big = 10**14
    curve = roc_core.roc([1, 0, 1, 0], [4, 3, 2, 1], counts=[big, big + 1, big, big])
    assert curve.best().tied == (4,)
    alternating = roc_core.roc(np.arange(100_000) % 2, np.arange(100_000))
    assert alternating.best().tied == tuple(range(1, 100_000, 2))


def test_flagging_nobody_can_win():
    best = roc_core.roc([0, 0, 0, 1], [4, 3, 2, 1]).best("accuracy")
    assert (best.value, best.tp, best.fp) == (math.inf, 0, 0)


CURVE = roc_core.roc([1, 0, 1, 0, 1, 0], [3, 3, 2, 2, 1, 1], counts=[7, 1, 2, 4, 1, 5])


def test_which_constraints_bind():
    def binding(**limits):
        return choose(CURVE, Goal(**limits), strict=False).binding

    assert binding(min_sensitivity=0.7) == ()
    assert binding(min_sensitivity=0.8, min_specificity=0.1) == ("min_sensitivity",)
    assert binding(min_specificity=0.95, max_flagged=0.1) == ("min_specificity", "max_flagged")


def test_a_conflict_says_how_near_one_can_get():
    with pytest.raises(roc_core.Problem) as refusal:
        CURVE.best(min_sensitivity=0.9, min_specificity=0.9)
    assert "With specificity at least 90%, the highest sensitivity is 70.0%." in str(refusal.value)
    assert "With sensitivity at least 90%, the highest specificity is 50.0%." in str(refusal.value)


def test_predictive_values_at_a_prevalence_have_mercaldos_intervals():
    at, p = CURVE.at(3, prevalence=0.02), 0.02
    se, sp = 0.7, 0.9
    for name, logit, variance in [
        ("ppv", math.log(se * p / ((1 - sp) * (1 - p))), (1 - se) / se / 10 + sp / (1 - sp) / 10),
        ("npv", math.log(sp * (1 - p) / ((1 - se) * p)), se / (1 - se) / 10 + (1 - sp) / sp / 10),
    ]:
        expected = [1 / (1 + math.exp(-logit - side * 1.959963984540054 * math.sqrt(variance))) for side in (0, -1, 1)]
        assert [getattr(at, name), *at.interval(name)] == pytest.approx(expected)
    assert at.interval("flagged")[0] < at.flagged == pytest.approx(0.112)
    low, high = roc_core.roc([1, 0], [1, 0], counts=[10, 10]).at(1, prevalence=0.02).interval("ppv")
    assert (low, high) == (pytest.approx(0.0504, abs=1e-4), 1)


def test_the_grey_zone():
    zones = CURVE.grey_zone(0.9, 0.9)
    assert (zones.rule_out, zones.rule_in) == (2, 3)
    assert [vars(zone) for zone in (zones.ruled_out, zones.grey, zones.ruled_in)] == [
        pytest.approx({"n_positive": p, "n_negative": n, "share": (p + n) / 20, "risk": p / (p + n)})
        for p, n in [(1, 5), (2, 4), (7, 1)]
    ]
    crossed = CURVE.grey_zone(0.5, 0.5, prevalence=0.1)
    assert (crossed.rule_out, crossed.rule_in, crossed.grey.share) == (3, 3, 0)
    assert crossed.ruled_in.risk == pytest.approx(0.07 / 0.16)


@given(oracles.samples(), st.sampled_from(list(CRITERIA)), st.sampled_from([None, *CONSTRAINTS]))
def test_a_goals_essentials_make_the_same_choice(rows, criterion, limit):
    y, s, n = zip(*rows, strict=True)
    curve = roc_core.roc(y, s, counts=n)
    goal = Goal(criterion, **({limit: 0.3} if limit else {}), cost_ratio=4, prevalence=0.03)

    def point(goal):
        with suppress(roc_core.Problem):
            return choose(curve, goal, False).point

    assert point(goal.essential) == point(goal)
    assert Goal(min_sensitivity=0.9, cost_ratio=4, prevalence=0.03).essential == Goal(min_sensitivity=0.9)
