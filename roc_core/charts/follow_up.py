"""A score over the whole follow-up: its AUC against time, and survival on each side of its cutoff."""

import numpy as np

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.follow_up import auc_over_time_of, incidence_by_side_of
from roc_core.analysis.result import Result
from roc_core.analysis.scale import OPPOSITE
from roc_core.charts.chart import DASHES, NEGATIVE, POSITIVE, Axis, Chart, CountRow, Series, style, unit_axis
from roc_core.charts.rows import set_note
from roc_core.common.formatting import fixed, percent, share, span
from roc_core.problem import Problem


def time_chart(found: Comparisons) -> Chart:
    """Every score's line. The active one has its pointwise intervals, and dots at the horizons."""
    spec, x_title = found.analysis.spec, _time_title(found)
    series, end, lowest = [], 0.0, 0.45
    for index, result in enumerate(found.scores):
        name, (colour, dash) = result.name, style(index)
        times, auc = auc_over_time_of(result)
        hover = [
            f"{name} at {time:.4g}: {fixed(area)} ({span(fixed(low), fixed(high))})"
            for time, area, low, high in zip(times, auc.estimate, auc.low, auc.high, strict=True)
        ]
        series.append(Series(times, auc.estimate, "line", name, colour, dash, hover=hover))
        end, lowest = max(end, times[-1]), np.nanmin([lowest, *auc.estimate])
        if result is found.active:
            known, marked = ~np.isnan(auc.low), np.isin(times, spec.study.horizons)
            x, y = np.append(times[known], times[known][::-1]), np.append(auc.high[known], auc.low[known][::-1])
            series.insert(0, Series(x, y, "area", f"{share(spec.inference.confidence)} pointwise band", colour))
            series.append(Series(times[marked], auc.estimate[marked], "points", colour=colour))
            lowest = y.min(initial=lowest)
    chance = Series(np.array([0, end]), np.array([0.5, 0.5]), "guide")
    y_axis = Axis(f"AUC with its {share(spec.inference.confidence)} CI", np.floor(20 * lowest) / 20, 1)
    return Chart(
        "AUC against time",
        Axis(x_title, 0, end or 1),
        y_axis,
        [chance, *series],
        legend="above",
        note=set_note(found.active),
    )


def survival_chart(found: Comparisons) -> Chart:
    """Kaplan-Meier curves. With competing events they would overstate the risk, so it is cumulative incidence."""
    result, x_title = found.active, _time_title(found)
    is_incidence, sides = bool(found.analysis.flow.competing), incidence_by_side_of(result)
    y_title = "Cumulative incidence" if is_incidence else "Share without the event"
    series = [Series(np.full(2, result.horizon), np.array([0.0, 1]), "guide")]
    rows, end = [], sides.ticks[-1]
    looks = (POSITIVE, DASHES[0]), (NEGATIVE, DASHES[1])
    for side, name, (colour, dash) in zip((sides.positive, sides.negative), side_names(result), looks, strict=True):
        rows.append(CountRow(f"At risk, {name}", colour, sides.ticks, [f"{n:,}" for n in side.at_risk.tolist()]))
        if not len(side.times):
            continue
        shares = side.shares if is_incidence else 1 - side.shares
        # Each share holds until the next time, so every step has two corners.
        x, y = side.times.repeat(2)[1:], shares.repeat(2)[:-1]
        hover = [f"{name}\n{percent(value)} at {time:.4g}" for time, value in zip(x.tolist(), y.tolist(), strict=True)]
        series.append(Series(x, y, "line", name, colour, dash, hover=hover))
        end = max(end, side.times[-1])
    x_axis = Axis(x_title, 0, end, [(tick, f"{tick:.10g}") for tick in sides.ticks.tolist()])
    title = "Cumulative incidence" if is_incidence else "Kaplan-Meier curves"
    return Chart(title, x_axis, unit_axis(y_title), series, legend="above", count_rows=rows, note=set_note(result))


def side_names(result: Result) -> tuple[str, str]:
    """Those who are called positive, and the others."""
    others = result.scale.condition(result.cutoff, result.text, OPPOSITE[result.rule])
    return result.condition, others


def _time_title(found: Comparisons) -> str:
    if (column := found.analysis.spec.study.time) is None:
        raise Problem("This chart needs follow-up: a column of times, and a horizon.", "time")
    names = found.analysis.spec.names
    return f"{names.of_column(column)} ({names.unit(column)})" if names.unit(column) else names.of_column(column)
