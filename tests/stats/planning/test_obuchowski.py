"""The figures are from power.roc.test in pROC 1.19."""

from itertools import product

import pytest

from roc_core.stats.planning import obuchowski
from roc_core.stats.planning.assumptions import Assumptions


@pytest.mark.parametrize(
    ("options", "positives"),
    [
        ({"auc": 0.7}, 30.2877498454),
        ({"auc": 0.8, "power": 0.9}, 16.6191992021),
        ({"auc": 0.73, "power": 0.95, "ratio": 1.7}, 29.6701956187),
        ({"auc": 0.75, "ratio": 4}, 12.1969816874),
        ({"auc": 0.65, "power": 0.9, "alpha": 0.01}, 103.279730105),
        ({"auc": 0.8, "one_sided": True}, 9.93371154666),
        ({"auc": 0.85, "against": 0.75, "correlation": 0.5}, 140.245966842),
        ({"auc": 0.75, "against": 0.85, "correlation": 0.5}, 140.245966842),
        ({"auc": 0.9, "against": 0.8, "correlation": 0.3, "ratio": 3}, 114.834054478),
        ({"auc": 0.8, "against": 0.8, "correlation": 0.5, "margin": 0.05}, 382.614934988),
    ],
)
def test_sizes_equal_procs(options, positives):
    assert obuchowski.positives_needed(Assumptions(**options)) == pytest.approx(positives, rel=1e-9)


def test_powers_equal_procs():
    assert obuchowski.power(Assumptions(auc=0.73, ratio=72 / 41), 41) == pytest.approx(0.98974534355, rel=1e-9)
    assert obuchowski.power(Assumptions(auc=0.7), 15) == pytest.approx(0.49428347494, rel=1e-9)


def test_variances_are_positive_at_the_extremes():
    aucs = (0.5, 0.55, 0.6, 0.65, 0.7, 0.9, 0.999)
    for auc, against, ratio in product(aucs, aucs, (0.001, 1, 1000)):
        assumed = Assumptions(auc=auc, against=against, margin=0.5, correlation=0.99, ratio=ratio)
        assert obuchowski.positives_needed(assumed) > 0
