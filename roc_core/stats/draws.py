"""Stratified bootstrap draws from a table of counts, so that no resample needs a sort."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from roc_core.arrays import Array
from roc_core.parallel import each
from roc_core.problem import Problem
from roc_core.stats.counts import Counts
from roc_core.stats.tally import cumulative

Seed = int | np.random.Generator | None

MOST_SCORES_APART = 2_000
FINE = 320  # Cells for each class, where there are too many scores to resample each.
MOST_DRAWN_SINGLY = 20_000  # Beyond this many subjects, a multinomial over the cells is quicker.
BATCH = 1 << 17  # Array elements, so that a batch stays in the processor's cache.
MOST_RESAMPLES = 20_000


def fine_points(counts: Counts, cells: int = FINE) -> Array:
    """The points that bound the cells. They lie closer at each class's ends, where strict goals look."""
    if len(counts.keys) <= MOST_SCORES_APART * cells // FINE:
        return np.arange(len(counts.tp))
    return counts.spread(np.sin(np.linspace(0, np.pi / 2, cells)) ** 2)


@dataclass(frozen=True, eq=False)
class Drawn:
    """A batch of resamples of one class. `running` is the class's cumulative counts, and `totals` each resample's."""

    running: Array
    totals: Array
    times: Array | None  # How often each subject was drawn, where they were drawn singly.

    @np.errstate(invalid="ignore")
    def share_of_left_out(self, points: Array, rng: np.random.Generator) -> Array:
        """Of the subjects that each resample missed, the share that its point calls positive."""
        size, resamples = self.running[-1], np.arange(len(points))
        if self.times is not None:
            missed = cumulative(self.times == 0)
            return np.asarray(missed[resamples, self.running[points]] / missed[:, -1])
        subjects, draws = self.running[points], self.totals[resamples, points]
        called, others = _missed(subjects, draws, rng), _missed(size - subjects, size - draws, rng)
        return np.asarray(called / (called + others))


def _missed(subjects: Array, draws: Array, rng: np.random.Generator) -> Array:
    """How many subjects these draws miss: the occupancy distribution, by its normal approximation."""
    rate = draws / np.maximum(subjects, 1)
    mean = subjects * (1 - 1 / np.maximum(subjects, 1)) ** draws
    return np.asarray(np.maximum(0, rng.normal(mean, np.sqrt(mean * (1 - (1 + rate) * np.exp(-rate))))))


def draw(running: Array, resamples: int, rng: np.random.Generator) -> Drawn:
    size = int(running[-1])
    if size > MOST_DRAWN_SINGLY:
        cells = np.diff(running)
        filled = np.flatnonzero(cells)
        counts = np.zeros((resamples, len(cells)), np.int64)
        counts[:, filled] = rng.multinomial(size, cells[filled] / size, resamples)
        return Drawn(running, cumulative(counts), None)
    picks = rng.integers(size, size=(resamples, size))
    picks += np.arange(0, resamples * size, size)[:, None]
    times = np.bincount(picks.ravel(), minlength=resamples * size).reshape(resamples, size)
    return Drawn(running, cumulative(times).take(running, axis=1), times)


def in_batches(
    statistics: Callable[[int, np.random.Generator], dict[str, Array]], classes: list[Array], resamples: int, rng: Seed
) -> dict[str, Array]:
    """Each batch has a generator of its own, so the result does not depend on the number of cores."""
    check_resamples(resamples)
    width = max(max(len(running), running[-1] * (running[-1] <= MOST_DRAWN_SINGLY)) for running in classes)
    # Once it has freed a block this large, glibc keeps a batch's memory for the next: twice as fast.
    np.empty(16 * BATCH)
    size = max(1, min(BATCH // int(width), 500))
    sizes = [min(size, resamples - start) for start in range(0, resamples, size)]
    batches = zip(sizes, np.random.default_rng(rng).spawn(len(sizes)), strict=True)
    found = each(lambda batch: statistics(*batch), batches, size=int(width) * resamples)
    return {name: np.concatenate([batch[name] for batch in found]) for name in found[0]}


def check_resamples(resamples: int) -> None:
    if not 10 <= resamples <= MOST_RESAMPLES:
        raise Problem(
            f"The number of resamples is {resamples:,}. It must be from 10 to {MOST_RESAMPLES:,}.", "resamples"
        )


def percentiles(values: Array, confidence_level: float, *, attained: bool = False) -> Array:
    """The interval's two ends along the first axis. `attained` ones are among the values."""
    tails = [(1 - confidence_level) / 2, (1 + confidence_level) / 2]
    if not len(values):
        return np.full(2, np.nan)
    return np.asarray(np.quantile(values, tails, axis=0, method="inverted_cdf" if attained else "linear"))
