"""Each AUC with its interval."""

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.chart import Axis, Chart, Series, style
from roc_core.charts.roc_series import with_ends
from roc_core.charts.rows import set_note
from roc_core.common.formatting import share, told_apart
from roc_core.stats.inference.intervals import Estimate


def forest_chart(found: Comparisons) -> Chart:
    """With groups, the other scores show only their whole curves."""
    spec = found.analysis.spec
    shown = [
        r for r in found.curves if r.summary.has_both_classes and (r.group is None or r.score == spec.active_score)
    ]
    series = [Series(np.array([0.5, 0.5]), np.array([-0.6, len(shown) - 0.4]), "guide")]
    for row, result in enumerate(shown):
        auc = Estimate(*(np.array([value]) for value in vars(result.auc).values()))
        hover = [f"{result.name}{result.at_horizon}: {with_ends(result.auc)}"]
        colour, _ = style(spec.scores.columns.index(result.score))
        series.append(Series(auc.estimate, np.array([row]), "points", "", colour, (), auc.low, auc.high, "x", hover))
    lowest = np.nanmin([0.45, *(r.auc.low for r in shown), *(r.summary.auc for r in shown)])
    names = [r.name if r.group is None else spec.names.stated(str(spec.study.group), (r.group,)) for r in shown]
    brief = dict(zip(names, told_apart(names, 24), strict=True))
    ticks = [(row, name + shown[row].at_horizon) for row, name in enumerate(names)]
    x_axis = Axis(f"AUC with its {share(spec.inference.confidence)} CI", np.floor(20 * lowest) / 20, 1)
    briefs = [brief[name] + result.at_horizon for name, result in zip(names, shown, strict=True)]
    y_axis = Axis("Score and group" if spec.study.group else "Score", len(shown) - 0.4, -0.6, ticks, briefs)
    return Chart("AUCs compared", x_axis, y_axis, series, note=set_note(found.active))
