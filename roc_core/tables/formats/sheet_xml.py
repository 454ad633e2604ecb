"""What the workbook reader does not tell: formulas that were never calculated, and OpenDocument's merged cells."""

import re
import zipfile
from collections import defaultdict
from functools import reduce
from xml.etree import ElementTree

from roc_core.tables.layout import Merge

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FORMULA = re.compile(rb"f(?<=[<:]f)[ >/]")  # The tag <f> or <x:f>. Starting at the rare letter is much quicker.


def uncalculated_cells(archive: zipfile.ZipFile, sheet: str) -> dict[int, list[int]]:
    """By column, the rows of an xlsx sheet whose formula has no value, or a 0 that a script put in its place."""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    own = next(element for element in book.iterfind(".//{*}sheet") if element.get("name") == sheet)
    link = next(value for name, value in own.items() if name.endswith("}id"))
    target = next(element.attrib["Target"] for element in links if element.get("Id") == link)
    path = target[1:] if target.startswith("/") else f"xl/{target}"
    with archive.open(path) as member:
        if not any(map(_FORMULA.search, iter(lambda: member.read(1 << 20) + member.readline(64), b""))):
            return {}
    empty, zero, calculated = defaultdict(list), defaultdict(list), set()
    with archive.open(path) as member:
        for _, row in ElementTree.iterparse(member):
            if not row.tag.endswith("}row"):
                continue
            for cell in row:
                if cell.find("{*}f") is None or not (place := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))):
                    continue
                column = reduce(lambda number, letter: 26 * number + ord(letter) - 64, place[1], 0) - 1
                value = cell.findtext("{*}v")
                if not value and cell.get("t") not in ("str", "inlineStr"):
                    empty[column].append(int(place[2]) - 1)
                elif value == "0":
                    zero[column].append(int(place[2]) - 1)
                else:
                    calculated.add(column)
            row.clear()
    if any(settings.get("fullCalcOnLoad") in ("1", "true") for settings in book.iterfind("{*}calcPr")):
        for column in zero.keys() - calculated:
            empty[column] += zero[column]
    return dict(empty)


def open_document_merges(archive: zipfile.ZipFile, sheet: str) -> list[Merge]:
    merges: list[Merge] = []
    top = 0
    with archive.open("content.xml") as member:
        for _, element in ElementTree.iterparse(member):
            if element.tag == f"{_TABLE}table":
                if element.get(f"{_TABLE}name") == sheet:
                    return merges
                merges, top = [], 0
            elif element.tag == f"{_TABLE}table-row":
                left = 0
                for cell in element:
                    height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
                    if height * width > 1:
                        merges.append(((top, left), (top + height - 1, left + width - 1)))
                    left += _number(cell, "columns-repeated")
                top += _number(element, "rows-repeated")
                element.clear()
    return []


def _number(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
