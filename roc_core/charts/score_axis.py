"""A scale on which a score's values spread out, whatever their size and skew."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis.result import Result
from roc_core.charts.chart import Axis
from roc_core.common.arrays import Array
from roc_core.common.formatting import shortened

MARGIN = 0.025  # Room for outliers, zeros on a log scale, and the cutoffs that pass every score.
FEW = 30
BARS = 40
BRIEF = 14
LARGEST = 1e300


@dataclass(frozen=True, eq=False)
class ScoreAxis:
    """Maps `knots` evenly onto 0 to 1. `edges` are the scores between the bars of a histogram."""

    knots: Array
    edges: Array
    ticks: list[tuple[float, str]]
    title: str
    margin: float = MARGIN
    one_value_a_bar: bool = False

    @np.errstate(all="ignore")
    def places(self, scores: Array) -> Array:
        places = np.linspace(self.margin, 1 - self.margin, len(self.knots))
        found = np.interp(scores.clip(-LARGEST, LARGEST), self.knots, places, left=0, right=1)
        return np.asarray(np.nan_to_num(found).clip(0, 1))

    def even_scores(self, count: int) -> Array:
        knots = np.arange(len(self.knots))
        return np.asarray(np.interp(np.linspace(0, knots[-1], count), knots, self.knots))

    @property
    def axis(self) -> Axis:
        places = self.places(np.array([score for score, _ in self.ticks]))
        shown: list[tuple[float, str]] = []
        for place, (_, text) in zip(places.tolist(), self.ticks, strict=True):
            if all(
                abs(place - other) > 0.03 + 0.009 * (len(text[:BRIEF]) + len(label[:BRIEF])) for other, label in shown
            ):
                shown.append((place, text))
        shown.sort()
        is_long = any(len(text) > BRIEF for _, text in shown)
        return Axis(self.title, 0, 1, shown, [shortened(text, BRIEF) for _, text in shown] if is_long else ())


@np.errstate(all="ignore")
def score_axis(result: Result) -> ScoreAxis:
    """A bar for each value if they are few; else linear, log or by rank: the first that spreads them."""
    curve, name = result.curve, result.scale.axis_title
    if len(curve.keys) <= FEW:
        scores = np.sort(curve.sign * curve.keys) + 0.0
        ticks = [(score, result.scale.names.get(score) or _brief(score)) for score in scores.tolist()]
        return ScoreAxis(scores.clip(-LARGEST, LARGEST), scores[1:], ticks, name, 0.5 / len(scores), True)
    sample = np.sort(curve.cutoffs_at(curve.spread(np.linspace(0, 1, 1000))[1:], strict=False))
    sample = sample[abs(sample) < LARGEST]
    if len(sample) < FEW // 2:
        sample = np.linspace(-1, 1, FEW)
    sample = sample[len(sample) // 500 : len(sample) - len(sample) // 500]
    if _spreads(sample):
        return _linear(sample, name)
    if sample[0] >= 0 and _spreads(np.log(above := sample[sample > 0])):
        knots = np.geomspace(above[0], above[-1], BARS + 1)
        powers = 10.0 ** np.arange(np.floor(np.log10(knots[0])), np.log10(knots[-1]))
        ticks = [(s, _brief(s)) for s in np.outer([1, 5, 2], powers).ravel() if knots[0] <= s <= knots[-1]]
        return ScoreAxis(knots, knots[:-1], ticks, _spaced(result, "log scale"))
    knots = np.unique(np.quantile(sample, np.linspace(0, 1, BARS + 1), method="nearest"))
    return ScoreAxis(knots, knots[1:-1], [(s, _brief(s)) for s in knots[::5]], _spaced(result, "spaced by rank"))


def _spaced(result: Result, how: str) -> str:
    scale = result.scale
    return f"{scale.name} ({scale.unit}, {how})" if scale.unit else f"{scale.name} ({how})"


def _spreads(values: Array) -> bool:
    low, high = np.quantile(values, [0.1, 0.9])
    return bool(high - low > 0.25 * (values[-1] - values[0]) > 1e-300)


def _linear(sample: Array, name: str) -> ScoreAxis:
    low, length = sample[0], sample[-1] - sample[0]
    # Rounded scores lie on a grid. Bars that are a whole number of its steps wide show no false comb.
    step = max(np.diff(sample).min(), length / 5000)
    width = step * np.ceil(length / step / BARS)
    edges = low - step / 2 + width * np.arange(np.floor((length + step / 2) / width) + 2)
    power = 10 ** np.floor(np.log10(length / 8))
    gap = next(power * m for m in (1, 2, 5, 10) if length / (power * m) <= 8)
    ticks = gap * np.arange(np.ceil(low / gap), np.floor(sample[-1] / gap) + 1)
    return ScoreAxis(edges[[0, -1]], edges[1:-1], [(tick, f"{tick + 0.0:.12g}") for tick in ticks], name)


def _brief(score: float) -> str:
    return f"{score:.0f}" if 1000 <= abs(score) < 1e6 else f"{score:.4g}"
