"""What sections hand to the writers and the page: tables, text, figures and notes.

Each has a `kind`, so that code can tell them apart without reading their wording. On the page it is the element's id.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.chart import Chart
from roc_core.common.arrays import Array

Medium = Literal["terminal", "report", "page"]


@dataclass(frozen=True, eq=False)
class Context:
    """What blocks are made for. `cutoffs` are the slider's stops on the page, and elsewhere the one cutoff."""

    comparisons: Comparisons
    medium: Medium
    cutoffs: Array

    @staticmethod
    def of(analysis: Analysis, medium: Medium, stops: Array | None = None) -> "Context":
        cutoffs = np.array([analysis.active.cutoff]) if stops is None else stops
        return Context(Comparisons.shown(analysis), medium, cutoffs)

    @property
    def analysis(self) -> Analysis:
        return self.comparisons.analysis


@dataclass(frozen=True)
class TextTable:
    """The page asks again for a table that `depends_on_cutoff` once the slider rests."""

    kind: str
    title: str
    header: list[str]
    rows: list[list[str]]
    depends_on_cutoff: bool = False
    footnotes: tuple[str, ...] = ()
    name_columns: int = 1  # How many columns say what a row is. A table that is split repeats them.
    main_columns: int | None = None  # If it is split, the columns after these start a new part.

    @property
    def lines(self) -> list[list[str]]:
        return [self.header, *self.rows]


@dataclass(frozen=True)
class SliderTable:
    """For the page only. A row is a name and its cells, and a cell has a text for each of the slider's stops."""

    kind: str
    title: str
    header: list[str]
    rows: list[tuple[str, list[list[str]]]]


@dataclass(frozen=True)
class Text:
    kind: str
    text: str


@dataclass(frozen=True)
class Figure:
    """`draw` is called only where charts are shown. `title` and `height`, in pixels, are for the page."""

    kind: str
    title: str
    caption: str
    draw: Callable[[], Chart]
    height: int = 340


Block = TextTable | SliderTable | Text | Figure


@dataclass(frozen=True)
class Note:
    """With a `remedy`, the page offers a button of that text, which makes the `edit`: a control's id and value.

    A note that quotes cells also has a text `without_values`, since the report holds no row-level data.
    """

    kind: str
    text: str
    remedy: str = ""
    edit: tuple[str, str] = ("", "")
    without_values: str | None = None


def aligned(rows: list[list[str]]) -> list[str]:
    """A table as indented lines for a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
