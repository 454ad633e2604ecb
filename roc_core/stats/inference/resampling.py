"""Stratified bootstrap draws from a table of counts, so that no resample needs a sort."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.cancellation import check_cancelled
from roc_core.common.parallel import parallel_map
from roc_core.problem import Problem
from roc_core.stats.curve.counting import cumulative
from roc_core.stats.curve.counts import Counts

Seed = int | np.random.Generator | None

MOST_SCORES_APART = 2_000
FINE = 320  # Cells for each class, where there are too many scores to resample each.
MOST_DRAWN_SINGLY = 20_000  # Beyond this many subjects, a multinomial over the cells is quicker.
BATCH = 1 << 17  # Array elements, so that a batch stays in the processor's cache.
MOST_RESAMPLES = 20_000


def fine_points(counts: Counts) -> Array:
    """The points that bound the cells. They lie closer at each class's ends, where strict goals look."""
    if len(counts.keys) <= MOST_SCORES_APART:
        return np.arange(len(counts.tp))
    return counts.spread(np.sin(np.linspace(0, np.pi / 2, FINE)) ** 2)


@dataclass(frozen=True, eq=False)
class Resamples:
    """A batch of resamples of one class of `size` subjects, which stand in order of score.

    `totals` has each resample's number of draws up to the end of each cell.
    """

    size: int
    totals: Array
    running: Array | None  # The same up to each subject, where subjects were drawn singly.

    def between(
        self, subjects: tuple[Array, Array, Array], draws: tuple[Array, Array], rng: np.random.Generator
    ) -> Array:
        """The draws up to a subject inside a cell. `subjects` has the cell's start, that subject and the cell's end."""
        (start, middle, end), (before, after) = subjects, draws
        if self.running is not None:
            return np.take_along_axis(self.running, middle, axis=1)
        return np.asarray(before + rng.binomial(after - before, (middle - start) / np.maximum(end - start, 1)))

    @np.errstate(invalid="ignore")
    def share_of_left_out(self, subjects: Array, draws: Array, rng: np.random.Generator) -> Array:
        """Of those that each resample missed, the share among its first `subjects`, who took its first `draws`."""
        if self.running is not None:
            missed = cumulative(np.diff(self.running) == 0)
            return np.asarray(missed[np.arange(len(subjects)), subjects] / missed[:, -1])
        called, others = _missed(subjects, draws, rng), _missed(self.size - subjects, self.size - draws, rng)
        return np.asarray(called / (called + others))


def _missed(subjects: Array, draws: Array, rng: np.random.Generator) -> Array:
    """How many subjects these draws miss: the occupancy distribution, by its normal approximation."""
    rate = draws / np.maximum(subjects, 1)
    # By logarithms, since 1 - 1/n loses its last digits when n is large.
    chance = np.where(subjects > 1, np.exp(draws * np.log1p(-1 / np.maximum(subjects, 2))), draws == 0)
    mean = subjects * chance
    return np.asarray(np.maximum(0, rng.normal(mean, np.sqrt(mean * (1 - (1 + rate) * np.exp(-rate))))))


def draw(running: Array, resamples: int, rng: np.random.Generator) -> Resamples:
    """`running` is one class's cumulative counts over the cells."""
    size = int(running[-1])
    if size > MOST_DRAWN_SINGLY:
        cells = np.diff(running)
        filled = np.flatnonzero(cells)
        counts = np.zeros((resamples, len(cells)), np.int64)
        counts[:, filled] = rng.multinomial(size, cells[filled] / size, resamples)
        return Resamples(size, cumulative(counts), None)
    picks = rng.integers(size, size=(resamples, size))
    picks += np.arange(0, resamples * size, size)[:, None]
    by_subject = cumulative(np.bincount(picks.ravel(), minlength=resamples * size).reshape(resamples, size))
    return Resamples(size, by_subject.take(running, axis=1), by_subject)


def width_of(classes: list[Array]) -> int:
    """The array elements that one resample of these running counts takes."""
    return int(max(max(len(own), own[-1] if own[-1] <= MOST_DRAWN_SINGLY else 0) for own in classes))


def over_drawn(statistics: Callable[[slice], dict[str, Array]], resamples: int) -> dict[str, Array]:
    """For resamples that have been drawn already."""
    found = []
    for start in range(0, resamples, 200):
        check_cancelled()
        found.append(statistics(slice(start, start + 200)))
    return _joined(found)


def in_batches(
    statistics: Callable[[int, np.random.Generator], dict[str, Array]], width: int, resamples: int, rng: Seed
) -> dict[str, Array]:
    """Each batch has a generator of its own, so the result does not depend on the number of cores."""
    check_resamples(resamples)
    # Once it has freed a block this large, glibc keeps a batch's memory for the next: twice as fast.
    np.empty(16 * BATCH)
    size = max(1, min(BATCH // width, 500))
    sizes = [min(size, resamples - start) for start in range(0, resamples, size)]
    batches = zip(sizes, np.random.default_rng(rng).spawn(len(sizes)), strict=True)
    return _joined(parallel_map(lambda batch: statistics(*batch), batches, size=width * resamples))


def _joined(found: list[dict[str, Array]]) -> dict[str, Array]:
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
        return np.full((2, *values.shape[1:]), np.nan)
    return np.asarray(np.quantile(values, tails, axis=0, method="inverted_cdf" if attained else "linear"))
