"""Named objects in a folder or an S3 bucket."""

import errno
import os
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyarrow import fs

from roc_core.common.streams import NO_SPACE
from roc_core.problem import Problem
from roc_core.store.names import is_own, is_owner, partial_name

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


class Folder(Objects):
    def __init__(self, path: str) -> None:
        self._folder = Path(path).expanduser().resolve()
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        super().__init__(fs.LocalFileSystem(), self._folder.as_posix())

    def write(self, name: str, content: Iterable[bytes]) -> int:
        """Written aside, synced and renamed, so that it is there whole or not at all, even after a power cut."""
        partial = self._folder / partial_name(name)
        folders = [self._folder / folder for folder in reversed(Path(name).parents)]
        try:
            for folder in folders:
                folder.mkdir(0o700, exist_ok=True)
            partial.touch(0o600)
            with partial.open("wb") as file:
                file.writelines(content)
                file.flush()
                os.fsync(file.fileno())
                size = file.tell()
            partial.replace(self._folder / name)
        except OSError as error:
            if error.errno in NO_SPACE:
                raise Problem(FULL) from None
            raise
        finally:
            partial.unlink(missing_ok=True)
        for folder in folders:
            _sync_folder(folder)
        return size

    def touch(self, name: str) -> None:
        """This needs no free space, and creates nothing."""
        os.utime(self._folder / name)

    def delete(self, name: str) -> None:
        super().delete(name)
        _sync_folder((self._folder / name).parent)

    def tidy(self, older_than: float) -> None:
        for folder in (*self._folder.glob("uploads/*/"), *self._folder.glob("makers/*/")):
            with suppress(OSError):  # It is not empty, or another worker was first.
                if is_owner(folder.name) and time.time() - folder.stat().st_mtime > older_than:
                    folder.rmdir()


@contextmanager
def _noticing_damage() -> Iterator[None]:
    """These errors concern one file. Others, such as a lost connection, concern the whole store."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EIO, errno.EACCES):
            raise Damaged from None
        raise


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network file systems cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
