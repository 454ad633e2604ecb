"""A chart as a figure for print, drawn by matplotlib."""

import io
import textwrap
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from roc_core.analysis.display import Display
from roc_core.analysis.spec import Spec
from roc_core.charts.chart import Chart
from roc_core.charts.corners import free_corners
from roc_core.charts.fonts import refuse, with_fallbacks
from roc_core.charts.matplotlib_axes import draw, legend_entries

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png", "tiff": "image/tiff"}
MM = 1 / 25.4
# Width and, where it is fixed, height in mm; and the size of the type in points.
SIZES = {"single": (85, None, 7.5), "double": (175, None, 10), "a6": (105, 148, 8.5), "slide": (320, 180, 18)}
# These ship with matplotlib, and have Greek letters, µ and ≥. The generic names are for viewers of SVG.
FONTS = {"colour": ["DejaVu Sans", "sans-serif"], "classic": ["STIXGeneral", "DejaVu Serif", "serif"]}
# With no date in it, the same view gives the same file.
SAVING: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None, "Creator": None}},
    "pdf": {"metadata": {"CreationDate": None}},
    "png": {"pil_kwargs": {"compress_level": 3}},
    "tiff": {"pil_kwargs": {"compression": "tiff_lzw"}},
}
# matplotlib's settings are global, so one figure is drawn at a time.
_DRAWING = threading.Lock()


def rendered(chart: Chart, spec: Spec, kind: str, *, dpi: int | None = None) -> bytes:
    content = io.BytesIO()
    with laid_out(chart, spec.display, keeps_text=kind == "svg") as figure:
        figure.savefig(content, format=kind, dpi=dpi or int(spec.display.dpi), **SAVING.get(kind, {}))
    return content.getvalue()


@contextmanager
def laid_out(chart: Chart, display: Display, *, keeps_text: bool = False) -> Iterator["Figure"]:
    """A format that `keeps_text` is drawn in the viewer's fonts, so it needs none here."""
    import matplotlib.style

    with _DRAWING, warnings.catch_warnings():
        families, missing = with_fallbacks(FONTS[display.style], chart)
        if keeps_text:
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
        else:
            refuse(missing)
        height, first = SIZES[display.size][1], _points(chart, display)
        for points in (first, 0.7 * first):  # Smaller type is tried before a page of fixed height grows.
            with matplotlib.style.context(["default", _settings(display, families, points)]):
                figure = _figure(chart, display)
                if not height or figure.get_figheight() <= height * MM or points < first:
                    yield figure
                    return


def _settings(display: Display, families: list[str], points: float) -> dict[str, Any]:
    return {
        "font.family": families,
        "font.size": points * (1.12 if display.style == "classic" else 1),
        "text.parse_math": False,  # Names can hold $.
        "text.hinting": "no_hinting",  # Text is then as wide at any resolution as when it was measured.
        "svg.fonttype": "none",
        "svg.hashsalt": "roc-explorer",
        "pdf.fonttype": 42,
        "axes.titlesize": "medium",
        "axes.titley": 1.0,
        "lines.scale_dashes": True,
        **dict.fromkeys(("axes.linewidth", "xtick.major.width", "ytick.major.width"), 0.08 * points),
        **dict.fromkeys(("axes.labelpad", "xtick.major.size", "ytick.major.size"), 0.4 * points),
    }


def _points(chart: Chart, display: Display) -> float:
    """On a page of fixed height, many names get smaller type."""
    _, height, points = SIZES[display.size]
    names = max(sum(bool(series.label) for series in chart.series), len(chart.y.ticks or ()))
    return 0.75 * points if height and names > 15 else points


def _figure(chart: Chart, display: Display) -> "Figure":
    """Panels stand side by side, except in a narrow figure."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    from roc_core.charts.matplotlib_layout import Panel, wrap

    across, down, points = SIZES[display.size]
    width, gap = across * MM, 0.8 * points / 72
    figure = Figure(figsize=(width, width), dpi=144)
    FigureCanvasAgg(figure)
    heading = figure.text(0.5, 1, chart.heading, size="large", ha="center", va="top")
    top = gap + (wrap(heading, width - 2 * gap).height + gap if chart.heading else 0)
    charts = chart.panels or [replace(chart, heading="")]
    columns = len(charts) if display.size in ("double", "slide") else 1
    rows = len(charts) // columns
    each_width = (width - gap) / columns - gap
    each_height = (down * MM - top) / rows - gap if down else None
    panels = [Panel(figure.add_axes((0, 0, 1, 1)), own, display, each_width, each_height) for own in charts]
    if columns > 1:
        Panel.match(panels)
    heights = [max(panel.height for panel in panels[at : at + columns]) + gap for at in range(0, len(panels), columns)]
    needed = top + sum(heights)
    # A page grows only if even its smallest plot leaves no room for the words.
    height = down * MM if down and needed < down * MM + gap else needed
    figure.set_figheight(height)
    start = height - max(0, height - needed) / 2
    heading.set_y((start - gap) / height)
    for at, panel in enumerate(panels):
        panel.place(gap + at % columns * (each_width + gap), start - top - sum(heights[: at // columns]))
    return figure


def draw_on(axes: "Axes | None", chart: Chart, spec: Spec) -> "Axes":
    """On a caller's axes, or on new ones, so sets are overlaid. Their style and their figure are left as they are."""
    import matplotlib
    from matplotlib.text import Text

    with _DRAWING, matplotlib.rc_context({"text.parse_math": False}):
        families, missing = with_fallbacks(matplotlib.rcParams["font.family"], chart)
        refuse(missing)
        if axes is None:
            from matplotlib import pyplot

            axes = pyplot.subplots(layout="constrained")[1]
        draw(axes, chart, spec.display, 1.5)
        if chart.square:
            axes.set_box_aspect(1)
        if title := chart.heading or (chart.title if spec.display.style == "classic" else ""):
            axes.set_title(title)
        _legend_on(axes, chart)
        if families != matplotlib.rcParams["font.family"]:
            for text in axes.findobj(Text):
                text.set_fontfamily(families)
    return axes


def _legend_on(axes: "Axes", chart: Chart) -> None:
    """In a free corner, or else beside the axes. The note goes with it."""
    handles, labels = legend_entries(axes)
    if not handles:
        return
    title = "\n".join(filter(None, [textwrap.fill(chart.note, 40), chart.legend_title]))
    looks: dict[str, Any] = {"title": title, "fontsize": "small", "title_fontsize": "small", "edgecolor": "none"}
    with warnings.catch_warnings():  # It is measured before it has its fallback fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        box = axes.legend(handles, labels, loc="center", **looks).get_window_extent()
        axes.apply_aspect()
    if corner := next(free_corners(chart, box.width / axes.bbox.width, box.height / axes.bbox.height), None):
        looks |= {"loc": corner}
    else:
        looks |= {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    axes.legend(handles, labels, **looks)
