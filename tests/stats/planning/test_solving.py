import numpy as np
import pytest
from scipy.stats import binom

from roc_core.stats.inference.intervals import proportion
from roc_core.stats.planning import simulation
from roc_core.stats.planning.assumptions import Assumptions
from roc_core.stats.planning.size import Size
from roc_core.stats.planning.solving import solve


def in_fresh_studies(assumed, size):
    scores = simulation.draw(assumed, size, 3000, np.random.default_rng(7))
    return simulation.outcomes(assumed, size, scores).mean()


@pytest.mark.parametrize(
    "options",
    [
        {"auc": 0.95},
        {"auc": 0.9, "ratio": 0.1},
        {"auc": 0.98, "null": 0.8, "ratio": 5},
        {"auc": 0.8, "against": 0.98, "ratio": 0.2},
        {"auc": 0.97, "against": 0.95, "margin": 0.1, "ratio": 0.25},
    ],
)
def test_the_recommended_size_has_its_power(options):
    assumed = Assumptions(**options)
    assert in_fresh_studies(assumed, solve(assumed).recommended.size) > 0.78


def test_a_formula_that_falls_short_is_raised():
    assumed = Assumptions(auc=0.97, against=0.95, margin=0.1, ratio=0.25)
    solution = solve(assumed)
    assert solution.falls_short
    assert in_fresh_studies(assumed, solution.nominal.size) < 0.7


def test_a_cautious_formula_is_kept_with_a_smaller_size_beside_it():
    solution = solve(Assumptions(auc=0.95, against=0.75, correlation=0.5))
    assert solution.recommended == solution.nominal
    assert solution.smaller.size.total < solution.nominal.size.total
    assert in_fresh_studies(solution.assumed, solution.smaller.size) > 0.78


def test_an_auc_has_its_width():
    assumed = Assumptions(auc=0.95, width=0.2, ratio=3)
    assert 0.185 < in_fresh_studies(assumed, solve(assumed).recommended.size) < 0.202


@pytest.mark.parametrize(("rate", "width"), [(0.9, 0.1), (0.99, 0.2), (0.5, 0.02)])
def test_a_rate_gets_the_least_size_with_its_width(rate, width):
    def mean_width(n):
        hits = np.arange(n + 1)
        intervals = proportion(hits, n - hits, 0.95, "wilson")
        return binom.pmf(hits, n, rate) @ (intervals.high - intervals.low)

    size = solve(Assumptions(sensitivity=rate, width=width, ratio=3)).recommended.size
    n = size.n_positive
    assert mean_width(n) <= width < mean_width(n - 1)
    assert size.n_negative == 3 * n
    assert solve(Assumptions(specificity=rate, width=width, ratio=0.5)).recommended.size == Size(2 * n, n)
