"""Tell a file's format from its content, whatever its name, and open it."""

import re
from dataclasses import replace
from functools import partial

import pyarrow as pa

from roc_core.common.streams import check_size
from roc_core.problem import Problem
from roc_core.tables.delimited.reader import read_delimited
from roc_core.tables.encoding import as_utf8
from roc_core.tables.formats.archives import gunzipped, unzipped
from roc_core.tables.formats.foreign import refuse_by_start
from roc_core.tables.formats.isolated import read_isolated
from roc_core.tables.formats.json_tables import read_json
from roc_core.tables.formats.statistical import SIGNATURES, read_statistical
from roc_core.tables.formats.workbook import read_workbook
from roc_core.tables.reading import Reading
from roc_core.tables.reshaping import reshaped
from roc_core.tables.table import Table

START = 1 << 16
MOST_WRAPPINGS = 2
_WEB_PAGE = re.compile(rb"(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype\s+html|html|head|body|meta|table)\b", re.I)
_JSON = re.compile(rb'\[\s*[\[\]{]|\{\s*["}]')


def open_table(file: pa.NativeFile, reading: Reading) -> Table:
    check_size(file.size())
    for _ in range(MOST_WRAPPINGS + 1):
        start = _start(file)
        if start.startswith(b"\x1f\x8b"):
            file = gunzipped(file)
        elif start.startswith(b"PK\x05\x06"):
            raise Problem("The zip file holds no files.")
        elif start.startswith(b"PK\x03\x04") and (inside := unzipped(file)) is not None:
            file = inside
        else:
            return reshaped(_open_unpacked(file, start, reading))
    raise Problem("The file is packed several times over. Unpack it first.")


def _open_unpacked(file: pa.NativeFile, start: bytes, reading: Reading) -> Table:
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_isolated(read_workbook, "workbook", file, reading)
    if start.startswith(b"PAR1\x15"):
        from roc_core.tables.formats.parquet import read_parquet

        return read_parquet(file, reading)
    for signature, (kind, function) in SIGNATURES.items():
        if re.match(signature, start):
            return read_isolated(partial(read_statistical, kind, function), kind, file, reading)
    refuse_by_start(start)
    file, encoding = as_utf8(file, reading.encoding)
    start = _start(file).removeprefix("\ufeff".encode()).strip()
    if not start and file.size() <= START:
        raise Problem("The file is empty.")
    if _WEB_PAGE.match(start):
        raise Problem("This is a web page, not a table. Use the file's own download link, or save the table as CSV.")
    if _JSON.match(start):
        return read_isolated(read_json, "JSON file", file, replace(reading, encoding=encoding))
    return read_delimited(file, replace(reading, encoding=encoding))


def _start(file: pa.NativeFile) -> bytes:
    return bytes(file.read_at(min(file.size(), START), 0))
