"""Which curves a chart shows, and how each is told apart."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.charts.chart import style
from roc_core.common.arrays import Array
from roc_core.common.formatting import percents, told_apart

POINTS = 1000  # For a curve. On the page, the curves of large data share them.


@dataclass(frozen=True, eq=False)
class Entry:
    """`drawn` are the cutoffs along its line, from strictest to most lenient.

    `marked` are those that its cursor takes as the slider moves: another score's cursor stands still.
    """

    result: Result
    name: str
    brief: str
    colour: str
    dash: tuple[float, ...]
    drawn: Array
    marked: Array
    is_main: bool

    def hover(self, texts: list[str], **rates: Array) -> list[str]:
        """For each drawn cutoff, its rule and these rates."""
        result, rule = self.result, self.result.rule
        conditions = [result.scale.condition(*cutoff, rule) for cutoff in zip(self.drawn.tolist(), texts, strict=True)]
        hover = ("" if self.name == result.name else f"{self.name}\n") + np.array(conditions, object)
        for name, values in rates.items():
            hover = hover + f"\n{name} " + percents(values)
        return list(hover.tolist())


def lineup(analysis: Analysis, named: list[tuple[Result, str]], cutoffs: Array, *, on_page: bool) -> list[Entry]:
    entries: list[Entry] = []
    briefs = told_apart([name for _, name in named], 32)
    for index, (result, name) in enumerate(named):
        is_active = result.score == analysis.spec.active_score
        is_main = is_active and not any(entry.is_main for entry in entries)
        drawn = result.spread_cutoffs(
            POINTS // len(named) + 80 if on_page and len(result.curve.keys) > POINTS else POINTS
        )
        marked = cutoffs if is_active else np.array([result.cutoff])
        entries.append(
            Entry(result, name, briefs[index], *style(index), drawn[:: int(result.curve.sign)], marked, is_main)
        )
    return entries
