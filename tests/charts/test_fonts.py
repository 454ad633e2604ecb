import warnings

import pytest
from matplotlib.figure import Figure

from roc_core.charts import fonts
from roc_core.charts.catalogue import chart_of
from roc_core.charts.matplotlib_renderer import draw_on, rendered
from roc_core.problem import Problem

NAME = "乳酸 かな 한글"


@pytest.fixture
def named(study):
    analysis = study(score=("s4",), label=(("s4", NAME),))
    return chart_of(analysis, "dots"), analysis.spec


@pytest.mark.parametrize("kind", ["png", "tiff", "pdf", "axes"])
def test_an_installed_font_prints_chinese_japanese_and_korean(named, kind):
    if not any(part in path.lower() for path in fonts.installed_fonts() for part in ("wqy-microhei", "notosanscjk")):
        pytest.skip("No font for these scripts is installed.")
    with warnings.catch_warnings(action="error"):  # matplotlib warns of each box that it draws.
        if kind == "axes":
            draw_on(Figure().add_subplot(), *named).figure.draw_without_rendering()
        else:
            assert rendered(*named, kind, dpi=50)


def test_without_a_font_an_image_is_refused_and_svg_keeps_the_text(named, monkeypatch):
    monkeypatch.setattr(fonts, "installed_fonts", tuple)
    with pytest.raises(Problem, match=r'"乳" \(U\+4E73.*fonts-wqy-microhei'):
        rendered(*named, "png")
    assert NAME in rendered(*named, "svg").decode()
