"""Bytes on the move, never more than the size limit of them."""

import errno
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pyarrow as pa

from roc_core import settings
from roc_core.problem import Problem

BLOCK = 1 << 20
NO_SPACE = (errno.ENOSPC, errno.EDQUOT)


def check_size(size: int, what: str = "The file") -> None:
    if size > (most := settings.most_file_bytes()):
        raise Problem(
            f"{what} is larger than the limit of {most / settings.MB:,.10g} MB (ROC_MAX_UPLOAD_MB). "
            "Keep only the columns that you need, or bring a count table."
        )


def blocks(read: Callable[[int], bytes]) -> Iterator[bytes]:
    return iter(lambda: read(BLOCK), b"")


def capped(source: Iterable[bytes], what: str = "The file") -> Iterator[bytes]:
    size = 0
    for block in source:
        size += len(block)
        check_size(size, what)
        yield block


def spooled(source: Iterable[bytes]) -> pa.NativeFile:
    """A private temporary file that has no name, so that not even a killed process leaves it behind."""
    try:
        with tempfile.TemporaryFile() as file:
            file.writelines(source)
            file.flush()
            return pa.OSFile(os.dup(file.fileno()))
    except OSError as error:
        if error.errno in NO_SPACE:
            raise Problem("The disk for temporary files (TMPDIR) is full. Free some space and try again.") from None
        raise


def from_offset(file: pa.NativeFile, offset: int = 0) -> pa.NativeFile:
    """A stream with a position of its own: threads share the file."""
    return file.get_stream(offset, file.size() - offset)


def opened(path: Path) -> pa.NativeFile:
    with path.open("rb") as file:
        return pa.OSFile(os.dup(file.fileno())) if path.is_file() else spooled(capped(blocks(file.read)))
