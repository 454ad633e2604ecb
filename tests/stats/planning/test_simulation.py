"""The simulation's verdicts are the product's own, study by study."""

import numpy as np
import pandas as pd
import pytest

import roc_core
from roc_core.stats.planning import large_sample, simulation
from roc_core.stats.planning.assumptions import Assumptions
from roc_core.stats.planning.size import Size


def studies(size, **options):
    assumed = Assumptions(**options)
    scores = simulation.draw(assumed, size, 80, np.random.default_rng(5))
    return np.arange(size.total) < size.n_positive, scores, simulation.outcomes(assumed, size, scores).tolist()


def test_against_chance():
    y, (scores,), found = studies(Size(5, 14), auc=0.8)
    ranked = roc_core.rank(y, pd.DataFrame(scores.T)).rename(index=int).sort_index()
    assert found == ((ranked["p"] < 0.05) & (ranked["auc"] > 0.5)).tolist()


def test_against_another_null():
    y, (scores,), found = studies(Size(20, 9), auc=0.95, null=0.75)
    assert found == [roc_core.roc(y, own).auc_interval()[0] > 0.75 for own in scores]


def test_widths():
    y, (scores,), found = studies(Size(6, 15), auc=0.95, width=0.2)
    assert found == pytest.approx([np.ptp(roc_core.roc(y, own).auc_interval()) for own in scores])


@pytest.mark.parametrize("size", [Size(15, 15), Size(10, 30), Size(60, 12)])
@pytest.mark.parametrize(("margin", "level"), [(None, 0.95), (0.05, 0.9)])
def test_pairs_with_and_without_the_guard(size, margin, level):
    y, scores, found = studies(size, auc=0.96, against=0.85, correlation=0.4, margin=margin)
    pairs = [
        roc_core.compare(y, {"a": a, "b": b}, confidence_level=level).pairs[0] for a, b in zip(*scores, strict=True)
    ]
    assert found == [pair.p <= 1 and pair.difference.low > -(margin or 0) for pair in pairs]
    assert 0 < sum(found) < len(found)


@pytest.mark.parametrize(
    "options", [{"auc": 0.57}, {"auc": 0.85, "null": 0.8}, {"auc": 0.85, "against": 0.8, "correlation": 0.5}]
)
def test_the_normal_approximation_takes_over_smoothly(options):
    assumed, size = Assumptions(**options), Size(200, 400)
    assert large_sample.power(assumed, size) == pytest.approx(simulation.simulate(assumed, size), abs=0.03)


def test_the_normal_approximation_allows_for_the_guard():
    assumed, size = Assumptions(auc=0.999, against=0.999, margin=0.01, correlation=0.9), Size(60, 240)
    assert simulation.simulate(assumed, size) < 0.05
    assert large_sample.power(assumed, size) < 0.05
