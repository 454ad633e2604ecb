"""The report, or the journal table alone, as a Word file."""

import io
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.spec import Spec
from roc_core.charts.chart import Chart
from roc_core.charts.matplotlib_renderer import rendered
from roc_core.common.concurrency import give_way
from roc_core.problem import Problem
from roc_core.report.blocks import TextTable
from roc_core.report.document import document_of, title_of
from roc_core.report.sections.journal import journal_table
from roc_core.report.table_layout import PAGE_WIDTH, parts_of
from roc_core.report.writers.word_tables import table_xml, with_minus_signs, xml_safe
from roc_core.version import VERSION

if TYPE_CHECKING:
    from docx.document import Document as WordFile
    from docx.text.paragraph import Paragraph

FONT = "Arial"
A4 = (210, 297)
TALLEST_FIGURE = 200  # In millimetres: with its caption, it fits a page.
# Each style's size, and the space before and after it, in points.
STYLES = {
    "Normal": (10, 0, 6),
    "Title": (16, 0, 10),
    "Heading 1": (12, 14, 4),
    "Caption": (9, 12, 4),
    "List Bullet": (9, 0, 3),
    "Table Text": (8, 2, 2),
    "Table Note": (7.5, 2, 0),
    "Small": (8, 0, 3),
}


def report_docx(analysis: Analysis, source: str) -> bytes:
    document = document_of(analysis, source)
    file = _blank(document.title)
    file.add_paragraph(xml_safe(document.title), "Title")
    _add_part(file, "Methods", map(with_minus_signs, document.paragraphs.method_paragraphs))
    _add_part(file, "Results", map(with_minus_signs, document.paragraphs.result_paragraphs))
    file.add_heading("Tables")
    for number, table in enumerate(document.tables, 1):
        _add_table(file, number, table)
    file.add_heading("Figures")
    for number, (caption, chart) in enumerate(document.charts(), 1):
        give_way()
        _add_figure(file, number, caption, chart, document.spec_for(chart))
    _add_part(file, "Cautions and notes", document.notes, "List Bullet")
    _add_part(file, "References", document.paragraphs.references, "Small")
    _add_part(file, "Command", [document.command], "Small")
    return _saved(file)


def summary_docx(analysis: Analysis) -> bytes:
    file = _blank(title_of(analysis))
    if analysis.spec.names.title:
        file.add_paragraph(xml_safe(title_of(analysis)), "Title")
    _add_table(file, 1, journal_table(analysis))
    return _saved(file)


def _blank(title: str) -> "WordFile":
    import docx
    from docx.enum.style import WD_STYLE_TYPE
    from docx.shared import Mm, Pt

    file = docx.Document()
    page, about = file.sections[0], file.core_properties
    page.page_width, page.page_height = map(Mm, A4)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm((A4[0] - PAGE_WIDTH) / 2)
    about.title = xml_safe(title)[:255]  # The format's limit. The heading has all of it.
    about.author, about.comments = "", f"Made with ROC Explorer {VERSION}."
    about.created = about.modified = datetime.now(UTC)
    for name, (size, before, after) in STYLES.items():
        style = file.styles[name] if name in file.styles else file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The template's own look is blue, ruled and in the theme's fonts.
        for element in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            element.getparent().remove(element)
        style.font.name, style.font.size, style.font.bold = FONT, Pt(size), name in ("Title", "Heading 1")
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.15 if name == "Normal" else 1
    return file


def _add_part(file: "WordFile", heading: str, texts: Iterable[str], style: str = "Normal") -> None:
    if texts := list(texts):
        file.add_heading(heading)
    for text in texts:
        file.add_paragraph(xml_safe(text), style)


def _add_caption(file: "WordFile", label: str, text: str) -> "Paragraph":
    caption = file.add_paragraph(style="Caption")
    caption.add_run(label).bold = True
    caption.add_run(xml_safe(f" {text}"))
    return caption


def _add_table(file: "WordFile", number: int, table: TextTable) -> None:
    from docx.oxml import parse_xml

    for position, part in enumerate(parts_of(table)):
        give_way()
        caption = _add_caption(file, f"Table {number}.", f"{table.title}, continued" if position else table.title)
        caption.paragraph_format.keep_with_next = True
        caption._p.addnext(parse_xml(table_xml(part)))
    for position, footnote in enumerate(table.footnotes, 1):
        # A model's formula keeps its hyphens, so that it can be pasted and run.
        text = footnote if table.kind == "odds-ratios" else with_minus_signs(footnote)
        note = file.add_paragraph(xml_safe(text), "Table Note")
        note.paragraph_format.keep_with_next = position < len(table.footnotes)


def _add_figure(file: "WordFile", number: int, caption: str, chart: Chart, spec: Spec) -> None:
    from docx.shared import Emu, Mm, Pt

    try:
        png = rendered(chart, spec, "png")
    except Problem as problem:  # No font has a name's characters. Word has its own fonts for the text and tables.
        _add_caption(file, f"Figure {number}.", f"{caption} It was left out. {problem}")
        return
    holder = file.add_paragraph()
    holder.paragraph_format.keep_with_next, holder.paragraph_format.space_after = True, Pt(0)
    picture = holder.add_run().add_picture(io.BytesIO(png))
    scale = min(1, Mm(PAGE_WIDTH) / picture.width, Mm(TALLEST_FIGURE) / picture.height)
    picture.width, picture.height = Emu(int(scale * picture.width)), Emu(int(scale * picture.height))
    picture._inline.docPr.set("descr", xml_safe(caption))  # For screen readers.
    spacing = _add_caption(file, f"Figure {number}.", caption).paragraph_format
    spacing.space_before, spacing.space_after = Pt(2), Pt(14)


def _saved(file: "WordFile") -> bytes:
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()
