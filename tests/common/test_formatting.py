import numpy as np
import pytest

from roc_core.common.formatting import fixed, p_value, percent, percents, ratio, shortened, told_apart


def test_the_quick_percents_equal_the_plain_ones():
    edges = [0, 1, np.nan, 1e-7, 1 - 1e-7, *np.arange(2001) / 2000]
    values = np.concatenate([edges, np.random.default_rng(0).beta(0.3, 0.3, 20_000)])
    assert percents(values).tolist() == [percent(value) for value in values.tolist()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (percent(0.99996), "99.996%"),
        (percent(0.0002), "0.02%"),
        (percent(1), "100.0%"),
        (fixed(0.9999), "0.9999"),
        (ratio(0.001), "0.001"),
        (ratio(np.inf), "∞"),
        (told_apart(["High troponin at 0 h", "Age", "High troponin at 3 h"], 12), ["…0 h", "Age", "…3 h"]),
        (p_value(0.0496), "0.0496"),
        (shortened("a\x1b[2Jb\n" + "c" * 99, 10), "a [2Jb cc…"),
    ],
)
def test_rounding_never_shows_a_false_none_or_all(text, expected):
    assert text == expected
