import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from roc_core.analysis.display import CHARTS
from tests.cli.cohort import COHORT, FOLLOW_UP
from tests.cli.test_analyze import FARE
from tests.report.conftest import NAMES
from tests.servers import ROOT, TITANIC

MODELS = (
    ROOT / "roc_core/examples/titanic_models.csv",
    "--outcome",
    "Survived",
    "--score",
    "p_full",
    "--score",
    "p_ticket",
)


def svg_texts(content):
    return [node.text for node in ElementTree.fromstring(content).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("chart", CHARTS)
def test_every_chart_in_both_styles(command, tmp_path, chart):
    source = (COHORT.replace("y,s,", "y,p_full,"), *FOLLOW_UP, "--score", "p_full")
    for style in ("colour", "classic"):
        options = (
            "--chart",
            chart,
            "--style",
            style,
            "--marks",
            "--band",
            "--grey-zone",
            ".9",
            ".9",
            "--resamples",
            50,
        )
        command.text(*(source if chart in ("time", "survival") else MODELS), *options, "--figure", tmp_path / "f.svg")
        content = (tmp_path / "f.svg").read_text("utf-8")
        assert any("p_full" in text for text in svg_texts(content))
        is_grey = all(r == g == b for r, g, b in re.findall(r"(?:fill|stroke): #(..)(..)(..)", content))
        assert is_grey == (style == "classic")


def test_the_classic_figure(command, tmp_path):
    command.text(TITANIC, *FARE, "--style", "classic", "--axis", "fpr", "--marks", "--figure", tmp_path / "f.svg")
    content = (tmp_path / "f.svg").read_text("utf-8")
    expected = {
        "Receiver Operating Characteristic Curve",
        "AUC = 0.692",
        "Fare: 0.692 (0.656–0.726)",
        "1 − specificity",
        "≥ 11.1333",
    }
    assert expected <= set(svg_texts(content))
    width, height = map(float, re.search(r'<rect x="\S+" y="\S+" width="(\S+)" height="(\S+)"', content).groups())
    assert (width, "serif" in content) == (pytest.approx(height), True)


@pytest.mark.parametrize(
    ("name", "size", "dpi", "mm"),
    [("f.png", "single", 300, 85), ("f.TIF", "double", 600, 175), ("f.tiff", "a6", 300, 105)],
)
def test_pixels_and_resolution(command, tmp_path, name, size, dpi, mm):
    command.text(TITANIC, *FARE, "--size", size, "--dpi", dpi, "--figure", tmp_path / name)
    with Image.open(tmp_path / name) as image:
        assert (image.width, float(image.info["dpi"][0])) == pytest.approx((mm / 25.4 * dpi, dpi), abs=1)
        assert size != "a6" or image.height == pytest.approx(148 / 25.4 * dpi, abs=1)


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("style", ["colour", "classic"])
def test_names_stay_text_in_figures(command, tmp_path, awkward, style):
    for name in NAMES:
        command.text(*awkward, f"--active={name}", "--style", style, "--figure", tmp_path / "f.svg")
        assert any(text.startswith(name[:30]) for text in svg_texts((tmp_path / "f.svg").read_bytes()))
    command.text(*awkward, f"--active={name}", "--style", style, "--figure", tmp_path / "f.pdf")
    assert b"/FontFile2" in (tmp_path / "f.pdf").read_bytes()  # TrueType, so the text can be edited.


def test_files_that_cannot_be_written(command, tmp_path):
    source = Path(shutil.copy(TITANIC, tmp_path))
    assert "other than the table's" in command.refusal(source, *FARE, "--table", source)
    assert source.read_bytes() == TITANIC.read_bytes()
    assert ".svg, .pdf" in command.refusal(source, *FARE, "--figure", tmp_path / "f.jpg")
    assert "No such file" in command.refusal(source, *FARE, "--table", tmp_path / "absent/t.csv")
    assert "needs probabilities" in command.refusal(
        source, *FARE, "--chart", "decision", "--figure", tmp_path / "f.png"
    )


def test_long_names_stay_whole_and_inside_the_figure(command, tmp_path):
    names = [f"Plasma concentration of high sensitivity cardiac troponin at {hours} hours (ng/L)" for hours in (0, 3)]
    text = f"y,{names[0]},{names[1]}\n0,1,2\n1,2,1\n1,3,3\n"
    files = ("--figure", tmp_path / "f.png", "--methods", tmp_path / "m.txt")
    command.text(text, "--score", names[0], "--score", names[1], "--marks", *files)
    assert f"{names[0]} and {names[1]}" in (tmp_path / "m.txt").read_text("utf-8")
    pixels = np.asarray(Image.open(tmp_path / "f.png").convert("L"))
    assert (pixels[:, [0, -1]].min(), pixels[[0, -1]].min()) == (255, 255)
