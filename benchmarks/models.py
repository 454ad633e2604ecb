"""Combined scores and several classes: speed, and how often the cross-validated AUC's interval holds."""

from itertools import product

import numpy as np
from scipy.special import expit, ndtr, softmax

import roc_core
from benchmarks.inference import race
from benchmarks.timing import heading, line
from roc_core.stats.curve.auc import closed_form_interval
from roc_core.stats.curve.curve import Curve


def speed():
    heading("Models and classes", "What", "Time", "Peer", "Faster by", "Target")
    rng = np.random.default_rng(0)
    for rows in (100_000, 1_000_000):
        x = rng.normal(size=(rows, 5))
        y, what = (
            rng.random(rows) < expit(x @ [1, -0.5, 0.3, 0.1, 0]),
            f"A 10-fold model of five columns, {rows:,} rows",
        )
        race(what, lambda x=x, y=y: roc_core.combine(y, x).curve.auc, {"cross_val_predict": 4}, 1e-3, y=y, x=x)
    y = rng.integers(5, size=1_000_000)
    p = softmax(rng.normal(size=(len(y), 5)) + np.eye(5)[y], axis=1)
    what = "Five classes, with the interval, 1,000,000 rows"
    race(what, lambda: roc_core.multiclass(y, p).macro.estimate, {"roc_auc_score_ovr": 5}, 1e-9, y=y, p=p)


def coverage(count=400):
    """The truth is the AUC, on new subjects, of the model fitted to all rows."""
    rng, found = np.random.default_rng(0), []
    settings = list(product([(20, 20, 3), (30, 30, 5), (20, 150, 5), (150, 150, 8), (100, 100, 2)], [0, 0.4, 0.8, 1.5]))
    for (positives, negatives, columns), shift in settings:
        y, held = np.arange(positives + negatives) < positives, []
        for _ in range(count):
            model = roc_core.combine(y, rng.normal(size=(len(y), columns)) + np.outer(y, np.eye(columns)[0]) * shift)
            slopes, plain = model.terms["coefficient"].to_numpy(), Curve.of(y, model.probabilities)
            truth = ndtr(shift * slopes[0] / np.linalg.norm(slopes) / 2**0.5)
            unadjusted = closed_form_interval("wilson", plain.auc, plain.auc_variance, plain.effective_sizes, 0.95)
            held.append([low <= truth <= high for low, high in (unadjusted.interval, model.curve.auc_interval())])
        found.append(np.mean(held, axis=0))
    heading(f"A cross-validated AUC: {len(settings)} settings of {count} studies", "Variance", "Worst", "Best")
    for name, own in zip(("DeLong's", "With the factor"), np.transpose(found), strict=True):
        line(name, f"{own.min():.1%}", f"{own.max():.1%}")


def run():
    speed()
    coverage()
