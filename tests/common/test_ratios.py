import numpy as np

from roc_core.common.formatting import ratio, ratios


def test_the_quick_ratios_equal_the_plain_ones():
    edges = [0, np.inf, np.nan, 1e-7, 9.999, *np.arange(2101) / 200]
    values = np.concatenate([edges, np.random.default_rng(0).lognormal(0, 3, 20_000)])
    assert ratios(values).tolist() == [ratio(value) for value in values.tolist()]
