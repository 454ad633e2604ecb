"""A table with three rules, as WordprocessingML. Written as text: python-docx takes a millisecond for each cell."""

import re
from xml.sax.saxutils import escape

from roc_core.report.blocks import TextTable
from roc_core.report.table_layout import column_widths, fits, with_signs_attached

CELL_STYLE = "TableText"
TWIPS_A_MM = 1440 / 25.4
ROWS_KEPT_TOGETHER = 25
_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_WITH_INTERVAL = re.compile(r"(-?[\d.,]+%?) (\(-?\d[^()]*\))")


def xml_safe(text: str) -> str:
    """XML has no way to write a control character."""
    return _NOT_XML.sub(" ", text)


def with_minus_signs(text: str) -> str:
    """Word would end a line after the hyphen of -0.05."""
    return re.sub(r"(?<![^\s(])-(?=\d+\.\d)", "−", text)


def table_xml(table: TextTable) -> str:
    widths = column_widths(table)
    twips = [round(width * TWIPS_A_MM) for width in widths]
    # If one interval has to go under its estimate, all do, so that the rows look alike.
    is_stacked = not all(
        fits(filter(_WITH_INTERVAL.fullmatch, column), width)
        for column, width in zip(zip(*table.lines, strict=True), widths, strict=True)
    )
    rows = []
    for position, line in enumerate(table.lines):
        is_header, is_last = position == 0, position == len(table.rows)
        keeps = bool(table.footnotes) if is_last else is_header or len(table.rows) < ROWS_KEPT_TOGETHER
        cells = (
            _cell(text, width, at < table.name_columns, is_header, keeps, is_stacked)
            for at, (text, width) in enumerate(zip(line, twips, strict=True))
        )
        rows.append(
            f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' if is_header else ''}</w:trPr>{''.join(cells)}</w:tr>"
        )
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in twips)
    return (
        f'<w:tbl {_NAMESPACE}><w:tblPr><w:tblW w:w="{sum(twips)}" w:type="dxa"/>'
        f'<w:tblBorders>{_rule("top", 8)}{_rule("bottom", 8)}</w:tblBorders><w:tblLayout w:type="fixed"/>'
        '<w:tblCellMar><w:left w:w="57" w:type="dxa"/><w:right w:w="57" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
    )


def _rule(side: str, eighths_of_a_point: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths_of_a_point}" w:space="0" w:color="000000"/>'


def _cell(text: str, width: int, is_name: bool, is_header: bool, keeps_with_next: bool, is_stacked: bool) -> str:
    lines = found.groups() if is_stacked and (found := _WITH_INTERVAL.fullmatch(text)) else (text,)
    if not is_name and not is_header:
        lines = tuple(with_signs_attached(with_minus_signs(line)) for line in lines)
    content = "<w:br/>".join(f'<w:t xml:space="preserve">{escape(xml_safe(line))}</w:t>' for line in lines)
    under = f'<w:tcBorders>{_rule("bottom", 4)}</w:tcBorders><w:vAlign w:val="bottom"/>' if is_header else ""
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{under}</w:tcPr>'
        f'<w:p><w:pPr><w:pStyle w:val="{CELL_STYLE}"/>{"<w:keepNext/>" if keeps_with_next else ""}'
        f'<w:jc w:val="{"left" if is_name else "center"}"/></w:pPr>'
        f"<w:r>{'<w:rPr><w:b/></w:rPr>' if is_header else ''}{content}</w:r></w:p></w:tc>"
    )
