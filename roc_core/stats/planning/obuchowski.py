"""The published formulas for a test's size, for binormal scores of equal variance. pROC's power.roc.test uses them.

One AUC: Obuchowski, Lieber and Wians (2004). Two paired AUCs: Obuchowski and McClish (1997).
Each variance here is that of an estimate, times the number of positives.
"""

import math
from statistics import NormalDist

from roc_core.stats.planning.assumptions import Assumptions

NORMAL = NormalDist()


def positives_needed(assumed: Assumptions) -> float:
    """Not rounded."""
    under_null, expected = _deviations(assumed)
    return ((assumed.z * under_null + NORMAL.inv_cdf(assumed.power) * expected) / assumed.effect) ** 2


def power(assumed: Assumptions, positives: float) -> float:
    under_null, expected = _deviations(assumed)
    return NORMAL.cdf((assumed.effect * math.sqrt(positives) - assumed.z * under_null) / expected)


def _deviations(assumed: Assumptions) -> tuple[float, float]:
    """Standard deviations under the null hypothesis, and at the expected AUCs."""
    ratio = assumed.ratio
    if assumed.against is None:
        return math.sqrt(_single_variance(assumed.null, ratio)), math.sqrt(_single_variance(assumed.expected, ratio))
    # The lower AUC is the reference. The other order can give a negative variance.
    lower, higher = (math.sqrt(2) * NORMAL.inv_cdf(auc) for auc in sorted((assumed.expected, assumed.against)))
    reference, other = _variance(lower, ratio), _variance(higher, ratio)
    shared = _covariance(lower, higher, assumed.correlation, ratio)
    return math.sqrt(2 * reference - 2 * shared), math.sqrt(reference + other - 2 * shared)


def _single_variance(auc: float, ratio: float) -> float:
    """With the constants rounded as they are in the paper."""
    a = 1.414 * NORMAL.inv_cdf(auc)
    return 0.0099 * math.exp(-a * a / 2) * (5 * a * a + 8 + (a * a + 8) / ratio)


def _slope(a: float) -> float:
    """Of the AUC against the binormal intercept, `a`."""
    return math.exp(-a * a / 4) / math.sqrt(4 * math.pi)


def _variance(a: float, ratio: float) -> float:
    return _slope(a) ** 2 * (5 * a * a + 8 + (a * a + 8) / ratio) / 8


def _covariance(first: float, second: float, correlation: float, ratio: float) -> float:
    return _slope(first) * _slope(second) * (1 + 1 / ratio) * (correlation + correlation**2 * first * second / 8)
