"""Power, or the width of an interval, against the size of a study."""

import numpy as np

from roc_core.charts.chart import COLOURS, DASHES, GUIDE, POSITIVE, Axis, Chart, Series, percent_axis
from roc_core.common.formatting import fixed, percent
from roc_core.stats.planning import obuchowski
from roc_core.stats.planning.assumptions import Assumptions
from roc_core.stats.planning.size import Size
from roc_core.stats.planning.solving import Checked, Solution, approximate, check

# Sizes, as multiples of the recommended one. Each power may cost a simulation, so there are few.
POWER_AT = (0.15, 0.3, 0.5, 0.75, 1.3, 1.7)
WIDTH_AT = np.linspace(0.2, POWER_AT[-1], 61)


def planning_chart(solution: Solution) -> Chart:
    assumed, chosen = solution.assumed, solution.recommended
    lines = _power_lines(solution) if assumed.is_test else [_width_line(solution)]
    end = max(float(line.x.max()) for line in lines)
    target = Series(np.array([0, end]), np.full(2, assumed.target), "guide", "Target", dash=DASHES[2])
    mark = Series(
        np.array([chosen.size.total]),
        np.array([chosen.achieved]),
        "points",
        f"{chosen.size.total:,} subjects",
        POSITIVE,
        hover=[_hover(solution, chosen)],
    )
    if assumed.is_test:
        title, y = "Power against size", percent_axis("Power")
    else:
        title, y = "Width against size", Axis("Expected width of the interval", 0, 1.05 * float(lines[0].y.max()))
    return Chart(title, Axis("Subjects in all", 0, end), y, [target, *lines, mark], legend="above")


def _scaled(solution: Solution, multiple: float) -> Size:
    size = solution.recommended.size
    return Size.of(multiple * size.n_positive, size.n_negative / size.n_positive)


def _power_lines(solution: Solution) -> list[Series]:
    assumed = solution.assumed
    sizes = {solution.recommended.size, *(_scaled(solution, multiple) for multiple in POWER_AT)}
    checked = _line(solution, [check(assumed, size) for size in sizes], _test_name(assumed))
    totals = np.linspace(checked.x[0], checked.x[-1], 80)
    powers = np.array([obuchowski.power(assumed, total / (1 + assumed.ratio)) for total in totals])
    return [Series(totals, powers, label="Formula", colour=GUIDE, dash=DASHES[1]), checked]


def _test_name(assumed: Assumptions) -> str:
    if assumed.against is not None:
        return "DeLong's test"
    return "Mann-Whitney test" if assumed.null == 0.5 else "Wilson interval"


def _width_line(solution: Solution) -> Series:
    sizes = {_scaled(solution, multiple) for multiple in WIDTH_AT}
    return _line(solution, [approximate(solution.assumed, size) for size in sizes], "Width")


def _line(solution: Solution, points: list[Checked], label: str) -> Series:
    points = sorted(points, key=lambda point: point.size.total)
    x, y = np.array([point.size.total for point in points]), np.array([point.achieved for point in points])
    return Series(x, y, label=label, colour=COLOURS[0], hover=[_hover(solution, point) for point in points])


def _hover(solution: Solution, point: Checked) -> str:
    achieved = f"Power {percent(point.achieved)}" if solution.assumed.is_test else f"Width {fixed(point.achieved)}"
    return f"{point.size.n_positive:,} positive, {point.size.n_negative:,} negative\n{achieved}"
