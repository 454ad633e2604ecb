from itertools import combinations

import pytest
from matplotlib.figure import Figure

from roc_core.analysis.display import CHARTS
from roc_core.charts.catalogue import chart_of
from roc_core.charts.matplotlib_renderer import draw_on, laid_out

EIGHT = tuple(f"s{at}" for at in range(8))
LONG = "Concentration of the marker in plasma two hours after admission to the ward, by the second assay"
NAMED = {"label": (("s4", LONG), ("1", "Died in hospital or within thirty days of leaving it")), "title": LONG}
SETS = {"test": (("part", "b"),)}
SHAPES = {
    "one": ("roc", {"score": ("s4",), "band": True, "resamples": 20, "marks": True, "smooth": True}),
    "under the diagonal": ("roc", {"score": ("under",), "marks": True}),
    "both sides": ("roc", {"score": ("under", "s7"), "style": "classic"}),
    "eight": ("roc", {"score": EIGHT, **NAMED, **SETS}),
    "groups": ("roc", {"score": ("s4",), "group": "site"}),
    "groups in both sets": ("roc", {"score": ("s4",), "group": "site", **SETS}),
    "precision": ("precision", {"score": ("s1", "s7")}),
    "decision": ("decision", {"score": ("risk", "gappy_risk"), "marks": True}),
    "calibration": ("calibration", {"score": ("risk", "gappy_risk")}),
    "dots": ("dots", {"score": ("s4",), **NAMED}),
    "forest": ("forest", {"score": ("s4",), "group": "site", **NAMED}),
}


def covered(legend, axes):
    box = legend.get_window_extent()
    lines = [line.get_transform().transform_path(line.get_path()) for line in axes.lines]
    areas = [area.get_transform().transform_path(area.get_path()) for area in axes.patches]
    is_on_data = any(path.intersects_bbox(box, filled=path in areas) for path in lines + areas)
    words = [axes.xaxis.get_tightbbox(), axes.yaxis.get_tightbbox(), *(text.get_window_extent() for text in axes.texts)]
    return (is_on_data and box.overlaps(axes.bbox)) or any(map(box.overlaps, words))


@pytest.mark.parametrize("size", ["single", "slide"])
@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_covers_anything_or_leaves_the_page(study, shape, size):
    name, options = SHAPES[shape]
    analysis = study(**options, size=size)
    with laid_out(chart_of(analysis, name), analysis.spec.display) as figure:
        figure.draw_without_rendering()
        assert len(figure.legends) == (0 if name == "forest" else len(figure.axes))
        assert not any(covered(legend, axes) for legend in figure.legends for axes in figure.axes)
        plots = [axes.get_tightbbox() for axes in figure.axes]
        words = [text.get_window_extent() for text in figure.texts if text.get_text()]
        legends = [legend.get_window_extent() for legend in figure.legends]
        assert not any(a.overlaps(b) for boxes in (plots + words, legends + words) for a, b in combinations(boxes, 2))
        assert all(figure.bbox.contains(*corner) for box in plots + words + legends for corner in box.get_points())
        if size == "slide":
            assert figure.get_figwidth() / figure.get_figheight() == pytest.approx(16 / 9)


@pytest.mark.parametrize("shape", ["one", "under the diagonal", "both sides", "groups"])
def test_on_a_callers_axes_the_legend_covers_nothing(study, shape):
    analysis, figure = study(**SHAPES[shape][1]), Figure()
    axes = draw_on(figure.add_subplot(), chart_of(analysis, "roc"), analysis.spec)
    figure.draw_without_rendering()
    assert not covered(axes.get_legend(), axes)


@pytest.mark.parametrize("name", [name for name in CHARTS if name not in ("time", "survival")])
def test_every_chart_has_scales_titles_its_set_and_the_whole_name(study, name):
    analysis = study(score=("risk",), label=(("risk", LONG),), title="A $5 test", sets="validation", **SETS)
    chart = chart_of(analysis, name)
    assert all(axis.title and (axis.ticks is None or axis.ticks) for axis in (chart.x, chart.y))
    with laid_out(chart, analysis.spec.display) as figure:
        words = " ".join(text.get_text() for text in figure.findobj(lambda one: hasattr(one, "get_text")))
    assert LONG in " ".join(words.split())
    assert "A $5 test" in words
    assert ("Training set" if name in ("scores", "dots", "cutoff") else "Validation set") in words
