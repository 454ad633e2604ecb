"""Slow, obvious versions of the statistics, and the inputs to try them on."""

import math
import operator
from fractions import Fraction
from statistics import variance

from hypothesis import strategies as st

RULES = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
scores = st.one_of(
    st.integers(-3, 3).map(float),
    st.floats(allow_nan=False),
    st.sampled_from([math.inf, -math.inf, 1.0, 1.0000000000000002, -0.0]),
)
directions = st.sampled_from(["higher", "lower"])


def samples(values=scores, least=1, most=25):
    """Rows of (outcome, score, count), with at least `least` of each class."""
    rows = st.lists(st.tuples(st.integers(0, 1), values, st.integers(1, 4)), min_size=2 * least, max_size=most)
    return rows.map(lambda rows: [(i % 2, s, n) if i < 2 * least else (y, s, n) for i, (y, s, n) in enumerate(rows)])


def expanded(rows):
    return [(y, s) for y, s, n in rows for _ in range(n)]


def table_at(pairs, cutoff, rule):
    called = [(y, RULES[rule](s, cutoff)) for y, s in pairs]
    return tuple(called.count(cell) for cell in [(1, True), (0, True), (0, False), (1, False)])


def wins(pairs, direction="higher"):
    """For each positive, what it scores against each negative."""
    sign = 1 if direction == "higher" else -1
    negatives = [sign * s for y, s in pairs if not y]
    return [[Fraction((sign * s > n) * 2 + (sign * s == n), 2) for n in negatives] for y, s in pairs if y]


def placements(pairs, direction="higher"):
    won = wins(pairs, direction)
    return [sum(row) / len(row) for row in won], [sum(column) / len(column) for column in zip(*won, strict=True)]


def auc(pairs, direction="higher"):
    positives, _ = placements(pairs, direction)
    return float(sum(positives) / len(positives))


def delong_variance(pairs, direction="higher"):
    return float(sum(variance(side) / len(side) for side in placements(pairs, direction)))
