import numpy as np
import pytest

from roc_core.stats.curve.ordering import sorted_runs

RNG = np.random.default_rng(0)
SHAPES = {
    "both signs": RNG.normal(size=5000),
    "apart only in the last bits": RNG.permutation(
        np.r_[1, -1][:, None] * (1 + np.arange(2500) * 2e-16), axis=1
    ).ravel(),
    "extremes": RNG.choice([0.0, -0.0, np.inf, -np.inf, 5e-324, -5e-324, 1e308, np.nan, -np.nan], 500),
    "whole numbers": RNG.integers(-50, 50, 1000),
    "single precision": RNG.normal(size=1000).astype(np.float32)[::-2],
    "none": np.empty(0),
}


@pytest.mark.parametrize("keys", SHAPES.values(), ids=SHAPES)
def test_the_order_is_that_of_a_plain_sort(keys):
    distinct, order, edges = sorted_runs(keys)
    values, counts = np.unique(keys[~np.isnan(keys)], return_counts=True)
    assert sorted(order) == list(range(len(keys)))
    assert np.array_equal(keys[order], np.sort(keys), equal_nan=True)
    assert np.array_equal(distinct, values) and np.array_equal(np.diff(edges), counts)
