"""What a chart is made of. All text is plain: each renderer escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from roc_core.common.arrays import Array

# After Okabe and Ito, in tones that stand out on both a light and a dark page.
POSITIVE, NEGATIVE, GUIDE = "#d55e00", "#1a86c7", "#8a93a3"
COLOURS = ("#3b6fe8", "#d55e00", "#009e73", "#c4609a", "#b88a00", "#38a6d9", "#8a6ad4", "#7d8594")
# Lengths of line and gap, in line widths. With the colours, they tell 64 curves apart.
DASHES: tuple[tuple[float, ...], ...] = (
    *((), (4, 1.5), (1, 1.5), (5, 1.5, 1, 1.5)),
    *((8, 2), (2, 1), (4, 1, 1, 1, 1, 1), (8, 1.5, 3, 1.5)),
)

Place = Literal["lower right", "lower left", "upper right", "above", "below"]


@dataclass(frozen=True)
class Axis:
    """It runs from `start` to `end`, which may be the smaller. The page shows any `brief_ticks` for long names."""

    title: str
    start: float
    end: float
    ticks: Sequence[tuple[float, str]] | None = None
    brief_ticks: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Series:
    """An "area" is the outline of a shaded shape, and a "faint" line is thin and pale. "dots" are small "points".

    `low` and `high` are the ends of error bars.
    On the page, a point shows its `hover` text, and a click moves the slider to its cutoff of `score`.
    """

    x: Array
    y: Array
    kind: Literal["line", "steps", "guide", "faint", "area", "bars", "points", "dots"] = "line"
    label: str = ""
    colour: str = GUIDE
    dash: tuple[float, ...] = ()
    low: Array | None = None
    high: Array | None = None
    errors_along: Literal["x", "y"] = "y"
    hover: Sequence[str] | None = None
    cutoffs: Sequence[str] | None = None
    score: str | None = None


@dataclass(frozen=True, eq=False)
class Cursor:
    """What follows the slider: a dot or, without `y`, an upright line. It has a place for each cutoff given."""

    x: Array
    y: Array | None = None
    colour: str = GUIDE
    is_main: bool = True
    fades: Literal["left", "right"] | None = None
    label: str = ""  # For print, where it stands still.
    legend: str = ""  # With this, it is printed whether or not marks are asked for.


@dataclass(frozen=True, eq=False)
class CountRow:
    """A line of numbers under the horizontal axis, such as those at risk, with its label above it."""

    label: str
    colour: str
    x: Array
    texts: Sequence[str]


@dataclass(frozen=True)
class Chart:
    """In print, `panels` stand in for it, side by side, and `heading` is the user's title. `note` is small print."""

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    cursors: Sequence[Cursor] = ()
    square: bool = False
    legend: Place = "lower right"
    legend_title: str = ""
    count_rows: Sequence[CountRow] = ()
    note: str = ""
    heading: str = ""
    panels: Sequence["Chart"] = ()


def unit_axis(title: str, *, reverse: bool = False) -> Axis:
    ticks = [(fifth / 5, f"{fifth / 5:g}") for fifth in range(6)]
    return Axis(title, 1, 0, ticks) if reverse else Axis(title, 0, 1, ticks)


def percent_axis(title: str) -> Axis:
    return Axis(title, 0, 1, [(fifth / 5, f"{20 * fifth}%") for fifth in range(6)])


def capitalised(text: str) -> str:
    """A name such as "pH cohort" keeps its spelling."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def style(index: int) -> tuple[str, tuple[float, ...]]:
    return COLOURS[index % len(COLOURS)], DASHES[(index + index // len(COLOURS)) % len(DASHES)]
