"""A workbook whose first sheet is long. XlsxWriter makes the workbook, and Arrow that sheet's rows.

XlsxWriter takes a cell at a time, which is ten times as slow, and it writes 16 digits where a cutoff can need 17.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.compute as pc

from roc_core.report.writers.zip_blocks import zip_blocks

LONG_SHEET = "xl/worksheets/sheet1.xml"


def workbook(name: str, tables: Iterable[pa.Table], other_name: str, lines: Sequence[Sequence[str]]) -> Iterator[bytes]:
    """The first sheet has the rows of all `tables`, and the other the `lines` of text."""
    frame = _frame(name, other_name, lines)
    members: dict[str, Iterable[bytes]] = {member: [frame.read(member)] for member in frame.namelist()}
    return zip_blocks(members | {LONG_SHEET: _filled(frame.read(LONG_SHEET), tables)})


def _frame(name: str, other_name: str, lines: Sequence[Sequence[str]]) -> zipfile.ZipFile:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        long_sheet, other_sheet = book.add_worksheet(name), book.add_worksheet(other_name)
        for sheet, width in ((long_sheet, 15), (other_sheet, 30)):
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, 30, width)
        for row, line in enumerate(lines):
            for column, text in enumerate(line):
                other_sheet.write_string(row, column, text)
    return zipfile.ZipFile(content)


def _filled(empty_sheet: bytes, tables: Iterable[pa.Table]) -> Iterator[bytes]:
    # The size is optional, and some readers would stop at the empty sheet's.
    before, after = empty_sheet.replace(b'<dimension ref="A1"/>', b"").split(b"<sheetData/>")
    yield before + b"<sheetData>"
    for index, table in enumerate(tables):
        if index == 0:
            yield f"<row>{''.join(map(_text_cell, table.column_names))}</row>".encode()
        rows = pc.binary_join_element_wise("<row>", *map(_cells, table.columns), "</row>", "")
        yield "".join(rows.to_pylist()).encode()
    yield b"</sheetData>" + after


def _cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if column.type == pa.string():
        texts = column.combine_chunks().dictionary_encode()
        cells = pa.array(map(_text_cell, texts.dictionary.to_pylist()), pa.string()).take(texts.indices)
    else:
        # A sheet has no infinite numbers, so those are text.
        start = pc.if_else(pc.is_finite(column), "<c><v>", '<c t="str"><v>')
        cells = pc.binary_join_element_wise(start, column.cast(pa.string()), "</v></c>", "")
    return cells.fill_null("<c/>")


def _text_cell(text: str) -> str:
    """The format spells a control character as _x0001_, and so the underscore of a text that looks like that."""
    text = re.sub(
        r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)", lambda m: f"_x{ord(m[0]):04X}_", escape(text)
    )
    tag = "t" if text == text.strip() else 't xml:space="preserve"'
    return f'<c t="inlineStr"><is><{tag}>{text}</t></is></c>'
