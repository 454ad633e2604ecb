"""Logistic regression: by maximum likelihood, or by Firth's (1993) method where the classes are separated."""

from dataclasses import dataclass, replace

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.cancellation import check_cancelled
from roc_core.common.parallel import parallel_map

CHUNK = 1 << 14  # Rows at a time, so that temporaries stay in the processor's cache.
PILOT_ROWS = 20_000
MOST_STEPS, MOST_FIRTH_STEPS = 60, 1000
# Newton's method squares its error, so a step this small is the last that matters.
LAST_STEP, LAST_FIRTH_STEP = 1e-5, 1e-8
NO_INFORMATION = 1e-9


@dataclass(frozen=True, eq=False)
class Observations:
    """`features` has a row for each term, the intercept's ones included, and a column for each observation.

    Each has `successes` in `trials`, which may be real or zero, and `offset` added to its logit.
    """

    features: Array
    successes: Array
    trials: Array | None = None
    offset: Array | None = None

    def __getitem__(self, rows: slice | Array) -> "Observations":
        trials, offset = (None if own is None else own[rows] for own in (self.trials, self.offset))
        return Observations(self.features[:, rows], self.successes[rows], trials, offset)

    def logits(self, coefficients: Array) -> Array:
        logits = coefficients @ self.features
        return np.asarray(logits if self.offset is None else logits + self.offset)

    def chunks(self) -> list["Observations"]:
        return [self[start : start + CHUNK] for start in range(0, len(self.successes), CHUNK)]


@dataclass(frozen=True, eq=False)
class Fit:
    coefficients: Array
    information: Array
    is_firth: bool = False

    @property
    def covariance(self) -> Array:
        return np.linalg.pinv(self.information, hermitian=True)


def expit(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(np.minimum(-logits, 700))))


def fit(data: Observations, start: Array | None = None) -> Fit:
    """Features should be of about unit size, and not collinear."""
    return maximum_likelihood(data, start) or firth(data)


def maximum_likelihood(data: Observations, start: Array | None = None) -> Fit | None:
    """None if the likelihood has no maximum, as when the classes are separated."""
    if start is None and (stride := len(data.successes) // PILOT_ROWS) > 1:
        # A fit to some of the rows leaves only a few steps to take on them all.
        pilot = maximum_likelihood(data[::stride])
        start = None if pilot is None else pilot.coefficients
    found = _newton(data, np.zeros(len(data.features)) if start is None else start, is_firth=False)
    return found if np.linalg.eigvalsh(found.information)[0] > NO_INFORMATION else None


def firth(data: Observations) -> Fit:
    return _newton(data, np.zeros(len(data.features)), is_firth=True)


def towards_separation(data: Observations) -> Array:
    """Coefficients so large that the likelihood is at its bound, where it has no maximum."""
    return _newton(data, np.zeros(len(data.features)), is_firth=False).coefficients


def log_likelihood(data: Observations, coefficients: Array) -> float:
    def of(chunk: Observations) -> float:
        logits = chunk.logits(coefficients)
        losses = np.logaddexp(0, logits)
        return float(chunk.successes @ logits - (losses.sum() if chunk.trials is None else chunk.trials @ losses))

    return sum(parallel_map(of, data.chunks(), size=len(data.successes)))


def _newton(data: Observations, at: Array, *, is_firth: bool) -> Fit:
    gradient, information = _derivatives(data, at, is_firth)
    for _ in range(MOST_FIRTH_STEPS if is_firth else MOST_STEPS):
        check_cancelled()
        step = np.linalg.lstsq(information + 1e-200 * np.eye(len(at)), gradient)[0]
        if abs(step).max() < (LAST_FIRTH_STEP if is_firth else LAST_STEP):
            return Fit(at + step, information, is_firth)
        step *= min(1, (5 + abs(at).max()) / abs(step).max())
        gain = gradient @ step
        for _ in range(60):  # A step that overshoots the top by much is halved.
            gradient, information = _derivatives(data, moved := at + step, is_firth)
            if gradient @ step > -0.5 * gain:
                break
            step, gain = step / 2, gain / 2
        at = moved
    return Fit(at, information, is_firth)


def _derivatives(data: Observations, at: Array, is_firth: bool, inverse: Array | None = None) -> tuple[Array, Array]:
    """The score and the information. Firth's score needs the leverages, and so the information's `inverse`."""
    if is_firth and inverse is None:
        inverse = np.linalg.pinv(_derivatives(data, at, False)[1], hermitian=True)

    def sums(chunk: Observations) -> Array:
        chances = expit(chunk.logits(at))
        expected = chances if chunk.trials is None else chunk.trials * chances
        weighted, excess = chunk.features * (expected * (1 - chances)), chunk.successes - expected
        if inverse is not None:
            excess += ((inverse @ chunk.features) * weighted).sum(axis=0) * (0.5 - chances)
        return np.vstack([chunk.features @ excess, weighted @ chunk.features.T])

    total = np.sum(parallel_map(sums, data.chunks(), size=len(data.successes)), axis=0)
    return total[0], total[1:]


def start_without(whole: Fit, left_out: Observations) -> Array | None:
    """Near the fit to the other rows: the first Newton step there needs only the rows that are left out."""
    if whole.is_firth:
        return None
    gradient, information = _derivatives(left_out, whole.coefficients, is_firth=False)
    step = np.linalg.lstsq(whole.information - information, -gradient)[0]
    # A long step means that a term rests on those rows.
    return np.asarray(whole.coefficients + step) if abs(step).max() < 0.05 else whole.coefficients


def without_rows(data: Observations, is_left_out: Array) -> Observations:
    """By giving them no trials, which copies no features."""
    kept = ~is_left_out
    return replace(data, successes=data.successes * kept, trials=kept if data.trials is None else data.trials * kept)
