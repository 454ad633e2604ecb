import csv
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from python_calamine import CalamineWorkbook

from roc_core.analysis.options import CHARTS
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.cli import analyze
from roc_core.cli.arguments import spec_from
from roc_core.cli.main import _Parser
from roc_core.report.writers import spreadsheets
from roc_core.report.writers.command import command_of
from tests import oracles
from tests.cli.test_analyze import CELLS, FARE
from tests.servers import ROOT, TITANIC
from tests.tables.delimited.test_reader import table_of

MODELS = (
    ROOT / "roc_core/examples/titanic_models.csv",
    "--outcome",
    "Survived",
    "--score",
    "p_full",
    "--score",
    "p_ticket",
)
NAMES = ["=1+1", "_<script>$x^$ & {{7*7}}", "-β µ≥ \"q\" 'r' \\ `touch made` $(touch made)"]
GROUPS = ["@SUM(A1)", '<b>é,"x"</b>']


@pytest.fixture
def awkward(tmp_path):
    """Names that mean something to HTML, spreadsheets, matplotlib and shells, with every kind of option."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=200)
    first = np.append(rng.normal(size=199) + y[:199], np.inf)
    columns = {
        "+truth": np.where(y, "=ill", "well"),
        NAMES[0]: first,
        NAMES[1]: np.where(rng.random(200) < 0.1, np.nan, (rng.normal(size=200) - y).round(1)),
        NAMES[2]: rng.choice(["low", "mid, so-so", "high"], 200),
        "site": rng.choice([*GROUPS, ""], 200),
        "n": rng.integers(1, 4, 200),
        "fold": rng.integers(3, size=200),
        "who": [f"Person{i}" for i in range(200)],
    }
    pd.DataFrame(columns).to_csv(tmp_path / "a table.csv", index=False)
    options = ["--outcome", "+truth", "--positive", "=ill", *(f"--score={name}" for name in NAMES), "--lower", NAMES[1]]
    options += ["--levels", 'low,"mid, so-so",high', "--group", "site", "--count", "n", "--test", "fold=0", "--strict"]
    return tmp_path / "a table.csv", *options, f"--cutoff={NAMES[2]}=low"


def svg_texts(content):
    return [node.text for node in ElementTree.fromstring(content).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("chart", CHARTS)
def test_every_chart_in_both_styles(command, tmp_path, chart):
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
        command.text(*MODELS, *options, "--figure", tmp_path / "f.svg")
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


def test_every_cutoff_at_full_precision(command, tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "BATCH", 70)
    rng = np.random.default_rng(0)
    pairs = [(i % 2, float(rng.random())) for i in range(300)]
    text = "y,s\n" + "".join(f"{y},{s!r}\n" for y, s in pairs)
    for name in ("t.csv", "t.xlsx"):
        command.text(text, "--table", tmp_path / name)
    as_csv = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))
    for header, *rows in (
        as_csv,
        CalamineWorkbook.from_path(tmp_path / "t.xlsx")
        .get_sheet_by_name("Cutoffs", load_merged_cells=False)
        .to_python(),
    ):
        records = [dict(zip(header, row, strict=True)) for row in rows]
        assert [float(r["cutoff"]) for r in records] == [*sorted(s for _, s in pairs), np.inf]
        for record in records:
            assert tuple(int(record[cell]) for cell in CELLS) == oracles.table_at(pairs, float(record["cutoff"]), ">=")
            assert float(record["sensitivity"]) == int(record["tp"]) / 150
    monkeypatch.setattr(spreadsheets, "EXCEL_ROWS", 301)
    assert "Export them as CSV" in command.refusal(text, "--table", tmp_path / "new.xlsx")
    assert not (tmp_path / "new.xlsx").exists()


def test_names_stay_text_in_spreadsheets(command, tmp_path, awkward):
    command.text(
        *awkward, "--table", tmp_path / "t.csv", "--summary", tmp_path / "s.csv", "--reproduce", tmp_path / "r.zip"
    )
    rows = zipfile.ZipFile(tmp_path / "r.zip").read("rows.csv")
    for content in ((tmp_path / "t.csv").read_bytes(), (tmp_path / "s.csv").read_bytes(), rows):
        cells = {cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row}
        assert any(cell.startswith("'=1+1") for cell in cells)
        assert [cell for cell in cells if re.match(r"[=+@]|-[^\di]", cell)] == []
    command.text(*awkward, "--table", tmp_path / "t.xlsx")
    sheet = zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet1.xml")
    assert (b"<t>=1+1</t>" in sheet, b"<f>" in sheet) == (True, False)


def test_the_report_stands_alone_and_holds_no_rows(command, tmp_path, awkward):
    with awkward[0].open("a") as file:
        file.write("well,Remark on Person3,1,low,,1,1,x\n")
    command.text(*awkward, "--report", tmp_path / "r.html")
    tags, texts, addresses = set(), [], set()

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            addresses.update(value for name, value in attributes if name.endswith(("href", "src")) and value[0] != "#")

        def handle_data(self, text):
            texts.append(text)

    Reader().feed((tmp_path / "r.html").read_text("utf-8"))
    text = "".join(texts)
    assert ({"svg", "table"} <= tags, tags & {"script", "link", "img"}, addresses) == (True, set(), set())
    assert [
        part for part in (NAMES[1], GROUPS[1], "Biometrics 1988", "Holm", "is not a number") if part not in text
    ] == []
    assert "Person" not in text


def test_the_methods_say_what_was_done_and_no_more(command, tmp_path):
    def methods(*options):
        command.text(TITANIC, "--outcome", "Survived", "--score", "Age", *options, "--methods", tmp_path / "m.txt")
        return (tmp_path / "m.txt").read_text("utf-8")

    plain = methods("--lower", "Age")
    assert [
        s
        for s in ("Lower values of Age", "highest Youden index", '177 where "Age" is missing', "ROC Explorer 1.")
        if s not in plain
    ] == []
    assert [s for s in ("bootstrap", "Holm", "before the data", "held") if s in plain] == []
    assert "2,000 resamples, stratified by outcome (seed 7)" in methods("--validate", "--seed", 7)
    assert "cutoff was set by the analyst" in methods("--cutoff", 18)
    assert "specified before the data" in methods("--cutoff", 18, "--prespecified", "yes")


def printed_curves(output):
    found = re.findall(r"AUC ([\d.]+); \S+ \S+: tp (\d+) fp (\d+) tn (\d+) fn (\d+)", output)
    return sorted((round(float(auc), 9), *map(int, cells)) for auc, *cells in found)


@pytest.fixture(params=["plain", "awkward"])
def unpacked(request, command, tmp_path, awkward):
    result = command(*(awkward if request.param == "awkward" else (TITANIC, *FARE)), "--reproduce", tmp_path / "r.zip")
    zipfile.ZipFile(tmp_path / "r.zip").extractall(tmp_path / "r")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(*words):
        done = subprocess.run(
            words, cwd=tmp_path / "r", env=os.environ | {"PATH": path}, capture_output=True, encoding="utf-8"
        )
        assert (done.returncode, list(tmp_path.rglob("made"))) == (0, []), done.stderr
        return done.stdout

    return result, run


def curves_of(result):
    parts = [part for curve in result["curves"] for part in (curve, curve["test"]) if part]
    return sorted((round(p["auc"]["estimate"], 9), *(p["cutoff"][cell] for cell in CELLS)) for p in parts)


def test_the_python_script_and_the_command_give_the_same_numbers(unpacked, tmp_path):
    result, run = unpacked
    assert printed_curves(run(sys.executable, "reproduce.py")) == curves_of(result)
    assert (tmp_path / "r/roc-python.png").stat().st_size > 10_000
    again = json.loads(run("sh", "command.sh", "--json"))
    assert curves_of(again) == curves_of(result)
    assert sorted(c["p"] for c in again["comparisons"]) == pytest.approx(sorted(c["p"] for c in result["comparisons"]))


def has_proc():
    return (
        shutil.which("Rscript")
        and not subprocess.run(["Rscript", "-e", "library(pROC)"], capture_output=True).returncode
    )


def test_the_r_script_gives_the_same_numbers(unpacked):
    if not has_proc():
        pytest.skip("needs Rscript with pROC")
    result, run = unpacked
    output = run("Rscript", "reproduce.R")
    assert printed_curves(output) == curves_of(result)
    tests = [*result["comparisons"], *(result["test"] or {}).get("comparisons", [])]
    printed = sorted(tuple(map(float, pair)) for pair in re.findall(r": p (\S+) Holm (\S+)", output))
    assert np.ravel(printed) == pytest.approx(np.ravel(sorted((t["p"], t["p_adjusted"]) for t in tests)))
    assert "logit interval {:.6f} to {:.6f}".format(*result["curves"][0]["auc"]["interval"]) in output


def test_the_command_carries_every_option():
    a, b = "-a=1", "b, 'c'"
    spec = Spec().with_options(
        outcome="y", score=(a, b), lower=(a,), positive=("-1", "x y"), negative=("0",), count="n",
        levels=((b, "lo,w"), (b, "high")), where=(("g", "=1"),), cutoff=((a, "-1e-05"),), strict=True,
        criterion="cost", min_sensitivity=0.1, min_specificity=0.2, min_ppv=0.3, max_flagged=0.4, cost_ratio=2.5,
        prevalence=1e-05, grey_zone=(0.9, 0.8), validate=True, test=(("t", "1"), ("t", "2")), group="g",
        partial=("sensitivity", 0.5, 1.0), auc_interval="wald", proportion_interval="exact", confidence=0.9,
        resamples=100, seed=3, band=True, sheet="1", delimiter="\t", decimal=",", encoding="cp1252", header_row=0,
        active=b, judge_on="choosing", axis="fpr", chart="forest", style="classic", size="a6", dpi="600", marks=True,
        prespecified="yes",
    )  # fmt: skip
    assert [name for name, o in OPTIONS.items() if o.help and spec.value_of(name) == Spec().value_of(name)] == []
    analyze.add_arguments(parser := _Parser())
    given = parser.parse_args(shlex.split(command_of(spec, "-t.csv"))[2:])
    assert spec_from(given, table_of(f'y,{a},"{b}",n,g,t\n0,1,2,3,4,5\n')) == spec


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
