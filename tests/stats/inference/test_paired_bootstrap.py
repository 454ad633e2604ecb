import numpy as np
import pytest
from scipy import stats

import roc_core
from roc_core.stats.curve.counts import Counts
from roc_core.stats.curve.partial_auc import PartialRange
from roc_core.stats.design.design import Design
from roc_core.stats.inference import paired_bootstrap
from roc_core.stats.inference.paired import PairedScores
from roc_core.stats.inference.paired_bootstrap import partial_tests
from tests.stats.inference.test_bootstrap import sample


def gaps_of_row_resamples(y, scores, part, count):
    """Each score is sorted once, and each resample is a number of draws for every row."""
    rng, orders = np.random.default_rng(99), [np.argsort(-s) for s in scores]
    ends = [np.flatnonzero(np.diff(s[order], append=-np.inf)) for s, order in zip(scores, orders, strict=True)]
    sides, classes, gaps = [np.flatnonzero(y), np.flatnonzero(~y)], [y[order] for order in orders], []
    for _ in range(count):
        times = np.bincount(np.concatenate([rng.choice(side, len(side)) for side in sides]), minlength=len(y))
        areas = []
        for order, last, is_positive in zip(orders, ends, classes, strict=True):
            drawn = times[order]
            tp, everybody = (np.append(0, own.cumsum()[last]) for own in (drawn * is_positive, drawn))
            areas.append(area_in_range(tp, everybody - tp, part))
        gaps.append(areas[0] - areas[1])
    return np.array(gaps)


def area_in_range(tp, fp, part):
    """Steps outside the range add nothing, and would take most of the time."""
    is_sensitivity = part.focus == "sensitivity"
    running, shares = (tp, [part.low, part.high]) if is_sensitivity else (fp, [1 - part.high, 1 - part.low])
    first, last = np.searchsorted(running, (np.array(shares) * running[-1]).astype(int) + np.array([-1, 2]))
    near = slice(max(first - 1, 0), last + 1)
    return part.area_of_steps(tp[near], fp[near], tp[-1], fp[-1])


@pytest.mark.parametrize(
    ("rows", "prevalence", "noise", "decimals", "part", "is_approximate"),
    [
        (600, 0.4, 1, 1, PartialRange("specificity", 0.7, 1), False),
        (45_000, 0.5, 1, 9, PartialRange("specificity", 0.999, 1), False),
        (45_000, 0.5, 0.01, 9, PartialRange("sensitivity", 0.899, 0.901), False),
        (45_000, 0.001, 0.01, 9, PartialRange("specificity", 0.8, 1), False),
        (45_000, 0.5, 0.01, 9, PartialRange("specificity", 0.8, 1), True),
        (45_000, 0.005, 1, 9, PartialRange("sensitivity", 0.3, 0.9), True),
    ],
)
def test_it_equals_resampling_the_rows(rows, prevalence, noise, decimals, part, is_approximate):
    y, a = sample(rows, prevalence=prevalence)
    b = (a + noise * np.random.default_rng(1).normal(size=rows)).round(decimals)
    gaps = gaps_of_row_resamples(y, [a, b], part, 600)
    (test,) = partial_tests(PairedScores(Design(y), [-a, -b]), part, 2000, 0, 0.95)
    first, second = (roc_core.roc(y, s).partial_auc(part.focus, part.low, part.high).raw for s in (a, b))
    assert (test.difference.estimate, test.is_approximate) == (pytest.approx(first - second), is_approximate)
    assert test.difference.interval == pytest.approx(np.quantile(gaps, [0.025, 0.975]), abs=0.3 * gaps.std())
    assert stats.norm.isf(test.p / 2) == pytest.approx(abs(test.difference.estimate) / gaps.std(), rel=0.08)


@pytest.mark.parametrize("part", [PartialRange("specificity", 0.63, 0.97), PartialRange("sensitivity", 0.55, 1)])
def test_influences_are_the_derivatives_of_the_area(part):
    y, s = sample(83, decimals=1)
    weights = np.full(len(y), 10**7)
    counts = Counts.of(y, s, weights)
    for side, influences in zip((y, ~y), part.influences(counts), strict=True):
        rows = np.flatnonzero(side)
        moved = [part.area(Counts.of(y, s, weights + (np.arange(len(y)) == row) * 100)) for row in rows]
        slopes = (np.array(moved) - part.area(counts)) * weights[rows].sum() / 100
        own = influences[np.searchsorted(counts.keys, -s[rows])]
        assert own - own.mean() == pytest.approx(slopes, abs=1e-5)


def test_counts_give_the_variance_of_their_rows(monkeypatch):
    monkeypatch.setattr(paired_bootstrap, "MOST_CELLS", 0)
    y, a = sample(50)
    b, counts, part = a + np.sin(np.arange(50)), np.arange(50) % 3 + 1, PartialRange("specificity", 0.5, 1)
    (counted,) = partial_tests(PairedScores(Design(y, counts), [a, b]), part, 10, 0, 0.95)
    (plain,) = partial_tests(
        PairedScores(Design(y.repeat(counts)), [a.repeat(counts), b.repeat(counts)]), part, 10, 0, 0.95
    )
    assert counted.difference.interval == pytest.approx(plain.difference.interval)
