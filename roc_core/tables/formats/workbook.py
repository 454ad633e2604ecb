"""Excel and OpenDocument workbooks."""

import io
from dataclasses import replace
from functools import partial

from roc_core.common.formatting import listed, quoted
from roc_core.common.labels import label_key
from roc_core.problem import Problem
from roc_core.tables.formats.in_memory import InMemoryTable, check_shape, from_grid
from roc_core.tables.reading import Reading


def read_workbook(content: bytes, reading: Reading) -> InMemoryTable:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if reading.sheet is None:
        visible = (load(s.name) for s in sheets if s.visible == SheetVisibleEnum.Visible)
        sheet = next((s for s in visible if s.height > 1 and s.width > 1), None) or load(names[0])
    else:
        sheet = load(_named(reading.sheet, names))
    if sheet.end is None:
        raise Problem(f"Sheet {quoted(sheet.name)} is empty.", "sheet" if len(names) > 1 else None)
    check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
    loaded = from_grid("Workbook", sheet.to_python(skip_empty_area=False), replace(reading, sheet=sheet.name))
    if len(names) > 1:
        loaded.notes.insert(0, f"Read sheet {quoted(sheet.name)}, one of {len(names):,}.")
    return replace(loaded, sheets=names, usual_decimal=None)


def _named(wanted: str, names: list[str]) -> str:
    for name in (*(n for n in names if n == wanted), *(n for n in names if label_key(n) == label_key(wanted))):
        return name
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(names):
        return names[int(wanted) - 1]
    raise Problem(f"There is no sheet {quoted(wanted)}. The sheets are {listed(map(quoted, names), most=20)}.", "sheet")
