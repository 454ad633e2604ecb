"""The binormal ROC curve, by maximum likelihood on the order of the scores (Dorfman and Alf 1969)."""

from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.stats.curve.counts import bends
from roc_core.stats.curve.curve import Curve
from roc_core.stats.inference.intervals import Estimate, normal

MOST_CATEGORIES = 40
MOST_STEPS = 200


@dataclass(frozen=True)
class Binormal:
    """Sensitivity is Φ(a + b Φ⁻¹(1 − specificity)), and the AUC is Φ(a / √(1 + b²))."""

    a: float
    b: float
    auc: Estimate

    def line(self) -> tuple[Array, Array]:
        """Specificities, and the sensitivity at each."""
        from scipy.special import ndtr

        z = np.concatenate([[-np.inf], np.linspace(-4.5, 4.5, 181), [np.inf]])
        return ndtr(-z), ndtr(self.a + self.b * z)


def binormal(curve: Curve, confidence_level: float) -> Binormal | None:
    """None where the likelihood has no maximum: with fewer than three grades, or classes that hardly overlap."""
    from scipy.special import ndtr, ndtri

    points = _category_edges(curve)
    if not curve.has_both_classes or len(points) < 4:
        return None
    running = np.array([curve.tp[points], curve.fp[points]], float)
    cells, totals = np.diff(running), running[:, -1:]
    # Half a subject in each category keeps the first guess's cuts apart and finite.
    probits = ndtri((running[:, 1:-1] + 0.5 * np.arange(1, len(points) - 1)) / (totals + 0.5 * (len(points) - 1)))
    b, a = np.polyfit(probits[1], probits[0], 1)
    at = np.concatenate([[a, b], probits[1]])
    for _ in range(MOST_STEPS):  # Fisher's scoring
        chances, slopes = _chances(at)
        scores = slopes / chances
        information = np.einsum("pck,qck->pq", scores * totals, slopes)
        step = np.linalg.lstsq(information, (scores * cells).sum(axis=(1, 2)))[0]
        if abs(step).max() < 1e-7:
            break
        at = _improved(at, step, cells)
    else:
        return None
    a, b = at[:2].tolist()
    root, gradient = (1 + b * b) ** 0.5, np.zeros(len(at))
    gradient[:2] = 1 / root, -a * b / root**3
    if np.linalg.matrix_rank(information, hermitian=True) < len(at):
        return None
    weights = np.linalg.solve(information, gradient)
    variance = float(weights @ gradient)
    if curve.ordered is not None:
        influences = np.tensordot(weights, scores, 1).repeat(np.diff(curve.ordered.edges[points]), axis=1)
        units = curve.ordered.design.totals(np.where(curve.ordered.design.is_positive, influences[0], influences[1]))
        variance = float(units @ units)
    found = normal(a / root, curve.variance_factor * variance, confidence_level)
    return Binormal(a, b, Estimate(*ndtr([found.estimate, found.low, found.high]).tolist()))


def _category_edges(curve: Curve) -> Array:
    """A run of one class is one category, which loses nothing (Metz et al. 1998). Many runs are then thinned."""
    points = curve.spread(np.linspace(0, 1, 2000))
    inner = points[bends(curve.tp[points], curve.fp[points])]
    if len(inner) >= MOST_CATEGORIES:
        inner = inner[np.linspace(0, len(inner) - 1, MOST_CATEGORIES - 1).round().astype(int)]
    return np.concatenate([points[:1], inner, points[-1:]])


def _chances(at: Array) -> tuple[Array, Array]:
    """Each class's chance of each category, and its derivative in each parameter: a, b and the cuts."""
    from scipy.special import ndtr

    (a, b), cuts = at[:2], at[2:]
    z = np.array([a + b * cuts, cuts])
    densities, slopes = np.exp(-z * z / 2) / np.sqrt(2 * np.pi), np.zeros((len(at), *z.shape))
    slopes[0, 0], slopes[1, 0] = densities[0], densities[0] * cuts
    slopes[2:, 0], slopes[2:, 1] = np.diag(b * densities[0]), np.diag(densities[1])
    return np.diff(ndtr(z), prepend=0, append=1).clip(1e-300), np.diff(slopes, prepend=0, append=0)


def _improved(at: Array, step: Array, cells: Array) -> Array:
    """The step is halved until the cuts stay in order and the likelihood does not fall."""
    before = (cells * np.log(_chances(at)[0])).sum()
    for halvings in range(40):
        moved = at + step / 2**halvings / max(1, abs(step).max())
        is_valid = moved[1] > 0 and (np.diff(moved[2:]) > 0).all()
        if is_valid and (cells * np.log(_chances(moved)[0])).sum() >= before * (1 + 1e-13):
            return np.asarray(moved)
    return at
