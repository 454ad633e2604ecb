"""Fits a plot, its legend and its words into a given room. Words are wrapped, never cut. Lengths are in inches."""

import textwrap
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from roc_core.analysis.display import Display
from roc_core.charts.chart import Axis, Chart, Series
from roc_core.charts.corners import free_corners
from roc_core.charts.matplotlib_axes import draw, legend_entries, printed_cursors

SMALL = 0.85  # Legends and notes, as a share of the size of the type


def wrap(text: Text, room: float) -> Bbox:
    """Gives the box that it then takes, lying flat."""
    figure: Any = text.figure
    lines, rotation = text.get_text().split("\n"), text.get_rotation()
    letters = max(map(len, lines))
    text.set_rotation(0)
    while (box := _inches(figure, text.get_window_extent())).width > room and letters > 1:
        letters = max(1, min(letters - 1, int(letters * max(room / box.width, 0.5 if letters > 150 else 0.85))))
        text.set_text("\n".join(textwrap.fill(line, letters, break_on_hyphens=False) for line in lines))
    text.set_rotation(rotation)
    return box


def _inches(figure: Any, box: Bbox) -> Bbox:
    return Bbox(box.get_points() / figure.dpi)


class Panel:
    """One plot in a room `width` wide. Without a `height`, it takes what it needs."""

    def __init__(self, axes: Axes, chart: Chart, display: Display, width: float, height: float | None) -> None:
        self.axes, self.chart, self.display, self.width, self.room = axes, chart, display, width, height
        self.figure: Any = axes.figure
        self.points = float(axes.xaxis.label.get_fontsize())
        self.em = self.points / 72
        self.beside = self.below = 0.0  # The room that a legend takes outside the plot
        self.outside: Legend | None = None
        draw(axes, chart, display, self.points / 6)
        self.note = self.figure.text(0, 0, chart.note, size=SMALL * self.points, ha="center", va="top", color="#444444")
        self.note_height = wrap(self.note, width).height + self.em / 2 if chart.note else 0.0
        self.row_height = self._wrap_rows()
        self._fit()
        if legend_entries(axes)[0] and not self._legend_inside():
            self._legend_outside()
            self._fit()

    @property
    def height(self) -> float:
        return self.top + self.plot_height + self.bottom + self.below + self.note_height

    @staticmethod
    def match(panels: list["Panel"]) -> None:
        """Plots that stand side by side start at one level."""
        top = max(panel.top for panel in panels)
        for panel in panels:
            panel.top = top

    def place(self, left: float, top: float) -> None:
        """In the middle of the room with this upper left corner."""
        x = left + self.left + (self.width - self.left - self.plot_width - self.right - self.beside) / 2
        y = top - self.top - self.plot_height
        self._move(x, y)
        middle, inches = left + self.width / 2, self.figure.dpi_scale_trans
        if self.outside:
            anchor = (x + self.plot_width + self.right + self.em, top - self.top)
            self.outside.set_bbox_to_anchor(anchor if self.beside else (middle, y - self.bottom - self.em / 2), inches)
        self.note.set(position=(middle, y - self.bottom - self.below - self.em / 2), transform=inches)

    def _move(self, x: float, y: float) -> None:
        width, height = self.figure.get_size_inches()
        self.axes.set_position((x / width, y / height, self.plot_width / width, self.plot_height / height))

    def _wrap_rows(self) -> float:
        """Names along the vertical axis get a third of the width. Gives the distance that keeps them apart."""
        if not (ticks := self.chart.y.ticks) or max(len(text) for _, text in ticks) < 10:
            return self.em
        labels = self.axes.get_yticklabels()
        heights = [wrap(label, self.width / 3).height for label in labels]
        self.axes.set_yticks([place for place, _ in ticks], [label.get_text() for label in labels])
        return max(((a + b) / 2 for a, b in pairwise(heights)), default=heights[0])

    def _wrap_words(self) -> None:
        axes, chart = self.axes, self.chart
        title = chart.heading or (chart.title if self.display.style == "classic" else "")
        wrap(axes.set_title(title, loc="left" if chart.heading else "center"), self.plot_width)
        wrap(axes.set_xlabel(chart.x.title), self.plot_width)
        wrap(axes.set_ylabel(chart.y.title), self.plot_height)
        if chart.count_rows:
            for text in axes.texts:
                wrap(text, self.plot_width)
        if chart.x.brief_ticks:
            self._wrap_grades(chart.x)

    def _wrap_grades(self, axis: Axis) -> None:
        places, names = zip(*axis.ticks or (), strict=True)
        self.axes.set_xticks(places, names)
        gap = min(np.diff(places).min(initial=1), 2.2 * places[0] + 0.1, 2.2 * (1 - places[-1]) + 0.1)
        labels = self.axes.get_xticklabels()
        for label in labels:
            wrap(label, 0.9 * gap * self.plot_width)
        self.axes.set_xticks(places, [label.get_text() for label in labels])

    def _fit(self) -> None:
        """The margins depend on the wrapping, and that on the plot's size, so it may take a second round."""
        self.left, self.right, self.top, self.bottom = 4 * self.em, self.em / 2, 0.0, 3.5 * self.em
        self._resize()
        for _ in range(3):
            before = self.plot_width, self.plot_height
            self._wrap_words()
            plot = _inches(self.figure, self.axes.bbox)
            whole = _inches(self.figure, self.axes.get_tightbbox() or self.axes.bbox)
            self.left, self.bottom = plot.x0 - whole.x0, plot.y0 - whole.y0
            self.right, self.top = max(whole.x1 - plot.x1, self.em / 2), whole.y1 - plot.y1
            self._resize()
            if self.plot_width > 0.97 * before[0] and self.plot_height > 0.97 * before[1]:
                break

    def _resize(self) -> None:
        chart = self.chart
        width = max(self.width - self.left - self.right - self.beside, self.width / 4)
        rows = len(chart.y.ticks or ()) if chart.y.start > chart.y.end else 0
        least = max(min(12 * self.em, 0.4 * self.width), rows * (self.row_height + self.em / 5))
        height = max(least, rows * (self.row_height + self.em)) if rows else max(0.62 * width, 2.2 * self.row_height)
        if chart.square:
            height = width
        if self.room:
            left_over = self.room - self.top - self.bottom - self.below - self.note_height
            height = max(least, min(left_over, width))
        if chart.square:
            width = height = min(width, height)
        self.plot_width, self.plot_height = width, height
        self._move(0, 0)

    def _legend(self, place: Any, room: float, share: float = SMALL, columns: int = 1) -> tuple[Legend, Bbox]:
        size = share * self.points
        legend = Legend(
            self.axes,
            *legend_entries(self.axes),
            loc=place,
            ncols=columns,
            title=self.chart.legend_title or None,
            fontsize=size,
            title_fontsize=size,
            alignment="left",
            handlelength=2.6,
            columnspacing=1,
            labelspacing=0.35,
            borderpad=0.3,
            borderaxespad=0,
            edgecolor="none",
            framealpha=1,
        )
        for text in (*legend.get_texts(), legend.get_title()):
            wrap(text, room - 4.2 * size / 72)
        return legend, _inches(self.figure, legend.get_window_extent())

    def _legend_inside(self) -> bool:
        chart = self.chart
        legend, box = self._legend("lower right", self.width)
        span = np.array([chart.y.start, chart.y.end])
        uprights = [Series(c.x[[0, 0]], span) for c in printed_cursors(chart, self.display) if c.y is None]
        drawn = replace(chart, series=[*chart.series, *uprights])
        for corner in free_corners(drawn, 1.03 * box.width / self.plot_width, 1.03 * box.height / self.plot_height):
            legend.set(loc=corner)
            legend.set_bbox_to_anchor((0.022, 0.022, 0.956, 0.956), self.axes.transAxes)
            if not legend.get_window_extent().count_overlaps([text.get_window_extent() for text in self.axes.texts]):
                self.figure.legends.append(legend)
                return True
        return False

    def _legend_outside(self) -> None:
        """Beside the plot in a wide room, or else under it. In a fixed height its type shrinks, up to a point."""
        is_beside = self.room is not None and self.width > 1.6 * self.room and self.chart.legend != "above"
        for share in (SMALL, 0.7, 0.55):
            if is_beside:
                legend, box = self._legend("upper left", 0.45 * self.width, share)
                self.beside = box.width + self.em
            else:
                legend, box = self._legend("upper center", self.width, share)
                if (columns := int((self.width + share * self.em) // (box.width + share * self.em))) > 1:
                    legend, box = self._legend("upper center", self.width, share, columns)
                self.below = box.height + self.em / 2
            if self.room is None or box.height < (0.9 if is_beside else 0.4) * self.room:
                break
        if is_beside and self.room and box.height > self.room:  # Too long to stand beside it, so the figure grows.
            self.below = box.height - self.room + self.bottom
            self.room += self.below
        self.outside = legend
        self.figure.legends.append(legend)
