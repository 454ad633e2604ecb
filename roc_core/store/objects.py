"""Named objects in a folder or an S3 bucket."""

import errno
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import pyarrow as pa
from pyarrow import fs

from roc_core.problem import Problem
from roc_core.store.names import is_own

READERS = 16  # At once, since each object in a bucket is a round trip.
FULL = "This server's store is full, so it cannot keep anything new. Delete an upload or a link, or ask its operator."


class Damaged(Problem):
    def __init__(self) -> None:
        super().__init__("The server's copy of this data is damaged. Delete it, then upload or share it again.")


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    modified: float

    @property
    def age(self) -> float:
        return time.time() - self.modified


class Objects(ABC):
    """What a folder and a bucket do alike."""

    def __init__(self, files: fs.FileSystem, root: str) -> None:
        self._files, self._root = files, root

    @abstractmethod
    def write(self, name: str, content: Iterable[bytes]) -> int:
        """Gives the number of bytes written."""

    @abstractmethod
    def touch(self, name: str) -> None:
        """Set its time to now."""

    @abstractmethod
    def tidy(self, older_than: float) -> None:
        """Remove folders that have been empty for this many seconds."""

    def open(self, name: str) -> pa.NativeFile:
        with _noticing_damage():
            return self._files.open_input_file(f"{self._root}/{name}")

    def read(self, name: str) -> bytes | None:
        try:
            with _noticing_damage(), self._files.open_input_stream(f"{self._root}/{name}", compression=None) as stream:
                return bytes(stream.read())
        except FileNotFoundError:
            return None

    def entry(self, name: str) -> Entry | None:
        return next(iter(self._entries([self._files.get_file_info(f"{self._root}/{name}")])), None)

    def entries(self, folder: str = "") -> list[Entry]:
        """Only those that ROC Explorer wrote."""
        selector = fs.FileSelector(f"{self._root}/{folder}", allow_not_found=True, recursive=True)
        return [entry for entry in self._entries(self._files.get_file_info(selector)) if is_own(entry.name)]

    def delete(self, name: str) -> None:
        # Windows cannot delete a file that is open. With its record gone, a later sweep removes it.
        in_use = [PermissionError] if sys.platform == "win32" else []
        with suppress(FileNotFoundError, *in_use):
            self._files.delete_file(f"{self._root}/{name}")

    def _entries(self, found: list[fs.FileInfo]) -> list[Entry]:
        return [Entry(f.path[len(self._root) :].lstrip("/"), f.size, f.mtime_ns / 1e9) for f in found if f.is_file]


@contextmanager
def _noticing_damage() -> Iterator[None]:
    """These errors concern one file. Others, such as a lost connection, concern the whole store."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EIO, errno.EACCES):
            raise Damaged from None
        raise
