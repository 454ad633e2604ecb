"""Text in any common encoding becomes UTF-8."""

import codecs
from itertools import islice

import pyarrow as pa
import webencodings
from chardetng_py import detect

from roc_core.common.formatting import quoted
from roc_core.common.streams import blocks, from_offset, spooled
from roc_core.problem import Problem

NOT_A_TABLE = "This file is not a table in a known format. Save it as CSV, Excel, Parquet, JSON, SPSS, Stata or SAS."


def as_utf8(file: pa.NativeFile, encoding: str | None) -> tuple[pa.NativeFile, str]:
    """The file in UTF-8, and the encoding that it had."""
    name = encoding or detect(_sample(file), allow_utf8=True, tld=b"fr")
    try:
        if encoding is None:
            decoded, found = webencodings.iter_decode(blocks(from_offset(file).read), name, errors="strict")
            name = found.codec_info.name
        else:
            "".encode(name)
            decoded, name = codecs.iterdecode(blocks(from_offset(file).read), name), codecs.lookup(name).name
        return (file if name == "utf-8" else spooled(text.encode() for text in decoded)), name
    except Problem:
        raise
    except (LookupError, ValueError):
        is_binary = encoding is None and not name.startswith("utf-16") and b"\0" in from_offset(file).read(1 << 16)
        raise (Problem(NOT_A_TABLE) if is_binary else undecodable(name)) from None


def undecodable(encoding: str) -> Problem:
    return Problem(f"The file cannot be read in the encoding {quoted(encoding)}. Choose another.", "encoding")


def _sample(file: pa.NativeFile) -> bytes:
    """The first lines that are not ASCII: the others read alike in every encoding."""
    stream = from_offset(file)
    block = next((block for block in blocks(stream.read) if not block.isascii()), b"")
    lines = (block + b"".join(stream.read(1 << 16).splitlines()[:1])).splitlines(keepends=True)
    return b"".join(islice((line for line in lines if not line.isascii()), 500))
