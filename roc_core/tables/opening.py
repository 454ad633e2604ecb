"""Tell a file's format from its content, whatever its name, and open it."""

import re
from dataclasses import replace

import pyarrow as pa

from roc_core.problem import Problem
from roc_core.streams import check_size
from roc_core.tables.delimited import read_delimited
from roc_core.tables.encoding import as_utf8
from roc_core.tables.reading import Reading
from roc_core.tables.table import Table

_WEB_PAGE = re.compile(rb"(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype\s+html|html|head|body|meta|table)\b", re.I | re.S)


def open_table(file: pa.NativeFile, reading: Reading) -> Table:
    check_size(file.size())
    file, encoding = as_utf8(file, reading.encoding)
    start = file.read_at(min(file.size(), 1 << 16), 0).removeprefix("\ufeff".encode()).strip()
    if not start and file.size() <= 1 << 16:
        raise Problem("The file is empty.")
    if _WEB_PAGE.match(start[:2000]):
        raise Problem("This is a web page, not a table. Use the file's own download link, or save the table as CSV.")
    return read_delimited(file, replace(reading, encoding=encoding))
