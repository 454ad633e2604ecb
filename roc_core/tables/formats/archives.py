"""gzip and zip. Sizes are counted as they are unpacked, since a header can lie."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import PurePosixPath

import pyarrow as pa

from roc_core.common.formatting import listed, quoted
from roc_core.common.streams import blocks, capped, check_size, from_offset, spooled
from roc_core.problem import Problem
from roc_core.tables.formats.foreign import refuse_by_members

UNPACKED = "Unpacked, the file"
TABLE_ENDINGS = {".csv", ".tsv", ".tab", ".dat", ".xlsx", ".xls", ".ods", ".parquet", ".json", ".jsonl", ".ndjson"}
TABLE_ENDINGS |= {".sav", ".zsav", ".dta", ".sas7bdat", ".xpt", ".gz"}


def gunzipped(file: pa.NativeFile) -> pa.NativeFile:
    with _refusing_damage("gzip"):
        return spooled(capped(blocks(gzip.GzipFile(fileobj=from_offset(file)).read), UNPACKED))


def unzipped(file: pa.NativeFile) -> pa.NativeFile | None:
    """The one table in a zip file; None if the zip file is itself a workbook."""
    with _refusing_damage("zip or workbook"), zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        check_size(sum(member.file_size for member in members), UNPACKED)
        paths = {member.filename: PurePosixPath(member.filename) for member in members}
        refuse_by_members(paths)
        if paths.keys() & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}:
            for _ in chain.from_iterable(blocks(archive.open(member).read) for member in members):
                pass  # zipfile refuses a member that is longer than it says.
            return None
        shown = [name for name, path in paths.items() if not any(p.startswith((".", "__MACOSX")) for p in path.parts)]
        tables = [name for name in shown if paths[name].suffix.lower() in TABLE_ENDINGS] or shown
        if len(tables) != 1:
            holds = listed(map(quoted, tables), most=5) or "no files"
            raise Problem(f"The zip file must hold one table, but it holds {holds}. Unpack it and choose one.")
        return spooled(blocks(archive.open(tables[0]).read))


@contextmanager
def _refusing_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    except (OSError, EOFError, ValueError, RuntimeError, OverflowError, zipfile.BadZipFile, zlib.error, lzma.LZMAError):
        raise Problem(f"This {kind} file cannot be unpacked: it is damaged, cut off or locked by a password.") from None
