"""Which curves a chart shows, and how each is told apart."""

from dataclasses import dataclass

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.outline import Outline
from roc_core.analysis.result import Result
from roc_core.charts.chart import style
from roc_core.common.arrays import Array
from roc_core.common.formatting import percents, told_apart
from roc_core.stats.cutoffs.confusion import Confusion

POINTS = 1000  # For a curve. On the page, the curves of large data share them.


@dataclass(frozen=True, eq=False)
class Entry:
    """`marked` holds the 2x2 tables that its cursor takes as the slider moves. Another score's stands still."""

    result: Result
    name: str
    brief: str
    colour: str
    dash: tuple[float, ...]
    outline: Outline
    marked: Confusion
    is_main: bool

    def hover(self, **rates: Array) -> list[str]:
        """For each cutoff of the outline, its rule and these rates."""
        result, rule = self.result, self.result.rule
        cutoffs = zip(self.outline.cutoffs.tolist(), self.outline.texts, strict=True)
        conditions = [result.scale.condition(cutoff, text, rule) for cutoff, text in cutoffs]
        about = ", ".join(filter(None, ["" if self.name == result.name else self.name, result.set_name]))
        hover = (f"{about}\n" if about else "") + np.array(conditions, object)
        for name, values in rates.items():
            hover = hover + f"\n{name} " + percents(values)
        return list(hover.tolist())


def lineup(
    analysis: Analysis, named: list[tuple[Result, str]], cutoffs: Array, *, on_page: bool, sets: int = 1
) -> list[Entry]:
    """The chart has as many curves again for each further one of its `sets`."""
    entries: list[Entry] = []
    briefs = told_apart([name for _, name in named], 32)
    for index, (result, name) in enumerate(named):
        if not result.summary.has_both_classes:  # It keeps its place, so that colours agree between sets.
            continue
        is_active = result.score == analysis.spec.active_score
        is_now = result.horizon == analysis.spec.active_horizon
        is_main = is_active and is_now and not any(entry.is_main for entry in entries)
        is_shared = on_page and result.summary.n_distinct > POINTS
        outline = result.outline(POINTS // (sets * len(named)) + 80 if is_shared else POINTS)
        # Each horizon has a cutoff of its own, until the slider sets one for all.
        follows = is_active and (is_now or (on_page and result.is_typed))
        marked = result.table_at(cutoffs) if follows else outline.table_at(result.cutoff)
        entries.append(Entry(result, name, briefs[index], *style(index), outline, marked, is_main))
    return entries
