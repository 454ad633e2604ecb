"""Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from roc_core.common.formatting import listed, quoted
from roc_core.common.labels import label_key
from roc_core.problem import Problem
from roc_core.tables.formats.foreign import refuse_old_word
from roc_core.tables.formats.grid import Grid, from_grid
from roc_core.tables.formats.in_memory import InMemoryTable, cell_of, check_shape
from roc_core.tables.formats.sheet_xml import open_document_merges, uncalculated_cells
from roc_core.tables.reading import Reading
from roc_core.tables.rows import is_number

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

AMPLE_DATA = 200


def read_workbook(content: bytes, reading: Reading) -> InMemoryTable:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    refuse_old_word(content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    members = archive.namelist() if archive else []
    is_open_document = "content.xml" in members

    def load(name: str) -> "CalamineSheet":
        return book.get_sheet_by_name(name, load_merged_cells=not is_open_document)

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if reading.sheet is None:
        visible = (load(s.name) for s in sheets if s.visible == SheetVisibleEnum.Visible)
        sheet = _with_data(visible) or load(names[0])
    else:
        sheet = load(_named(reading.sheet, names))
    if sheet.end is None:
        raise Problem(f"Sheet {quoted(sheet.name)} is empty.", "sheet" if len(names) > 1 else None)
    check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
    merges = open_document_merges(archive, sheet.name) if archive and is_open_document else sheet.merged_cell_ranges
    formulas = uncalculated_cells(archive, sheet.name) if archive and "xl/workbook.xml" in members else {}
    loaded = from_grid("Workbook", _grid(sheet), replace(reading, sheet=sheet.name), merges, formulas)
    if len(names) > 1:
        loaded.notes.insert(0, f"Read sheet {quoted(sheet.name)}, one of {len(names):,}.")
    return replace(loaded, sheets=names, usual_decimal=None)


def _grid(sheet: "CalamineSheet") -> Grid:
    """Only the filled rows are kept: one stray cell can put a million empty ones above it."""
    width = sheet.end[1] + 1 if sheet.end else 0
    rows = enumerate(sheet.iter_rows())
    return {r: [*[""] * (width - len(row)), *row] for r, row in rows if row.count("") < len(row)}


def _with_data(sheets: Iterable["CalamineSheet"]) -> "CalamineSheet | None":
    """The first that is not dwarfed by a later one, in rows and numbers, as a sheet of notes or codes is."""
    found = []
    for sheet in sheets:
        if sheet.height > 1 and sheet.width > 1:
            rows = [list(map(cell_of, row[:50])) for row in islice(sheet.iter_rows(), 2 * AMPLE_DATA) if any(row)]
            found.append((sum(1 + sum(map(is_number, row)) for row in rows), sheet))
            if found[-1][0] >= AMPLE_DATA:
                break
    most = max((amount for amount, _ in found), default=0)
    return next((sheet for amount, sheet in found if 4 * amount >= most), None)


def _named(wanted: str, names: list[str]) -> str:
    if wanted in names:
        return wanted
    for name in names:
        if label_key(name) == label_key(wanted):
            return name
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(names):
        return names[int(wanted) - 1]
    raise Problem(f"There is no sheet {quoted(wanted)}. The sheets are {listed(map(quoted, names), most=20)}.", "sheet")
