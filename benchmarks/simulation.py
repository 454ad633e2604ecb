"""How far a chosen cutoff's apparent and out-of-bag figures are from the truth, on binormal scores."""

from statistics import NormalDist

import numpy as np

import roc_core
from benchmarks.timing import heading, line

STUDIES = 2000
RESAMPLES = 1000
DESIGNS = [(15, 15, 0.75), (15, 15, 0.95), (30, 30, 0.75), (30, 30, 0.9), (100, 100, 0.75), (50, 500, 0.9)]
NORMAL = NormalDist()


def study(rng, positives, negatives, area):
    shift = 2**0.5 * NORMAL.inv_cdf(area)
    y = np.arange(positives + negatives) < positives
    curve = roc_core.roc(y, rng.normal(size=len(y)) + shift * y)

    chosen, validation = curve.best(), curve.validate(n_resamples=RESAMPLES, rng=rng)
    true_youden = NORMAL.cdf(chosen.value) - NORMAL.cdf(chosen.value - shift)
    return [
        chosen.sensitivity + chosen.specificity - 1 - true_youden,
        validation.sensitivity.estimate + validation.specificity.estimate - 1 - true_youden,
    ]


def run():
    heading("Bias of the Youden index", "Rows", "True AUC", "Apparent", "Out of bag")
    for positives, negatives, area in DESIGNS:
        rng = np.random.default_rng(0)
        means = np.mean([study(rng, positives, negatives, area) for _ in range(STUDIES)], axis=0)
        line(f"{positives} + {negatives}", area, *(f"{mean:+.3f}" for mean in means))
