"""Word files, read back."""

import docx
import numpy as np
import pandas as pd
import pytest

import roc_core
from roc_core.analysis.display import EXTRAS

NAME = "乳酸 </w:t><b>&amp; {{7*7}} " + "long " * 40 + "end"


@pytest.fixture(scope="module")
def analysis():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=80)
    frame = pd.DataFrame({"y": y, "a": rng.normal(y), "b": rng.normal(y), "who": [f"Person{i}" for i in range(80)]})
    names = {"label": {"a": NAME, "b": "bell\x07\uffff"}, "unit": {"b": "µg/L"}, "title": f"{NAME}\x00{'題' * 60}"}
    return roc_core.analyze(frame, outcome="y", score=["a", "b"], extra=list(EXTRAS), **names)


@pytest.fixture(scope="module")
def report(analysis, tmp_path_factory):
    return docx.Document(analysis.save(tmp_path_factory.mktemp("word") / "paper.docx"))


def cells(table):
    plain = str.maketrans("\n\N{NO-BREAK SPACE}−", "  -")
    return [[cell.text.translate(plain) for cell in row.cells] for row in table.rows]


def texts(file, style):
    return [paragraph.text for paragraph in file.paragraphs if paragraph.style.name == style]


def test_the_parts_and_their_numbers(report):
    assert texts(report, "Title") == [f"{NAME} {'題' * 60}"]
    assert texts(report, "Heading 1")[:4] == ["Methods", "Results", "Tables", "Figures"]
    captions = texts(report, "Caption")
    assert captions[0] == "Table 1. Each score at its cutoff"
    assert sum(caption.startswith("Table") for caption in captions) == len(report.tables)
    figures = [caption for caption in captions if caption.startswith("Figure")]
    assert [caption.partition(".")[0] for caption in figures] == [f"Figure {n + 1}" for n in range(len(figures))] != []
    assert len(report.inline_shapes) == sum("No font" not in caption for caption in figures)
    assert "Person" not in report.element.xml


def test_everything_fits_the_page(report):
    page = report.sections[0]
    room = page.page_width - page.left_margin - page.right_margin
    assert all(sum(column.width for column in table.columns) < 1.001 * room for table in report.tables)
    assert all(column.width.mm > 8 for table in report.tables[:3] for column in table.columns)
    assert all(picture.width <= room for picture in report.inline_shapes)


def test_a_cutoff_stays_on_the_line_of_its_sign(report):
    conditions = [
        cell.text for table in report.tables[:2] for row in table.rows for cell in row.cells if "≥" in cell.text
    ]
    assert conditions and all(text.startswith("≥\N{NO-BREAK SPACE}") for text in conditions)


def test_a_split_table_loses_nothing(analysis, tmp_path):
    file, whole = docx.Document(analysis.save(tmp_path / "summary.docx")), analysis.journal_table()
    parts = [cells(table) for table in file.tables]
    assert len(parts) > 1 and not file.inline_shapes
    assert all([row[0] for row in part] == ["Score", NAME, "bell  "] for part in parts)
    rejoined = [[cell for part in parts for cell in part[row][1:]] for row in range(3)]
    assert rejoined == [[text.replace("−", "-") for text in row[1:]] for row in [list(whole), *whole.values.tolist()]]
    assert texts(file, "Table Note") == whole.attrs["footnotes"]


def test_the_html_report_has_the_same_title_and_first_table(analysis, tmp_path):
    html = analysis.save(tmp_path / "report.html", title="A <title>").read_text("utf-8")
    assert "<h1>A &lt;title&gt;</h1>" in html
    assert "Table 1. Each score at its cutoff<" in html and "PPV, positive predictive value" in html


def test_the_text_names_tables_by_number(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 4)), columns=list("abcd"))
    frame = frame.assign(y=[0, 1] * 40, part=["x"] * 40 + ["z"] * 40)
    found = roc_core.analyze(frame, outcome="y", score=list("abcd"), margin=0.05, test={"part": "z"})
    file = docx.Document(found.save(tmp_path / "paper.docx"))
    (number,) = (caption.partition(".")[0] for caption in texts(file, "Caption") if "Non-inferiority" in caption)
    assert len(file.inline_shapes) == sum(caption.startswith("Figure") for caption in texts(file, "Caption")) > 0
    assert f"The 6 one-sided tests are in {number}." in texts(file, "Normal")


def test_a_figure_that_no_font_can_draw_is_left_out_and_says_so(analysis, tmp_path):
    file = docx.Document(analysis.save(tmp_path / "paper.docx", label={"a": "\U00013000", "b": "\U00018b00"}))
    assert "left out" in next(caption for caption in texts(file, "Caption") if caption.startswith("Figure 1."))
    assert cells(file.tables[0])[1][0] == "\U00013000"


def test_a_formula_is_a_footnote_that_can_be_pasted_and_gaps_are_noted_once(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 2)), columns=list("ab")).assign(y=[0, 0, 0, 1] * 20)
    frame.loc[:2, "b"] = np.nan
    file = docx.Document(roc_core.analyze(frame, outcome="y", model={"M": ["a", "b"]}).save(tmp_path / "paper.docx"))
    assert any("1 / (1 + exp(-(-1." in note for note in texts(file, "Table Note"))
    notes = [note for note in texts(file, "List Bullet") if "3 rows" in note or "exp(" in note]
    assert notes == ['"M" has no prediction for 3 rows where "b" is missing.']
