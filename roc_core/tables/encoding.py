"""Text in any common encoding becomes UTF-8."""

import codecs
import math
from collections.abc import Iterator

import pyarrow as pa
from charset_normalizer import from_bytes

from roc_core.common.formatting import quoted
from roc_core.common.streams import blocks, from_offset, spooled
from roc_core.problem import Problem

LIKELY = ["utf_8", "utf_16", "cp1252"]
NOT_A_TABLE = "This file is not a table in a known format. Save it as CSV, Excel, Parquet, JSON, SPSS, Stata or SAS."


def as_utf8(file: pa.NativeFile, encoding: str | None) -> tuple[pa.NativeFile, str]:
    """The file in UTF-8, and the encoding that it had."""
    if encoding is None:
        # ASCII reads alike in each of them, so only the first stretch that is not ASCII is telling.
        telling = next((block for block in _whole_characters(file) if not block.isascii()), b"")
        # The first that fits: on short texts, the library's own ranking can put Windows-1252 before valid UTF-8.
        matches = from_bytes(telling, cp_isolation=LIKELY, threshold=math.inf)
        if not matches:
            raise Problem(NOT_A_TABLE) if b"\0" in telling else undecodable("utf-8")
        encoding = min((match.encoding for match in matches), key=LIKELY.index)
    try:
        "".encode(encoding)
        if (encoding := codecs.lookup(encoding).name) == "utf-8":
            return file, encoding
        decoded = codecs.iterdecode(blocks(from_offset(file).read), encoding)
        return spooled(text.encode() for text in decoded), encoding
    except (LookupError, ValueError):
        raise undecodable(encoding) from None


def undecodable(encoding: str) -> Problem:
    return Problem(f"The file cannot be read in the encoding {quoted(encoding)}. Choose another.", "encoding")


def _whole_characters(file: pa.NativeFile) -> Iterator[bytes]:
    stream = from_offset(file)
    for block in blocks(stream.read):
        while block[-1] > 127 and len(block) < 2 << 20 and (more := stream.read(256)):
            block += more
        yield block
