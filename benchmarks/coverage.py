"""How often the 95% intervals hold the truth, and how often tests reject a true null, in simulated studies."""

from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.stats import norm

import roc_core
from benchmarks.timing import heading, line
from roc_core.stats.curve.curve import Curve, auc_estimate
from tests.stats.design import studies

SIZES = [(8, 8), (15, 15), (10, 100), (30, 30), (30, 300)]
AREAS = [0.7, 0.85, 0.95]
SHAPES = ["spread 0.5", "spread 1", "spread 3", "exponential", "mixture", "five grades"]
SPECIFICITIES = [0.99, 0.95, 0.9, 0.8]


def scores(shape, shift, y, rng):
    noise = rng.normal(size=len(y))
    if shape == "exponential":
        return rng.exponential(size=len(y)) * np.where(y, np.exp(shift), 1)
    if shape == "mixture":  # One positive in twelve looks like a negative.
        return noise + shift * y * (rng.random(len(y)) > 1 / 12)
    if shape == "five grades":
        return np.digitize(noise + shift * y, [-0.3, 0.5, 1.2, 2]).astype(float)
    return np.where(y, float(shape.split()[1]) * noise + shift, noise)


def population(shape, area):
    """The shift that gives this AUC, and the curve of a million subjects."""
    y = np.arange(1_000_000) % 2 == 0

    def curve(shift, rows):
        return roc_core.roc(y[:rows], scores(shape, shift, y[:rows], np.random.default_rng(0)))

    shift = brentq(lambda shift: curve(shift, 50_000).auc - area, 0, 12, xtol=1e-3)
    return shift, curve(shift, len(y))


def samples(shape, shift, sizes, count):
    rng, y = np.random.default_rng(1), np.arange(sum(sizes)) < sizes[0]
    return ((y, scores(shape, shift, y, rng)) for _ in range(count))


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def auc_intervals(populations, count=2000):
    methods, found = ("wilson", "logit", "wald"), []
    for ((shape, _), (shift, truth)), sizes in product(populations.items(), SIZES):
        curves = (Curve.of(y, s) for y, s in samples(shape, shift, sizes, count))
        ends = np.array([[auc_estimate(curve, method, 0.95).interval for method in methods] for curve in curves])
        found.append([((ends[..., 0] <= truth.auc) & (truth.auc <= ends[..., 1])).mean(0), np.diff(ends).mean((0, 2))])
    coverage, widths = np.array(found).transpose(1, 2, 0)
    heading(f"The AUC: {len(found)} settings of {count:,} studies", "Interval", "Worst", "Under 93%", "Mean width")
    for method, own, width in zip(methods, coverage, widths, strict=True):
        line(method, f"{own.min():.1%}", np.count_nonzero(own < 0.93), f"{np.mean(width / widths[1]):.2f}")


def bands(populations, count=600):
    found = {"dirichlet": [], "bootstrap": []}
    settings = list(product(["spread 1", "spread 3", "exponential"], [0.7, 0.95], SIZES[1:]))
    for (shape, area, sizes), method in product(settings, found):
        shift, truth = populations[shape, area]
        heights = np.interp(1 - np.array(SPECIFICITIES), 1 - truth.specificity, truth.sensitivity)
        partial, held = truth.partial_auc("specificity", 0.8, 1).raw, []
        for y, s in samples(shape, shift, sizes, count):
            curve, how = roc_core.roc(y, s), {"method": method, "n_resamples": 500}
            band = curve.band(**how)
            at = [abs(band.specificity - own).argmin() for own in SPECIFICITIES]
            inside = (band.low[at] <= heights) & (heights <= band.high[at])
            held.append([*inside, holds(curve.partial_auc_interval("specificity", 0.8, 1, **how), partial)])
        found[method].append(np.mean(held, axis=0))
    columns = [f"Band at {own:.0%}" for own in SPECIFICITIES]
    heading(f"Worst of {len(settings)} settings of {count} studies", "Method", *columns, "Partial AUC, 80% to 100%")
    for method, own in found.items():
        line(method, *(f"{worst:.1%}" for worst in np.min(own, axis=0)))


def designs(count=2000):
    draws = {
        "20 to 100 patients with up to 8 rows": [
            lambda rng, scale=1, n=n, a=a: studies.clustered(rng, n * scale, a) for n in (20, 40, 100) for a in AREAS
        ],
        "40 to 400 rows with log-normal weights": [
            lambda rng, scale=1, n=n, a=a: studies.weighted(rng, n * scale, a) for n in (40, 100, 400) for a in AREAS
        ],
        "50 to 300 followed, with censoring and competing events": [
            lambda rng, scale=1, n=n, how=how: studies.followed(rng, n * scale, *how)
            for n in (50, 100, 300)
            for how in ((0.2, 0.5, 0), (0.6, 1.5, 0), (1.5, 0.5, 0.3))
        ],
    }
    heading(f"The AUC under a design: 9 settings of {count:,} studies each", "Design", "Worst", "Best")
    for name, settings in draws.items():
        rng, coverage = np.random.default_rng(2), []
        for draw in settings:
            truth = Curve.under(*draw(rng, 4000)).auc
            curves = [curve for _ in range(count) if (curve := Curve.under(*draw(rng))).has_both_classes]
            coverage.append(np.mean([holds(auc_estimate(c, "wilson", 0.95).interval, truth) for c in curves]))
        line(name, f"{min(coverage):.1%}", f"{max(coverage):.1%}")


def levels(count=1500):
    def binormal(noise, y, area, spread):
        return np.where(y, spread * noise + norm.ppf(area) * np.hypot(1, spread), noise)

    def paired(rng, y, area, spread, guard):
        a, b = rng.normal(size=(2, len(y)))
        both = {"a": binormal(a, y, area, 1), "b": binormal(0.6 * a + 0.8 * b, y, area, spread)}
        return roc_core.compare(y, both, small_sample_guard=guard).pairs[0].p

    def unpaired(rng, y, area, spread, guard):
        groups = (y, spread), (np.arange(200) < 100, 1)
        curves = [roc_core.roc(own, binormal(rng.normal(size=len(own)), own, area, sd)) for own, sd in groups]
        return roc_core.compare_groups(curves, small_sample_guard=guard)[0].p

    settings = list(product(SIZES, AREAS, (1, 3)))
    title = f"True nulls rejected at 5%: worst of {len(settings)} settings of {count:,} studies"
    heading(title, "Test", "As pROC", "With the guard")
    for test in (paired, unpaired):
        worst = []
        for guard in (False, True):
            rng, rates = np.random.default_rng(3), []
            for sizes, area, spread in settings:
                y = np.arange(sum(sizes)) < sizes[0]
                rates.append(np.mean([test(rng, y, area, spread, guard) < 0.05 for _ in range(count)]))
            worst.append(f"{max(rates):.1%}")
        line(test.__name__.capitalize(), *worst)


def run():
    populations = {setting: population(*setting) for setting in product(SHAPES, AREAS)}
    auc_intervals(populations)
    designs()
    levels()
    bands(populations)
